"""The words of the general word list that stand in a passage of characters.

For each token, `places` has the size and row of the longest word from it, to it and over it, and
the row of the pair that it begins. Its rival is the most frequent ordinary word that holds both it
and the token before. Row 0 of `table` is for no word.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.libc.string import memset
from cython.cimports.rulener.arrays.rows import Stage
from cython.cimports.rulener.lexicon import constants as c
from cython.cimports.rulener.lexicon.known import Place
from cython.cimports.rulener.text.constants import CHARACTER
from cython.cimports.rulener.text.tokens import TokenRows

LONGEST = cython.declare(cython.int, 8)

_FIELDS = "from_size from_row to_size to_row over_size over_row pair_row"
_PLACE = np.dtype([(n, np.int32) for n in f"{_FIELDS} rival_first rival_stop rival_count".split()])


@cython.cclass
class KnownWords(Stage):
    def __init__(self, tokens: TokenRows, word_list: Any) -> None:
        self.passage, self.tokens, self.listed = tokens.passage, tokens, bool(word_list.paths)
        self.automaton, self.table, self.total = (
            word_list.automaton,
            word_list.table,
            word_list.total,
        )
        self.names_tag, self.tag_seeds = word_list.names_tag, word_list.tag_seeds
        self.places = np.zeros(self.passage.capacity + 2, _PLACE)
        self.ends, self.keys = np.zeros((2, self.passage.capacity + 2), np.int32)

    @cython.cfunc
    @cython.nogil
    def run(self) -> cython.void:
        if not self.listed:
            return
        memset(cython.address(self.places[0]), 0, (self.tokens.size + 1) * cython.sizeof(Place))
        ends, keys = cython.address(self.ends[0]), cython.address(self.keys[0])
        codes = cython.address(self.passage.codes[0])
        kept: cython.int = 0
        for place in range(
            self.automaton.outputs(codes, cython.NULL, self.passage.size, ends, keys)
        ):
            ends[kept], keys[kept] = ends[place], keys[place]
            kept += self.automaton.keys[keys[place], c.LENGTH] > 1
        for place in range(kept):
            key: cython.int = keys[place]
            stop = self.tokens.at[ends[place]]
            while key >= 0 and 1 < self.automaton.keys[key, c.LENGTH] <= ends[place]:
                start = ends[place] - self.automaton.keys[key, c.LENGTH]
                first = self.tokens.at[start]
                if self.tokens.bounds[first] == start and self.tokens.bounds[stop] == ends[place]:
                    self.add(first, stop, key + 1)
                key = self.automaton.keys[key, c.NEXT_KEY]

    @cython.cfunc
    @cython.nogil
    def add(self, first: cython.int, stop: cython.int, row: cython.int) -> cython.void:
        size = stop - first
        if (
            not 2 <= size <= LONGEST
            or self.tokens.sentence[first] != self.tokens.sentence[stop - 1]
        ):
            return
        for token in range(first, stop - 1):
            if self.tokens.kinds[token] != CHARACTER:
                return
        # Words come in the order of their ends, and then longest first.
        self.places[first].from_size, self.places[first].from_row = size, row
        if size == 2:
            self.places[first].pair_row = row
        if not self.places[stop - 1].to_size:
            self.places[stop - 1].to_size, self.places[stop - 1].to_row = size, row
        count = 0 if self.names_tag[self.table[row, c.WORD_TAG]] else self.table[row, c.WORD_COUNT]
        for token in range(first + 1, stop):
            place = cython.address(self.places[token])
            if token < stop - 1 and size >= place.over_size:
                place.over_size, place.over_row = size, row
            longer: cython.bint = size >= place.rival_stop - place.rival_first
            if count and count + longer > place.rival_count:
                place.rival_first, place.rival_stop, place.rival_count = first, stop, count

    @cython.cfunc
    @cython.nogil
    def row_of(self, start: cython.int, end: cython.int) -> cython.int:
        if end <= start or not self.listed:
            return 0
        return self.automaton.lookup(cython.address(self.passage.codes[start]), end - start) + 1
