"""Choosing among spans that overlap. Ends are exclusive."""

import numpy as np
from numpy.typing import NDArray


def contested(starts: NDArray, ends: NDArray) -> NDArray:
    """A mask of the spans that overlap another."""
    order = starts.argsort(kind="stable")
    overlaps_earlier = np.zeros(len(starts) + 1, bool)
    overlaps_earlier[1:-1] = starts[order[1:]] < np.maximum.accumulate(ends[order[:-1]])
    mask = np.empty(len(starts), bool)
    mask[order] = overlaps_earlier[:-1] | overlaps_earlier[1:]
    return mask


def first_come(starts: NDArray, ends: NDArray, order: NDArray) -> NDArray:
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


def holder(starts: NDArray, ends: NDArray, positions: NDArray) -> NDArray:
    """Of sorted, non-overlapping spans, the one that holds each position, or -1."""
    at = starts.searchsorted(positions, "right") - 1
    return np.where(positions < np.append(ends, 0)[at], at, -1)
