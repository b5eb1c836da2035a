"""Steps that match one span, and the tests that a span may have to pass."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Protocol

import numpy as np
import regex

from rulener.arrays import NOTHING, Array, HashIndex, distinct, sorted_unique
from rulener.grammar.edges import Board, contains, flip, follow, pair, union, unpair
from rulener.grammar.regexes import countdown
from rulener.grammar.steps import Captured, Step
from rulener.text.letters import hash_of


class Test(Protocol):
    def accepts(self, board: Board, starts: Array, ends: Array) -> Array: ...


class Lookup(Step):
    """A step whose matches are all known beforehand."""

    def find(self, board: Board) -> Array:
        raise NotImplementedError

    def identity(self) -> Hashable:
        """Steps with the same identity share their matches."""
        return self

    def everywhere(self, board: Board) -> Array:
        return board.remember(self.identity(), lambda: self.find(board))

    def size(self, board: Board) -> float:
        return len(self.everywhere(board))

    def advance(self, board: Board, state: Array, forward: bool) -> Array:
        return super().advance(board, state, forward) if self.size(board) else NOTHING

    def reach(self, board: Board, at: Array, forward: bool) -> tuple[Array, Array]:
        keys = self.everywhere(board)
        return follow(
            keys if forward else board.remember((self.identity(), "flipped"), lambda: flip(keys)),
            at,
        )

    def accepts(self, board: Board, starts: Array, ends: Array) -> Array:
        return contains(self.everywhere(board), pair(starts, ends))


@dataclass(eq=False)
class Listed(Lookup):
    """`word` and `list`. `sources` is filled in once the lexicons are numbered."""

    word_sets: list[int]
    lexicons: list[str]
    sources: list[int] = field(default_factory=list)

    def identity(self) -> Hashable:
        return tuple(self.sources)

    def size(self, board: Board) -> float:
        counts = board.counts
        if len(self.sources) == 1:
            return counts[self.sources[0]]
        return sum([counts[source] for source in self.sources])

    def find(self, board: Board) -> Array:
        return union([board.listed(source) for source in self.sources if board.counts[source]])


@dataclass(eq=False)
class OfLabel(Lookup):
    labels: list[int]

    def find(self, board: Board) -> Array:
        return union([keys for label in self.labels for keys in board.entities.get(label, ())])


@dataclass(eq=False)
class OfRule(Lookup):
    patterns: dict[str, Step]

    def __post_init__(self) -> None:
        self.has_captures = any(pattern.has_captures for pattern in self.patterns.values())

    def find(self, board: Board) -> Array:
        return union([board.found.get(name, NOTHING) for name in self.patterns])

    def captures(self, board: Board, rows: Array, starts: Array, ends: Array) -> Iterator[Captured]:
        left = np.ones(len(rows), bool)
        for name, pattern in self.patterns.items():
            own = left & contains(board.found.get(name, NOTHING), pair(starts, ends))
            left &= ~own
            if pattern.has_captures and own.any():
                yield from pattern.captures(board, rows[own], starts[own], ends[own])


@dataclass(eq=False)
class Annotated(Lookup):
    """`pos`, `concept` and `chunk`."""

    layer: str
    names: list[str]

    def size(self, board: Board) -> float:
        # Not looked up, so that a rule whose words are missing runs no model.
        return len(board.tokens)

    def find(self, board: Board) -> Array:
        layers, annotator = board.layers, board.layers.annotator
        bounds = layers.words.bounds
        if self.layer == "chunk":
            chunks = layers.chunks
            chunks = chunks[self._wanted(annotator.chunker.labels)[chunks.label]]
            return pair(bounds[chunks.first], bounds[chunks.stop])
        if self.layer == "pos":
            wanted = self._wanted(annotator.pos_names)[layers.tags]
        else:
            wanted = self._wanted(annotator.concepts)[layers.concepts]
        return pair(bounds[:-1], bounds[1:])[wanted]

    def _wanted(self, known: list[str]) -> Array:
        return np.array([name in self.names for name in known], bool)


@dataclass(eq=False)
class TextRegex(Lookup):
    """A rule's own regex, run over each text."""

    pattern: regex.Pattern[str]
    exact: bool

    def __post_init__(self) -> None:
        self.has_captures = bool(self.pattern.groupindex)

    def find(self, board: Board) -> Array:
        letters, cuts = board.letters, board.cuts
        spaced, index = board.remember(("spaced", self.exact), lambda: letters.spaced(self.exact))
        edges = np.append(index, len(spaced) + 1)[letters.paragraph_starts].tolist()
        seconds_left = countdown(len(letters))
        spans = [
            (left + start, left + end, *[left + n if n >= 0 else 0 for n in self._groups(found)])
            for left, right in pairwise(edges)
            for found in self.pattern.finditer(
                spaced[left : right - 1], overlapped=True, timeout=seconds_left()
            )
            for start, end in [found.span()]
        ]
        table = index.searchsorted(np.array(spans, np.intp).reshape(len(spans), -1 if spans else 2))
        starts, ends = table[:, 0], table[:, 1]
        whole = (starts < ends) & (cuts.opens[starts] > 1) & (cuts.closes[ends] > 1)
        table = table[whole & ~letters.mid_code[starts] & ~letters.mid_code[ends]]
        keys, rows = np.unique(pair(table[:, 0], table[:, 1]), return_index=True)
        board.remember((self, "groups"), lambda: table[rows, 2:])
        return keys

    def _groups(self, found: regex.Match[str]) -> list[int]:
        return [edge for name in self.pattern.groupindex for edge in found.span(name)]

    def captures(self, board: Board, rows: Array, starts: Array, ends: Array) -> Iterator[Captured]:
        at = self.everywhere(board).searchsorted(pair(starts, ends))
        groups = board.remember((self, "groups"), lambda: NOTHING)[at]
        for number, name in enumerate(self.pattern.groupindex):
            first, stop = groups[:, 2 * number], groups[:, 2 * number + 1]
            yield name, rows[first < stop], first[first < stop], stop[first < stop]


