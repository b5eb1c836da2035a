"""Choosing among spans that overlap. Ends are exclusive."""

from bisect import bisect_right

import numpy as np

from rulener.arrays import Array, ranges


def contested(starts: Array, ends: Array) -> Array:
    """A mask of the spans that overlap another."""
    order = starts.argsort(kind="stable")
    overlaps_earlier = np.zeros(len(starts) + 1, bool)
    overlaps_earlier[1:-1] = starts[order[1:]] < np.maximum.accumulate(ends[order[:-1]])
    mask = np.empty(len(starts), bool)
    mask[order] = overlaps_earlier[:-1] | overlaps_earlier[1:]
    return mask


def first_come(starts: Array, ends: Array, order: Array) -> Array:
    """A mask of the spans that are kept when each in `order` takes its place if that is free."""
    kept = ~contested(starts, ends)
    order = order[~kept[order]]
    if len(order):
        taken, ones = bytearray(int(ends.max())), b"\1" * int((ends - starts).max())
        for row, start, end in zip(
            *(a.tolist() for a in (order, starts[order], ends[order])), strict=True
        ):
            if taken.find(1, start, end) < 0:
                taken[start:end] = ones[: end - start]
                kept[row] = True
    return kept


def heaviest(starts: Array, ends: Array, weights: Array) -> Array:
    """A mask of the non-overlapping spans with the greatest sum of positive, whole weights."""
    kept = ~contested(starts, ends)
    rows = (~kept).nonzero()[0]
    rows = rows[np.lexsort((starts[rows], ends[rows]))]
    stops = ends[rows].tolist()
    before = [bisect_right(stops, start) for start in starts[rows].tolist()]
    best = [0]
    for earlier, weight in zip(before, weights[rows].tolist(), strict=True):
        best.append(max(best[-1], best[earlier] + weight))
    count = len(rows)
    while count:
        if best[count] > best[count - 1]:
            kept[rows[count - 1]] = True
            count = before[count - 1]
        else:
            count -= 1
    return kept


def holder(starts: Array, ends: Array, positions: Array) -> Array:
    """Of sorted, non-overlapping spans, the one that holds each position, or -1."""
    at = starts.searchsorted(positions, "right") - 1
    return np.where(positions < np.append(ends, 0)[at], at, -1)


def greatest_within(values: Array, starts: Array, ends: Array) -> Array:
    """The greatest of `values` in each span. `values` reaches one past the last end."""
    order = starts.argsort(kind="stable")
    greatest = np.empty(len(starts), values.dtype)
    if len(starts):
        bounds = np.stack([starts[order], ends[order]], axis=1).ravel()
        greatest[order] = np.maximum.reduceat(values, bounds)[::2]
    return greatest


def longest_over(starts: Array, ends: Array, size: int) -> Array:
    """For each of `size` positions, the length of the longest span that holds it."""
    span, position = ranges(starts, ends - starts)
    longest = np.zeros(size, np.intp)
    np.maximum.at(longest, position, (ends - starts)[span])
    return longest
