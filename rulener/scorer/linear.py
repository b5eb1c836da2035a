"""A linear model over hashed features, each of which is a slot among 2 ** bits."""

from collections.abc import Iterable
from typing import Any

import cython
import numpy as np
from cython.cimports.rulener.tagger.weights import SlotIndex, row_of

from rulener.files.array_file import ArrayFile


class Linear:
    """`weights[i + 1]` is that of `slots[i]`, and `weights[0]` that of all other slots."""

    def __init__(self, file: ArrayFile, bits: int, name: str = "weights") -> None:
        """`steps` lead from one filled slot to the next. Without them, every slot is filled."""
        steps = file.arrays.get("steps")
        slots = np.arange(1 << bits) if steps is None else steps.cumsum()
        self.index, self.slots = SlotIndex(slots, bits), slots
        self.weights = np.append(np.float32(0), file.require(name, np.float32, slots.shape))

    def score(self, templates: Iterable[Any]) -> Any:
        """Each template gives a slot for each row. A row's score is the sum of their weights."""
        index: SlotIndex = self.index
        weights: cython.float[::1] = self.weights
        last: cython.longlong = (1 << index.bits) - 1
        scores = None
        for template in templates:
            slots: cython.const[cython.longlong][::1] = np.ascontiguousarray(template, np.int64)
            scores = np.zeros(len(slots), np.float32) if scores is None else scores
            totals: cython.float[::1] = scores
            for row in range(min(slots.shape[0], totals.shape[0])):
                totals[row] += weights[row_of(index, slots[row] & last)]
        return scores


def sparse_arrays(dense: Any, least: float, name: str = "weights") -> dict[str, Any]:
    """What `Linear` reads, from a weight for every slot. Those up to `least` are left out."""
    slots = np.flatnonzero(np.abs(dense) > least)
    steps = np.diff(slots, prepend=0).astype(np.int32)
    return {"steps": steps, name: dense[slots].astype(np.float16)}


def slot_matrix(slots: Any, bits: int) -> Any:
    """For fitting: a sparse matrix with a one in each of a row's slots."""
    from scipy.sparse import csr_array

    starts = np.arange(len(slots) + 1, dtype=np.int32) * slots.shape[1]
    columns = slots.astype(np.int32).ravel()
    return csr_array((np.ones(slots.size, np.float32), columns, starts), (len(slots), 1 << bits))


def logistic(total: Any) -> Any:
    return 1 / (1 + np.exp(-total.clip(-40, 40)))
