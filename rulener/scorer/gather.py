"""The stages that turn matches and the tagger's spans into candidates."""

from typing import Any

import cython
import numpy as np
from cython.cimports.libc.stdint import uint8_t
from cython.cimports.libc.string import memset
from cython.cimports.rulener.arrays.hashing import HashMap, find
from cython.cimports.rulener.arrays.rows import Stage
from cython.cimports.rulener.grammar.chart import Spans
from cython.cimports.rulener.lexicon import constants as c
from cython.cimports.rulener.lexicon.matches import MatchRows
from cython.cimports.rulener.scorer import constants as sources
from cython.cimports.rulener.scorer.brackets import balance
from cython.cimports.rulener.scorer.candidates import CandidateRows
from cython.cimports.rulener.tagger.constants import SINGLE
from cython.cimports.rulener.tagger.crf import Guesses, Lattice
from cython.cimports.rulener.text.constants import CHARACTER
from cython.cimports.rulener.text.passage import spelt_hash
from cython.cimports.rulener.text.words import Words

SEEN_BY_RULES = cython.declare(cython.double, 0.5)
# A user's one-word entry gives way where the tagger leaves its label less than this. A short list
# was picked for the text; most of a gazetteer's names are not in it, so their look-alikes prevail.
LEAST_IN_SHORT_LIST = cython.declare(cython.double, 0.02)
LEAST_IN_LONG_LIST = cython.declare(cython.double, 0.1)
SHORT_LIST = 1000


@cython.final
@cython.cclass
class FromLexicons(Stage):
    """`modelled` marks the labels that the pack's model knows.

    With a `lattice` that model runs, and `own_labels` numbers them as it does.
    """

    words: Words
    matches: MatchRows
    candidates: CandidateRows
    lattice: Lattice
    modelled: cython.const[uint8_t][::1]
    is_short: cython.const[uint8_t][::1]
    own_labels: cython.const[cython.int][::1]
    spellings: HashMap
    uses: cython.const[cython.int][:, ::1]

    def __init__(
        self, scan: Any, candidates: CandidateRows, stages: Any, lattice: Any, own_labels: Any
    ) -> None:
        lexicons, modelled = stages.scanner.lexicons, stages.modelled
        self.is_short = np.array([len(each.lines) <= SHORT_LIST for each in lexicons], np.uint8)
        self.words, self.matches, self.candidates = scan.words, scan.matches, candidates
        self.modelled, self.lattice, self.own_labels = modelled.view(np.uint8), lattice, own_labels
        self.spellings, self.uses = self.words.vocabulary.spellings, self.words.vocabulary.uses

    @cython.cfunc
    @cython.nogil
    def run(self) -> cython.void:
        self.candidates.clear()
        scoring: cython.bint = self.lattice is not None
        for match in range(self.matches.size):
            label, written = self.matches.label[match], self.matches.action[match]
            if label < 0:
                continue
            source, doubt = self.matches.source[match], self.matches.doubt[match]
            judged: cython.bint = self.modelled[label] and scoring
            action = written or (c.ACCEPT if self.matches.is_users[source] else c.PROPOSE)
            if action == c.BLOCK:
                doubt = doubt if doubt >= c.CUT else c.SURE
            elif written != c.ACCEPT:
                if action == c.ACCEPT and doubt <= c.COMMON and judged:
                    doubt = self.doubt_in_context(match, doubt)
                if doubt and (doubt != c.COMMON or self.modelled[label]):
                    action = c.PROPOSE if judged else c.DROP
                elif action == c.PROPOSE and scoring and not judged:
                    action = c.DROP
            row = self.candidates.add(
                self.matches.start[match], self.matches.end[match], label, action, source
            )
            sense = self.matches.sense[match]
            self.candidates.sense[row], self.candidates.doubt[row] = sense, doubt
            self.candidates.priority[row] = self.matches.senses[sense, c.PRIORITY]

    @cython.cfunc
    @cython.nogil
    def doubt_in_context(self, match: cython.int, doubt: cython.int) -> cython.int:
        """The pack knows better than the user's list only of a word that it has met in that use."""
        token, own = self.matches.first[match], self.own_labels[self.matches.label[match]]
        if token != self.matches.last[match] or self.words.tokens.kinds[token] == CHARACTER:
            return doubt
        if self.matches.senses[self.matches.sense[match], c.PRIORITY] > 0:
            return doubt
        as_listed: cython.double = 0
        alone: cython.double = 0
        as_word: cython.double = 0
        for cell in range(self.lattice.cells[token], self.lattice.cells[token + 1]):
            if not self.lattice.tag[cell]:
                as_word += self.lattice.marginal[cell]
            elif (self.lattice.tag[cell] - 1) // 4 == own:
                as_listed += self.lattice.marginal[cell]
                alone += self.lattice.marginal[cell] * ((self.lattice.tag[cell] - 1) % 4 == SINGLE)
        short: cython.bint = self.is_short[self.matches.source[match]]
        if doubt == c.COMMON:
            return c.SURE if short and alone >= LEAST_IN_SHORT_LIST else doubt
        if as_listed >= (LEAST_IN_SHORT_LIST if short else LEAST_IN_LONG_LIST):
            return doubt
        spelling = spelt_hash(
            self.words.passage, self.matches.start[match], self.matches.end[match]
        )
        met = self.uses[find(self.spellings, spelling) + 1, 0 if as_word > 0.5 else 1]
        return c.CONTRADICTED if met else c.SURE


