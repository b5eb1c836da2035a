"""Two-stage AdaBoost over small trees: is the span a name, and is this its label."""

import numpy as np

from rulener.arrays import Array
from rulener.files.array_file import ArrayFile
from rulener.scorer.evidence import MEASURES, Evidence
from rulener.scorer.maxent import logistic
from rulener.tagger.features import SlotTable

STAGES = ("name", "label")


def tree_inputs(evidence: Evidence, column_of: SlotTable, width: int) -> Array:
    """The measures, then one column for each chosen feature. Column 0 takes the others."""
    inputs = np.zeros((len(evidence.label), 1 + width + len(MEASURES)), np.float32)
    everyone = np.arange(len(inputs))
    for feature in evidence.features:
        inputs[everyone if feature.rows is None else feature.rows, column_of[feature.slots]] = 1
    inputs[:, 0] = 0
    # Rounded so that a last-digit difference between batches cannot cross a threshold.
    inputs[:, 1 + width :] = evidence.measures.round(4)
    return inputs


class AdaBoost:
    """A stage's trees share flat arrays of nodes. A leaf is its own child."""

    def __init__(self, file: ArrayFile) -> None:
        slots = file.arrays["slots"]
        self._width = len(slots)
        self._column_of = SlotTable(slots, np.arange(1, len(slots) + 1))
        self._names: list[str] = ["", *file.header["names"], *MEASURES]
        self._stages = [file.part(stage) for stage in STAGES]

    def contributions(self, evidence: Evidence) -> dict[str, Array]:
        """Each tree's vote, credited in equal parts to the evidence that it asked about."""
        inputs = tree_inputs(evidence, self._column_of, self._width)
        credit = np.zeros(inputs.shape)
        rows = np.arange(len(inputs))[:, None]
        for stage in self._stages:
            votes, asked = self._walk(stage, inputs)
            for columns in asked:
                np.add.at(credit, (rows, columns), votes / len(asked))
        shares: dict[str, Array] = {}
        for name, column in zip(self._names, credit.T, strict=True):
            shares[name or "bias"] = shares.get(name or "bias", 0) + column
        return shares

    def __call__(self, evidence: Evidence) -> Array:
        inputs = tree_inputs(evidence, self._column_of, self._width)
        is_name, has_label = (
            logistic(self._walk(stage, inputs)[0].sum(axis=1) + stage.header["bias"])
            for stage in self._stages
        )
        return is_name * has_label

    @staticmethod
    def _walk(stage: ArrayFile, inputs: Array) -> tuple[Array, list[Array]]:
        """The vote of every tree on every row, and the column asked about at each depth."""
        trees = stage.arrays
        nodes = np.tile(trees["roots"], (len(inputs), 1))
        asked = []
        for _ in range(stage.header["depth"]):
            asked.append(trees["columns"][nodes])
            right = np.take_along_axis(inputs, asked[-1], axis=1) > trees["thresholds"][nodes]
            nodes = trees["children"][2 * nodes + right]
        return trees["votes"][nodes], asked
