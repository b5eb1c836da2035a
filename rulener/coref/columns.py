"""Small operations on columns of integers, shared by the coreference stages."""

import numpy as np
from numpy.typing import NDArray

from rulener.arrays import run_starts

# Every counted feature is a whole number below this.
LEVELS = 32

_LOG_STEPS = np.round(2.5 * np.log2(np.arange(1, 4097))).astype(np.uint8)


def capped(values: NDArray, limit: int = LEVELS - 1) -> NDArray:
    return np.maximum(np.minimum(values, limit), 0).astype(np.uint8)


def logarithmic(distances: NDArray) -> NDArray:
    return _LOG_STEPS.take(distances, mode="clip")


def graded(scores: NDArray, step: float) -> NDArray:
    """Real scores as levels, with zero in the middle."""
    return capped(np.floor(scores / step) + LEVELS // 2)


def next_true(flags: NDArray) -> NDArray:
    """For each position, the first one at or after it that is set; the length if there is none."""
    positions = np.where(flags, np.arange(len(flags)), len(flags))
    return np.minimum.accumulate(positions[::-1])[::-1]


def last_true(flags: NDArray) -> NDArray:
    """For each position, the last one at or before it that is set; -1 if there is none."""
    return np.maximum.accumulate(np.where(flags, np.arange(len(flags)), -1))


def running_total(values: NDArray) -> NDArray:
    """`total[j] - total[i]` is the sum of `values[i:j]`."""
    return np.concatenate([[0], np.cumsum(values)])


def roots(parents: NDArray) -> NDArray:
    """The row that each row leads back to. A root is its own parent."""
    while not np.array_equal(grandparents := parents[parents], parents):
        parents = grandparents
    return parents


class Groups:
    """The rows that share a key."""

    def __init__(self, keys: NDArray) -> None:
        self._order = np.argsort(keys, kind="stable")
        opens = run_starts(keys[self._order])
        self._starts = np.flatnonzero(opens)
        self.number = self._in_row_order(np.cumsum(opens) - 1)

    def size(self) -> NDArray:
        return np.bincount(self.number)[self.number]

    def total(self, values: NDArray) -> NDArray:
        return np.bincount(self.number, values)[self.number]

    def highest(self, values: NDArray) -> NDArray:
        return np.maximum.reduceat(values[self._order], self._starts)[self.number]

    def rank(self) -> NDArray:
        """How many earlier rows are in the same group."""
        return self._in_row_order(np.arange(len(self._order))) - self._starts[self.number]

    def first(self) -> NDArray:
        return self._order[self._starts][self.number]

    def previous(self, eligible: NDArray | None = None) -> NDArray:
        """The nearest earlier row of the same group, among the eligible; -1 if there is none."""
        if eligible is None:
            before = np.arange(len(self._order)) - 1
        else:
            before = np.append(-1, last_true(eligible[self._order]))[:-1]
        before = self._in_row_order(before)
        return np.where(before >= self._starts[self.number], self._order[before], -1)

    def _in_row_order(self, values: NDArray) -> NDArray:
        restored = np.empty_like(values)
        restored[self._order] = values
        return restored
