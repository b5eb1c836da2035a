import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulener.scorer.trees import LEAVES, Trees
from rulener.training.boosting import boost

NO_TREES = Trees(np.zeros((0, 4), np.int32), np.zeros((0, LEAVES)))
TREES = st.recursive(
    st.integers(-9, 9),
    lambda tree: st.tuples(st.integers(0, 2), st.integers(0, 5), tree, tree),
    max_leaves=LEAVES,
)


def walk(tree, levels):
    while isinstance(tree, tuple):
        tree = tree[2] if levels[tree[0]] <= tree[1] else tree[3]
    return tree


@given(st.lists(TREES, min_size=1, max_size=4))
def test_masks_reach_the_leaf_that_a_walk_does(forest):
    tests, leaves = [], np.zeros((len(forest), LEAVES))

    def store(number, tree, first):
        if not isinstance(tree, tuple):
            leaves[number, first] = tree
            return first + 1
        middle = store(number, tree[2], first)
        tests.append((number, *tree[:2], (1 << middle) - (1 << first)))
        return store(number, tree[3], middle)

    for number, tree in enumerate(forest):
        store(number, tree, 0)
    levels = np.random.default_rng(0).integers(0, 9, (3, 50))
    scores = Trees(np.array(tests, np.int32).reshape(-1, 4), leaves).score(levels)
    assert scores.tolist() == [sum(walk(tree, row) for tree in forest) for row in levels.T]


def test_boosting_learns_an_interaction_and_goes_on_from_other_trees():
    levels = np.random.default_rng(0).integers(0, 32, (3, 4000), dtype=np.uint8)
    truth = (levels[0] > 20) ^ (levels[2] > 7)
    train = np.tile(levels[:, :3000], (3, 1))

    def squared(scores):
        return scores - truth[:3000], np.ones(3000)

    first = boost(train, squared, 2, 0.3, 0, NO_TREES)
    trees = boost(train, squared, 30, 0.3, 0, first)
    assert np.array_equal(trees.leaves[:2], first.leaves)
    assert np.array_equal(trees.score(np.tile(levels[:, 3000:], (3, 1))) > 0.5, truth[3000:])


def test_a_test_of_a_missing_feature_is_refused():
    trees = Trees(np.array([[0, 5, 0, 1]]), np.zeros((1, LEAVES)))
    with pytest.raises(ValueError, match="not there"):
        trees.score(np.zeros((2, 1)))
