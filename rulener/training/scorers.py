"""Fits the scorers with scikit-learn, and exports them to arrays."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from rulener.files.array_file import ArrayFile
from rulener.pack.settings import ScorerSettings
from rulener.scorer.adaboost import STAGES, tree_inputs
from rulener.scorer.constants import SLOT_BITS
from rulener.scorer.maxent import MEASURES, Evidence
from rulener.tagger.weights import SlotIndex

_TREES, _DEPTH, _TREE_FEATURES, _TREE_SAMPLES = 100, 4, 100, 60_000


@dataclass
class Lesson:
    """Proposals on held-out text: whether each span is a name, and whether its label is right."""

    evidence: Evidence
    is_name: NDArray
    right: NDArray
    weights: NDArray


def _feature_matrix(lessons: list[Lesson]) -> sparse.csr_matrix:
    """One row for each proposal, and one column for each slot."""
    blocks = []
    for lesson in lessons:
        rows, slots, size = lesson.evidence.rows, lesson.evidence.slots, len(lesson.right)
        blocks.append(
            sparse.csr_matrix((np.ones(len(rows)), (rows, slots)), (size, 1 << SLOT_BITS))
        )
    return sparse.vstack(blocks, format="csr")


def fit_maxent(
    lessons: list[Lesson], settings: ScorerSettings, labels: int, seed: int
) -> ArrayFile:
    from sklearn.linear_model import LogisticRegression

    features = _feature_matrix(lessons)
    slots = (np.bincount(features.indices) >= settings.cutoff).nonzero()[0]
    measures = np.concatenate([lesson.evidence.measures for lesson in lessons])
    label = np.concatenate([lesson.evidence.label for lesson in lessons])
    # Each measure has a shared weight, and a correction for each label.
    by_label = [sparse.csr_matrix(measures * (label == n)[:, None] / 2) for n in range(labels)]
    matrix = sparse.hstack(
        [features[:, slots], sparse.csr_matrix(measures), *by_label], format="csr"
    )
    fitted = LogisticRegression(
        C=settings.strength, solver="liblinear", tol=1e-3, random_state=seed
    )
    fitted.fit(
        matrix,
        np.concatenate([lesson.right for lesson in lessons]),
        np.concatenate([lesson.weights for lesson in lessons]),
    )
    weights, measured = np.split(fitted.coef_[0], [len(slots)])
    measured = measured.reshape(-1, len(MEASURES))
    kept = np.abs(weights) > 0.003
    arrays = {
        "steps": np.diff(slots[kept], prepend=0).astype(np.int32),
        "weights": weights[kept].astype(np.float16),
        "measures": measured[0] + measured[1:] / 2,
    }
    return ArrayFile({"bias": float(fitted.intercept_[0])}, arrays)


def fit_adaboost(
    lessons: list[Lesson], settings: ScorerSettings, labels: int, seed: int
) -> ArrayFile:
    right = np.concatenate([lesson.right for lesson in lessons])
    is_name = np.concatenate([lesson.is_name for lesson in lessons])
    slots = _telling_slots(lessons, right)
    chosen = SlotIndex(slots, SLOT_BITS)
    inputs = np.concatenate([tree_inputs(each.evidence, chosen) for each in lessons])
    names = [""] * (len(slots) + 1)
    for evidence in (lesson.evidence for lesson in lessons):
        columns, firsts = np.unique(chosen.rows(evidence.slots), return_index=True)
        for column, feature in zip(columns, evidence.features[firsts], strict=True):
            names[column] = evidence.names[feature]
    stages = _boost(inputs, is_name, seed), _boost(inputs[is_name], right[is_name], seed)
    file = ArrayFile.of_parts(**dict(zip(STAGES, stages, strict=True)))
    return ArrayFile(file.header | {"names": names[1:]}, file.arrays | {"slots": slots})


def _telling_slots(lessons: list[Lesson], right: NDArray) -> NDArray:
    """The features on which the tagger errs most to one side."""
    features = _feature_matrix(lessons)
    odds = np.concatenate([lesson.evidence.measures[:, 0] for lesson in lessons])
    chance = 1 / (1 + np.exp(-odds))
    gain = (features.T @ (right - chance)) ** 2 / (features.T @ (chance * (1 - chance)) + 5)
    return np.sort((-gain).argsort(kind="stable")[:_TREE_FEATURES])


def _boost(inputs: NDArray, wanted: NDArray, seed: int) -> ArrayFile:
    """Boosted trees, with their votes scaled so that the sum is a log odds."""
    from sklearn.ensemble import AdaBoostClassifier
    from sklearn.linear_model import LogisticRegression
    from sklearn.tree import DecisionTreeClassifier

    sample = np.random.default_rng(seed).permutation(len(inputs))[:_TREE_SAMPLES]
    # One example of each class, so that there are always two to tell apart.
    inputs = np.concatenate([inputs[sample], inputs[:1] * 0, inputs[:1] * 0])
    wanted = np.append(wanted[sample], [False, True])
    tree = DecisionTreeClassifier(max_depth=_DEPTH, min_samples_leaf=10)
    booster = AdaBoostClassifier(tree, n_estimators=_TREES, learning_rate=0.5, random_state=seed)
    booster.fit(inputs, wanted)

    nodes: dict[str, list[NDArray]] = {
        k: [] for k in ("roots", "columns", "thresholds", "children", "votes")
    }
    total, count = np.zeros(len(inputs)), 0
    for fitted, weight in zip(booster.estimators_, booster.estimator_weights_, strict=False):
        tree, own = fitted.tree_, np.arange(fitted.tree_.node_count)
        leaf = tree.children_left < 0
        children = [np.where(leaf, own, side) for side in (tree.children_left, tree.children_right)]
        nodes["roots"].append(np.array([count]))
        nodes["columns"].append(np.where(leaf, 0, tree.feature))
        nodes["thresholds"].append(tree.threshold)
        nodes["children"].append(np.stack(children, axis=1).ravel() + count)
        nodes["votes"].append(weight * (2 * tree.value[:, 0].argmax(axis=1) - 1))
        total += nodes["votes"][-1][fitted.apply(inputs)]
        count += len(own)
    scaling = LogisticRegression().fit(total[:, None], wanted)
    arrays = {name: np.concatenate(parts) for name, parts in nodes.items()}
    arrays["votes"] *= scaling.coef_[0, 0]
    return ArrayFile({"bias": float(scaling.intercept_[0]), "depth": _DEPTH}, arrays)


FITTERS = {"maxent": fit_maxent, "adaboost": fit_adaboost}
