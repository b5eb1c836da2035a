"""Maximum entropy over whole candidates: a weighted sum of the evidence."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rulener.files.array_file import ArrayFile
from rulener.scorer.constants import SLOT_BITS
from rulener.tagger.weights import SlotIndex

# In the order of their constants.
MEASURES = ("tagger", "start", "end", "least inside", "rival", "elsewhere", "other label elsewhere")


@dataclass
class Evidence:
    """Of the proposals that were judged: each one's `measures`, and the model's own `label`.

    The hashed features are a list, in which `rows` says whose each is, and `features` which of the
    `names` it has.
    """

    names: list[str]
    rows: NDArray
    features: NDArray
    slots: NDArray
    measures: NDArray
    label: NDArray


def logistic(total: NDArray) -> NDArray:
    return 1 / (1 + np.exp(-total.clip(-40, 40)))


class MaxEnt:
    def __init__(self, file: ArrayFile, labels: int) -> None:
        self.index = SlotIndex(file.arrays["steps"].cumsum(), SLOT_BITS)
        self.weights = np.append(
            np.float32(0), file.require("weights", np.float32, (self.index.size,))
        )
        self.measures = file.require("measures", np.float64, (labels, len(MEASURES)))
        self.bias = float(file.header["bias"])

    def contributions(self, evidence: Evidence) -> dict[str, NDArray]:
        """What each kind of evidence adds to the log odds of each proposal."""
        table = np.zeros((len(evidence.names), len(evidence.label)))
        weights = self.weights[self.index.rows(evidence.slots)]
        np.add.at(table, (evidence.features, evidence.rows), weights)
        shares = dict(zip(evidence.names, table, strict=True))
        measured = evidence.measures * self.measures[evidence.label]
        for name, column in zip(MEASURES, measured.T, strict=True):
            shares[name] = shares.get(name, 0) + column
        return shares | {"bias": np.full(len(evidence.label), self.bias)}
