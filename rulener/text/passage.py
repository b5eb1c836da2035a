"""Folding: a passage's texts as one array of letters, with the way back to their offsets.

White space and marks are gone, so a span ends at the position where the next one starts. `codes`
are fully folded, and `spelt` keeps letter variants. `gaps` says what stood before each letter, and
has one more item. `origin` and `origin_end` are offsets into the texts joined by spaces; `offsets`
says where each text lies there, and `bounds` where its letters lie.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.cpython.unicode import PyUnicode_FromKindAndData
from cython.cimports.libc.stdint import uint32_t
from cython.cimports.rulener.arrays.rows import Stage
from cython.cimports.rulener.text import constants as c

ZERO_WIDTH_JOINER = cython.declare(uint32_t, 0x200D)


@cython.cclass
class Passage(Stage):
    def __init__(self, alphabet: Any, capacity: int) -> None:
        self.alphabet, self.capacity = alphabet, capacity
        self.texts: list[str] = []
        self.table, self.pool, self.unscreened = alphabet.table, alphabet.pool, alphabet.unscreened
        self.raw = np.empty(2 * capacity + 2, np.uint32)
        self.codes, self.spelt = np.zeros((2, capacity + 2), np.uint32)
        self.kinds, self.traits, self.gaps = np.zeros((3, capacity + 8), np.uint8)
        self.origin, self.origin_end, self.offsets, self.bounds = np.zeros(
            (4, capacity + 2), np.int32
        )

    @cython.ccall
    @cython.exceptval(-1, check=False)
    def load(self, texts: list, markup: cython.bint = True) -> cython.int:
        """Copy the texts in. Returns the capacity that they need, which may be more than it has."""
        text: str
        needed: cython.Py_ssize_t = len(texts)
        for text in texts:
            needed += len(text)
        self.texts, self.text_count = texts, 0
        if needed > self.capacity:
            return min(needed, 1 << 30)
        at: cython.int = 0
        for text in texts:
            patterns: uint32_t = self.unscreened
            self.offsets[self.text_count] = start = at
            for character in text:
                code: uint32_t = ord(character)
                kind = self.table[code, c.KIND_AND_TRAITS]
                if kind == c.UNSEEN:
                    self.alphabet.learn(code)
                    kind = self.table[code, c.KIND_AND_TRAITS]
                if kind == c.EXPANDS:
                    needed += self.table[code, c.SPELT_CODE] - self.table[code, c.FOLDED_CODE]
                patterns |= self.table[code, c.MARKUP]
                self.raw[at] = code
                at += 1
            if markup and patterns:
                for first, stop, blank in self.alphabet.markup(text, patterns):
                    offset: cython.int
                    for offset in range(first, stop):
                        self.raw[start + offset] = blank
            at += 1
            self.text_count += 1
        self.offsets[self.text_count] = at
        if needed > self.capacity:
            self.text_count = 0
        return needed

    @cython.cfunc
    @cython.nogil
    def run(self) -> cython.void:
        self.size = 0
        for text in range(self.text_count):
            self.bounds[text], self.gap, self.after_joiner = self.size, c.TEXT_GAP, False
            stop = self.offsets[text + 1] - 1
            offset = self.read_plain(self.offsets[text], stop)
            while offset < stop:
                self.read(self.raw[offset], offset)
                offset = self.read_plain(offset + 1, stop)
        self.bounds[self.text_count] = self.size
        self.gaps[self.size], self.kinds[self.size], self.traits[self.size] = c.TEXT_GAP, 0, 0

    @cython.cfunc
    @cython.nogil
    def read_plain(self, offset: cython.int, stop: cython.int) -> cython.int:
        """Nearly all text is letters and spaces. Returns the offset of the first that is not."""
        table, raw = cython.address(self.table[0, 0]), cython.address(self.raw[0])
        codes, spelt = cython.address(self.codes[0]), cython.address(self.spelt[0])
        kinds, traits, gaps = (
            cython.address(self.kinds[0]),
            cython.address(self.traits[0]),
            cython.address(self.gaps[0]),
        )
        origin, origin_end = cython.address(self.origin[0]), cython.address(self.origin_end[0])
        letter: cython.int = self.size
        gap: cython.int = self.gap
        while offset < stop:
            row = table + 4 * raw[offset]
            kind: cython.int = row[c.KIND_AND_TRAITS] & (0xFF | (c.PICTOGRAPH | c.JOINED) << 8)
            blank: cython.int = kind == c.BLANK
            if (kind > c.SIGN) > blank:
                break
            # A space is written too, and the next letter takes its place.
            codes[letter], spelt[letter] = row[c.FOLDED_CODE], row[c.SPELT_CODE]
            kinds[letter], traits[letter], gaps[letter] = kind, row[c.KIND_AND_TRAITS] >> 8, gap
            origin[letter], origin_end[letter] = offset, offset + 1
            letter, gap, offset = letter + 1 - blank, max(gap, c.SPACE_GAP) * blank, offset + 1
        self.after_joiner &= letter == self.size
        self.size, self.gap = letter, gap
        return offset

    @cython.cfunc
    @cython.nogil
    def read(self, code: uint32_t, offset: cython.int) -> cython.void:
        kind = self.table[code, c.KIND_AND_TRAITS] & 0xFF
        letter = self.size
        if kind == c.COMBINES:
            kind = self.combine(code)
        if kind <= c.SIGN:
            self.put(letter, code)
            self.kinds[letter], self.gaps[letter] = kind, self.gap
            self.origin[letter], self.origin_end[letter] = offset, offset + 1
            if self.gap:
                self.traits[letter] &= ~c.JOINED
            elif self.traits[letter] & c.PICTOGRAPH:
                # Two regional letters make one flag, and a joiner makes one emoji of two.
                before = self.traits[letter - 1]
                flag: cython.bint = self.traits[letter] & before & c.REGIONAL
                flag = flag and not before & c.JOINED
                if flag or (self.after_joiner and before & c.PICTOGRAPH):
                    self.traits[letter] |= c.JOINED
            self.size, self.gap, self.after_joiner = letter + 1, c.NO_GAP, False
        elif kind == c.BLANK:
            self.gap = max(self.gap, c.SPACE_GAP)
        elif kind == c.NEWLINE:
            self.gap = max(self.gap, c.PARAGRAPH_GAP if self.gap == c.LINE_GAP else c.LINE_GAP)
        elif kind == c.BREAK:
            self.gap = max(self.gap, c.PARAGRAPH_GAP)
        elif kind == c.EXPANDS:
            for at in range(self.table[code, c.FOLDED_CODE], self.table[code, c.SPELT_CODE]):
                self.read(self.pool[at], offset)
            for at in range(letter + 1, self.size):
                self.traits[at] |= c.JOINED
        elif kind == c.MARK and not self.gap:
            self.origin_end[letter - 1] = offset + 1
        elif code == ZERO_WIDTH_JOINER:
            self.after_joiner = True

    @cython.cfunc
    @cython.nogil
    def put(self, letter: cython.int, code: uint32_t) -> cython.void:
        self.codes[letter] = self.table[code, c.FOLDED_CODE]
        self.spelt[letter] = self.table[code, c.SPELT_CODE]
        self.traits[letter] = self.table[code, c.KIND_AND_TRAITS] >> 8

    @cython.cfunc
    @cython.with_gil
    def combine(self, mark: uint32_t) -> cython.int:
        """Join an accent or a hamza to its letter. Returns the kind that the mark then has."""
        letter = self.size - 1
        if self.gap or self.kinds[letter] > c.LATIN:
            return c.MARK
        try:
            if composed := self.alphabet.compose(self.spelt[letter], mark):
                self.put(letter, composed)
            elif not self.alphabet.drops(mark):
                return self.kinds[letter]
        except BaseException as error:
            self.fail(error)
        return c.MARK

    @cython.cfunc
    def fail(self, error: Any) -> cython.void:
        """Keep what Python code raised under a loop that cannot raise, Ctrl-C included."""
        self.failed, self.failure = True, error

    @cython.ccall
    @cython.exceptval(-1, check=False)
    def check(self) -> cython.int:
        if self.failed:
            error, self.failed, self.failure = self.failure, False, None
            raise error
        return 0

    @cython.ccall
    def folded(
        self,
        start: cython.int,
        end: cython.int,
        exact: cython.bint = False,
        spaced: cython.bint = True,
    ) -> str:
        """A span's letters, with one space for each gap inside it. Not between `load` and `run`."""
        size: cython.int = 0
        for at in range(max(start, 0), min(end, self.size)):
            if spaced and size and self.gaps[at]:
                self.raw[size] = ord(" ")
                size += 1
            self.raw[size] = self.spelt[at] if exact else self.codes[at]
            size += 1
        return PyUnicode_FromKindAndData(4, cython.address(self.raw[0]), size)

    def fold(self, text: str, exact: cython.bint) -> str | None:
        """One text as it is compared, or None if it does not fit."""
        if self.load([text], False) > self.capacity:
            return None
        self.run()
        self.check()
        return self.folded(0, self.size, exact)
