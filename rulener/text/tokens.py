"""Tokens and sentences over the letters of a batch."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from rulener.arrays import Array, HashIndex, combine, distinct
from rulener.text.fold import Folder
from rulener.text.letters import Gap, Kind, Letters, to_codes
from rulener.text.settings import TokenSettings
from rulener.text.vocabulary import Vocabulary

# Lines of wrapped text are neither this long nor, three in a row, this short.
_UNWRAPPED_LETTERS = 200
_LIST_ITEM_TOKENS = 6


@dataclass
class Tokens:
    """One way to cut the letters: token i is `bounds[i]:bounds[i + 1]`.

    `sentence_bounds` holds positions of letters too, so it serves any other cutting of them.
    """

    letters: Letters
    bounds: Array
    sentence_bounds: Array
    _neighbours: dict[int, Array] = field(default_factory=dict, repr=False)

    def __post_init__(self) -> None:
        self.starts, self.ends = self.bounds[:-1], self.bounds[1:]
        self.lengths = self.ends - self.starts

    def __len__(self) -> int:
        return len(self.starts)

    def recut(self, bounds: Array) -> "Tokens":
        return Tokens(self.letters, bounds, self.sentence_bounds)

    @cached_property
    def hashes(self) -> Array:
        return self.letters.hash(self.starts, self.ends)

    @cached_property
    def kinds(self) -> Array:
        return self.letters.kinds[self.starts]

    @cached_property
    def gaps(self) -> Array:
        return self.letters.gaps[self.starts]

    @cached_property
    def types(self) -> tuple[Array, Array]:
        """One token for each distinct spelling, and for every token which of those it is."""
        return distinct(self.letters.spelt_hash(self.starts, self.ends))

    @cached_property
    def at(self) -> Array:
        """The token that holds each letter. The position after the last letter gives `len`."""
        return np.append(np.arange(len(self)).repeat(self.lengths), len(self))

    @cached_property
    def sentences(self) -> Array:
        """The first token of each sentence, and then `len`."""
        return self.bounds.searchsorted(self.sentence_bounds)

    def neighbours(self, offset: int) -> Array:
        """The token `offset` places from each token, or -1 where that is outside its sentence."""
        if offset not in self._neighbours:
            index = np.arange(offset, len(self) + offset)
            edges = self.sentences[1:] - 1 if offset > 0 else self.sentences[:-1]
            for step in range(abs(offset)):
                # A step that leaves a short sentence lands as near the edge of the next one.
                index.put(edges - step if offset > 0 else edges + step, -1, mode="clip")
            self._neighbours[offset] = index
        return self._neighbours[offset]


class Tokenizer:
    def __init__(self, settings: TokenSettings, folder: Folder, vocabulary: Vocabulary) -> None:
        self.settings = settings
        self._vocabulary = vocabulary
        self._suffixes = HashIndex(folder.hashes(settings.suffixes))
        self._prefixes = HashIndex(folder.hashes(settings.prefixes))
        self._abbreviations = HashIndex(folder.hashes(settings.abbreviations))
        self._roles = np.zeros(0x110000, np.uint8)
        self._roles[to_codes("”’»」』》)]")] = _CLOSER
        self._roles[to_codes(folder.fold(settings.sentence_ends))] = _ENDER
        self._in_number = np.zeros(0x110000, bool)
        self._in_number[to_codes(".٫٬")] = True

    def __call__(self, letters: Letters) -> Tokens:
        bounds = self.bounds(letters)
        if self.settings.compounds:
            hashes = letters.hash(bounds[:-1], bounds[1:])
            known = self._vocabulary.compounds.has(combine(hashes[:-1], hashes[1:]))
            bounds = _glue(letters, bounds, known)
        return Tokens(letters, bounds, self._sentence_bounds(letters, bounds))

    def bounds(self, letters: Letters) -> Array:
        """Where tokens start by the pack's settings alone, before learned compounds are joined."""
        kinds = self._join_numbers(letters)
        parts = letters.gaps > 0
        parts[1:-1] |= (kinds[1:] != kinds[:-1]) | (kinds[1:] >= Kind.CHARACTER)
        bounds = parts.nonzero()[0]
        if self.settings.suffixes or self.settings.prefixes:
            hashes = letters.hash(bounds[:-1], bounds[1:])
            affixed = self._prefixes.has(hashes[:-1]) | self._suffixes.has(hashes[1:])
            bounds = _glue(letters, bounds, affixed)
        return bounds

    def _join_numbers(self, letters: Letters) -> Array:
        """The letters' kinds, with the separators of 3.5 and 1,200 counted as digits."""
        digit = letters.kinds == Kind.DIGIT
        at = (digit[:-2] & digit[2:] & ~digit[1:-1]).nonzero()[0] + 1
        if not len(at):
            return letters.kinds
        codes, gaps = letters.codes[at], letters.gaps
        # A comma is a separator only before exactly three digits; otherwise it parts a list.
        more = np.append(digit & (gaps[:-1] == 0), [False] * 4)
        thousands = (codes == ord(",")) & more[at + 2] & more[at + 3] & ~more[at + 4]
        inner = (self._in_number[codes] | thousands) & (gaps[at] == 0) & more[at + 1]
        kinds = letters.kinds.copy()
        kinds[at[inner]] = Kind.DIGIT
        return kinds

    def _sentence_bounds(self, letters: Letters, bounds: Array) -> Array:
        gaps = letters.gaps[bounds]
        roles = np.append(self._roles[letters.codes[bounds[:-1]]], np.uint8(0))
        enders = (roles == _ENDER).nonzero()[0]
        stops = enders[letters.codes[bounds[enders]] == ord(".")]
        if len(stops):
            # A stop ends nothing inside a word, or after an initial or an abbreviation.
            start, end = bounds[np.maximum(stops - 1, 0)], bounds[stops]
            initial = (end - start == 1) & (letters.kinds[start] <= Kind.LATIN)
            short = initial | self._abbreviations.has(letters.hash(start, end))
            inner = (gaps[stops + 1] == 0) & (roles[stops + 1] == 0)
            # Tokenised text writes a decimal as 46 . 5
            after = letters.kinds.take(bounds[stops + 1], mode="clip") == Kind.DIGIT
            inner |= after & (letters.kinds[start] == Kind.DIGIT) & (gaps[stops] == Gap.SPACE.value)
            roles[stops[inner | (short & (gaps[stops] < Gap.TEXT.value))]] = 0
            enders = (roles == _ENDER).nonzero()[0]
        breaks = gaps >= Gap.PARAGRAPH.value
        after = enders + 1
        for _ in range(2):
            after += (roles[after] == _CLOSER) & ~breaks[after]
        breaks[after[roles[after] != _ENDER]] = True
        if (gaps == Gap.LINE.value).any():
            breaks[_firm_line_breaks(bounds, gaps)] = True
        return bounds[breaks]


_ENDER, _CLOSER = 1, 2


def _glue(letters: Letters, bounds: Array, wanted: Array) -> Array:
    """Remove the wanted inner bounds, where only a space or a line break parts two words."""
    seams = wanted.nonzero()[0] + 1
    at = bounds[seams]
    words = (letters.kinds[at] == Kind.LETTER) & (letters.kinds[at - 1] == Kind.LETTER)
    return np.delete(bounds, seams[words & (letters.gaps[at] <= Gap.LINE.value)])


def _firm_line_breaks(bounds: Array, gaps: Array) -> Array:
    """The tokens that start a line which is not the wrapped rest of the line before."""
    lines = (gaps >= Gap.LINE.value).nonzero()[0]
    long = np.diff(bounds[lines]) > _UNWRAPPED_LETTERS
    short = np.diff(lines) <= _LIST_ITEM_TOKENS
    short_pair = short[:-1] & short[1:] & (gaps[lines[1:-1]] == Gap.LINE.value)
    listed = short_pair & (np.append(False, short_pair[:-1]) | np.append(short_pair[1:], False))
    return lines[1:-1][long[:-1] | long[1:] | listed]
