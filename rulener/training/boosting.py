"""Gradient boosting of trees over small whole numbers, by Newton steps on histograms."""

from collections.abc import Callable
from typing import Any

import cython
import numpy as np

from rulener.scorer.trees import LEAVES, Trees

# From the scores so far to each row's first and second derivative of the loss.
Loss = Callable[[Any], tuple[Any, Any]]

# Higher values of a feature count as the highest of these.
_LEVELS = 32
_PENALTY = 10.0
_FEATURE_SHARE = 0.3


def boost(levels: Any, loss: Loss, count: int, rate: float, seed: int, start: Trees) -> Trees:
    """`count` more trees than `start` has."""
    random, scores = np.random.default_rng(seed), start.score(levels)
    by_row, tests, leaves = np.ascontiguousarray(levels.T), start.tests.tolist(), [*start.leaves]
    for tree in range(len(leaves), len(leaves) + count):
        features = np.sort(random.permutation(len(levels))[: int(len(levels) * _FEATURE_SHARE) + 1])
        derivatives = np.stack(loss(scores), axis=1).astype(float)
        rows = np.arange(len(scores))
        nodes = [Node(rows, histogram(by_row, features, derivatives, rows), [])]
        splits: list[list[int]] = []
        while len(nodes) < LEAVES and (best := max(nodes, key=_gain)).gain > 0:
            feature, place = features[best.feature], nodes.index(best)
            left, right = partition(levels[feature], best.limit, best.rows)
            small = histogram(by_row, features, derivatives, min(left, right, key=len))
            sums = small if len(left) <= len(right) else best.sums - small
            nodes[place : place + 1] = (
                Node(left, sums, [*best.left_of, len(splits)]),
                Node(right, best.sums - sums, best.left_of),
            )
            splits.append([tree, feature, best.limit, 0])
        values = np.zeros(LEAVES, np.float32)
        for leaf, node in enumerate(nodes):
            values[leaf] = rate * node.step
            scores[node.rows] += values[leaf]
            for split in node.left_of:
                splits[split][3] |= 1 << leaf
        tests += splits
        leaves.append(values)
    return Trees(np.array(tests, np.int32).reshape(-1, 4), np.array(leaves))


class Node:
    """A leaf with its best split. `left_of` lists the splits at which its rows went left."""

    def __init__(self, rows: Any, sums: Any, left_of: list[int]) -> None:
        self.rows, self.sums, self.left_of = rows, sums, left_of
        left = sums.cumsum(axis=1)
        whole = left[0, _LEVELS - 1]
        gains = _worth(left) + _worth(whole - left) - _worth(whole) - 1e-6
        self.feature, self.limit = divmod(gains.argmax(), _LEVELS)
        self.gain, self.step = gains.max(), -whole[0] / (whole[1] + _PENALTY)


def _gain(node: Node) -> float:
    return node.gain


def _worth(sums: Any) -> Any:
    return sums[..., 0] ** 2 / (sums[..., 1] + _PENALTY)


def histogram(
    levels: cython.const[cython.uchar][:, ::1],
    features: cython.Py_ssize_t[::1],
    derivatives: cython.double[:, ::1],
    rows: cython.Py_ssize_t[::1],
) -> Any:
    """For each level of each of the features, the sums of its rows' two derivatives."""
    sums: cython.double[:, :, ::1] = np.zeros((len(features), _LEVELS, 2))
    highest: cython.uchar = _LEVELS - 1
    for at in range(rows.shape[0]):
        row = rows[at]
        first, second = derivatives[row, 0], derivatives[row, 1]
        for feature in range(features.shape[0]):
            level = min(levels[row, features[feature]], highest)
            sums[feature, level, 0] += first
            sums[feature, level, 1] += second
    return np.asarray(sums)


def partition(
    levels: cython.const[cython.uchar][:], limit: cython.int, rows: cython.Py_ssize_t[::1]
) -> tuple[Any, Any]:
    sides: cython.Py_ssize_t[:, ::1] = np.empty((2, len(rows) + 1), np.intp)
    left: cython.Py_ssize_t = 0
    for at in range(rows.shape[0]):
        sides[0, left] = sides[1, at - left] = rows[at]
        left += levels[rows[at]] <= limit
    return np.asarray(sides[0, :left]), np.asarray(sides[1, : len(rows) - left])
