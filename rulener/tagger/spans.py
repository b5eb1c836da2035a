"""SBIEO tags: which may follow which, and the tags of given spans."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rulener.arrays import ranges
from rulener.tagger.constants import BEGIN, END, INSIDE, SINGLE


@dataclass
class Chain:
    """Factors, not logarithms: of one tag after another, and of each tag first and last."""

    transitions: NDArray
    first: NDArray
    last: NDArray


def allowed(labels: int, outside: bool) -> Chain:
    """The chain with a factor of 1 for what may happen and 0 for what may not."""
    tags = np.arange(-1, 4 * labels)
    label, part = np.divmod(tags, 4)
    is_o = tags < 0
    first = np.where(is_o, outside, part <= BEGIN)
    last = np.where(is_o, outside, (part == SINGLE) | (part == END))
    unfinished, continuing = ~is_o & ~last, ~is_o & ~first
    goes_on = unfinished[:, None] & continuing & (label[:, None] == label)
    return Chain(((last[:, None] & first) | goes_on) * 1.0, first * 1.0, last * 1.0)


def to_tags(size: int, first: NDArray, last: NDArray, label: NDArray) -> NDArray:
    tags = np.zeros(size, np.intp)
    span, token = ranges(first, last - first + 1)
    tags[token] = 1 + 4 * label[span] + INSIDE
    tags[first] = 1 + 4 * label + BEGIN
    tags[last] = 1 + 4 * label + np.where(first == last, SINGLE, END)
    return tags
