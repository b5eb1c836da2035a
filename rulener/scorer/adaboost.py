"""Two-stage AdaBoost over small trees: is the span a name, and is this its label."""

import numpy as np
from numpy.typing import NDArray

from rulener.files.array_file import ArrayFile
from rulener.scorer.constants import SLOT_BITS
from rulener.scorer.maxent import MEASURES, Evidence, logistic
from rulener.tagger.weights import SlotIndex

STAGES = ("name", "label")


def tree_inputs(evidence: Evidence, chosen: SlotIndex) -> NDArray:
    """The measures, then one column for each chosen feature. Column 0 takes the others."""
    inputs = np.zeros((len(evidence.label), 1 + chosen.size + len(MEASURES)), np.float32)
    inputs[evidence.rows, chosen.rows(evidence.slots)] = 1
    inputs[:, 0] = 0
    # Rounded so that a last-digit difference between batches cannot cross a threshold.
    inputs[:, 1 + chosen.size :] = evidence.measures.round(4)
    return inputs


class AdaBoost:
    """A stage's trees share flat arrays of nodes. A leaf is its own child."""

    def __init__(self, file: ArrayFile) -> None:
        self._chosen = SlotIndex(file.arrays["slots"], SLOT_BITS)
        self._names: list[str] = ["", *file.header["names"], *MEASURES]
        self._stages = [file.part(stage) for stage in STAGES]

    def contributions(self, evidence: Evidence) -> dict[str, NDArray]:
        """Each tree's vote, credited in equal parts to the evidence that it asked about."""
        inputs = tree_inputs(evidence, self._chosen)
        credit = np.zeros(inputs.shape)
        rows = np.arange(len(inputs))[:, None]
        for stage in self._stages:
            votes, asked = self._walk(stage, inputs)
            for columns in asked:
                np.add.at(credit, (rows, columns), votes / len(asked))
        shares: dict[str, NDArray] = {}
        for name, column in zip(self._names, credit.T, strict=True):
            shares[name or "bias"] = shares.get(name or "bias", 0) + column
        return shares

    def __call__(self, evidence: Evidence) -> NDArray:
        inputs = tree_inputs(evidence, self._chosen)
        is_name, has_label = (
            logistic(self._walk(stage, inputs)[0].sum(axis=1) + stage.header["bias"])
            for stage in self._stages
        )
        return is_name * has_label

    @staticmethod
    def _walk(stage: ArrayFile, inputs: NDArray) -> tuple[NDArray, list[NDArray]]:
        """The vote of every tree on every row, and the column asked about at each depth."""
        trees = stage.arrays
        nodes = np.tile(trees["roots"], (len(inputs), 1))
        asked = []
        for _ in range(stage.header["depth"]):
            asked.append(trees["columns"][nodes])
            right = np.take_along_axis(inputs, asked[-1], axis=1) > trees["thresholds"][nodes]
            nodes = trees["children"][2 * nodes + right]
        return trees["votes"][nodes], asked
