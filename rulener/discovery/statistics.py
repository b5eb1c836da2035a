"""How often each string occurs in a stream, and among how many different neighbours.

Strings are known by 64-bit hashes. Neighbours are kept as one bit each in a small mask, so that
every string costs the same few bytes however common it is.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rulener.arrays import MIX, run_starts

_SLOT_BITS = np.uint64(5)
_SLOTS = 1 << int(_SLOT_BITS)


@dataclass(slots=True)
class Counts:
    """For each string asked about: its count, and its estimated distinct neighbours."""

    count: NDArray
    left: NDArray
    right: NDArray


class StringTable:
    """Counts that grow batch by batch. Past `capacity` strings, the rarest are forgotten."""

    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._keys = np.empty(0, np.uint64)
        self._counts = np.empty(0, np.int64)
        self._masks = np.empty(0, np.uint64)

    def __len__(self) -> int:
        return len(self._keys)

    def add(self, keys: NDArray, left: NDArray, right: NDArray) -> NDArray:
        """Count occurrences, given the hashes of their neighbours. Returns each one's total."""
        if not len(keys):
            return np.empty(0, np.int64)
        order = np.argsort(keys)
        keys = keys[order]
        firsts = run_starts(keys).nonzero()[0]
        distinct, counts = keys[firsts], np.diff(firsts, append=len(keys))
        bits = _bit(left) | _bit(right) << np.uint64(_SLOTS)
        masks = np.bitwise_or.reduceat(bits[order], firsts)

        rows, seen = self._find(distinct)
        self._counts[rows[seen]] += counts[seen]
        self._masks[rows[seen]] |= masks[seen]
        so_far = counts.copy()
        so_far[seen] = self._counts[rows[seen]]
        self._keys = np.insert(self._keys, rows[~seen], distinct[~seen])
        self._counts = np.insert(self._counts, rows[~seen], counts[~seen])
        self._masks = np.insert(self._masks, rows[~seen], masks[~seen])
        if len(self) > self._capacity:
            self._prune()

        totals = np.empty(len(keys), np.int64)
        totals[order] = np.repeat(so_far, counts)
        return totals

    def counts(self, keys: NDArray) -> NDArray:
        # In order, for the cache's sake.
        order, counts = keys.argsort(), np.zeros(len(keys), np.int64)
        rows, seen = self._find(keys[order])
        counts[order[seen]] = self._counts[rows[seen]]
        return counts

    def look_up(self, keys: NDArray) -> Counts:
        """The figures of these strings, with zeros for the unseen and the forgotten."""
        rows, seen = self._find(keys)
        count, masks = np.zeros(len(keys)), np.zeros(len(keys), np.uint64)
        count[seen], masks[seen] = self._counts[rows[seen]], self._masks[rows[seen]]
        left, right = masks.astype(np.uint32), (masks >> np.uint64(_SLOTS)).astype(np.uint32)
        return Counts(count, np.minimum(_variety(left), count), np.minimum(_variety(right), count))

    def _find(self, keys: NDArray) -> tuple[NDArray, NDArray]:
        rows = np.searchsorted(self._keys, keys)
        if not len(self):
            return rows, np.zeros(len(keys), bool)
        return rows, self._keys.take(rows, mode="clip") == keys

    def _prune(self) -> None:
        """Keep the commonest two thirds, so that pruning is rare and new strings have room."""
        dropped = len(self) - self._capacity * 2 // 3
        kept = self._counts > np.partition(self._counts, dropped - 1)[dropped - 1]
        self._keys, self._counts = self._keys[kept], self._counts[kept]
        self._masks = self._masks[kept]


def _bit(neighbours: NDArray) -> NDArray:
    return np.uint64(1) << (neighbours * MIX >> np.uint64(64) - _SLOT_BITS)


def _variety(masks: NDArray) -> NDArray:
    """Linear counting: the number of neighbours that would be expected to set these bits."""
    empty = np.maximum(_SLOTS - np.bitwise_count(masks), 0.5)
    return np.log(empty / _SLOTS) / np.log(1 - 1 / _SLOTS)
