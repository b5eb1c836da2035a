"""Steps that match one span."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

import numpy as np
import regex

from rulener.arrays import NOTHING, Array, distinct
from rulener.grammar.edges import Board, contains, flip, follow, pair, union, unpair
from rulener.grammar.filters import Not, Test
from rulener.grammar.regexes import countdown
from rulener.grammar.steps import Captured, Step

_WORD_END = r"(?!(?<=\p{L})\p{L}|(?<=\d)(?:[.٫٬]?\d|,\d{3}(?!\d)))"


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

    @cached_property
    def _to_word_end(self) -> regex.Pattern[str]:
        """The pattern, made to try its other choices where one stops inside a word or a number."""
        comment_end = "\n" * bool(self.pattern.flags & regex.VERBOSE)
        source = f"(?:{self.pattern.pattern}{comment_end}){_WORD_END}"
        return regex.compile(source, self.pattern.flags)

    def find(self, board: Board) -> Array:
        letters, cuts = board.letters, board.cuts
        spaced, index = board.remember(("spaced", self.exact), lambda: letters.spaced(self.exact))
        edges = np.append(index, len(spaced) + 1)[letters.paragraph_starts].tolist()
        seconds_left = countdown(len(letters))
        opens, unfinished = np.zeros((2, len(spaced) + 1), bool)
        opens[index], unfinished[index + 1] = cuts.opens[:-1] > 1, cuts.closes[1:] <= 1
        spans = []
        for left, right in pairwise(edges):
            text = spaced[left : right - 1]
            for found in self.pattern.finditer(text, overlapped=True, timeout=seconds_left()):
                start, end = found.span()
                if unfinished[left + end] and opens[left + start]:
                    found = self._to_word_end.match(text, start, timeout=seconds_left()) or found
                groups = [left + n if n >= 0 else 0 for n in self._groups(found)]
                spans.append((left + start, left + found.end(), *groups))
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
    """A token with or without its clitics, or with `words` a word of the segmenter.

    With `codes`, a run of Latin letters and digits such as A12B counts as a token too.
    """

    words: bool = False
    codes: bool = False

    def size(self, board: Board) -> float:
        return len(board.tokens)

    def everywhere(self, board: Board) -> Array:
        return board.remember(("tokens", self.words, self.codes), lambda: self._find(board))

    def distinct(self, board: Board) -> tuple[Array, Array, Array]:
        """The start and end of one span of each spelling, and which of them every span is."""

        def find() -> tuple[Array, Array, Array]:
            starts, ends = unpair(self.everywhere(board))
            chosen, twin = distinct(board.letters.spelt_hash(starts, ends))
            return starts[chosen], ends[chosen], twin

        return board.remember(("spellings", self.words, self.codes), find)

    def _find(self, board: Board) -> Array:
        if self.words:
            return pair(board.layers.words.starts, board.layers.words.ends)
        tokens, cuts = board.tokens, board.cuts
        cut = ((cuts.heads != tokens.starts) | (cuts.tails != tokens.ends)).nonzero()[0]
        firsts, lasts = (tokens.starts, cuts.heads), (tokens.ends, cuts.tails)
        bare = [pair(first[cut], last[cut]) for first in firsts for last in lasts]
        return union([pair(tokens.starts, tokens.ends), *bare[1:], self._codes(board)])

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
        if (differs := whole != bare).any():
            which, whole = np.append(which, which[differs]), np.append(whole, bare[differs])
        if len(codes := self._codes(board)):
            more, other = follow(codes if forward else flip(codes), at)
            which, whole = np.append(which, more), np.append(whole, other)
        return which, whole

    def _codes(self, board: Board) -> Array:
        def find() -> Array:
            bounds, letters = board.tokens.bounds, board.letters
            seam = letters.mid_code[bounds] & ~letters.mid_character[bounds]
            return pair(bounds[:-1][seam[1:] & ~seam[:-1]], bounds[1:][seam[:-1] & ~seam[1:]])

        return board.remember("codes", find) if self.codes else NOTHING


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
