"""The chart: every span that a step may look up, as an edge between two positions.

Edges are linked into three lists: those from the same position, to the same position, and of the
same source. Edge 0 ends a list. A position's two `junctions` begin the first two, and each has a
mask with a bit for the sources on its list. An edge is seen only by rules after its `rule`.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.libc.stdint import uint32_t
from cython.cimports.libc.string import memset
from cython.cimports.rulener.arrays.hashing import find
from cython.cimports.rulener.arrays.rows import Rows, add_row
from cython.cimports.rulener.grammar.chart import Junction
from cython.cimports.rulener.lexicon.constants import BLOCK, CUT
from cython.cimports.rulener.lexicon.matches import MatchRows
from cython.cimports.rulener.text.constants import DOUBTFUL, PLAUSIBLE
from cython.cimports.rulener.text.passage import folded_hash
from cython.cimports.rulener.text.words import Words

_JUNCTION = np.dtype([("mask", np.uint32), ("edge", np.int32)])


@cython.cclass
class Spans(Rows):
    """Spans of letters, each of some `kind` (a label, a capture's name) and from some `rule`."""

    def __init__(self) -> None:
        super().__init__(start=np.int32, end=np.int32, kind=np.int32, rule=np.int32)

    @cython.cfunc
    @cython.nogil
    def add(
        self, start: cython.int, end: cython.int, kind: cython.int, rule: cython.int
    ) -> cython.int:
        row = add_row(self)
        self.start[row], self.end[row], self.kind[row], self.rule[row] = start, end, kind, rule
        return row


@cython.cclass
class Chart(Rows):
    def __init__(self, words: Words, matches: MatchRows, program: Any) -> None:
        columns = ("start", "end", "source", "rule", "next_from", "next_to", "next_alike")
        super().__init__(**dict.fromkeys(columns, np.int32))
        self.words, self.matches, self.asked = words, matches, program.asked
        self.junctions = np.zeros((words.passage.capacity + 2, 2), _JUNCTION)
        self.first_of, self.counts = np.zeros((2, len(program.asked) + 1), np.int32)
        self.clitics, self.clitic_bounds = program.clitics, program.clitic_bounds
        self.clitic_sources = program.clitic_sources

    @cython.cfunc
    @cython.nogil
    def fill(self) -> cython.void:
        """Start again with the matches of the lexicons and word sets."""
        size = self.words.passage.size
        memset(cython.address(self.junctions[0, 0]), 0, 2 * (size + 1) * cython.sizeof(Junction))
        memset(cython.address(self.first_of[0]), 0, 4 * self.first_of.shape[0])
        memset(cython.address(self.counts[0]), 0, 4 * self.counts.shape[0])
        self.size = 1
        for row in range(self.matches.size):
            start, source = self.matches.start[row], self.matches.source[row]
            if not self.asked[source]:
                continue
            # A rule that spells out a clitic may take a listed word after it, however counts fall.
            if self.words.opens[start] == DOUBTFUL and source >= self.matches.lexicon_count:
                self.add_clitics(start)
            elif self.matches.doubt[row] >= CUT or self.matches.action[row] == BLOCK:
                continue
            self.add(start, self.matches.end[row], source, -1)
        for cut in range(size if self.clitics.size else 0):
            if self.words.opens[cut] == PLAUSIBLE:
                self.add_clitics(cut)

    @cython.cfunc
    @cython.nogil
    def add_clitics(self, cut: cython.int) -> cython.void:
        self.add_clitic(self.words.tokens.bounds[self.words.tokens.at[cut]], cut)
        # Of two clitics in a row, the second counts on its own too.
        if self.words.opens[cut - 1] == PLAUSIBLE:
            self.add_clitic(cut - 1, cut)

    @cython.cfunc
    @cython.nogil
    def add_clitic(self, start: cython.int, end: cython.int) -> cython.void:
        clitic = find(self.clitics, folded_hash(self.words.passage, start, end))
        if clitic >= 0:
            for at in range(self.clitic_bounds[clitic], self.clitic_bounds[clitic + 1]):
                self.add(start, end, self.clitic_sources[at], -1)

    @cython.cfunc
    @cython.nogil
    def add(
        self, start: cython.int, end: cython.int, source: cython.int, rule: cython.int
    ) -> cython.void:
        if not self.asked[source]:
            return
        edge = add_row(self)
        if self.overflowed:
            return
        self.start[edge], self.end[edge], self.source[edge], self.rule[edge] = (
            start,
            end,
            source,
            rule,
        )
        leaving, arriving = (
            cython.address(self.junctions[start, 1]),
            cython.address(self.junctions[end, 0]),
        )
        self.next_from[edge], leaving.edge = leaving.edge, edge
        self.next_to[edge], arriving.edge = arriving.edge, edge
        self.next_alike[edge], self.first_of[source] = self.first_of[source], edge
        bit: uint32_t = 1
        leaving.mask |= bit << (source & 31)
        arriving.mask |= bit << (source & 31)
        self.counts[source] += 1
