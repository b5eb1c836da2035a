"""Two-stage AdaBoost over small trees: is the span a name, and is this its label."""

import numpy as np
from numpy.typing import NDArray

from rulener.files.array_file import ArrayFile
from rulener.scorer.constants import SLOT_BITS
from rulener.scorer.linear import logistic
from rulener.scorer.maxent import MEASURES, Evidence
from rulener.scorer.trees import LEAVES, Trees
from rulener.tagger.weights import SlotIndex

STAGES = ("name", "label")


def tree_inputs(evidence: Evidence, chosen: SlotIndex) -> NDArray:
    """One column for each chosen feature, then the measures. Column 0 takes the other features."""
    inputs = np.zeros((len(evidence.label), 1 + chosen.size + len(MEASURES)), np.float32)
    inputs[evidence.rows, chosen.rows(evidence.slots)] = 1
    inputs[:, 0] = 0
    # Rounded so that a last-digit difference between batches cannot cross a threshold.
    inputs[:, 1 + chosen.size :] = evidence.measures.round(4)
    return inputs


class _Stage:
    """The stored trees share flat arrays of nodes, in which a leaf is its own child.

    `paths` has, for each tree and leaf, the column that is tested at each depth.
    """

    def __init__(self, file: ArrayFile, width: int) -> None:
        roots, columns, limits, children, votes = (
            file.arrays[name] for name in ("roots", "columns", "thresholds", "children", "votes")
        )
        self.bias, depth = float(file.header["bias"]), file.header["depth"]
        if not 1 <= depth < LEAVES.bit_length():
            raise ValueError("the trees are too deep")
        file.require_indexes(columns, width)
        self._limits = [np.unique(limits[columns == column]) for column in range(width)]
        # A leaf above the last depth goes on as a test of column 0, with itself on both sides.
        nodes, tests, paths = roots[:, None], [], []
        for step in range(depth):
            half = LEAVES >> step + 1
            for (tree, place), node in np.ndenumerate(nodes):
                level = self._limits[columns[node]].searchsorted(limits[node])
                tests.append((tree, columns[node], level, (1 << half) - 1 << 2 * half * place))
            paths.append(columns[nodes].repeat(2 * half, axis=1))
            nodes = children.reshape(-1, 2)[nodes].reshape(len(roots), -1)
        self.paths = np.array(paths)
        self.trees = Trees(np.array(tests), votes[nodes].repeat(LEAVES >> depth, axis=1))

    def levels(self, inputs: NDArray) -> NDArray:
        return np.array(list(map(np.searchsorted, self._limits, inputs.T)), np.uint16)


class AdaBoost:
    def __init__(self, file: ArrayFile) -> None:
        self._chosen = SlotIndex(file.arrays["slots"], SLOT_BITS)
        self._names: list[str] = ["", *file.header["names"], *MEASURES]
        if len(file.header["names"]) != self._chosen.size:
            raise ValueError("its features do not fit their names")
        self._stages = [_Stage(file.part(stage), len(self._names)) for stage in STAGES]

    def contributions(self, evidence: Evidence) -> dict[str, NDArray]:
        """Each tree's vote, credited in equal parts to the evidence that it tested."""
        inputs = tree_inputs(evidence, self._chosen)
        credit = np.zeros(inputs.shape)
        rows = np.arange(len(inputs))[:, None]
        for stage in self._stages:
            leaves = np.arange(len(stage.trees.leaves)), stage.trees.reached(stage.levels(inputs))
            for path in stage.paths:
                np.add.at(
                    credit, (rows, path[leaves]), stage.trees.leaves[leaves] / len(stage.paths)
                )
        shares: dict[str, NDArray] = {}
        for name, column in zip(self._names, credit.T, strict=True):
            shares[name or "bias"] = shares.get(name or "bias", 0) + column
        return shares

    def __call__(self, evidence: Evidence) -> NDArray:
        inputs = tree_inputs(evidence, self._chosen)
        is_name, has_label = (
            logistic(stage.trees.score(stage.levels(inputs)) + stage.bias) for stage in self._stages
        )
        return is_name * has_label