@cython.final
@cython.cclass
class FromTagger(Stage):
    """The tagger marks whole tokens, so their clitics come off here."""

    words: Words
    matches: MatchRows
    candidates: CandidateRows
    lattice: Lattice
    guesses: Guesses
    labels: cython.const[cython.int][::1]
    source: cython.int
    floor: cython.double
    short_name: cython.int
    listed: uint8_t[::1]

    def __init__(
        self, scan: Any, candidates: CandidateRows, lattice: Lattice, model: Any, source: int
    ) -> None:
        self.words, self.matches, self.candidates = scan.words, scan.matches, candidates
        self.lattice, self.guesses, self.source = lattice, Guesses(), source
        self.labels, self.floor, self.short_name = model.labels, model.floor, model.names.short
        self.listed = np.zeros(scan.passage.capacity + 2, np.uint8)

    @cython.cfunc
    @cython.nogil
    def run(self) -> cython.void:
        self.lattice.find_spans(self.floor, self.guesses)
        self.candidates.overflowed |= self.guesses.overflowed
        memset(cython.address(self.listed[0]), 0, self.words.passage.size + 1)
        for match in range(self.matches.size):
            self.listed[self.matches.start[match]] = True
        for guess in range(self.guesses.size):
            first: cython.int = self.guesses.first[guess]
            last: cython.int = self.guesses.last[guess]
            if not balance(self.words.tokens, cython.address(first), cython.address(last)):
                continue
            label = self.labels[self.guesses.label[guess]]
            start, end = self.words.heads[first], self.words.tails[last]
            # A very short name would be listed. If it is not, its "clitic" is its first letter.
            if end - start <= self.short_name and not self.listed[start]:
                start = self.words.tokens.bounds[first]
            row = self.candidates.add(start, end, label, c.PROPOSE, self.source)
            self.candidates.probability[row] = self.guesses.probability[guess]


@cython.final
@cython.cclass
class ShownToRules(Stage):
    """The candidates that an `entity` step sees, and the `guesses` that the scorer will judge."""

    candidates: CandidateRows
    entities: Spans
    guesses: Spans

    def __init__(self, candidates: CandidateRows, entities: Spans, guesses: Spans) -> None:
        self.candidates, self.entities, self.guesses = candidates, entities, guesses

    @cython.cfunc
    @cython.nogil
    def run(self) -> cython.void:
        self.entities.size = self.guesses.size = 0
        self.candidates.apply_blocks()
        for row in range(self.candidates.size):
            action = self.candidates.action[row]
            if self.candidates.sense[row] >= 0:
                sure: cython.bint = action == c.PROPOSE and self.candidates.doubt[row] == c.SURE
            else:
                sure = self.candidates.probability[row] > SEEN_BY_RULES
            start, end = self.candidates.start[row], self.candidates.end[row]
            if action <= c.PROPOSE:
                self.guesses.add(start, end, self.candidates.label[row], -1)
            if (sure or action == c.ACCEPT) and not self.candidates.blocked[row]:
                self.entities.add(start, end, self.candidates.label[row], -1)


@cython.final
@cython.cclass
class FromRules(Stage):
    found: Spans
    candidates: CandidateRows
    first_rule: cython.int

    def __init__(self, found: Spans, candidates: CandidateRows, first_rule: int) -> None:
        self.found, self.candidates, self.first_rule = found, candidates, first_rule

    @cython.cfunc
    @cython.nogil
    def run(self) -> cython.void:
        for match in range(self.found.size):
            if self.found.kind[match]:
                source = self.first_rule + self.found.rule[match]
                rule = cython.address(self.candidates.sources[source, 0])
                start, end = self.found.start[match], self.found.end[match]
                row = self.candidates.add(
                    start, end, rule[sources.LABEL], rule[sources.ACTION], source
                )
                self.candidates.priority[row] = rule[sources.PRIORITY]
