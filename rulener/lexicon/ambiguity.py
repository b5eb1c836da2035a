"""Which lexicon matches may be something else, and what the sure ones say about clitics.

This fills in each match's `doubt`, and moves the tokens' heads and tails to the entries' edges.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.libc.stdint import uint8_t, uint64_t
from cython.cimports.libc.string import memset
from cython.cimports.rulener.arrays.hashing import HashMap, find
from cython.cimports.rulener.arrays.rows import Stage
from cython.cimports.rulener.lexicon import constants as c
from cython.cimports.rulener.lexicon.known import KnownWords
from cython.cimports.rulener.lexicon.matches import MatchRows
from cython.cimports.rulener.text.constants import COUNT, DOUBTFUL, LETTER, PLAUSIBLE, WHOLE
from cython.cimports.rulener.text.passage import Passage, folded_hash, spelt_hash
from cython.cimports.rulener.text.tokens import TokenRows
from cython.cimports.rulener.text.words import Words

FUNCTION_WORD_SHARE = cython.declare(cython.double, 1e-3)
FREQUENT_SHARE = cython.declare(cython.double, 3e-6)
# An entry competes with a listed word as if it were at least this frequent itself.
ENTRY_SHARE = cython.declare(cython.double, 3e-5)

# What the sure matches say of a token, as bits.
IS_ENTRY = cython.declare(cython.int, 1)
OPENS_ENTRY = cython.declare(cython.int, 2)
CLOSES_ENTRY = cython.declare(cython.int, 4)
HEAD_MOVED = cython.declare(cython.int, 8)

Uses: Any = cython.struct(ordinary=cython.int, named=cython.int)


@cython.final
@cython.cclass
class Ambiguity(Stage):
    """`particles` are words such as ابن, which are mostly counted inside names and are none."""

    passage: Passage
    tokens: TokenRows
    words: Words
    matches: MatchRows
    known: KnownWords
    spellings: HashMap
    particles: HashMap
    table: cython.const[cython.int][:, ::1]
    common_count: cython.int
    function_count: cython.double
    spaces_count: cython.bint
    has_clitics: cython.bint
    said: uint8_t[::1]

    def __init__(
        self, words: Words, matches: MatchRows, known: KnownWords, settings: Any, particles: HashMap
    ) -> None:
        self.passage, self.tokens, self.words = words.passage, words.tokens, words
        self.matches, self.known, self.particles = matches, known, particles
        vocabulary = words.vocabulary
        self.spellings, self.table = vocabulary.spellings, vocabulary.uses
        self.common_count = vocabulary.common_count
        self.function_count = FUNCTION_WORD_SHARE * vocabulary.total
        self.spaces_count, self.has_clitics = settings.tokens.spaces_count, bool(settings.clitics)
        self.said = np.zeros(self.passage.capacity + 2, np.uint8)

    @cython.cfunc
    @cython.nogil
    def run(self) -> cython.void:
        if self.spellings.size or self.known.listed or self.words.rows.size:
            for row in range(self.matches.size):
                self.matches.doubt[row] = self.doubt(row)
        if self.has_clitics:
            self.settle_clitics()

    @cython.cfunc
    @cython.nogil
    def doubt(self, row: cython.int) -> cython.int:
        if not self.spaces_count and self.takes_function_word(row):
            return c.CUT
        start, end = self.matches.start[row], self.matches.end[row]
        first, last = self.matches.first[row], self.matches.last[row]
        whole: cython.bint = (self.tokens.bounds[first] == start) & (
            self.tokens.bounds[first + 1] == end
        )
        spelt = self.tokens.spellings[first] if whole else spelt_hash(self.passage, start, end)
        respelt: cython.bint = spelt != self.matches.hashes[self.matches.sense[row], c.SPELT_HASH]
        if respelt and self.is_other_word(row, self.uses(spelt)):
            return c.FOLDED
        if self.matches.label[row] < 0:
            return c.SURE
        if self.known.listed and (self.is_crossed(row, first) or self.is_crossed(row, last + 1)):
            return c.CUT
        users: cython.bint = self.matches.is_users[self.matches.source[row]]
        if first == last:
            uses = self.uses(spelt)
            if self.is_common(uses) or (users and self.is_suspect(row, uses)):
                return c.COMMON
        listed = self.known.row_of(self.matches.start[row], self.matches.end[row])
        if self.known.table[listed, c.WORD_COUNT] <= FREQUENT_SHARE * self.known.total:
            return c.SURE
        # Word lists tag ordinary words as names (海洋), so a built-in lexicon must agree.
        named: cython.bint = self.known.names_tag[self.known.table[listed, c.WORD_TAG]]
        return c.SURE if named and (not users or self.is_built_in_too(row)) else c.COMMON

    @cython.cfunc
    @cython.nogil
    def uses(self, spelling: uint64_t) -> Uses:
        row = find(self.spellings, spelling) + 1
        return Uses(ordinary=self.table[row, 0], named=self.table[row, 1])

    @cython.cfunc
    @cython.nogil
    def is_common(self, uses: Uses) -> cython.bint:
        return uses.ordinary >= self.common_count and uses.ordinary > uses.named

    @cython.cfunc
    @cython.nogil
    def is_suspect(self, row: cython.int, uses: Uses) -> cython.bint:
        """A user's entries are accepted unseen, so weaker signs of a common word count too."""
        start, end = self.matches.start[row], self.matches.end[row]
        if uses.ordinary >= self.common_count and (
            2.0 * uses.ordinary > uses.named
            or find(self.particles, folded_hash(self.passage, start, end)) >= 0
        ):
            return True
        if uses.named:
            return False
        # The vocabulary counts words without their clitics: the town وان is also "and that".
        for stem in range(start + 1, end):
            plausible: cython.bint = self.words.opens[stem] == PLAUSIBLE
            if plausible and self.is_common(self.uses(spelt_hash(self.passage, stem, end))):
                return True
        return 2.0 * uses.ordinary >= self.common_count

    @cython.cfunc
    @cython.nogil
    def is_built_in_too(self, row: cython.int) -> cython.bint:
        """Built-in lexicons are matched first, and their matches come in the order of the ends."""
        low: cython.int = 0
        high: cython.int = self.matches.shared
        while low < high:
            middle = (low + high) // 2
            if self.matches.end[middle] < self.matches.end[row]:
                low = middle + 1
            else:
                high = middle
        while low < self.matches.shared and self.matches.end[low] == self.matches.end[row]:
            if (
                self.matches.start[low] == self.matches.start[row]
                and self.matches.label[low] >= 0
                and not self.matches.is_users[self.matches.source[low]]
            ):
                return True
            low += 1
        return False

    @cython.cfunc
    @cython.nogil
    def is_other_word(self, row: cython.int, in_text: Uses) -> cython.bint:
        """Such as the entry علي on the more frequent على."""
        if not self.is_common(in_text):
            return False
        hashes = cython.address(self.matches.hashes[self.matches.sense[row], 0])
        folded = folded_hash(self.passage, self.matches.start[row], self.matches.end[row])
        listed = self.uses(hashes[c.SPELT_HASH])
        if in_text.ordinary <= listed.ordinary or folded != hashes[c.FOLDED_HASH]:
            return False
        labelled: cython.bint = self.matches.label[row] >= 0
        # Where both spellings are ordinary words, they are two ways to type one.
        if not labelled and listed.ordinary > 4.0 * listed.named:
            return False
        # An entry typed without its hamza or dots is the same word, unless that is a name too.
        if hashes[c.SPELT_HASH] != folded or 4.0 * listed.named > listed.ordinary:
            return True
        users: cython.bint = self.matches.is_users[self.matches.source[row]]
        return users and labelled and listed.named >= self.common_count

    @cython.cfunc
    @cython.nogil
    def takes_function_word(self, row: cython.int) -> cython.bint:
        """Where spaces do not count: the entry بهرام on به رام."""
        first, last = self.matches.first[row], self.matches.last[row]
        if self.tokens.kinds[first] != LETTER:
            return False
        if last - first < self.matches.senses[self.matches.sense[row], c.WORDS]:
            return False
        return max(self.count(first), self.count(last)) > self.function_count

    @cython.cfunc
    @cython.nogil
    def count(self, token: cython.int) -> cython.int:
        return self.words.table[find(self.words.rows, self.tokens.hashes[token]) + 1, COUNT]

    @cython.cfunc
    @cython.nogil
    def is_crossed(self, row: cython.int, edge: cython.int) -> cython.bint:
        """Whether a listed word across this edge of the match explains the text better."""
        rival = cython.address(self.known.places[edge])
        if not rival.rival_count:
            return False
        first, stop = self.matches.first[row], self.matches.last[row] + 1
        # The rival loses when the characters beyond the match belong to yet another word.
        if edge == stop:
            if edge + rival.from_size > rival.rival_stop:
                return False
            inside, outside = (
                self.frequency(first, rival.rival_first),
                self.frequency(stop, rival.rival_stop),
            )
        else:
            if edge - self.known.places[edge - 1].to_size < rival.rival_first:
                return False
            inside, outside = (
                self.frequency(rival.rival_stop, stop),
                self.frequency(rival.rival_first, first),
            )
        own = self.frequency(first, stop)
        if rival.rival_first <= first and rival.rival_stop >= stop:
            return rival.rival_count > own
        return rival.rival_count * inside > max(own, ENTRY_SHARE * self.known.total) * outside

    @cython.cfunc
    @cython.nogil
    def frequency(self, first: cython.int, stop: cython.int) -> cython.double:
        row = self.known.row_of(self.tokens.bounds[first], self.tokens.bounds[stop])
        return max(self.known.table[row, c.WORD_COUNT], 1)

    @cython.cfunc
    @cython.nogil
    def settle_clitics(self) -> cython.void:
        memset(cython.address(self.said[0]), 0, self.tokens.size + 1)
        for row in range(self.matches.size):
            self.note_whole_words(row)
        for row in range(self.matches.size):
            self.move_cuts(row)
        for token in range(self.tokens.size):
            if self.said[token] & (IS_ENTRY | OPENS_ENTRY):
                self.words.heads[token] = self.tokens.bounds[token]
            emptied: cython.bint = self.words.tails[token] <= self.words.heads[token]
            if emptied or self.said[token] & (IS_ENTRY | CLOSES_ENTRY):
                self.words.tails[token] = self.tokens.bounds[token + 1]

    @cython.cfunc
    @cython.nogil
    def note_whole_words(self, row: cython.int) -> cython.void:
        first, last = self.matches.first[row], self.matches.last[row]
        opens = self.words.opens[self.matches.start[row]]
        closes = self.words.closes[self.matches.end[row]]
        # A name of several words is evidence enough for the cut before it.
        if closes == DOUBTFUL or (opens == DOUBTFUL and first == last):
            self.matches.doubt[row] = c.CUT
        if (
            self.matches.doubt[row] >= c.CUT
            or self.matches.source[row] >= self.matches.lexicon_count
        ):
            return
        if first == last:
            self.said[first] |= IS_ENTRY * (opens == closes == WHOLE)
        else:
            self.said[first] |= OPENS_ENTRY * (opens == WHOLE)
            self.said[last] |= CLOSES_ENTRY * (closes == WHOLE)

    @cython.cfunc
    @cython.nogil
    def move_cuts(self, row: cython.int) -> cython.void:
        start, end = self.matches.start[row], self.matches.end[row]
        first, last = self.matches.first[row], self.matches.last[row]
        cut_front: cython.bint = self.words.opens[start] < WHOLE
        cut_back: cython.bint = self.words.closes[end] == PLAUSIBLE
        if ((cut_front and first == last) or cut_back) and self.said[last] & IS_ENTRY:
            self.matches.doubt[row] = c.CUT
        if (
            self.matches.doubt[row] >= c.CUT
            or self.matches.source[row] >= self.matches.lexicon_count
        ):
            return
        if cut_front:
            self.words.opens[start] = PLAUSIBLE
            if start < self.words.heads[first] or not self.said[first] & HEAD_MOVED:
                self.words.heads[first] = start
            self.said[first] |= HEAD_MOVED
        if cut_back and self.matches.label[row] >= 0:
            self.words.tails[last] = end
