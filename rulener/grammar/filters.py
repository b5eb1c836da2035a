"""Tests that a span may have to pass."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

import numpy as np
import regex

from rulener.arrays import Array, HashIndex, distinct, sorted_unique
from rulener.grammar.edges import Board
from rulener.grammar.regexes import countdown
from rulener.grammar.steps import Step
from rulener.text.letters import hash_of


class Test(Protocol):
    def accepts(self, board: Board, starts: Array, ends: Array) -> Array: ...


@dataclass
class Not:
    """A word is not let through merely because it carries a clitic."""

    step: Step

    def accepts(self, board: Board, starts: Array, ends: Array) -> Array:
        if not self.step.size(board):
            return np.ones(len(starts), bool)
        refused = self.step.accepts(board, starts, ends)
        heads = np.maximum(board.cuts.heads[board.tokens.at[starts]], starts)
        if len(cut := ((heads > starts) & (heads < ends)).nonzero()[0]):
            refused[cut] |= self.step.accepts(board, heads[cut], ends[cut])
        return ~refused


class Affix:
    def __init__(self, affixes: list[str], front: bool, exact: bool) -> None:
        self._front, self._exact = front, exact
        self._sizes = sorted({len(affix) for affix in affixes})
        self._index = HashIndex(np.array([hash_of(affix) for affix in affixes], np.uint64))

    def accepts(self, board: Board, starts: Array, ends: Array) -> Array:
        hash_between = board.letters.spelt_hash if self._exact else board.letters.hash
        accepted = np.zeros(len(starts), bool)
        for size in self._sizes:
            rows = (ends - starts >= size).nonzero()[0]
            left = starts[rows] if self._front else ends[rows] - size
            accepted[rows] |= self._index.has(hash_between(left, left + size))
        return accepted


class TokenRegex:
    """Asked once for each distinct token, and only if its first letter could begin a match."""

    def __init__(self, pattern: regex.Pattern[str], exact: bool, trusted: bool) -> None:
        self._pattern, self._exact = pattern, exact
        # Watching the clock costs more than the match, and the built-in patterns are bounded.
        self._trusted = trusted
        # A partial match says nothing sure of a pattern that looks ahead or at word edges.
        self._screens = not regex.search(r"\(\?[^:]|\\[bBmMZzX]|\$", pattern.pattern)
        self._can_begin = np.zeros(0x110000, np.int8)
        self._is_whole = np.zeros(0x110000, bool)

    def accepts(self, board: Board, starts: Array, ends: Array) -> Array:
        letters = board.letters
        matches = self._matcher(len(letters))
        initials = (letters.spelt if self._exact else letters.codes)[starts]
        verdicts = self._can_begin[initials]
        if not verdicts.all():
            for code in sorted_unique(initials[verdicts == 0]).tolist():
                self._is_whole[code] = bool(matches(chr(code)))
                possible = not self._screens or matches(chr(code), partial=True)
                self._can_begin[code] = 1 if possible else -1
            verdicts = self._can_begin[initials]
        accepted = self._is_whole[initials] & (ends - starts == 1)
        rows = ((verdicts > 0) & (ends - starts > 1)).nonzero()[0]
        if len(rows):
            text = letters.spelling if self._exact else letters.folded
            chosen, twin = distinct(letters.spelt_hash(starts[rows], ends[rows]))
            spans = map(slice, starts[rows[chosen]].tolist(), ends[rows[chosen]].tolist())
            answers = map(bool, map(matches, map(text.__getitem__, spans)))
            accepted[rows] = np.fromiter(answers, bool, len(chosen))[twin]
        return accepted

    def _matcher(self, letters: int) -> Callable[..., object]:
        if self._trusted:
            return self._pattern.fullmatch
        seconds_left = countdown(letters)
        return lambda token, **how: self._pattern.fullmatch(token, timeout=seconds_left(), **how)
