"""A batch of texts as one array of folded letters, with the way back to each text."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from math import isqrt

import numpy as np

from rulener.arrays import Array, ranges

BASE = 0x2545F4914F6CDD1D


class Kind:
    """What a code point is to the tokeniser. Those from SPACE on are not letters."""

    UNSEEN, LETTER, LATIN, DIGIT, CHARACTER, SIGN, EXPANDS, COMBINES = range(8)
    SPACE, NEWLINE, BREAK, MARK, INVISIBLE = range(8, 13)


class Gap(IntEnum):
    """What stood before a letter."""

    NONE = 0
    SPACE = 1
    LINE = 2
    PARAGRAPH = 3
    TEXT = 4


def to_codes(text: str) -> Array:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def to_text(codes: Array) -> str:
    return str(np.ascontiguousarray(codes, np.uint32).data, "utf-32-le", "surrogatepass")


class Hasher:
    """The hash of any run of codes in constant time, from running sums of a polynomial."""

    _powers = (np.ones(1, np.uint64), np.ones(1, np.uint64))

    def __init__(self, codes: Array) -> None:
        powers, self._inverses = Hasher._powers
        if len(powers) <= len(codes):
            size = len(codes) * 5 // 4 + 1024
            powers, self._inverses = (_series(b, size) for b in (BASE, pow(BASE, -1, 2**64)))
            Hasher._powers = (powers, self._inverses)
        self._sums = np.zeros(len(codes) + 1, np.uint64)
        np.cumsum(powers[: len(codes)] * codes, out=self._sums[1:])

    def __call__(self, starts: Array, ends: Array) -> Array:
        return (self._sums[ends] - self._sums[starts]) * self._inverses[starts]


def _series(base: int, size: int) -> Array:
    """At least `size` powers of the base, as a product of two short series, which is quicker."""
    width = isqrt(size) + 1
    fine, coarse = (
        [pow(b, n, 2**64) for n in range(width)] for b in (base, pow(base, width, 2**64))
    )
    return np.outer(np.array(coarse, np.uint64), np.array(fine, np.uint64)).ravel()


def hash_of(folded: str) -> int:
    """What a `Hasher` gives for these letters."""
    value = 0
    for letter in reversed(folded):
        value = (value * BASE + ord(letter)) % 2**64
    return value


@dataclass
class Letters:
    """White space and marks are gone, so a span ends at the position where the next one starts.

    `codes` are fully folded; `spelt` keeps letter variants. `origin` and `origin_end` are offsets
    into the texts laid end to end, `offsets` says where each text lies there, and `bounds` where
    its letters lie. `gaps` has one more item than there are letters.
    """

    texts: Sequence[str]
    codes: Array
    spelt: Array
    kinds: Array
    gaps: Array
    origin: Array
    origin_end: Array
    offsets: Array
    bounds: Array

    def __len__(self) -> int:
        return len(self.codes)

    @cached_property
    def hash(self) -> Hasher:
        return Hasher(self.codes)

    @cached_property
    def spelt_hash(self) -> Hasher:
        return Hasher(self.spelt)

    @cached_property
    def joined(self) -> str:
        return " ".join(self.texts)

    @cached_property
    def folded(self) -> str:
        return to_text(self.codes)

    @cached_property
    def spelling(self) -> str:
        return to_text(self.spelt)

    @cached_property
    def paragraph_starts(self) -> Array:
        return (self.gaps >= Gap.PARAGRAPH.value).nonzero()[0]

    def text_of(self, positions: Array) -> Array:
        return self.bounds.searchsorted(positions, "right") - 1

    def locate(self, starts: Array, ends: Array) -> tuple[Array, Array, Array]:
        """Spans of letters as (which text, start, end) in the texts as given."""
        text = self.text_of(starts)
        base = self.offsets[text]
        return text, self.origin[starts] - base, self.origin_end[ends - 1] - base

    def positions(self, text: Array, offsets: Array) -> Array:
        """The first letter at or after each offset of a text as given."""
        return self.origin.searchsorted(self.offsets[text] + offsets)

    def in_one_paragraph(self, starts: Array, ends: Array) -> Array:
        sizes = np.diff(self.paragraph_starts)
        return self.paragraph_starts[1:].astype(np.int32).repeat(sizes)[starts] >= ends

    @cached_property
    def mid_character(self) -> Array:
        """A mask of the positions inside one written character (ﷺ), where no span may end."""
        inside = np.zeros(len(self) + 1, bool)
        np.equal(self.origin[1:], self.origin[:-1], out=inside[1:-1])
        return inside

    @cached_property
    def mid_code(self) -> Array:
        """The same, and the positions inside a code such as A12B."""
        alphanumeric = (self.kinds == Kind.LATIN) | (self.kinds == Kind.DIGIT)
        inside = self.mid_character.copy()
        changes = (self.kinds[1:] != self.kinds[:-1]) & (self.gaps[1:-1] == 0)
        inside[1:-1] |= alphanumeric[1:] & alphanumeric[:-1] & changes
        return inside

    def spaced_spans(self, starts: Array, ends: Array) -> list[str]:
        """Each span's folded letters, with one space for each gap inside it."""
        span, at = ranges(starts, ends - starts)
        marks = np.where(at == starts[span], ord("\n"), ord(" ") * (self.gaps[at] > 0))
        codes = np.stack([marks, self.codes[at]], axis=1).ravel()
        return to_text(codes[codes > 0]).split("\n")[1:]

    def spaced(self, exact: bool = False) -> tuple[str, Array]:
        """The letters with one space or line break for each gap, and each letter's index there."""
        gaps = self.gaps[:-1]
        index = np.arange(len(self)) + (gaps > 0).cumsum()
        codes = np.full(index[-1] + 1 if len(self) else 0, ord(" "), np.uint32)
        codes[index] = self.spelt if exact else self.codes
        codes[index[gaps >= Gap.PARAGRAPH.value] - 1] = ord("\n")
        return to_text(codes), index
