"""Maximum entropy over whole candidates: a weighted sum of the evidence."""

import numpy as np

from rulener.arrays import Array
from rulener.files.array_file import ArrayFile
from rulener.scorer.evidence import MEASURES, Evidence
from rulener.tagger.features import SlotTable


def logistic(total: Array) -> Array:
    return 1 / (1 + np.exp(-total.clip(-40, 40)))


class MaxEnt:
    def __init__(self, file: ArrayFile) -> None:
        self._table = SlotTable(
            file.arrays["steps"].cumsum(), file.arrays["weights"].astype(np.float32)
        )
        self._measures = file.arrays["measures"]
        self._bias: float = file.header["bias"]

    def contributions(self, evidence: Evidence) -> dict[str, Array]:
        """What each kind of evidence adds to the log odds of each proposal."""
        size = len(evidence.label)
        shares = {"bias": np.full(size, self._bias)}
        for feature in evidence.features:
            weights = self._table[feature.slots]
            summed = weights if feature.rows is None else np.bincount(feature.rows, weights, size)
            shares[feature.name] = summed
        measured = evidence.measures * self._measures[evidence.label]
        for name, column in zip(MEASURES, measured.T, strict=True):
            shares[name] = shares.get(name, 0) + column
        return shares

    def __call__(self, evidence: Evidence) -> Array:
        return logistic(sum(self.contributions(evidence).values(), np.zeros(1)))
