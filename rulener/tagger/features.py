"""What a model may know about each token, as rows of 64-bit values.

A token's row is at its `position`. Rows of OUTSIDE pad each sentence, so that a template reads a
neighbour by a fixed distance. What depends on the word alone is worked out once for each type, and
`word_row` says which row of those a position has.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.rulener.arrays.hashing import base, combine, find
from cython.cimports.rulener.arrays.rows import Stage
from cython.cimports.rulener.lexicon import constants as lexicon
from cython.cimports.rulener.lexicon.known import KnownWords
from cython.cimports.rulener.lexicon.matches import MatchRows
from cython.cimports.rulener.tagger import constants as c
from cython.cimports.rulener.text import constants as text
from cython.cimports.rulener.text.passage import folded_hash
from cython.cimports.rulener.text.words import Words

from rulener.tagger import templates

OUTSIDE = 0x5EED0FF5EED0FF


@cython.cclass
class WordFeatures:
    """Row 0 is OUTSIDE. A type gets the next free row when this model first meets it."""

    def __init__(self, words: Words, known: KnownWords, names: list[str], vocabulary: Any) -> None:
        self.passage, self.tokens, self.words, self.known = (
            words.passage,
            words.tokens,
            words,
            known,
        )
        self.rows, self.table = vocabulary.words, vocabulary.table
        columns = [templates.WORD_COLUMNS[name] for name in names or ["kind"]]
        self.columns = np.array(columns, np.int32)
        values = np.empty((words.most_types, len(columns)), np.uint64)
        values[0] = OUTSIDE
        self.values, self.row_of_type, self.size = values, np.zeros(words.most_types, np.int32), 1
        self.generation = words.generation

    @cython.cfunc
    @cython.nogil
    def describe_new_types(self) -> cython.void:
        if not self.words.typed:
            self.words.typed = True
            self.words.run()
        if self.generation != self.words.generation:
            memset(cython.address(self.row_of_type[0]), 0, 4 * self.row_of_type.shape[0])
            self.size, self.generation = 1, self.words.generation
        for token in range(self.tokens.size):
            if not self.row_of_type[self.words.types[token]]:
                self.row_of_type[self.words.types[token]] = self.size
                self.describe(token, cython.address(self.values[self.size, 0]))
                self.size += 1

    @cython.cfunc
    @cython.nogil
    def describe(self, token: cython.int, values: cython.pointer[uint64_t]) -> cython.void:
        word = cython.address(self.words.known[self.words.types[token]])
        start, end = self.tokens.bounds[token], self.tokens.bounds[token + 1]
        head, tail, folded = start + word.head, end - word.tail, self.tokens.hashes[token]
        row, stem_row = word.row, word.stem_row
        if self.rows is not self.words.rows:
            row, stem_row = find(self.rows, folded) + 1, find(self.rows, word.stem) + 1
        own, stem = cython.address(self.table[row, 0]), cython.address(self.table[stem_row, 0])
        length: uint64_t = min(end - start, 12)
        kind: uint64_t = self.tokens.kinds[token]
        # Numbers of one length are alike.
        digits: cython.bint = kind == text.DIGIT
        kind = 2 * kind + (kind <= text.LATIN) * (self.passage.traits[start] & text.CAPITAL)
        for at in range(self.columns.shape[0]):
            column = self.columns[at, 0]
            size: cython.int = self.columns[at, 1]
            if column == c.WORD:
                values[at] = length if digits else folded
            elif column == c.STEM:
                values[at] = length if digits else word.stem
            elif column == c.SPELLING:
                values[at] = length if digits else self.tokens.spellings[token]
            elif column == c.NUMBER:
                values[at] = folded if digits and length < 3 else 0
            elif column == c.CLITIC:
                front = folded_hash(self.passage, start, head)
                values[at] = combine(front, folded_hash(self.passage, tail, end))
            elif column == c.KIND:
                values[at] = kind
            elif column == c.SHAPE:
                values[at] = combine(kind, length)
            elif column == c.LENGTH:
                values[at] = length
            elif column == c.COARSE:
                values[at] = own[text.COARSE_CLASS] or stem[text.COARSE_CLASS]
            elif column == c.FINE:
                values[at] = own[text.FINE_CLASS] or stem[text.FINE_CLASS]
            elif column == c.FINEST:
                values[at] = own[text.FINEST_CLASS] or stem[text.FINEST_CLASS]
            elif column == c.ROLE:
                values[at] = stem[text.ROLE] or own[text.ROLE]
            elif column == c.STEM_CLASS:
                values[at] = stem[text.FINE_CLASS]
            elif column == c.FREQUENCY:
                values[at] = stem[text.MAGNITUDE]
            elif column == c.LISTED:
                values[at] = own[text.LISTED_IN] or stem[text.LISTED_IN]
            elif column == c.ENTRY:
                tag = self.known.table[self.known.row_of(start, end), lexicon.WORD_TAG]
                values[at] = self.known.tag_seeds[tag]
            elif column == c.PREFIX:
                values[at] = folded_hash(self.passage, start, min(start + size, end))
            elif column == c.SUFFIX:
                values[at] = folded_hash(self.passage, max(end - size, start), end)
            elif column == c.STEM_PREFIX:
                values[at] = folded_hash(self.passage, head, min(head + size, tail))
            elif column == c.TRIGRAM:
                size += head
                values[at] = folded_hash(self.passage, size, size + 3) if size + 3 < end else 0


@cython.cclass
class Features(Stage):
    """`at` is the place in a row of each of the PLACE_COLUMNS, and `copies` those of word columns.

    The channels number the lexicons, labels and lists that the model knows, and are -1 for others.
    """

    def __init__(self, words: Words, known: KnownWords, matches: MatchRows, model: Any) -> None:
        self.tokens, self.matches = words.tokens, matches
        self.layout = layout = model.layout
        self.of_words = WordFeatures(words, known, layout.word_columns, model.vocabulary)
        self.lexicon_channels, self.label_channels, self.cue_channels = model.channels
        self.padding, self.width = layout.padding, layout.width
        self.uses_matches = bool(layout.uses(templates.MATCH_COLUMNS))
        self.uses_word_list = bool(layout.uses(templates.WORD_LIST_COLUMNS)) and known.listed
        self.uses_pairs = bool(layout.uses(templates.PAIR_COLUMNS))
        places = {name: at for at, name in enumerate(layout.token_columns)}
        self.at = np.array([places.get(n, len(places)) for n in templates.PLACE_COLUMNS], np.int32)
        copies = [(at, places[n]) for at, n in enumerate(layout.word_columns) if n in places]
        self.copies = np.array(copies, np.int32).reshape(-1, 2)
        room = words.passage.capacity + 2
        self.position, self.styles = np.zeros(room, np.int32), np.zeros(room, np.uint64)
        self.pairs, self.pair_rows = np.zeros(room, np.uint64), np.zeros(room, np.int32)
        self.word_row = np.zeros(room * (self.padding + 1), np.int32)
        values = np.empty((len(self.word_row), self.width), np.uint64)
        values[: self.padding] = OUTSIDE
        self.values = values

    @cython.cfunc
    @cython.nogil
    def run(self) -> cython.void:
        self.of_words.describe_new_types()
        self.lay_out()
        for row in range(self.matches.size if self.uses_matches else 0):
            if self.matches.doubt[row] < lexicon.CUT and self.matches.action[row] != lexicon.BLOCK:
                self.add_match(row)
        for token in range(self.tokens.size):
            values = cython.address(self.values[self.position[token], 0])
            if self.uses_matches:
                values[self.at[c.LEXICON]] &= -values[self.at[c.LEXICON]]
                values[self.at[c.CUE]] &= -values[self.at[c.CUE]]
                longest = values[self.at[c.LONGEST]]
                values[self.at[c.LONGEST]] = min(longest >> 8, 4) << 8 | longest & 0xFF
            if self.uses_word_list:
                self.add_known_words(token, values)
        if self.uses_pairs:
            self.add_pairs()

    @cython.cfunc
    @cython.nogil
    def lay_out(self) -> cython.void:
        position, bytes_a_row = self.padding, 8 * self.width
        for sentence in range(self.tokens.sentence_count):
            first, stop = self.tokens.sentences[sentence], self.tokens.sentences[sentence + 1]
            memset(cython.address(self.values[position, 0]), 0, (stop - first) * bytes_a_row)
            for token in range(first, stop):
                row = self.of_words.row_of_type[self.of_words.words.types[token]]
                self.position[token], self.word_row[position] = position, row
                values = cython.address(self.values[position, 0])
                for copy in range(self.copies.shape[0]):
                    values[self.copies[copy, 1]] = self.of_words.values[row, self.copies[copy, 0]]
                values[self.at[c.GAP]] = self.tokens.passage.gaps[self.tokens.bounds[token]] > 0
                values[self.at[c.STYLE]] = self.styles[self.tokens.text[token]]
                position += 1
            outside = cython.address(self.values[0, 0])
            memcpy(cython.address(self.values[position, 0]), outside, self.padding * bytes_a_row)
            memset(cython.address(self.word_row[position]), 0, 4 * self.padding)
            position += self.padding
        self.size = position

    @cython.cfunc
    @cython.nogil
    def add_match(self, row: cython.int) -> cython.void:
        """Sets of lexicons, labels and lists are bits. `lexicon` and `cue` keep the lowest."""
        first, last = self.matches.first[row], self.matches.last[row]
        listed: cython.int = self.lexicon_channels[self.matches.source[row]]
        cues: uint64_t = self.cue_channels[self.matches.source[row]]
        label: cython.int = self.label_channels[self.matches.label[row] + 1]
        bit: uint64_t = 1
        for token in range(first, last + 1):
            values = cython.address(self.values[self.position[token], 0])
            place: cython.int = (token == first) + 2 * (token == last)
            if cues:
                values[self.at[c.CUE]] |= cues
                values[self.at[c.CUE_STARTS]] |= cues * (token == first)
                values[self.at[c.CUE_ENDS]] |= cues * (token == last)
            if label >= 0:
                values[self.at[c.LABELS]] |= bit << (4 * label + place) % c.MOST_CHANNELS
            if listed >= 0:
                values[self.at[c.LEXICONS]] |= bit * (first == last) << listed
                values[self.at[c.LEXICON]] |= bit * (first == last) << listed
                # The entry's length, then its lexicon, then this token's place in it.
                entry: uint64_t = (last - first + 1) << 8 | (c.MOST_CHANNELS - listed) << 2 | place
                values[self.at[c.LONGEST]] = max(values[self.at[c.LONGEST]], entry)

    @cython.cfunc
    @cython.nogil
    def add_known_words(self, token: cython.int, values: cython.pointer[uint64_t]) -> cython.void:
        place = cython.address(self.of_words.known.places[token])
        values[self.at[c.WORD_FROM]] = size_and_count(
            self.of_words.known, place.from_size, place.from_row
        )
        values[self.at[c.WORD_TO]] = size_and_count(
            self.of_words.known, place.to_size, place.to_row
        )
        values[self.at[c.PAIR_COUNT]] = size_and_count(self.of_words.known, 2, place.pair_row)
        values[self.at[c.TAG_FROM]] = size_and_tag(
            self.of_words.known, place.from_size, place.from_row
        )
        values[self.at[c.TAG_TO]] = size_and_tag(self.of_words.known, place.to_size, place.to_row)
        values[self.at[c.WORD_OVER]] = size_and_tag(
            self.of_words.known, place.over_size, place.over_row
        )

    @cython.cfunc
    @cython.nogil
    def add_pairs(self) -> cython.void:
        """What the vocabulary knows of each character together with the next."""
        kinds, hashes = cython.address(self.tokens.kinds[0]), cython.address(self.tokens.hashes[0])
        for token in range(self.tokens.size):
            paired: cython.bint = (kinds[token] == text.CHARACTER) & (
                kinds[token + 1] == text.CHARACTER
            )
            paired &= not self.tokens.opens_sentence[token + 1]
            self.pairs[token] = (hashes[token] + base() * hashes[token + 1]) * paired
        rows = cython.address(self.pair_rows[0])
        self.of_words.rows.find_all(cython.address(self.pairs[0]), self.tokens.size, rows)
        for token in range(self.tokens.size):
            values = cython.address(self.values[self.position[token], 0])
            known = cython.address(self.of_words.table[rows[token] + 1, 0])
            values[self.at[c.PAIR_CLASS]], values[self.at[c.PAIR_ROLE]] = (
                known[text.FINE_CLASS],
                known[text.ROLE],
            )
            values[self.at[c.COHESION]] = known[text.PAIR_BOND] >> 8
            values[self.at[c.VARIETY]] = known[text.PAIR_BOND] & 0xFF

    def supply(self, name: str, values: Any) -> None:
        """Fill in a column that another model gives."""
        positions = np.asarray(self.position)[: self.tokens.size]
        np.asarray(self.values)[positions, self.layout.column(name)] = values


@cython.cfunc
@cython.inline
@cython.nogil
def size_and_count(known: KnownWords, size: cython.int, row: cython.int) -> uint64_t:
    return (min(size, 5) * 32 + known.table[row, lexicon.WORD_MAGNITUDE]) * (row > 0)


@cython.cfunc
@cython.inline
@cython.nogil
def size_and_tag(known: KnownWords, size: cython.int, row: cython.int) -> uint64_t:
    return combine(min(size, 5), known.tag_seeds[known.table[row, lexicon.WORD_TAG]]) * (row > 0)
