"""Which spans of a text are already known, or are not words at all."""

import numpy as np
from numpy.typing import NDArray

from rulener.arrays import find_sorted, sorted_unique
from rulener.arrays.hashing import HashMap
from rulener.engine import Engine
from rulener.lexicon.constants import CUT, FOLDED_HASH
from rulener.pipeline.reading import Reading, Winners
from rulener.text.constants import CHARACTER, DIGIT, LATIN, LETTER, SIGN
from rulener.text.letters import to_codes

_VALUE_LABELS = ("DATE", "TIME", "MONEY", "PERCENT")
_LONGEST_NAME = 60
_SIGNS_IN_NAMES = to_codes("·.-'&")


class KnownStrings:
    """An engine's lexicons, word list and vocabulary."""

    def __init__(self, engine: Engine) -> None:
        stages = engine.stages
        self._scanner = scanner = stages.scanner
        listed = [each.forms.folded for each in scanner.glossaries]
        listed.append(scanner.gazetteer.hashes[:, FOLDED_HASH])
        self._listed = HashMap.of(np.concatenate(listed))
        self._is_value = np.isin(stages.labels.names, _VALUE_LABELS)
        # In a pack for another script, Latin words are another language's, not unknown ones.
        self._takes_latin = not any(layer.built_in for layer in engine.pack.layers[1:])

    def lists(self, keys: NDArray) -> NDArray:
        """Whether a lexicon, a grammar or the word list has these folded words."""
        words = self._scanner.word_list
        return self._listed.has(keys) | (words.count[words.rows(keys)] > 0)

    def frequency(self, keys: NDArray) -> NDArray:
        """The share of ordinary text that each word makes up, as far as the pack knows."""
        words, vocabulary = self._scanner.word_list, self._scanner.vocabulary
        if words.paths:
            return words.count[words.rows(keys)] / words.total
        return vocabulary.counts(keys) / vocabulary.total

    def word_class(self, keys: NDArray) -> NDArray:
        words, vocabulary = self._scanner.word_list, self._scanner.vocabulary
        if words.paths:
            return words.tag_seeds[words.tag[words.rows(keys)]]
        return vocabulary.classes(keys).astype(np.uint64)

    def names(self, reading: Reading) -> Winners:
        """The entities that a lexicon could hold: no dates or amounts."""
        return reading.winners[~self._is_value[reading.winners.label]]

    def is_new(self, reading: Reading, start: NDArray, end: NDArray, named: NDArray) -> NDArray:
        """Whether each span may be a word, and no lexicon has it.

        Names may hold digits and a few signs, and may be words that the vocabulary has.
        """
        letters = reading.scan.tokens.letters
        size, kinds = end - start, letters.kinds
        numerals = _total(is_numeral(letters.codes), start, end)
        native = (kinds == LETTER) | (kinds == CHARACTER)
        native |= (kinds == LATIN) & self._takes_latin
        plain = _total((kinds == DIGIT) | (kinds == SIGN), start, end) == 0
        plain &= numerals < np.maximum(size - 1, 2)
        sign = kinds == SIGN
        tidy = _total(sign & ~np.isin(letters.codes, _SIGNS_IN_NAMES), start, end) == 0
        tidy &= ~sign[start] & ~sign[end - 1]
        new = (size > 1) & (size <= _LONGEST_NAME) & ((named & tidy) | plain)
        new &= (_total(native, start, end) > 0) & ~letters.mid_character[start]
        new &= ~letters.mid_character[end] & (named | ~self._touches_value(reading, start, end))

        rows = new.nonzero()[0]
        start, end = start[rows], end[rows]
        keys = letters.hash(start, end)
        known = self.lists(keys) | _matched(reading, start, end)
        ordinary = ~named[rows] & (kinds[start] != CHARACTER)
        ordinary[ordinary] = self._in_vocabulary(reading, start[ordinary], end[ordinary])
        new[rows[known | ordinary]] = False
        return new

    def _in_vocabulary(self, reading: Reading, start: NDArray, end: NDArray) -> NDArray:
        tokens, vocabulary = reading.scan.tokens, self._scanner.vocabulary
        first = tokens.at[start]
        stems = reading.scan.cuts.stems[first]
        seen = vocabulary.counts(tokens.letters.hash(start, end)) > 0
        return seen | ((first == tokens.at[end - 1]) & (vocabulary.counts(stems) > 0))

    def _touches_value(self, reading: Reading, start: NDArray, end: NDArray) -> NDArray:
        values = reading.winners[self._is_value[reading.winners.label]]
        edges = np.zeros(len(reading.scan.tokens.letters) + 1, np.intp)
        edges[values.start] += 1
        edges[values.end] -= 1
        return _total(edges.cumsum(), start, end) > 0


def _matched(reading: Reading, start: NDArray, end: NDArray) -> NDArray:
    """Whether a lexicon matched the same tokens, whichever clitics it left out."""
    at, matches = reading.scan.tokens.at, reading.scan.matches
    matches = matches[matches.doubt < CUT]
    matched = sorted_unique(at[matches.start] << 32 | at[matches.end - 1])
    return find_sorted(matched, at[start] << 32 | at[end - 1]) >= 0


def _total(values: NDArray, start: NDArray, end: NDArray) -> NDArray:
    sums = np.append(0, values.cumsum())
    return sums[end] - sums[start]


def is_numeral(codes: NDArray) -> NDArray:
    """Whether each code point stands for a number, as 三 does."""
    return np.strings.isnumeric(codes.view("U1"))