@dataclass(eq=False)
class AnyToken(Step):
    """A token with or without its clitics, or with `words` a word of the segmenter."""

    words: bool = False

    def size(self, board: Board) -> float:
        return len(board.tokens)

    def everywhere(self, board: Board) -> Array:
        return board.remember(("tokens", self.words), lambda: self._find(board))

    def distinct(self, board: Board) -> tuple[Array, Array, Array]:
        """The start and end of one span of each spelling, and which of them every span is."""

        def find() -> tuple[Array, Array, Array]:
            starts, ends = unpair(self.everywhere(board))
            chosen, twin = distinct(board.letters.spelt_hash(starts, ends))
            return starts[chosen], ends[chosen], twin

        return board.remember(("spellings", self.words), find)

    def _find(self, board: Board) -> Array:
        if self.words:
            return pair(board.layers.words.starts, board.layers.words.ends)
        tokens, cuts = board.tokens, board.cuts
        cut = ((cuts.heads != tokens.starts) | (cuts.tails != tokens.ends)).nonzero()[0]
        firsts, lasts = (tokens.starts, cuts.heads), (tokens.ends, cuts.tails)
        bare = [pair(first[cut], last[cut]) for first in firsts for last in lasts]
        return union([pair(tokens.starts, tokens.ends), *bare[1:]])

    def reach(self, board: Board, at: Array, forward: bool) -> tuple[Array, Array]:
        if self.words:
            units = board.layers.words
            sides = (units.starts, units.starts), (units.ends, units.ends)
        else:
            units = board.tokens
            sides = (units.starts, board.cuts.heads), (units.ends, board.cuts.tails)
        (near, near_bare), (far, far_bare) = sides if forward else sides[::-1]
        unit = np.minimum(units.at[at if forward else at - 1], len(units) - 1)
        which = ((near[unit] == at) | (near_bare[unit] == at)).nonzero()[0]
        whole, bare = far[unit[which]], far_bare[unit[which]]
        if not (differs := whole != bare).any():
            return which, whole
        return np.append(which, which[differs]), np.append(whole, bare[differs])


@dataclass(eq=False)
class Filtered(Step):
    step: Step
    tests: list[Test]

    def __post_init__(self) -> None:
        self.has_captures = self.step.has_captures

    def size(self, board: Board) -> float:
        if any(isinstance(test, Listed) and not test.size(board) for test in self.tests):
            return 0
        return self.step.size(board)

    def everywhere(self, board: Board) -> Array:
        def find() -> Array:
            keys, tests = self.step.everywhere(board), self.tests
            if isinstance(self.step, AnyToken):
                # What depends on the letters alone is asked once for each distinct word.
                starts, ends, twin = self.step.distinct(board)
                passes = np.zeros(len(starts), bool)
                passes[
                    _passing([t for t in tests if not isinstance(t, Not)], board, starts, ends)
                ] = True
                keys, tests = keys[passes[twin]], [t for t in tests if isinstance(t, Not)]
            return keys[_passing(tests, board, *unpair(keys))]

        return board.remember(self, find)

    def reach(self, board: Board, at: Array, forward: bool) -> tuple[Array, Array]:
        which, other = self.step.reach(board, at, forward)
        passing = _passing(
            self.tests, board, *((at[which], other) if forward else (other, at[which]))
        )
        return which[passing], other[passing]

    def captures(self, board: Board, rows: Array, starts: Array, ends: Array) -> Iterator[Captured]:
        return self.step.captures(board, rows, starts, ends)


def _passing(tests: list[Test], board: Board, starts: Array, ends: Array) -> Array:
    rows = np.arange(len(starts))
    for test in tests:
        if len(rows):
            rows = rows[test.accepts(board, starts[rows], ends[rows])]
    return rows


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
                self._is_whole[code] = matches(chr(code))
                possible = not self._screens or matches(chr(code), partial=True)
                self._can_begin[code] = 1 if possible else -1
            verdicts = self._can_begin[initials]
        accepted = self._is_whole[initials] & (ends - starts == 1)
        rows = ((verdicts > 0) & (ends - starts > 1)).nonzero()[0]
        if len(rows):
            text = letters.spelling if self._exact else letters.folded
            chosen, twin = distinct(letters.spelt_hash(starts[rows], ends[rows]))
            spans = map(slice, starts[rows[chosen]].tolist(), ends[rows[chosen]].tolist())
            accepted[rows] = _each(matches, [text[span] for span in spans])[twin]
        return accepted

    def _matcher(self, letters: int) -> Callable[..., bool]:
        seconds_left = None if self._trusted else countdown(letters)

        def matches(token: str, partial: bool = False) -> bool:
            timeout = seconds_left() if seconds_left else None
            return self._pattern.fullmatch(token, partial=partial, timeout=timeout) is not None

        return matches


def _each(test: Callable[[str], bool], tokens: list[str]) -> Array:
    return np.fromiter(map(test, tokens), bool, len(tokens))
