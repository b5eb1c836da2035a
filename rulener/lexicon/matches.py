"""Lexicons and the rules' words, matched against a passage.

Names and texts are written into the same stream of `codes`, in which equivalent words have their
standard form; `letter` is the letter that each code stands for. A match has its letters
`start:end`, its `first` and `last` token, and its row in the gazetteer's table of `senses`.
The first `shared` matches come from the automaton that small lexicons share.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.libc.stdint import uint32_t
from cython.cimports.rulener.arrays.hashing import HashMap, find
from cython.cimports.rulener.arrays.rows import Rows, Stage, add_row
from cython.cimports.rulener.lexicon import constants as c
from cython.cimports.rulener.lexicon.automaton import Automaton
from cython.cimports.rulener.text.constants import PARAGRAPH_GAP, WHOLE
from cython.cimports.rulener.text.passage import Passage, mid_character, mid_code, spelt_hash
from cython.cimports.rulener.text.tokens import TokenRows
from cython.cimports.rulener.text.words import Words


@cython.cclass
class MatchRows(Rows):
    def __init__(self, gazetteer: Any) -> None:
        columns = ("start", "end", "first", "last", "sense", "source", "label", "action", "doubt")
        super().__init__(**dict.fromkeys(columns, np.int32))
        self.senses, self.hashes = gazetteer.senses, gazetteer.hashes
        self.is_users, self.lexicon_count = gazetteer.is_users, len(gazetteer.lexicons)


@cython.final
@cython.cclass
class Stream(Stage):
    """A space parts words, where spaces count, and a line break ends each paragraph."""

    passage: Passage
    tokens: TokenRows
    size: cython.int
    codes: uint32_t[::1]
    letter: cython.int[::1]
    spaced: cython.bint
    special: HashMap
    standard: cython.const[uint32_t][::1]
    standard_bounds: cython.const[cython.int][::1]
    joins: cython.const[cython.uchar][::1]

    def __init__(self, tokens: TokenRows, speller: Any) -> None:
        self.passage, self.tokens = tokens.passage, tokens
        self.codes = np.zeros(2 * self.passage.capacity + 2, np.uint32)
        self.letter = np.zeros(2 * self.passage.capacity + 2, np.int32)
        self.spaced, self.special, self.joins = speller.spaced, speller.special, speller.joins
        self.standard, self.standard_bounds = speller.standard, speller.standard_bounds

    @cython.cfunc
    @cython.nogil
    def run(self) -> cython.void:
        size: cython.int = 0
        for token in range(self.tokens.size):
            start, end = self.tokens.bounds[token], self.tokens.bounds[token + 1]
            row = find(self.special, self.tokens.hashes[token]) if self.special.size else -1
            if row < 0:
                for letter in range(start, end):
                    self.codes[size], self.letter[size] = self.passage.codes[letter], letter
                    size += 1
            else:
                first = self.standard_bounds[row]
                for at in range(min(self.standard_bounds[row + 1] - first, end - start)):
                    self.codes[size], self.letter[size] = self.standard[first + at], start + at
                    size += 1
                # The standard form keeps the word's first and last place, so edges stay exact.
                self.letter[size - 1] = end - 1
            closes: cython.bint = self.passage.gaps[end] >= PARAGRAPH_GAP
            if closes or (self.spaced and (row < 0 or not self.joins[row])):
                self.codes[size], self.letter[size] = ord("\n") if closes else ord(" "), end - 1
                size += 1
        self.size = size

    def arrays(self) -> tuple[Any, Any]:
        return np.array(self.codes[: self.size]), np.array(self.letter[: self.size])


@cython.final
@cython.cclass
class Lookup(Stage):
    """One automaton's pass. Its keys are the senses from `first_sense` on. `then` runs next."""

    passage: Passage
    words: Words
    stream: Stream
    matches: MatchRows
    automaton: Automaton
    first_sense: cython.int
    ends: cython.int[::1]
    keys: cython.int[::1]
    opens: cython.uchar[::1]
    then: Stage

    def __init__(
        self,
        words: Words,
        stream: Stream,
        matches: MatchRows,
        automaton: Automaton,
        first_sense: int,
        then: Stage,
    ) -> None:
        self.passage, self.words, self.stream, self.matches = words.passage, words, stream, matches
        self.automaton, self.first_sense, self.then = automaton, first_sense, then
        self.ends, self.keys = np.zeros((2, len(stream.codes)), np.int32)
        self.opens = np.zeros(len(stream.codes), np.uint8)

    @cython.cfunc
    @cython.nogil
    def run(self) -> cython.void:
        ends, keys = cython.address(self.ends[0]), cython.address(self.keys[0])
        codes = cython.address(self.stream.codes[0])
        opens = cython.address(self.opens[0])
        for at in range(self.stream.size):
            opens[at] = self.words.opens[self.stream.letter[at]]
        kept: cython.int = 0
        for place in range(self.automaton.outputs(codes, opens, self.stream.size, ends, keys)):
            ends[kept], keys[kept] = ends[place], keys[place]
            kept += self.words.closes[self.stream.letter[ends[place] - 1] + 1] > 0
        for place in range(kept):
            key: cython.int = keys[place]
            end = self.stream.letter[ends[place] - 1] + 1
            while key >= 0 and not self.matches.overflowed:
                first = ends[place] - self.automaton.keys[key, c.LENGTH]
                if first >= 0 and opens[first]:
                    self.add(self.stream.letter[first], end, self.first_sense + key)
                key = self.automaton.keys[key, c.NEXT_KEY]
        if not self.first_sense:
            self.matches.shared = self.matches.size
        self.then.run()

    @cython.cfunc
    @cython.nogil
    def add(self, start: cython.int, end: cython.int, sense: cython.int) -> cython.void:
        traits = cython.address(self.matches.senses[sense, 0])
        # Such a key begins with a clitic, which is no part of the name.
        start += traits[c.SKIP]
        if start >= end or (traits[c.SKIP] and self.words.opens[start] in (0, WHOLE)):
            return
        if traits[c.EXACT] and (
            spelt_hash(self.passage, start, end) != self.matches.hashes[sense, c.SPELT_HASH]
        ):
            return
        if traits[c.LABEL] >= 0 and (self.splits(start) or self.splits(end)):
            return
        row = add_row(self.matches)
        self.matches.start[row], self.matches.end[row] = start, end
        self.matches.first[row] = self.words.tokens.at[start]
        self.matches.last[row] = self.words.tokens.at[end - 1]
        self.matches.sense[row], self.matches.source[row] = sense, traits[c.SOURCE]
        self.matches.label[row], self.matches.action[row] = traits[c.LABEL], traits[c.ACTION]
        self.matches.doubt[row] = c.SURE

    @cython.cfunc
    @cython.nogil
    def splits(self, at: cython.int) -> cython.bint:
        return mid_character(self.passage, at) or mid_code(self.passage, at)


@cython.cclass
class LexiconMatcher(Stage):
    """Small lexicons share an automaton, and a large one has its own."""

    stream: Stream
    matches: MatchRows
    lookups: Stage

    def __init__(self, words: Words, matches: MatchRows, gazetteer: Any) -> None:
        self.stream, self.matches = Stream(words.tokens, gazetteer.speller), matches
        self.lookups = Stage()
        for automaton, first_sense in reversed(gazetteer.automata):
            self.lookups = Lookup(words, self.stream, matches, automaton, first_sense, self.lookups)

    @cython.cfunc
    @cython.nogil
    def run(self) -> cython.void:
        self.matches.size = self.matches.shared = 0
        self.stream.run()
        self.lookups.run()
