"""Maximum entropy over whole candidates: a weighted sum of the evidence."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rulener.files.array_file import ArrayFile
from rulener.scorer.constants import SLOT_BITS
from rulener.scorer.linear import Linear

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


class MaxEnt(Linear):
    def __init__(self, file: ArrayFile, labels: int) -> None:
        super().__init__(file, SLOT_BITS)
        self.measures = file.require("measures", np.float64, (labels, len(MEASURES)))
        self.bias = float(file.header["bias"])

    def contributions(self, evidence: Evidence) -> dict[str, NDArray]:
        """What each kind of evidence adds to the log odds of each proposal."""
        table = np.zeros((len(evidence.names), len(evidence.label)))
        np.add.at(table, (evidence.features, evidence.rows), self.score([evidence.slots]))
        shares = dict(zip(evidence.names, table, strict=True))
        measured = evidence.measures * self.measures[evidence.label]
        for name, column in zip(MEASURES, measured.T, strict=True):
            shares[name] = shares.get(name, 0) + column
        return shares | {"bias": np.full(len(evidence.label), self.bias)}
