"""Gradient-boosted trees, scored with bit masks instead of being walked.

A tree's leaves are the bits of a word. Each test that fails clears the leaves to its left, and
the lowest bit that survives is the leaf reached (QuickScorer, Lucchese and others, 2015). So
one table row for each feature value scores all trees at once.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from rulener.coref.columns import LEVELS

_LEAVES = 16
_ALL_LEAVES = (1 << _LEAVES) - 1
_ROWS_IN_CACHE = 512


@dataclass(frozen=True)
class Trees:
    # One row a test: tree, feature, the highest value that goes left, the leaves on its left.
    tests: NDArray
    leaves: NDArray

    @cached_property
    def _tables(self) -> dict[int, NDArray]:
        tables = {
            feature: np.full((LEVELS, len(self.leaves)), _ALL_LEAVES, np.uint16)
            for feature in set(self.tests[:, 1].tolist())
        }
        for tree, feature, limit, left in self.tests.tolist():
            tables[feature][limit + 1 :, tree] &= _ALL_LEAVES ^ left
        return tables

    def score(self, features: NDArray) -> NDArray:
        """Log-odds for each column of `features`, which has one row a feature."""
        scores = np.empty(features.shape[1], np.float32)
        before_tree = (np.arange(len(self.leaves)) * _LEAVES - 1).astype(np.uint16)
        for start in range(0, len(scores), _ROWS_IN_CACHE):
            block = features[:, start : start + _ROWS_IN_CACHE].astype(np.intp)
            alive = np.full((block.shape[1], len(self.leaves)), _ALL_LEAVES, np.uint16)
            for feature, table in self._tables.items():
                alive &= table.take(block[feature], axis=0)
            reached = np.bitwise_count(alive ^ (alive - np.uint16(1))) + before_tree
            scores[start : start + _ROWS_IN_CACHE] = self.leaves.take(reached).sum(axis=1)
        return scores


def fit_trees(features: NDArray, truth: NDArray, count: int, seed: int) -> Trees:
    """Fit `count` trees with scikit-learn and export them."""
    from sklearn.ensemble import HistGradientBoostingClassifier

    leaves = np.zeros((count, _LEAVES), np.float32)
    if truth.all() or not truth.any():
        leaves[0] = np.log((truth.sum() + 1) / ((~truth).sum() + 1))
        return Trees(np.zeros((0, 4), np.int32), leaves)
    booster = HistGradientBoostingClassifier(
        learning_rate=min(1.0 / count**0.5, 0.2),
        max_iter=count,
        max_leaf_nodes=_LEAVES,
        min_samples_leaf=int(np.clip(len(truth) // 200, 2, 40)),
        l2_regularization=10.0,
        max_features=0.3,
        max_bins=LEVELS,
        early_stopping=False,
        random_state=seed,
    ).fit(features.T, truth)
    tests: list[tuple[int, int, int, int]] = []

    def export(tree: int, nodes: NDArray, index: int, first_leaf: int) -> int:
        node = nodes[index]
        if node["is_leaf"]:
            leaves[tree, first_leaf] = node["value"]
            return first_leaf + 1
        middle = export(tree, nodes, node["left"], first_leaf)
        left = (1 << middle) - (1 << first_leaf)
        tests.append((tree, node["feature_idx"], int(node["num_threshold"]), left))
        return export(tree, nodes, node["right"], middle)

    for tree, (predictor,) in enumerate(booster._predictors):
        export(tree, predictor.nodes, 0, 0)
    leaves[0] += booster._baseline_prediction.item()
    return Trees(np.array(tests, np.int32).reshape(-1, 4), leaves)
