"""Tokens and sentences.

Token i is the letters `bounds[i]:bounds[i + 1]`, and `at` gives the token of each letter. `hashes`
are of its folded letters, `spellings` of its letters as spelt. `sentence` and `text` say where it
lies, and `sentences` holds the first token of each sentence.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.libc.stdint import uint8_t, uint64_t
from cython.cimports.rulener.arrays.hashing import HashMap, base, combine, find
from cython.cimports.rulener.arrays.rows import Stage
from cython.cimports.rulener.text import constants as c
from cython.cimports.rulener.text.passage import Passage

from rulener.text.letters import Letters, Tokens

# Lines of wrapped text are neither this long nor, three in a row, this short.
UNWRAPPED_LETTERS = cython.declare(cython.int, 200)
LIST_ITEM_TOKENS = cython.declare(cython.int, 6)
FULL_LINE_LETTERS = cython.declare(cython.int, 50)


@cython.cclass
class TokenRows:
    def __init__(self, passage: Passage) -> None:
        self.passage, room = passage, passage.capacity + 2
        self.bounds, self.at, self.sentence, self.sentences, self.text = np.zeros(
            (5, room), np.int32
        )
        self.hashes, self.spellings = np.zeros((2, room), np.uint64)
        self.kinds, self.opens_sentence = np.zeros((2, room), np.uint8)

    @cython.cfunc
    @cython.nogil
    def describe(self) -> cython.void:
        """Fill in what follows from `bounds`."""
        text: cython.int = 0
        for token in range(self.size):
            start = self.bounds[token]
            while self.passage.bounds[text + 1] <= start:
                text += 1
            folded: uint64_t = 0
            spelt: uint64_t = 0
            for letter in range(self.bounds[token + 1] - 1, start - 1, -1):
                folded = folded * base() + self.passage.codes[letter]
                spelt = spelt * base() + self.passage.spelt[letter]
                self.at[letter] = token
            self.hashes[token], self.spellings[token] = folded, spelt
            self.kinds[token], self.text[token] = self.passage.kinds[start], text
        self.at[self.passage.size], self.kinds[self.size] = self.size, c.UNSEEN

    @cython.cfunc
    @cython.nogil
    def number_sentences(self) -> cython.void:
        count: cython.int = 0
        self.opens_sentence[0] = self.opens_sentence[self.size] = True
        for token in range(self.size + 1):
            self.sentences[count] = token
            count += self.opens_sentence[token]
            self.sentence[token] = count - 1
        self.sentence_count = count - 1

    def recut(self, tokens: Tokens) -> None:
        """Take another cutting of the same letters."""
        bounds = tokens.bounds
        if bounds[0] or bounds[len(tokens)] != self.passage.size or (tokens.lengths < 1).any():
            raise ValueError("these are no tokens of this passage")
        self.size = len(tokens)
        np.asarray(self.bounds)[: len(bounds)] = bounds
        opens = np.asarray(self.opens_sentence)[: len(bounds)]
        opens[:] = False
        opens[tokens.sentences] = True
        self.describe()
        self.number_sentences()

    def arrays(self) -> Tokens:
        bounds = np.array(self.bounds[: self.size + 1], np.intp)
        sentences = np.asarray(self.sentences)[: self.sentence_count + 1]
        return Tokens(Letters(self.passage), bounds, bounds[sentences])


@cython.cclass
class Tokenizer(Stage):
    """`compounds` holds the pairs of words that are one word however they are spaced."""

    passage: Passage
    tokens: TokenRows
    prefixes: HashMap
    suffixes: HashMap
    abbreviations: HashMap
    compounds: HashMap
    roles: uint8_t[::1]
    lines: cython.int[::1]

    def __init__(self, tokens: TokenRows, affixes: Any, compounds: HashMap) -> None:
        self.passage, self.tokens, self.compounds = tokens.passage, tokens, compounds
        self.prefixes, self.suffixes, self.abbreviations = affixes
        self.roles = np.zeros(self.passage.capacity + 4, np.uint8)
        self.lines = np.zeros(self.passage.capacity + 2, np.int32)

    @cython.cfunc
    @cython.nogil
    def run(self) -> cython.void:
        self.cut()
        self.tokens.describe()
        if self.prefixes.size or self.suffixes.size:
            self.join_words(False)
        if self.compounds.size:
            self.join_words(True)
        self.end_sentences()
        self.tokens.number_sentences()

    @cython.cfunc
    @cython.nogil
    def cut(self) -> cython.void:
        """A token is a run of letters of one kind, or one character or sign."""
        count: cython.int = 0
        before: cython.int = c.UNSEEN
        for letter in range(self.passage.size):
            kind: cython.int = self.passage.kinds[letter]
            if before == c.DIGIT and kind != c.DIGIT and self.parts_digits(letter):
                kind = c.DIGIT
            self.tokens.bounds[count] = letter
            count += (self.passage.gaps[letter] > 0) | (kind != before) | (kind >= c.CHARACTER)
            before = kind
        self.tokens.bounds[count], self.tokens.size = self.passage.size, count

    @cython.cfunc
    @cython.nogil
    def parts_digits(self, letter: cython.int) -> cython.bint:
        """The marks in 3.5 and 1,200. Before other than three digits, a comma parts a list."""
        digits: cython.int = 0
        while digits < 4 and not self.passage.gaps[letter + digits + 1]:
            if self.passage.kinds[letter + digits + 1] != c.DIGIT:
                break
            digits += 1
        if self.passage.gaps[letter] or not digits:
            return False
        thousands: cython.bint = self.passage.codes[letter] == ord(",") and digits == 3
        return thousands or self.passage.traits[letter] & c.IN_NUMBER

    @cython.cfunc
    @cython.nogil
    def join_words(self, compounds: cython.bint) -> cython.void:
        """Join compounds, or else affixes, where only a space or a line break parts them."""
        count: cython.int = min(self.tokens.size, 1)
        for token in range(1, self.tokens.size):
            left, right = self.tokens.hashes[token - 1], self.tokens.hashes[token]
            if compounds:
                wanted: cython.bint = find(self.compounds, combine(left, right)) >= 0
            else:
                wanted = find(self.prefixes, left) >= 0 or find(self.suffixes, right) >= 0
            at = self.tokens.bounds[token]
            if wanted and self.passage.gaps[at] <= c.LINE_GAP:
                wanted = self.passage.kinds[at - 1] == self.passage.kinds[at] == c.LETTER
            else:
                wanted = False
            self.tokens.bounds[count] = at
            count += not wanted
        if count < self.tokens.size:
            self.tokens.bounds[count], self.tokens.size = self.passage.size, count
            self.tokens.describe()

    @cython.cfunc
    @cython.nogil
    def end_sentences(self) -> cython.void:
        size = self.tokens.size
        lines: cython.int = 0
        for token in range(size + 1):
            start = self.tokens.bounds[token]
            gap = self.passage.gaps[start]
            self.roles[token] = self.passage.traits[start] & (c.ENDER | c.CLOSER)
            self.tokens.opens_sentence[token] = gap >= c.PARAGRAPH_GAP
            self.lines[lines] = token
            lines += gap >= c.LINE_GAP
        for token in range(size):
            if self.roles[token] == c.ENDER and self.is_inner_stop(token):
                self.roles[token] = 0
        for token in range(size):
            if self.roles[token] == c.ENDER:
                after = token + 1
                while after < token + 3 and self.roles[after] == c.CLOSER:
                    if self.passage.gaps[self.tokens.bounds[after]] >= c.PARAGRAPH_GAP:
                        break
                    after += 1
                self.tokens.opens_sentence[after] |= self.roles[after] != c.ENDER
        for line in range(1, lines - 1):
            self.judge_line_break(line, lines)

    @cython.cfunc
    @cython.nogil
    def is_inner_stop(self, token: cython.int) -> cython.bint:
        """A stop ends nothing inside a word, or after an initial or an abbreviation."""
        at, after = self.tokens.bounds[token], self.tokens.bounds[token + 1]
        if self.passage.codes[at] != ord("."):
            return False
        if not self.passage.gaps[after] and not self.roles[token + 1]:
            return True
        if self.passage.gaps[at] == c.TEXT_GAP:
            return False
        kind = self.tokens.kinds[token - 1]
        # Tokenised text writes a decimal as 46 . 5
        if kind == self.tokens.kinds[token + 1] == c.DIGIT and self.passage.gaps[at] == c.SPACE_GAP:
            return True
        initial: cython.bint = at - self.tokens.bounds[token - 1] == 1 and kind <= c.LATIN
        return initial or find(self.abbreviations, self.tokens.hashes[token - 1]) >= 0

    @cython.cfunc
    @cython.nogil
    def judge_line_break(self, line: cython.int, lines: cython.int) -> cython.void:
        """A line that is not the wrapped rest of the one before starts a sentence."""
        token = self.lines[line]
        before = self.tokens.bounds[token] - self.tokens.bounds[self.lines[line - 1]]
        after = self.tokens.bounds[self.lines[line + 1]] - self.tokens.bounds[token]
        heading: cython.bint = after >= FULL_LINE_LETTERS and after > 2 * before
        listed: cython.bint = self.parts_items(line) and (
            (line > 1 and self.parts_items(line - 1))
            or (line + 2 < lines and self.parts_items(line + 1))
        )
        if heading or listed or max(before, after) > UNWRAPPED_LETTERS:
            self.tokens.opens_sentence[token] = True

    @cython.cfunc
    @cython.nogil
    def parts_items(self, line: cython.int) -> cython.bint:
        token = self.lines[line]
        longer = max(token - self.lines[line - 1], self.lines[line + 1] - token)
        gap = self.passage.gaps[self.tokens.bounds[token]]
        return longer <= LIST_ITEM_TOKENS and gap == c.LINE_GAP
