"""Small decision trees, scored with bit masks instead of being walked.

A tree's leaves are the bits of a word. Each test that fails clears the leaves to its left, and
the lowest bit that survives is the leaf reached (QuickScorer, Lucchese and others, 2015). So
one row of masks for each level of each feature serves all trees at once.
"""

from typing import Any

import cython
import numpy as np

LEAVES = 16
_ALL_LEAVES = (1 << LEAVES) - 1
# Times this de Bruijn number, each of the 16 bits gives another pattern in the top four.
DE_BRUIJN = cython.declare(cython.int, 0x09AF)


@cython.cclass
class Trees:
    """A row of `tests` is a tree, a feature, the highest level that goes left, and those leaves.

    `leaves` has each tree's values. The methods take `levels`, with a row for each feature.
    """

    tests = cython.declare(object, visibility="readonly")
    leaves = cython.declare(object, visibility="readonly")
    masks: cython.ushort[:, ::1]
    bounds: cython.Py_ssize_t[::1]
    leaf_of: cython.uchar[16]

    def __init__(self, tests: Any, leaves: Any) -> None:
        self.tests, self.leaves = tests, leaves
        tree, feature, limit, left = tests.T
        if leaves.shape[1] != LEAVES or (tests < 0).any() or (tests > _ALL_LEAVES).any():
            raise ValueError("the trees are out of shape")
        sizes = np.ones(feature.max(initial=0) + 1, np.intp)
        np.maximum.at(sizes, feature, limit + 2)
        self.bounds = bounds = np.append(0, sizes.cumsum())
        self.masks = masks = np.full((sizes.sum(), len(leaves)), _ALL_LEAVES, np.uint16)
        np.bitwise_and.at(masks, (bounds[feature] + limit + 1, tree), ~left.astype(np.uint16))
        for own in np.split(masks, bounds[1:]):
            np.bitwise_and.accumulate(own, out=own)
        for leaf in range(LEAVES):
            self.leaf_of[(DE_BRUIJN << leaf) >> 12 & 15] = leaf

    def reached(self, levels: Any) -> Any:
        """For each column of `levels`, the leaf of each tree."""
        given: cython.const[cython.ushort][:, ::1] = np.ascontiguousarray(levels.T, np.uint16)
        if len(levels) < len(self.bounds) - 1:
            raise ValueError("the trees test a feature that is not there")
        reached: cython.uchar[:, ::1] = np.empty((len(given), len(self.leaves)), np.uint8)
        words: cython.ushort[::1] = np.empty(len(self.leaves) + 1, np.uint16)
        alive, trees = cython.address(words[0]), self.masks.shape[1]
        with cython.nogil:
            for row in range(given.shape[0] if trees else 0):
                for tree in range(trees):
                    alive[tree] = 0xFFFF
                for feature in range(self.bounds.shape[0] - 1):
                    if given[row, feature]:
                        at = self.bounds[feature] + given[row, feature]
                        mask = cython.address(self.masks[min(at, self.bounds[feature + 1] - 1), 0])
                        for tree in range(trees):
                            alive[tree] &= mask[tree]
                for tree in range(trees):
                    lowest = alive[tree] & -alive[tree]
                    reached[row, tree] = self.leaf_of[lowest * DE_BRUIJN >> 12 & 15]
        return np.asarray(reached)

    def score(self, levels: Any) -> Any:
        """For each column of `levels`, the sum of the values of its leaves."""
        reached: cython.uchar[:, ::1] = self.reached(levels)
        values: cython.const[cython.double][:, ::1] = np.ascontiguousarray(self.leaves, float)
        scores: cython.double[::1] = np.empty(len(reached))
        for row in range(reached.shape[0]):
            total = 0.0
            for tree in range(reached.shape[1]):
                total += values[tree, reached[row, tree]]
            scores[row] = total
        return np.asarray(scores)
