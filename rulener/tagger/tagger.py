"""A CRF's scores for each token: the sum of the rows of weights of its features.

A weight is one byte. For each word type, `sums` holds what the word adds to a token at each offset
from it, so a token costs a few additions, and a look-up only for each mixed template.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.libc.stdint import int8_t, uint64_t
from cython.cimports.rulener.arrays.rows import Stage
from cython.cimports.rulener.tagger import constants as c
from cython.cimports.rulener.tagger.crf import Lattice
from cython.cimports.rulener.tagger.features import Features
from cython.cimports.rulener.tagger.weights import SlotIndex, Templates, row_of
from cython.cimports.rulener.text import constants as text
from cython.cimports.rulener.text.tokens import TokenRows

# Training text has no line breaks, nor spaces between characters, so their cost is set here.
LINE_BREAK_COST = cython.declare(cython.double, 1.5)
SPACE_COST = cython.declare(cython.double, 6)
FORBIDDEN = cython.declare(cython.double, 30)


@cython.final
@cython.cclass
class Tagger(Stage):
    """Runs after its `features`. With `finds_spans`, the tags are those of spans."""

    lattice = cython.declare(Lattice, visibility="readonly")
    features = cython.declare(Features, visibility="readonly")
    tokens: TokenRows
    single: Templates
    mixed: Templates
    index: SlotIndex
    weights: cython.const[int8_t][:, ::1]
    offsets: cython.const[cython.int][::1]
    group_bounds: cython.const[cython.int][::1]
    scale: cython.double
    finds_spans: cython.bint
    sums: cython.short[:, :, ::1]
    summed: cython.int
    generation: cython.int
    hashes: uint64_t[::1]
    rows: cython.int[:, ::1]
    scores: cython.short[:, ::1]

    def __init__(self, features: Features, model: Any, finds_spans: bool = True) -> None:
        layout = features.layout
        self.features, self.tokens, self.finds_spans = features, features.tokens, finds_spans
        self.lattice = Lattice(model.chain, model.scale, model.beam, self.tokens.passage.capacity)
        self.single, self.mixed = Templates(layout.single), Templates(layout.mixed)
        self.offsets, self.group_bounds = layout.offsets, layout.group_bounds
        self.index, self.weights, self.scale = model.index, model.weights, model.scale
        types, width = len(features.of_words.values), (self.lattice.width + 15) // 16 * 16
        self.sums = np.empty((types, max(len(layout.offsets), 1), width), np.int16)
        self.hashes, self.scores = (
            np.zeros(c.BLOCK, np.uint64),
            np.zeros((c.BLOCK, width), np.int16),
        )
        self.rows = np.zeros((c.BLOCK, max(self.single.size, self.mixed.size, 1)), np.int32)

    @cython.cfunc
    @cython.nogil
    def run(self) -> cython.void:
        self.sum_new_words()
        self.lattice.clear()
        first: cython.int = 0
        while first < self.tokens.size:
            stop: cython.int = first + 1
            start = self.features.position[first]
            while stop < self.tokens.size and self.features.position[stop] < start + c.BLOCK:
                stop += 1
            self.score(start, self.features.position[stop - 1] + 1 - start)
            for token in range(first, stop):
                scores = cython.address(self.scores[self.features.position[token] - start, 0])
                if self.finds_spans:
                    self.charge_gap(token, scores)
                opens = cython.address(self.tokens.opens_sentence[token])
                self.lattice.add(scores, 0, opens[0], opens[1])
            first = stop
        for sentence in range(0 if self.lattice.overflowed else self.tokens.sentence_count):
            self.lattice.sweep(self.tokens.sentences[sentence], self.tokens.sentences[sentence + 1])

    @cython.cfunc
    @cython.nogil
    def look_up(
        self,
        templates: Templates,
        values: cython.pointer[uint64_t],
        width: cython.int,
        count: cython.int,
    ) -> cython.void:
        """A template at a time, so that the processor can wait for many look-ups at once."""
        hashes, shift = cython.address(self.hashes[0]), 64 - self.index.bits
        for template in range(templates.size):
            templates.hash(template, values, width, count, hashes)
            for at in range(count):
                self.rows[at, template] = row_of(self.index, hashes[at] >> shift)

    @cython.cfunc
    @cython.nogil
    def sum_new_words(self) -> cython.void:
        if self.generation != self.features.of_words.generation:
            self.summed, self.generation = 0, self.features.of_words.generation
        while self.summed < self.features.of_words.size:
            count = min(self.features.of_words.size - self.summed, c.BLOCK)
            values = cython.address(self.features.of_words.values[self.summed, 0])
            self.look_up(self.single, values, self.features.of_words.values.shape[1], count)
            for at in range(count):
                for group in range(self.offsets.shape[0]):
                    first, stop = self.group_bounds[group], self.group_bounds[group + 1]
                    sums = cython.address(self.sums[self.summed + at, group, 0])
                    self.sum_weights(cython.address(self.rows[at, first]), stop - first, sums)
            self.summed += count

    @cython.cfunc
    @cython.inline
    @cython.nogil
    def sum_weights(
        self, rows: cython.p_int, count: cython.int, sums: cython.p_short
    ) -> cython.void:
        """Past the last tag, the sums are of the next row's weights, and nothing reads them."""
        table, width = cython.address(self.weights[0, 0]), self.weights.shape[1]
        total = cython.declare(cython.short[16])
        for first in range(0, width, 16):
            for lane in range(16):
                total[lane] = 0
            for at in range(count):
                weights = table + (rows[at] * width + first)
                for lane in range(16):
                    total[lane] += weights[lane]
            for lane in range(16):
                sums[first + lane] = total[lane]

    @cython.cfunc
    @cython.inline
    @cython.nogil
    def score(self, start: cython.int, count: cython.int) -> cython.void:
        """Apart from the lattice, whose branches would keep the look-ups from overlapping."""
        self.look_up(
            self.mixed, cython.address(self.features.values[start, 0]), self.features.width, count
        )
        for at in range(count):
            self.sum_weights(
                cython.address(self.rows[at, 0]),
                self.mixed.size,
                cython.address(self.scores[at, 0]),
            )
        for group in range(self.offsets.shape[0]):
            words = cython.address(self.features.word_row[start + self.offsets[group]])
            for first in range(0, self.weights.shape[1], 16):
                for at in range(count):
                    add_lanes(
                        cython.address(self.scores[at, first]),
                        cython.address(self.sums[words[at], group, first]),
                    )

    @cython.cfunc
    @cython.inline
    @cython.nogil
    def charge_gap(self, token: cython.int, scores: cython.p_short) -> cython.void:
        """A span seldom goes on after a line break or a space between characters, a word never."""
        start = self.tokens.bounds[token]
        gap, cost = self.tokens.passage.gaps[start], 0.0
        if gap == text.LINE_GAP:
            cost = LINE_BREAK_COST
        elif gap == text.SPACE_GAP and self.lattice.first_tag:
            cost = FORBIDDEN
        elif gap == text.SPACE_GAP and self.tokens.kinds[token] == text.CHARACTER:
            cost = SPACE_COST if self.tokens.kinds[token - 1] == text.CHARACTER else 0
        if cost:
            for tag in range(1 + c.INSIDE, self.lattice.tags, 4):
                scores[tag] -= cython.cast(cython.short, cost / self.scale + 0.5)
                scores[tag + 1] -= cython.cast(cython.short, cost / self.scale + 0.5)
        # An emoji is no part of a name.
        if self.tokens.passage.traits[start] & text.PICTOGRAPH and not self.lattice.first_tag:
            scores[0] = 32767


@cython.cfunc
@cython.inline
@cython.nogil
def add_lanes(total: cython.p_short, more: cython.p_short) -> cython.void:
    copy = cython.declare(cython.short[16])
    for lane in range(16):
        copy[lane] = more[lane]
    for lane in range(16):
        total[lane] += copy[lane]
