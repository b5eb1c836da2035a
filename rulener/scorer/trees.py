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
# So many trees are scored at once: their words fit in the registers, and their masks in the cache.
BLOCK = cython.declare(cython.int, 64)
# Times this de Bruijn number, each of the 16 bits gives another pattern in the top four.
DE_BRUIJN = cython.declare(cython.int, 0x09AF)


@cython.final
@cython.cclass
class Trees:
    """A row of `tests` is a tree, a feature, the highest level that goes left, and those leaves.

    `leaves` has each tree's values. The methods take `levels`, with a row for each feature.
    """

    tests = cython.declare(object, visibility="readonly")
    leaves = cython.declare(object, visibility="readonly")
    masks: cython.ushort[:, :, ::1]
    values: cython.double[:, ::1]
    bounds: cython.Py_ssize_t[::1]
    leaf_of: cython.uchar[16]

    def __init__(self, tests: Any, leaves: Any) -> None:
        self.tests, self.leaves = tests, leaves
        tree, feature, limit, left = tests.T
        if leaves.shape[1] != LEAVES or (tests < 0).any() or (tests > _ALL_LEAVES).any():
            raise ValueError("the trees are out of shape")
        if (tree >= len(leaves)).any():
            raise ValueError("a test has no tree")
        sizes = np.ones(feature.max(initial=0) + 1, np.intp)
        np.maximum.at(sizes, feature, limit + 2)
        self.bounds = bounds = np.append(0, sizes.cumsum())
        self.values = values = np.pad(
            leaves.astype(float), ((0, (BLOCK - len(leaves) % BLOCK) % BLOCK), (0, 0))
        )
        masks = np.full((sizes.sum(), len(values)), _ALL_LEAVES, np.uint16)
        np.bitwise_and.at(masks, (bounds[feature] + limit + 1, tree), ~left.astype(np.uint16))
        for own in np.split(masks, bounds[1:]):
            np.bitwise_and.accumulate(own, out=own)
        self.masks = masks.reshape(len(masks), len(values) // BLOCK, BLOCK).swapaxes(0, 1).copy()
        for leaf in range(LEAVES):
            self.leaf_of[(DE_BRUIJN << leaf) >> 12 & 15] = leaf

    def reached(self, levels: Any) -> Any:
        """For each column of `levels`, the leaf of each tree."""
        given: cython.ushort[:, ::1] = self._by_row(levels)
        reached: cython.uchar[:, ::1] = np.empty((len(given), len(self.values)), np.uint8)
        for block in range(self.masks.shape[0]):
            for row in range(given.shape[0]):
                leaves = cython.address(reached[row, BLOCK * block])
                self.descend(block, cython.address(given[row, 0]), leaves)
        return np.asarray(reached)[:, : len(self.leaves)]

    def score(self, levels: Any, hopeless: cython.double = -np.inf) -> Any:
        """For each column, the sum of its leaves. One that falls below `hopeless` is left there."""
        given: cython.ushort[:, ::1] = self._by_row(levels)
        scores: cython.double[::1] = np.zeros(len(given))
        leaves = cython.declare(cython.uchar[64])
        with cython.nogil:
            for block in range(self.masks.shape[0]):
                for row in range(given.shape[0]):
                    if scores[row] >= hopeless:
                        self.descend(block, cython.address(given[row, 0]), leaves)
                        total: cython.double = scores[row]
                        for tree in range(BLOCK):
                            total += self.values[BLOCK * block + tree, leaves[tree]]
                        scores[row] = total
        return np.asarray(scores)

    def _by_row(self, levels: Any) -> Any:
        if len(levels) < len(self.bounds) - 1:
            raise ValueError("the trees test a feature that is not there")
        return np.array(levels.T, np.uint16, order="C")

    @cython.cfunc
    @cython.nogil
    def descend(
        self, block: cython.int, levels: cython.p_ushort, leaves: cython.p_uchar
    ) -> cython.void:
        """The leaves of one block. Its size is written out, so that the loops are unrolled."""
        alive = cython.declare(cython.ushort[64])
        for tree in range(64):
            alive[tree] = 0xFFFF
        for feature in range(self.bounds.shape[0] - 1):
            if levels[feature]:
                at = min(self.bounds[feature] + levels[feature], self.bounds[feature + 1] - 1)
                mask = cython.address(self.masks[block, at, 0])
                for tree in range(64):
                    alive[tree] &= mask[tree]
        for tree in range(64):
            leaves[tree] = self.leaf_of[(alive[tree] & -alive[tree]) * DE_BRUIJN >> 12 & 15]
