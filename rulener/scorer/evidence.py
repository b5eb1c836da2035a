"""What the scorer knows about each proposal, and the MaxEnt sum of it.

A span of which the tagger is surer than the `ceiling` keeps that probability as its score. Other
evidence is hashed features, each salted with the proposal's label, and a few `measures`. Training,
`explain` and AdaBoost turn on `recording`, and read the same evidence from `slots` and `measured`.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.libc.math import ceil, exp, floor, log
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memset
from cython.cimports.rulener.arrays.hashing import HashMap, combine, find
from cython.cimports.rulener.arrays.rows import Rows, Stage, add_row
from cython.cimports.rulener.scorer import constants as c
from cython.cimports.rulener.scorer.candidates import CandidateRows
from cython.cimports.rulener.scorer.proposals import ProposalRows
from cython.cimports.rulener.scorer.readings import BestReadings
from cython.cimports.rulener.scorer.recurrences import Recurrences
from cython.cimports.rulener.tagger.constants import BEGIN, END, SINGLE
from cython.cimports.rulener.tagger.crf import Lattice, marginal_of
from cython.cimports.rulener.tagger.features import Features, value
from cython.cimports.rulener.tagger.weights import SlotIndex, row_of
from cython.cimports.rulener.text.passage import folded_hash
from cython.cimports.rulener.text.tokens import TokenRows


@cython.cclass
class Slots(Rows):
    proposal = cython.declare(cython.int[::1], visibility="public")
    feature = cython.declare(cython.int[::1], visibility="public")
    slot = cython.declare(cython.int[::1], visibility="public")

    def __init__(self) -> None:
        super().__init__(proposal=np.int32, feature=np.int32, slot=np.int32)


@cython.cclass
class Measured(Rows):
    measure = cython.declare(cython.double[::1], visibility="public")

    def __init__(self) -> None:
        super().__init__(measure=np.float64)


@cython.final
@cython.cclass
class Scorer(Stage):
    """Feature f has the parts `bounds[f]:bounds[f + 1]`, each a column, a place and a factor."""

    recording = cython.declare(cython.bint, visibility="public")
    slots = cython.declare(Slots, visibility="readonly")
    measured = cython.declare(Measured, visibility="readonly")
    tokens: TokenRows
    features: Features
    lattice: Lattice
    candidates: CandidateRows
    proposals: ProposalRows
    recurrences: Recurrences
    by_label: BestReadings
    by_string: BestReadings
    strongest: cython.double[::1]
    own_labels: cython.const[cython.int][::1]
    source_seeds: cython.const[uint64_t][::1]
    bounds: cython.const[cython.int][::1]
    columns: cython.const[cython.int][::1]
    places: cython.const[cython.int][::1]
    spreads: cython.const[cython.int][::1]
    salts: cython.const[uint64_t][::1]
    factors: cython.const[uint64_t][::1]
    names: HashMap
    priors: cython.const[cython.uchar][::1]
    weighs: cython.bint
    index: SlotIndex
    weights: cython.const[cython.float][::1]
    measure_weights: cython.const[cython.double][:, ::1]
    bias: cython.double
    ceiling: cython.double
    waiting: cython.int
    waiting_slots: cython.int[64]
    # Of the proposal in hand.
    proposal: cython.int
    salt: uint64_t
    total: cython.double
    measures: cython.double[8]
    spans: uint64_t[8]

    def __init__(
        self, tagger: Any, recurrences: Recurrences, proposals: ProposalRows, model: Any
    ) -> None:
        self.features, self.lattice, self.tokens = (
            tagger.features,
            tagger.lattice,
            tagger.features.tokens,
        )
        self.recurrences, self.candidates, self.proposals = (
            recurrences,
            recurrences.candidates,
            proposals,
        )
        self.by_label, self.by_string = BestReadings(proposals), BestReadings(proposals)
        self.slots, self.measured = Slots(), Measured()
        self.strongest = np.zeros(self.tokens.passage.capacity + 2)
        self.own_labels, self.source_seeds = model.own_labels, model.source_seeds
        self.bounds, self.salts, self.factors = (
            model.parts.bounds,
            model.parts.bases,
            model.parts.factors,
        )
        self.columns, self.places, self.spreads = model.parts.places, model.places, model.spreads
        self.names, self.priors = model.known_names, model.priors
        self.ceiling = model.ceiling
        self.weighs = model.maxent is not None
        if self.weighs:
            self.index, self.weights = model.maxent.index, model.maxent.weights
            self.measure_weights, self.bias = model.maxent.measures, model.maxent.bias

    @cython.cfunc
    @cython.nogil
    def run(self) -> cython.void:
        self.slots.size = self.measured.size = 0
        if not self.compare_proposals():
            self.proposals.overflowed = True
            return
        for proposal in range(self.proposals.size):
            if self.proposals.judged[proposal]:
                score = self.proposals.probability[proposal]
                if score < self.ceiling or self.recording:
                    self.proposal, self.total = proposal, self.bias
                    self.measure()
                    self.weigh()
                if self.weighs and score < self.ceiling:
                    score = 1 / (1 + exp(-self.total))
                self.proposals.score[proposal] = cython.cast(
                    cython.int, score * c.SCORE_STEPS + 0.5
                )
        self.proposals.overflowed |= self.slots.overflowed or self.measured.overflowed

    @cython.cfunc
    @cython.nogil
    def compare_proposals(self) -> cython.bint:
        """Note the strongest proposal over each token, and of each string in each text."""
        judged: cython.int = 0
        for proposal in range(self.proposals.size):
            judged += self.proposals.judged[proposal]
        if not (self.by_label.renew(judged) and self.by_string.renew(judged)):
            return False
        memset(cython.address(self.strongest[0]), 0, 8 * self.tokens.size)
        for proposal in range(self.proposals.size):
            if self.proposals.judged[proposal]:
                key = self.recurrences.key(
                    self.proposals.start[proposal], self.proposals.end[proposal]
                )
                self.by_string.add(key, proposal)
                self.by_label.add(combine(key, self.proposals.label[proposal]), proposal)
                for token in range(
                    self.proposals.first[proposal], self.proposals.last[proposal] + 1
                ):
                    self.strongest[token] = max(
                        self.strongest[token], self.proposals.probability[proposal]
                    )
        return True

    @cython.cfunc
    @cython.nogil
    def measure(self) -> cython.void:
        """Fill in `measures`, and the columns of the span as a whole."""
        proposal, label = self.proposal, self.proposals.label[self.proposal]
        first, last = self.proposals.first[proposal], self.proposals.last[proposal]
        probability, tag = self.proposals.probability[proposal], 1 + 4 * self.own_labels[label]
        starts = marginal_of(self.lattice, first, tag + SINGLE) + marginal_of(
            self.lattice, first, tag + BEGIN
        )
        ends = marginal_of(self.lattice, last, tag + SINGLE) + marginal_of(
            self.lattice, last, tag + END
        )
        outside = rival = 0.0
        for token in range(first, last + 1):
            outside = max(outside, self.lattice.marginal[self.lattice.cells[token]])
            rival = max(rival, self.strongest[token])
        start, end = self.proposals.start[proposal], self.proposals.end[proposal]
        key = self.recurrences.key(start, end)
        elsewhere = self.by_label.elsewhere(combine(key, label), proposal)
        any_label = self.by_string.elsewhere(key, proposal)
        # A stronger reading of this very place is a rival, not evidence from elsewhere.
        is_elsewhere: cython.bint = any_label > elsewhere and any_label > self.best_here()
        self.measures[c.ODDS], self.measures[c.INSIDE_ODDS] = (
            log_odds(probability),
            log_odds(1 - outside),
        )
        self.measures[c.START_ODDS], self.measures[c.END_ODDS] = log_odds(starts), log_odds(ends)
        self.measures[c.RIVAL] = rival - probability
        self.measures[c.ELSEWHERE] = 0 if elsewhere < 0 else 2 * elsewhere - 1
        self.measures[c.OTHER_LABEL] = any_label if is_elsewhere else 0

        self.spans[c.SIZE], self.spans[c.BACKING] = (
            min(last - first, 9),
            self.proposals.backing[proposal],
        )
        self.spans[c.STRING] = folded_hash(self.tokens.passage, start, end)
        self.spans[c.CHANCE] = cython.cast(
            cython.int, min(max(floor(self.measures[c.ODDS] / 1.5), -5), 4) + 5
        )
        self.spans[c.PRIOR] = self.priors[find(self.names, self.spans[c.STRING]) + 1]
        self.salt = combine(self.own_labels[label] + 1, self.own_labels[label])
        rough: cython.int = (probability > 0.02) + (probability > 0.5)
        support: cython.longlong = cython.cast(cython.int, ceil(4 * self.measures[c.ELSEWHERE]))
        ends_name: cython.bint = find(self.recurrences.name_ends, combine(key, label)) >= 0
        # A word that recurs inside a longer name says nothing about one that stands free.
        free: cython.int = self.measures[c.RIVAL] < 0.3
        self.spans[c.ECHO] = 1 + free * (1 + rough) if ends_name or support > 2 else 0
        self.note_pair(c.OF_LABEL, self.own_labels[label], self.own_labels[label])
        self.note_pair(c.OF_SOURCE_KIND, self.spans[c.BACKING], rough)
        self.note_pair(c.OF_ELSEWHERE, support, rough)
        self.note_pair(c.OF_NAME_END, ends_name, min(self.spans[c.CHANCE], 1))

    @cython.cfunc
    @cython.nogil
    def best_here(self) -> cython.double:
        """The greatest probability of the same tokens under another label."""
        first, last = self.proposals.first[self.proposal], self.proposals.last[self.proposal]
        best, row = -1.0, self.candidates.first_at[first]
        while row >= 0:
            if self.candidates.last[row] == last and self.candidates.proposal[row] not in (
                -1,
                self.proposal,
            ):
                best = max(best, self.candidates.probability[row])
            row = self.candidates.next[row]
        return best

    @cython.cfunc
    @cython.nogil
    def weigh(self) -> cython.void:
        first, last = self.proposals.first[self.proposal], self.proposals.last[self.proposal]
        row = self.candidates.first_at[first]
        while row >= 0:
            if self.candidates.proposal[row] == self.proposal:
                source = self.source_seeds[self.candidates.source[row]] + self.candidates.doubt[row]
                self.note_pair(c.OF_SOURCE, source, 0)
            row = self.candidates.next[row]
        tokens = cython.declare(cython.int[8])
        tokens[c.FIRST], tokens[c.LAST] = first, last
        tokens[c.BEFORE], tokens[c.BEFORE2] = self.neighbour(first, -1), self.neighbour(first, -2)
        tokens[c.AFTER], tokens[c.AFTER2] = self.neighbour(last, 1), self.neighbour(last, 2)
        for feature in range(c.FIXED_FEATURES, self.salts.shape[0]):
            for inside in range(first, last + 1 if self.spreads[feature] else first + 1):
                tokens[c.INSIDE] = inside
                mixed: uint64_t = self.salt * self.salts[feature]
                for part in range(self.bounds[feature], self.bounds[feature + 1]):
                    column, place = self.columns[part], self.places[part]
                    own = (
                        self.spans[column]
                        if place == c.SPAN
                        else value(self.features, column, tokens[place])
                    )
                    mixed += own * self.factors[part]
                self.note(feature, mixed)
        self.add_weights()
        label = self.own_labels[self.proposals.label[self.proposal]]
        for measure in range(c.MEASURES):
            if self.weighs:
                self.total += self.measures[measure] * self.measure_weights[label, measure]
            if self.recording:
                row = add_row(self.measured)
                self.measured.measure[row] = self.measures[measure]

    @cython.cfunc
    @cython.nogil
    def add_weights(self) -> cython.void:
        """Many at once, so that their look-ups overlap."""
        total: cython.double = 0
        for at in range(self.waiting):
            self.waiting_slots[at] = row_of(self.index, self.waiting_slots[at])
        for at in range(self.waiting):
            total += self.weights[self.waiting_slots[at]]
        self.total, self.waiting = self.total + total, 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    def neighbour(self, token: cython.int, offset: cython.int) -> cython.int:
        other = token + offset
        inside: cython.bint = 0 <= other < self.tokens.size
        return (
            other if inside and self.tokens.sentence[other] == self.tokens.sentence[token] else -1
        )

    @cython.cfunc
    @cython.inline
    @cython.nogil
    def note_pair(self, feature: cython.int, first: uint64_t, second: uint64_t) -> cython.void:
        factors = cython.address(self.factors[self.bounds[feature]])
        self.note(
            feature, self.salt * self.salts[feature] + first * factors[0] + second * factors[1]
        )

    @cython.cfunc
    @cython.inline
    @cython.nogil
    def note(self, feature: cython.int, mixed: uint64_t) -> cython.void:
        slot: cython.int = mixed >> 64 - c.SLOT_BITS
        if self.weighs:
            self.waiting_slots[self.waiting] = slot
            self.waiting += 1
            if self.waiting == 64:
                self.add_weights()
        if self.recording:
            row = add_row(self.slots)
            self.slots.proposal[row], self.slots.feature[row] = self.proposal, feature
            self.slots.slot[row] = slot


@cython.cfunc
@cython.inline
@cython.nogil
def log_odds(probability: cython.double) -> cython.double:
    probability = min(max(probability, 1e-3), 1 - 1e-4)
    return log(probability / (1 - probability))
