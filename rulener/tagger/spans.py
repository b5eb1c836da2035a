"""SBIEO tags: which may follow which, and the probabilities of whole spans."""

from dataclasses import dataclass

import numpy as np

from rulener.arrays import Array, Table, ranges
from rulener.tagger.crf import Chain, Lattice

# Tag 0 is O. Label n has the four tags from 1 + 4n.
SINGLE, BEGIN, INSIDE, END = range(4)


@dataclass
class Guesses(Table):
    """Spans from token `first` to token `last`, both included."""

    first: Array
    last: Array
    label: Array
    chance: Array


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


def continuing_tags(labels: int) -> Array:
    return np.append(False, np.tile([False, False, True, True], labels))


def to_tags(size: int, first: Array, last: Array, label: Array) -> Array:
    tags = np.zeros(size, np.intp)
    span, token = ranges(first, last - first + 1)
    tags[token] = 1 + 4 * label[span] + INSIDE
    tags[first] = 1 + 4 * label + BEGIN
    tags[last] = 1 + 4 * label + np.where(first == last, SINGLE, END)
    return tags


def likely_spans(lattice: Lattice, least: float, longest: int = 64) -> Guesses:
    """Every span whose probability is above `least`, grown a token at a time."""
    marginals = lattice.marginals
    token, tag = np.divmod((marginals > least).ravel().nonzero()[0], marginals.shape[1])
    chance, part = marginals[token, tag], np.where(tag > 0, (tag - 1) % 4, -1)
    found = [Guesses(token, token, tag, chance)[part == SINGLE]]
    growing = Guesses(token, token, tag, chance)[part == BEGIN]
    for _ in range(longest - 1):
        if not len(growing):
            break
        following = lattice.following(growing.last, growing.label)
        rows, inside = np.arange(len(growing)), (growing.label - 1) // 4 * 4 + 1 + INSIDE
        first, last, chance = growing.first, growing.last + 1, growing.chance
        ended = Guesses(first, last, inside, chance * following[rows, inside + 1])
        found.append(ended[ended.chance > least])
        growing = Guesses(first, last, inside, chance * following[rows, inside])
        growing = growing[growing.chance > least]
    spans = Guesses.join(found)
    return Guesses(spans.first, spans.last, (spans.label - 1) // 4, spans.chance)
