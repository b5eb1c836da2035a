"""Columns that depend on a token's place: the matches and the listed words that cover it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rulener.arrays import Array, combine, ranges
from rulener.lexicon.ambiguity import CUT, FOLDED
from rulener.lexicon.gazetteer import Matches
from rulener.lexicon.wordlist import KnownWords, WordList
from rulener.tagger.columns import magnitude
from rulener.text.letters import Kind
from rulener.text.tokens import Tokens
from rulener.text.vocabulary import Vocabulary

MATCH_COLUMNS = ("lexicons", "lexicon", "labels", "longest", "cue", "cue_starts", "cue_ends")
WORD_LIST_COLUMNS = ("word_from", "word_to", "word_over", "tag_from", "tag_to", "pair_count")
PAIR_COLUMNS = ("pair_class", "cohesion", "variety")
CONTEXT_COLUMNS = ("gap", *MATCH_COLUMNS, *WORD_LIST_COLUMNS, *PAIR_COLUMNS)

MOST_CHANNELS = 63


@dataclass
class Channels:
    """For each sense, its number among the lexicons, labels and lists that a model knows, or -1."""

    lexicon: Array
    label: Array
    cue: Array


@dataclass
class _Spans:
    first: Array
    last: Array
    channel: Array

    @cached_property
    def bits(self) -> Array:
        return 1 << self.channel

    @cached_property
    def covered(self) -> tuple[Array, Array, Array]:
        """(span, token, 0 to 3 for inside, first, last or both) for every token of every span."""
        span, token = ranges(self.first, self.last - self.first + 1)
        return span, token, (token == self.first[span]) + 2 * (token == self.last[span])


@dataclass
class ContextColumns:
    tokens: Tokens
    matches: Matches
    channels: Channels
    known: KnownWords
    word_list: WordList
    vocabulary: Vocabulary

    def gap(self) -> Array:
        return self.tokens.gaps > 0

    def lexicons(self) -> Array:
        """The set of lexicons that have this very token."""
        spans = self._lexicon_spans
        alone = spans.first == spans.last
        return self._union(spans.first[alone], spans.bits[alone])

    def lexicon(self) -> Array:
        return _lowest_bit(self.lexicons())

    def labels(self) -> Array:
        """The labels of the entries over this token, each with the token's place in the entry."""
        spans = self._spans(self.channels.label)
        span, token, place = spans.covered
        return self._union(token, 1 << (spans.channel[span] * 4 + place) % MOST_CHANNELS)

    def longest(self) -> Array:
        """The lexicon and length of the longest entry over this token, and the place in it."""
        spans = self._lexicon_spans
        span, token, place = spans.covered
        sizes = (spans.last - spans.first + 1)[span]
        best = np.zeros(len(self.tokens), np.intp)
        np.maximum.at(best, token, sizes << 8 | (MOST_CHANNELS - spans.channel[span]) << 2 | place)
        return np.minimum(best >> 8, 4) << 8 | best & 0xFF

    def cue(self) -> Array:
        span, token, _ = self._cue_spans.covered
        return _lowest_bit(self._union(token, self._cue_spans.bits[span]))

    def cue_starts(self) -> Array:
        return self._union(self._cue_spans.first, self._cue_spans.bits)

    def cue_ends(self) -> Array:
        return self._union(self._cue_spans.last, self._cue_spans.bits)

    def word_from(self) -> Array:
        return self._length_and_count(self._longest_from)

    def word_to(self) -> Array:
        return self._length_and_count(self._longest_to)

    def word_over(self) -> Array:
        known = self.known
        word, token = ranges(known.first + 1, known.stop - known.first - 2)
        return self._length_and_tag(self._last_written(token, word))

    def tag_from(self) -> Array:
        return self._length_and_tag(self._longest_from)

    def tag_to(self) -> Array:
        return self._length_and_tag(self._longest_to)

    def pair_count(self) -> Array:
        pairs = (self.known.stop - self.known.first == 2).nonzero()[0]
        return self._length_and_count(self._last_written(self.known.first[pairs], pairs))

    def pair_class(self) -> Array:
        return self.vocabulary.fine[self._pair_rows]

    def cohesion(self) -> Array:
        return self.vocabulary.cohesion[self._pair_rows]

    def variety(self) -> Array:
        return self.vocabulary.variety[self._pair_rows]

    @cached_property
    def _lexicon_spans(self) -> _Spans:
        return self._spans(self.channels.lexicon)

    @cached_property
    def _cue_spans(self) -> _Spans:
        return self._spans(self.channels.cue)

    def _spans(self, channel_of: Array) -> _Spans:
        matches, at = self.matches, self.tokens.at
        channel = channel_of[matches.sense]
        rows = ((channel >= 0) & (matches.doubt != CUT) & (matches.doubt != FOLDED)).nonzero()[0]
        return _Spans(at[matches.start[rows]], at[matches.end[rows] - 1], channel[rows].astype(int))

    def _union(self, token: Array, bits: Array) -> Array:
        union = np.zeros(len(self.tokens), np.int64)
        np.bitwise_or.at(union, token, bits)
        return union

    @cached_property
    def _longest_from(self) -> Array:
        return self._last_written(self.known.first, np.arange(len(self.known)))

    @cached_property
    def _longest_to(self) -> Array:
        return self._last_written(self.known.stop - 1, np.arange(len(self.known)))

    def _last_written(self, token: Array, word: Array) -> Array:
        """For each token its longest known word, or -1: the words come shortest first."""
        longest = np.full(len(self.tokens), -1)
        np.maximum.at(longest, token, word)
        return longest

    @cached_property
    def _sizes(self) -> Array:
        return np.minimum(self.known.stop - self.known.first, 5)

    def _length_and_count(self, word: Array) -> Array:
        counts = magnitude(self.word_list.count[self.known.row])
        return np.append(self._sizes * 32 + counts, 0)[word]

    def _length_and_tag(self, word: Array) -> Array:
        tags = self.word_list.tag_seeds[self.word_list.tag[self.known.row]]
        return np.append(combine(self._sizes, tags), np.uint64(0))[word]

    @cached_property
    def _pair_rows(self) -> Array:
        hashes, is_pair = character_pairs(self.tokens)
        return np.where(is_pair, self.vocabulary.words.find(hashes), -1)


def character_pairs(tokens: Tokens) -> tuple[Array, Array]:
    """The hash of each token with the next, and whether both are characters of one sentence."""
    following = tokens.neighbours(1)
    character = np.append(tokens.kinds == Kind.CHARACTER, False)
    hashes = tokens.letters.hash(tokens.starts, tokens.ends[following])
    return hashes, character[:-1] & character[following]


def _lowest_bit(masks: Array) -> Array:
    return masks & -masks
