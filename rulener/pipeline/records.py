"""The winners as records of whole numbers, from which entities and their details are made.

After each winner come its lexicon entries, its rule's captures, and the accepted matches inside it.
Offsets count from the start of the document. A text keeps the winners that start in its `edges`.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.cpython.bytes import PyBytes_FromStringAndSize
from cython.cimports.rulener.arrays.rows import Stack, Stage, push
from cython.cimports.rulener.grammar.captures import Captures
from cython.cimports.rulener.lexicon import constants as lexicon
from cython.cimports.rulener.lexicon.matches import MatchRows
from cython.cimports.rulener.pipeline import constants as c
from cython.cimports.rulener.scorer import constants as sources
from cython.cimports.rulener.scorer.candidates import CandidateRows
from cython.cimports.rulener.scorer.resolve import Ranking, WinnerRows
from cython.cimports.rulener.text.constants import DIGIT
from cython.cimports.rulener.text.passage import Passage
from cython.cimports.rulener.text.tokens import TokenRows


@cython.final
@cython.cclass
class Recorder(Stage):
    """`part_labels` pairs a label with one whose sure built-in entries come back as its parts."""

    records = cython.declare(Stack, visibility="readonly")
    passage: Passage
    tokens: TokenRows
    matches: MatchRows
    candidates: CandidateRows
    winners: WinnerRows
    captures: Captures
    inner: Ranking
    part_labels: cython.const[cython.int][:, ::1]
    first_rule: cython.int
    edges: cython.int[:, ::1]
    firsts: cython.int[::1]
    shift: cython.int

    def __init__(
        self, scan: Any, candidates: CandidateRows, winners: WinnerRows, captures: Any, stages: Any
    ) -> None:
        self.passage, self.tokens, self.matches = scan.passage, scan.tokens, scan.matches
        self.candidates, self.winners, self.captures = candidates, winners, captures
        self.records, self.inner = Stack(), Ranking(candidates)
        self.part_labels, self.first_rule = stages.part_labels, stages.sources.first_rule
        self.edges = np.zeros((self.passage.capacity + 2, 3), np.int32)
        self.firsts = np.zeros(self.passage.capacity + 2, np.int32)

    def expect(self, pieces: list | None) -> None:
        """The pieces that the passage holds, or None for whole texts."""
        for text in range(self.passage.text_count):
            if pieces is None:
                self.edges[text, 0], self.edges[text, 1], self.edges[text, 2] = 0, 0, 2**31 - 1
            else:
                piece = pieces[text]
                self.edges[text, 0], self.edges[text, 1] = piece.shift, piece.start
                self.edges[text, 2] = piece.end

    def result(self) -> list[bytes]:
        """The records of each text."""
        items = cython.cast(cython.p_char, cython.address(self.records.items[0]))
        return [
            PyBytes_FromStringAndSize(
                items + 4 * self.firsts[n], 4 * (self.firsts[n + 1] - self.firsts[n])
            )
            for n in range(self.passage.text_count)
        ]

    @cython.cfunc
    @cython.nogil
    def run(self) -> cython.void:
        self.records.size = winner = 0
        for text in range(self.passage.text_count):
            self.firsts[text] = self.records.size
            self.shift = self.edges[text, 0] - self.passage.offsets[text]
            while winner < self.winners.size:
                row = self.winners.candidate[winner]
                if self.candidates.start[row] >= self.passage.bounds[text + 1]:
                    break
                start = self.passage.origin[self.candidates.start[row]] + self.shift
                if self.edges[text, 1] <= start < self.edges[text, 2]:
                    self.write_entity(c.ENTITY, row, self.winners.score[winner])
                    self.write_parts(row)
                winner += 1
        self.firsts[self.passage.text_count] = self.records.size

    @cython.cfunc
    @cython.nogil
    def write(
        self,
        kind: cython.int,
        start: cython.int,
        end: cython.int,
        label: cython.int,
        source: cython.int,
        score: cython.int,
    ) -> cython.void:
        if self.records.size + c.RECORD <= self.records.capacity or self.records.grow(
            self.records.size + c.RECORD
        ):
            record = cython.address(self.records.items[self.records.size])
            record[c.START] = self.passage.origin[start] + self.shift
            record[c.END] = self.passage.origin_end[end - 1] + self.shift
            record[c.KIND], record[c.LABEL], record[c.SOURCE], record[c.SCORE] = (
                kind,
                label,
                source,
                score,
            )
            self.records.size += c.RECORD

    @cython.cfunc
    @cython.nogil
    def write_entity(self, kind: cython.int, own: cython.int, score: cython.int) -> cython.void:
        start, end, label = (
            self.candidates.start[own],
            self.candidates.end[own],
            self.candidates.label[own],
        )
        self.write(kind, start, end, label, self.candidates.source[own], score)
        row = self.candidates.first_at[self.candidates.first[own]]
        while row >= 0:
            if self.candidates.sense[row] >= 0 and self.candidates.action[row] < lexicon.BLOCK:
                same: cython.bint = (
                    self.candidates.start[row] == start and self.candidates.end[row] == end
                )
                if same and self.candidates.label[row] == label:
                    entry = self.matches.senses[self.candidates.sense[row], lexicon.ENTRY]
                    self.write(c.ENTRY, start, end, entry, self.candidates.source[row], 0)
            row = self.candidates.next[row]
        guide = self.guide(own) if self.captures is not None else -1
        if guide >= 0:
            source, self.captures.size = self.candidates.source[guide], 0
            self.captures.of_rule(
                source - self.first_rule, self.candidates.start[guide], self.candidates.end[guide]
            )
            for at in range(self.captures.size):
                if start <= self.captures.start[at] and self.captures.end[at] <= end:
                    self.write(
                        c.CAPTURE,
                        self.captures.start[at],
                        self.captures.end[at],
                        self.captures.kind[at],
                        source,
                        score,
                    )

    @cython.cfunc
    @cython.nogil
    def guide(self, own: cython.int) -> cython.int:
        """The rule match whose captures a winner takes: best one that reads a value, or its own."""
        best, best_fit = -1, 0
        first = self.candidates.first[own]
        for token in range(max(first - 1, 0), min(first + 2, self.tokens.size)):
            row = self.candidates.first_at[token]
            while row >= 0:
                fit = self.fit(row, own)
                if fit and fit >= best_fit:
                    best, best_fit = row, fit
                row = self.candidates.next[row]
        return best

    @cython.cfunc
    @cython.nogil
    def fit(self, row: cython.int, own: cython.int) -> cython.int:
        """A guide has the winner's tokens or, for a value, differs by a word that is no number."""
        source = cython.address(self.candidates.sources[self.candidates.source[row], 0])
        if not source[sources.CAPTURES] or self.candidates.action[row] == lexicon.BLOCK:
            return 0
        # A built-in proposal is tried only at guesses, on which a rule's parts must not depend.
        if (
            source[sources.BUILT_IN]
            and not source[sources.VALUED]
            and self.candidates.action[row] == lexicon.PROPOSE
            and self.candidates.action[own] == lexicon.ACCEPT
            and self.candidates.sense[own] < 0
        ):
            return 0
        middle = (self.candidates.start[row] + self.candidates.end[row]) // 2
        inside: cython.bint = self.candidates.start[own] <= middle < self.candidates.end[own]
        if not inside or self.candidates.label[row] != self.candidates.label[own]:
            return 0
        first, own_first = self.candidates.first[row], self.candidates.first[own]
        last, own_last = self.candidates.last[row], self.candidates.last[own]
        if first == own_first and last == own_last:
            return 4 * source[sources.VALUED] + 2 + (row == own)
        odd = min(first, own_first) if first != own_first else max(last, own_last)
        near: cython.bint = abs(first - own_first) + abs(last - own_last) == 1
        return 4 if near and source[sources.VALUED] and self.tokens.kinds[odd] != DIGIT else 0

    @cython.cfunc
    @cython.nogil
    def write_parts(self, own: cython.int) -> cython.void:
        self.inner.size = 0
        for token in range(self.candidates.first[own], self.candidates.last[own] + 1):
            row = self.candidates.first_at[token]
            while row >= 0:
                if row != own and self.is_part(row, own):
                    push(self.inner, row)
                row = self.candidates.next[row]
        if self.inner.size:
            self.inner.choose()
        for item in range(self.inner.size):
            self.write_entity(c.PART, self.inner.items[item], sources.SCORE_STEPS)

    @cython.cfunc
    @cython.nogil
    def is_part(self, row: cython.int, own: cython.int) -> cython.bint:
        """Accepted matches inside a longer winner, and the sure entries that the pack asks for."""
        listed: cython.bint = self.candidates.sense[row] >= 0
        wanted: cython.bint = self.candidates.action[row] == lexicon.ACCEPT
        if (
            listed
            and self.candidates.action[row] == lexicon.PROPOSE
            and not self.candidates.doubt[row]
        ):
            for pair in range(self.part_labels.shape[0]):
                outer: cython.bint = self.part_labels[pair, 0] == self.candidates.label[own]
                wanted |= outer and self.part_labels[pair, 1] == self.candidates.label[row]
        before = self.candidates.start[row] - self.candidates.start[own]
        after = self.candidates.end[own] - self.candidates.end[row]
        if (
            not wanted
            or self.candidates.blocked[row]
            or min(before, after) < 0
            or not before + after
        ):
            return False
        # A rule's shorter matches of the same name are not parts of it, nor is a date's year.
        source, own_source = self.candidates.source[row], self.candidates.source[own]
        if listed:
            return True
        built_in: cython.bint = self.candidates.sources[source, sources.BUILT_IN]
        built_in &= self.candidates.sources[own_source, sources.BUILT_IN]
        built_in &= self.candidates.sources[own_source, sources.KIND] == sources.FROM_RULE
        return source != own_source and not (
            built_in and self.candidates.label[row] == self.candidates.label[own]
        )
