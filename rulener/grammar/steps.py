"""How steps combine. A state is a set of (origin, position) pairs, so nothing backtracks."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from rulener.arrays import NOTHING, Array, sorted_unique
from rulener.crowding import claim_room
from rulener.grammar.edges import LOW, Board, contains, flip, follow, pair, union

# A capture's name, which of the matches has it, and its starts and ends.
Captured = tuple[str, Array, Array, Array]


class Step:
    """A subclass defines `size`, `everywhere`, and one of `advance` and `reach`."""

    line = 0
    can_be_empty = False
    has_captures = False

    def size(self, board: Board) -> float:
        """About how much work `everywhere` is. 0 means that the step matches nowhere."""
        raise NotImplementedError

    def everywhere(self, board: Board) -> Array:
        """All the spans that it matches. Not for a step that can be empty."""
        raise NotImplementedError

    def advance(self, board: Board, state: Array, forward: bool) -> Array:
        """Move every position over one match of this step."""
        if not len(state):
            return state
        at = state & LOW
        if np.count_nonzero(barred := board.barriers[at]):
            free = ~barred | (state >> 32 == at)
            state, at = state[free], at[free]
        which, other = self.reach(board, at, forward)
        return sorted_unique((state - at)[which] | other) if len(which) else NOTHING

    def reach(self, board: Board, at: Array, forward: bool) -> tuple[Array, Array]:
        """The matches that begin (or end) at the positions: (which position, the other end)."""
        return follow(self.advance(board, sorted_unique(pair(at, at)), forward), at)

    def accepts(self, board: Board, starts: Array, ends: Array) -> Array:
        which, other = self.reach(board, starts, True)
        accepted = np.zeros(len(starts), bool)
        accepted[which[other == ends[which]]] = True
        return accepted

    def captures(self, board: Board, rows: Array, starts: Array, ends: Array) -> Iterator[Captured]:
        """The captures within spans that the step is known to match."""
        return iter(())


@dataclass(eq=False)
class Sequence(Step):
    steps: list[Step]

    def __post_init__(self) -> None:
        self._required = [n for n, step in enumerate(self.steps) if not step.can_be_empty]
        self.can_be_empty = not self._required
        self.has_captures = any(step.has_captures for step in self.steps)

    def size(self, board: Board) -> float:
        if (least := board.sizes.get(self)) is None:
            least = np.inf
            for number in self._required:
                if not (least := min(least, self.steps[number].size(board))):
                    break
            board.sizes[self] = least
        return least

    def everywhere(self, board: Board) -> Array:
        """Start from the rarest step and grow both ways."""
        anchor = min(self._required, key=lambda number: self.steps[number].size(board))
        state = self.steps[anchor].everywhere(board)
        for step in self.steps[anchor + 1 :]:
            state = step.advance(board, state, True)
        if not anchor or not len(state):
            return state
        state = flip(state)
        for step in reversed(self.steps[:anchor]):
            state = step.advance(board, state, False)
        return flip(state)

    def advance(self, board: Board, state: Array, forward: bool) -> Array:
        if not self.size(board):
            return NOTHING
        for step in self.steps if forward else reversed(self.steps):
            if not len(state := step.advance(board, state, forward)):
                break
        return state

    def captures(self, board: Board, rows: Array, starts: Array, ends: Array) -> Iterator[Captured]:
        """Each step takes the longest match after which the rest can still reach the end."""
        if not self.has_captures or not len(rows):
            return
        rests = [sorted_unique(pair(ends, ends))]
        for step in reversed(self.steps[1:]):
            rests.append(step.advance(board, rests[-1], False))
        last = max(number for number, step in enumerate(self.steps) if step.has_captures)
        for step in self.steps[: last + 1]:
            rest, stops = rests.pop(), ends
            if rests:
                which, other = step.reach(board, starts, True)
                viable = contains(rest, pair(ends[which], other))
                stops = starts.copy()
                np.maximum.at(stops, which[viable], other[viable])
            if step.has_captures and len(taken := (stops > starts).nonzero()[0]):
                yield from step.captures(board, rows[taken], starts[taken], stops[taken])
            starts = stops


@dataclass(eq=False)
class OneOf(Step):
    choices: list[Step]

    def __post_init__(self) -> None:
        self.can_be_empty = any(choice.can_be_empty for choice in self.choices)
        self.has_captures = any(choice.has_captures for choice in self.choices)

    def size(self, board: Board) -> float:
        return sum([choice.size(board) for choice in self.choices])

    def everywhere(self, board: Board) -> Array:
        return union([choice.everywhere(board) for choice in self.choices if choice.size(board)])

    def advance(self, board: Board, state: Array, forward: bool) -> Array:
        if not len(state):
            return state
        return union([choice.advance(board, state, forward) for choice in self.choices])

    def captures(self, board: Board, rows: Array, starts: Array, ends: Array) -> Iterator[Captured]:
        possible = [choice for choice in self.choices if choice.size(board)]
        for choice in possible[:-1]:
            own = choice.accepts(board, starts, ends)
            if own.any():
                yield from choice.captures(board, rows[own], starts[own], ends[own])
                rows, starts, ends = rows[~own], starts[~own], ends[~own]
            if not len(rows):
                return
        if possible:
            yield from possible[-1].captures(board, rows, starts, ends)


@dataclass(eq=False)
class Repeat(Step):
    step: Step
    least: int
    most: int

    def __post_init__(self) -> None:
        self.can_be_empty = not self.least or self.step.can_be_empty
        self.has_captures = self.step.has_captures

    def size(self, board: Board) -> float:
        return np.inf if self.can_be_empty else self.step.size(board)

    def everywhere(self, board: Board) -> Array:
        return self._go_on(board, self.step.everywhere(board), True, done=1)

    def advance(self, board: Board, state: Array, forward: bool) -> Array:
        return self._go_on(board, state, forward, done=0)

    def _go_on(self, board: Board, state: Array, forward: bool, done: int) -> Array:
        if not len(state) or not self.step.size(board):
            return NOTHING if self.least > done else state
        for _ in range(done, self.least):
            state = self.step.advance(board, state, forward)
        # Kept apart, so that a round does not sort the first and largest state again.
        first, later = state, NOTHING
        for remaining in range(self.most - max(done, self.least), 0, -1):
            state = self.step.advance(board, state, forward)
            if not len(state):
                break
            if remaining > 1:
                # What was reached in fewer rounds has been followed further already.
                state = state[~contains(first, state)]
                state = state[~contains(later, state)] if len(later) else state
            later = union([later, state])
            claim_room(len(first) + len(later))
        return union([first, later])

    def captures(self, board: Board, rows: Array, starts: Array, ends: Array) -> Iterator[Captured]:
        rounds = [self.step] * self.least + [Repeat(self.step, 0, 1)] * (self.most - self.least)
        unrolled = self.step if self.most == 1 else Sequence(rounds)
        return unrolled.captures(board, rows, starts, ends)


@dataclass(eq=False)
class Capture(Step):
    name: str
    step: Step
    has_captures = True

    def __post_init__(self) -> None:
        self.can_be_empty = self.step.can_be_empty

    def size(self, board: Board) -> float:
        return self.step.size(board)

    def everywhere(self, board: Board) -> Array:
        return self.step.everywhere(board)

    def advance(self, board: Board, state: Array, forward: bool) -> Array:
        return self.step.advance(board, state, forward)

    def reach(self, board: Board, at: Array, forward: bool) -> tuple[Array, Array]:
        return self.step.reach(board, at, forward)

    def captures(self, board: Board, rows: Array, starts: Array, ends: Array) -> Iterator[Captured]:
        yield self.name, rows, starts, ends
        if self.step.has_captures:
            yield from self.step.captures(board, rows, starts, ends)
