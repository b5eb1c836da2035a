"""A document's own evidence: the last word of each name that the tagger is confident of.

Every other place where such a word stands, a family name say, becomes a candidate with that name's
label. `name_ends` holds those that end a longer name, with its label.
"""

from typing import Any

import cython
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.rulener.arrays.hashing import HashMap, combine, find
from cython.cimports.rulener.arrays.rows import Stage
from cython.cimports.rulener.lexicon.constants import PROPOSE
from cython.cimports.rulener.scorer.candidates import CandidateRows
from cython.cimports.rulener.text.constants import CHARACTER
from cython.cimports.rulener.text.passage import folded_hash
from cython.cimports.rulener.text.words import Words

CONFIDENT = cython.declare(cython.double, 0.5)


@cython.cclass
class Recurrences(Stage):
    def __init__(self, words: Words, candidates: CandidateRows, names: Any, source: int) -> None:
        self.words, self.candidates, self.source = words, candidates, source
        self.shortest, self.given_name = names.shortest_echo, names.given_name
        self.last_words, self.name_ends = HashMap(1 << 10), HashMap(1 << 10)

    @cython.cfunc
    @cython.nogil
    def run(self) -> cython.void:
        confident: cython.int = 0
        for row in range(self.candidates.size):
            confident += self.candidates.probability[row] > CONFIDENT
        # Room to spare, so that the many words that are not there miss at once.
        self.candidates.overflowed |= not self.last_words.renew(8 * confident)
        self.candidates.overflowed |= not self.name_ends.renew(confident)
        for row in range(self.candidates.size):
            if self.candidates.probability[row] > CONFIDENT:
                start, end = self.candidates.start[row], self.candidates.end[row]
                last, label = self.candidates.last[row], self.candidates.label[row]
                word = self.words.tokens.bounds[last]
                if self.words.tokens.kinds[last] == CHARACTER:
                    word = end - self.given_name
                key = self.key(max(start, word), end)
                self.last_words.add(key, label)
                if word > start:
                    self.name_ends.add(combine(key, label), 0)
        for token in range(self.words.tokens.size if confident else 0):
            start, end = self.words.heads[token], self.words.tails[token]
            if end - start >= self.shortest:
                label = find(self.last_words, self.key(start, end))
                if label >= 0:
                    self.candidates.add(start, end, label, PROPOSE, self.source)

    @cython.cfunc
    @cython.nogil
    def key(self, start: cython.int, end: cython.int) -> uint64_t:
        """The same for the same letters in the same text."""
        token = self.words.tokens.at[start]
        whole: cython.bint = self.words.tokens.bounds[token] == start
        whole &= self.words.tokens.bounds[token + 1] == end
        letters = (
            self.words.tokens.hashes[token]
            if whole
            else folded_hash(self.words.passage, start, end)
        )
        return combine(letters, self.words.tokens.text[token])
