"""Stochastic gradient descent for the CRF, a sentence at a time, with AdaGrad's steps.

A row of `weights` holds a feature's weight for each tag, and then its sum of squared gradients.
Row 0 takes what is hidden or was cut off, and stays zero. The gradient is what the model expects
less what the gold tags allow: where those leave a choice, a second lattice weighs it.

The beam judges a tag by what lies to its left, where a CRF is free to put the evidence further on.
So a `local` share of the loss asks for the right tag from the left alone, to narrow the beam.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.libc.math import exp, sqrt, sqrtf
from cython.cimports.libc.stdint import uint8_t, uint16_t, uint64_t
from cython.cimports.rulener.tagger.constants import BLOCK
from cython.cimports.rulener.tagger.crf import Lattice, following
from cython.cimports.rulener.tagger.features import Features
from cython.cimports.rulener.tagger.weights import SlotIndex, Templates, row_of
from cython.cimports.rulener.training.constants import UNKNOWN

from rulener.tagger.spans import Chain

# The lattice takes scores as whole numbers of this many to a unit.
STEPS = cython.declare(cython.float, 128)
# A token with less error than this teaches nothing, and most tokens are such.
LEAST_ERROR = cython.declare(cython.float, 0.004)
# Rivals that matching would not even consider must still learn to stay away.
WIDER_BEAM = 3
LIST_DROPOUT_RUN = cython.declare(cython.int, 8)
SENTENCES_A_CHAIN_STEP = cython.declare(cython.int, 16)


def token_slots(features: Features, bits: cython.int) -> Any:
    """A row for each token, with the slot of each template. The layout has only mixed ones."""
    templates: Templates = Templates(features.layout.mixed)
    slots: cython.int[:, ::1] = np.empty((features.tokens.size, templates.size), np.int32)
    hashes: uint64_t[::1] = np.empty(BLOCK, np.uint64)
    first: cython.int = 0
    with cython.nogil:
        while first < features.tokens.size:
            stop = min(
                first + BLOCK, features.tokens.sentences[features.tokens.sentence[first] + 1]
            )
            values = cython.address(features.values[features.position[first], 0])
            for template in range(templates.size):
                templates.hash(
                    template, values, features.width, stop - first, cython.address(hashes[0])
                )
                for token in range(first, stop):
                    slots[token, template] = hashes[token - first] >> 64 - bits
            first = stop
    return np.asarray(slots)


def count_slots(slots: cython.const[cython.int][:, ::1], counts: uint16_t[::1]) -> None:
    """`counts` has a power of two of items. They stop at their greatest value."""
    for token in range(slots.shape[0]):
        for template in range(slots.shape[1]):
            count = cython.address(counts[slots[token, template] & counts.shape[0] - 1])
            count[0] += count[0] < 0xFFFF


@cython.final
@cython.cclass
class Descent:
    """`groups` says of each template whether it names the token's own word (1) or a list (2)."""

    index: SlotIndex
    weights: cython.float[:, :, ::1]
    transitions: cython.double[:, :, ::1]
    factors: cython.double[:, ::1]
    gradient: cython.double[:, ::1]
    allowed: cython.const[cython.double][:, ::1]
    groups: cython.const[uint8_t][::1]
    free: Lattice
    bound: Lattice
    rows: cython.int[:, ::1]
    totals: cython.float[::1]
    scores: cython.short[:, ::1]
    tags: cython.int
    width: cython.int
    sentences: cython.int
    random: uint64_t
    spacing: cython.int
    word_dropout: cython.int
    list_dropout: cython.int
    boost: cython.float
    decay: cython.float
    local: cython.float
    leads: cython.float[:, ::1]

    def __init__(
        self, state: Any, allowed: Any, groups: Any, settings: Any, longest: int, seed: int
    ) -> None:
        """`state` has the `index`, `weights` and `transitions`, which are changed in place."""
        self.index, self.weights, self.transitions = state.index, state.weights, state.transitions
        self.allowed, self.groups = allowed.transitions, groups
        self.factors, self.gradient = np.zeros((2, *allowed.transitions.shape))
        chain = Chain(np.asarray(self.factors), allowed.first, allowed.last)
        self.free, self.bound = (
            Lattice(chain, 1 / STEPS, settings.beam + WIDER_BEAM, longest) for _ in range(2)
        )
        self.tags, self.width = self.free.tags, self.free.width
        if self.weights.shape[0] != self.index.size + 1 or self.weights.shape[2] != self.width:
            raise ValueError("the weights do not fit")
        self.rows = np.zeros((longest, len(groups)), np.int32)
        self.totals, self.scores = (
            np.zeros(self.width, np.float32),
            np.zeros((longest, self.width), np.int16),
        )
        self.random = int(np.random.default_rng(seed).integers(1, 2**63))
        self.word_dropout = round(settings.word_dropout * 256)
        self.list_dropout = round(settings.list_dropout * 256)
        # Hidden features lie from 1 to this many apart.
        self.spacing = round(2 / max(settings.dropout, 1e-3)) - 1 if settings.dropout else 0
        self.boost = (self.spacing + 1.0) / max(self.spacing - 1, 1) if self.spacing else 1
        self.decay, self.local = settings.decay, settings.local
        self.leads = np.zeros((longest, self.width), np.float32)
        self.step_chain(0)

    def learn(
        self, examples: Any, order: cython.const[cython.Py_ssize_t][::1], rate: cython.float
    ) -> None:
        """One step for each of these sentences."""
        slots: cython.const[cython.int][:, ::1] = examples.slots
        tags: cython.const[cython.short][::1] = examples.tags
        bounds: cython.const[cython.Py_ssize_t][::1] = np.append(0, examples.lengths.cumsum())
        weights: cython.const[cython.float][::1] = examples.weights
        unlabelled: cython.const[uint8_t][:, ::1] = examples.unlabelled
        with cython.nogil:
            for at in range(order.shape[0]):
                first, stop = bounds[order[at]], bounds[order[at] + 1]
                self.choose_rows(cython.address(slots[first, 0]), stop - first)
                gold = cython.address(tags[first])
                partial = self.predict(gold, stop - first, cython.address(unlabelled[order[at], 0]))
                if not (self.free.overflowed or self.bound.overflowed):
                    self.correct(gold, stop - first, partial, weights[order[at]], rate)
                self.sentences += 1
                if self.sentences % SENTENCES_A_CHAIN_STEP == 0:
                    self.step_chain(3 * rate)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    def chance(self) -> uint64_t:
        """Eight random bytes, by xorshift."""
        self.random ^= self.random << 13
        self.random ^= self.random >> 7
        self.random ^= self.random << 17
        return self.random

    @cython.cfunc
    @cython.nogil
    def choose_rows(
        self, slots: cython.pointer[cython.const[cython.int]], size: cython.int
    ) -> cython.void:
        """Hide features at random, so that the model also learns to do without them."""
        rows, count = cython.address(self.rows[0, 0]), self.groups.shape[0]
        at: cython.Py_ssize_t
        for at in range(size * count):
            rows[at] = row_of(self.index, slots[at])
        hidden: cython.int = 0
        for token in range(size):
            random = self.chance()
            if token % LIST_DROPOUT_RUN == 0:
                hidden = 2 * (random & 255 < self.list_dropout)
            hidden = hidden & 2 | (random >> 8 & 255 < self.word_dropout)
            for template in range(count if hidden else 0):
                rows[token * count + template] *= not self.groups[template] & hidden
        at = self.chance() % self.spacing if self.spacing else size * count
        while at < size * count:
            rows[at] = 0
            at += 1 + ((self.chance() >> 32) * self.spacing >> 32)

    @cython.cfunc
    @cython.nogil
    def predict(
        self,
        gold: cython.pointer[cython.const[cython.short]],
        size: cython.int,
        unlabelled: cython.pointer[cython.const[uint8_t]],
    ) -> cython.bint:
        """Fill the lattices. Returns whether the gold tags leave a choice."""
        partial: cython.bint = False
        for token in range(size):
            partial |= gold[token] < 0
        self.free.clear()
        self.bound.clear()
        total = cython.declare(cython.float[8])
        # Apart from the lattices, whose branches would keep the look-ups from overlapping.
        for token in range(size):
            scores = cython.address(self.scores[token, 0])
            for first in range(0, self.width, 8):
                for lane in range(8):
                    total[lane] = 0
                for template in range(self.groups.shape[0]):
                    weights = cython.address(self.weights[self.rows[token, template], 0, first])
                    for lane in range(8):
                        total[lane] += weights[lane]
                for lane in range(8):
                    score: cython.float = total[lane] * self.boost * STEPS
                    scores[first + lane] = cython.cast(cython.short, min(max(score, -16000), 16000))
        for token in range(size):
            scores = cython.address(self.scores[token, 0])
            self.free.add(scores, max(gold[token], 0), token == 0, token == size - 1)
            self.note_leads(token)
            if partial:
                for tag in range(0 if gold[token] == UNKNOWN else self.tags):
                    possible: cython.bint = (
                        tag == gold[token] if gold[token] >= 0 else unlabelled[tag]
                    )
                    scores[tag] = scores[tag] if possible else -32000
                self.bound.add(scores, 0, token == 0, token == size - 1)
        if not (self.free.overflowed or self.bound.overflowed):
            self.free.sweep(0, size)
            if partial:
                self.bound.sweep(0, size)
        return partial

    @cython.cfunc
    @cython.nogil
    def note_leads(self, token: cython.int) -> cython.void:
        """Each tag's probability by the best paths from the left alone."""
        if self.free.overflowed:
            return
        total: cython.float = 0
        for cell in range(self.free.cells[token], self.free.cells[token + 1]):
            tag = self.free.tag[cell]
            behind = min(-self.free.paths[token & 1, tag], self.free.factors.shape[0] - 1)
            self.leads[token, tag] = self.free.factors[max(behind, 0)]
            total += self.leads[token, tag]
        for cell in range(self.free.cells[token], self.free.cells[token + 1]):
            self.leads[token, self.free.tag[cell]] /= total

    @cython.cfunc
    @cython.nogil
    def correct(
        self,
        gold: cython.pointer[cython.const[cython.short]],
        size: cython.int,
        partial: cython.bint,
        weight: cython.float,
        rate: cython.float,
    ) -> cython.void:
        errors = cython.address(self.totals[0])
        for token in range(size):
            for tag in range(self.width):
                errors[tag] = 0
            self.expect(self.free, token, weight)
            if partial:
                self.expect(self.bound, token, -weight)
            else:
                errors[gold[token]] -= weight
                if token:
                    self.gradient[gold[token - 1], gold[token]] -= weight
            if gold[token] >= 0 and self.free.cells[token + 1] - self.free.cells[token] > 1:
                for cell in range(self.free.cells[token], self.free.cells[token + 1]):
                    errors[self.free.tag[cell]] += (
                        self.local * weight * self.leads[token, self.free.tag[cell]]
                    )
                errors[gold[token]] -= self.local * weight
            worst: cython.float = 0
            for cell in range(self.free.cells[token], self.free.cells[token + 1]):
                worst = max(worst, errors[self.free.tag[cell]])
            if worst > LEAST_ERROR * weight:
                for template in range(self.groups.shape[0]):
                    if self.rows[token, template]:
                        self.step(
                            cython.address(self.weights[self.rows[token, template], 0, 0]), rate
                        )

    @cython.cfunc
    @cython.nogil
    def expect(self, lattice: Lattice, token: cython.int, weight: cython.float) -> cython.void:
        """Add the probabilities of the token's tags, and of the transitions to them."""
        if token and lattice.cells[token + 1] - lattice.cells[token - 1] == 2:
            self.totals[0] += weight
            self.gradient[0, 0] += weight
            return
        for cell in range(lattice.cells[token], lattice.cells[token + 1]):
            self.totals[lattice.tag[cell]] += weight * lattice.marginal[cell]
            if token and lattice.marginal[cell] > 1e-4:
                for before in range(lattice.cells[token - 1], lattice.cells[token]):
                    if lattice.marginal[before] > 1e-4:
                        both = lattice.marginal[before] * following(lattice, before, cell)
                        self.gradient[lattice.tag[before], lattice.tag[cell]] += weight * both

    @cython.cfunc
    @cython.inline
    @cython.nogil
    def step(self, weights: cython.p_float, rate: cython.float) -> cython.void:
        squares, errors, decay = weights + self.width, cython.address(self.totals[0]), self.decay
        for tag in range(self.width):
            squares[tag] += errors[tag] * errors[tag]
            weights[tag] -= rate * (errors[tag] + decay * weights[tag]) / sqrtf(squares[tag])

    @cython.cfunc
    @cython.nogil
    def step_chain(self, rate: cython.double) -> cython.void:
        """`transitions` holds their logarithms, and then their sums of squared gradients."""
        for before in range(self.tags):
            for tag in range(self.tags):
                if self.allowed[before, tag]:
                    gradient, self.gradient[before, tag] = self.gradient[before, tag], 0
                    self.transitions[1, before, tag] += gradient * gradient
                    self.transitions[0, before, tag] -= (
                        rate * gradient / sqrt(self.transitions[1, before, tag])
                    )
                    self.factors[before, tag] = exp(self.transitions[0, before, tag])
        self.free.read_chain()
        self.bound.read_chain()
