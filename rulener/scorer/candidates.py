"""Every span that a lexicon, a rule, the tagger or a correction puts forward, and what blocks it.

A candidate has its letters `start:end`, and its `first` and `last` token. `sense` is -1 unless a
lexicon matched, and `probability` is 0 unless the tagger found it. `first_at` gives each token's
first candidate, and `next` the one after it there, or -1.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.libc.string import memset
from cython.cimports.rulener.arrays.rows import Rows, add_row
from cython.cimports.rulener.lexicon.constants import ACCEPT, BLOCK, SURE
from cython.cimports.rulener.scorer.constants import FROM_CORRECTION, KIND
from cython.cimports.rulener.text.passage import mid_character
from cython.cimports.rulener.text.tokens import TokenRows

_COLUMNS = "start end first last label action priority source sense doubt blocked proposal next"


@cython.cclass
class CandidateRows(Rows):
    def __init__(self, tokens: TokenRows, sources: Any, labels: int) -> None:
        super().__init__(**dict.fromkeys(_COLUMNS.split(), np.int32), probability=np.float64)
        self.tokens, self.sources, room = tokens, sources.table, tokens.passage.capacity + 2
        self.first_at, self.longest = np.zeros((2, room), np.int32)
        self.edges, self.done = np.zeros(room, np.uint8), np.zeros(labels, np.int32)

    @cython.cfunc
    @cython.nogil
    def clear(self) -> cython.void:
        self.size = self.blocks = self.corrections = 0
        memset(cython.address(self.first_at[0]), 0xFF, 4 * (self.tokens.size + 1))

    @cython.cfunc
    @cython.nogil
    def add(
        self,
        start: cython.int,
        end: cython.int,
        label: cython.int,
        action: cython.int,
        source: cython.int,
    ) -> cython.int:
        row, first = add_row(self), self.tokens.at[start]
        self.start[row], self.end[row], self.label[row] = start, end, label
        self.first[row], self.last[row] = first, self.tokens.at[end - 1]
        self.action[row], self.source[row], self.priority[row] = action, source, 0
        self.sense[row], self.doubt[row], self.probability[row], self.proposal[row] = (
            -1,
            SURE,
            0,
            -1,
        )
        self.blocked[row] = mid_character(self.tokens.passage, start)
        self.blocked[row] |= mid_character(self.tokens.passage, end)
        if not self.overflowed:
            self.next[row], self.first_at[first] = self.first_at[first], row
        self.blocks += action == BLOCK
        self.corrections += self.sources[source, KIND] == FROM_CORRECTION
        return row

    def supply(self, start: int, end: int, label: int, action: int, source: int) -> None:
        """A candidate that Python code found."""
        known = 0 <= label < len(self.done) and 0 <= source < len(self.sources)
        if not (known and 0 <= start < end <= self.tokens.passage.size):
            raise ValueError("no such span, label or source")
        self.add(start, end, label, action, source)

    @cython.cfunc
    @cython.nogil
    def apply_blocks(self) -> cython.void:
        self.round += 1
        for row in range(self.size if self.blocks else 0):
            if self.is_block(row) and self.done[self.label[row]] != self.round:
                self.done[self.label[row]] = self.round
                self.block_label(self.label[row])
        if self.corrections:
            self.apply_corrections()

    @cython.cfunc
    @cython.nogil
    def is_block(self, row: cython.int) -> cython.bint:
        return self.action[row] == BLOCK and self.sources[self.source[row], KIND] != FROM_CORRECTION

    @cython.cfunc
    @cython.nogil
    def block_label(self, label: cython.int) -> cython.void:
        """A block removes what overlaps it with its label, except longer accepted matches.

        One that may be another word removes only the scored candidates that share an edge with it.
        """
        memset(cython.address(self.longest[0]), 0, 4 * (self.tokens.passage.size + 1))
        memset(cython.address(self.edges[0]), 0, self.tokens.passage.size + 1)
        for row in range(self.size):
            if self.is_block(row) and self.label[row] == label:
                start, end = self.start[row], self.end[row]
                self.edges[start] |= 1
                self.edges[end] |= 2
                for letter in range(start, start if self.doubt[row] else end):
                    self.longest[letter] = max(self.longest[letter], end - start)
        for row in range(self.size):
            if self.action[row] != BLOCK and (self.label[row] == label or not label):
                start, end = self.start[row], self.end[row]
                needed = end - start if self.action[row] == ACCEPT else 1
                for letter in range(start, end):
                    self.blocked[row] |= self.longest[letter] >= needed
                if self.action[row] != ACCEPT and (self.edges[start] & 1 or self.edges[end] & 2):
                    self.blocked[row] = True

    @cython.cfunc
    @cython.nogil
    def apply_corrections(self) -> cython.void:
        """A correction has the last word on its letters."""
        memset(cython.address(self.edges[0]), 0, self.tokens.passage.size + 1)
        for row in range(self.size):
            if self.sources[self.source[row], KIND] == FROM_CORRECTION:
                memset(
                    cython.address(self.edges[self.start[row]]), 1, self.end[row] - self.start[row]
                )
        for row in range(self.size):
            if self.sources[self.source[row], KIND] == FROM_CORRECTION:
                self.blocked[row] = False
            elif self.action[row] != BLOCK:
                for letter in range(self.start[row], self.end[row]):
                    self.blocked[row] |= self.edges[letter]
