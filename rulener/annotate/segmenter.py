"""From the segmenter's lattice to words."""

from typing import Any

import cython
import numpy as np
from cython.cimports.cpython.unicode import PyUnicode_Substring
from cython.cimports.rulener.tagger.constants import BEGIN, SINGLE
from cython.cimports.rulener.tagger.crf import Lattice, marginal_of
from cython.cimports.rulener.text.constants import SPACE_GAP
from cython.cimports.rulener.text.passage import Passage, mid_character
from cython.cimports.rulener.text.tokens import TokenRows


def word_bounds(
    tokens: TokenRows, lattice: Lattice, least: cython.double, kept_whole: list[tuple[int, int]]
) -> Any:
    """A word starts where that is likelier than `least`. `kept_whole` are ranges of tokens."""
    opens: cython.uchar[::1] = np.ones(tokens.size + 1, np.uint8)
    for token in range(min(tokens.size, lattice.tokens)):
        opens[token] = (
            marginal_of(lattice, token, 1 + SINGLE) + marginal_of(lattice, token, 1 + BEGIN) > least
        )
    for first, stop in kept_whole:
        opens.base[first + 1 : stop] = False
        opens.base[first] = opens.base[stop] = True
    bounds: cython.Py_ssize_t[::1] = np.empty(tokens.size + 1, np.intp)
    count: cython.int = 0
    for token in range(tokens.size + 1):
        at = bounds[count] = tokens.bounds[token]
        forced: cython.bint = tokens.opens_sentence[token] | (tokens.passage.gaps[at] == SPACE_GAP)
        count += (opens[token] | forced) & (not mid_character(tokens.passage, at))
    return np.asarray(bounds)[:count]


def word_lists(passage: Passage, bounds: cython.const[cython.Py_ssize_t][::1]) -> list[list[str]]:
    """For each text, its words as they are written."""
    lists = []
    word: cython.int = 0
    for number in range(passage.text_count):
        text, offset, words = passage.texts[number], passage.offsets[number], []
        while (
            word + 1 < bounds.shape[0]
            and 0 <= bounds[word] < bounds[word + 1] <= passage.bounds[number + 1]
        ):
            start, end = passage.origin[bounds[word]], passage.origin_end[bounds[word + 1] - 1]
            words.append(PyUnicode_Substring(text, start - offset, end - offset))
            word += 1
        lists.append(words)
    return lists
