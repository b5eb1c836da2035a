import numpy as np

from rulener.coref.trees import fit_trees


def test_exported_trees_keep_what_was_learned():
    features = np.random.default_rng(0).integers(0, 32, (3, 4000), dtype=np.uint8)
    truth = (features[0] > 20) ^ (features[2] > 7)
    trees = fit_trees(features[:, :3000], truth[:3000], 60, seed=0)
    assert np.array_equal(trees.score(features[:, 3000:]) > 0, truth[3000:])
