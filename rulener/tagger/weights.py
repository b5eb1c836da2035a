"""Hashed features: from a template's values to a slot, and from a slot to its row of weights."""

from typing import Any

import cython
import numpy as np
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.rulener.tagger.weights import row_of


@cython.cclass
class SlotIndex:
    """The rank of a slot among the filled ones, from 1. An empty slot has row 0.

    For each 32 slots, `blocks` has a bit for each filled one, and the count of those before them.
    """

    def __init__(self, slots: Any, bits: int) -> None:
        slots = np.asarray(slots, np.intp)
        if not 8 <= bits <= 26 or (np.diff(slots, prepend=-1, append=1 << bits) < 1).any():
            raise ValueError("the slots are out of order")
        blocks: cython.uint[:, ::1] = np.zeros((1 << bits - 5, 2), np.uint32)
        filled: cython.Py_ssize_t[::1] = np.ascontiguousarray(slots)
        for at in range(filled.shape[0]):
            blocks[filled[at] >> 5, 0] |= cython.cast(cython.uint, 1) << (filled[at] & 31)
        table = np.asarray(blocks)
        table[1:, 1] = np.bitwise_count(table[:-1, 0]).cumsum(dtype=np.uint32)
        self.blocks, self.bits, self.size = table, bits, len(slots)

    def rows(self, slots: Any) -> Any:
        given: cython.Py_ssize_t[::1] = np.array(slots, np.intp).ravel() % (1 << self.bits)
        for at in range(given.shape[0]):
            given[at] = row_of(self, given[at])
        return np.asarray(given).reshape(np.shape(slots))


@cython.cclass
class Templates:
    """The arrays of `TemplateArrays`. A feature's slot is the top bits of its hash."""

    def __init__(self, arrays: Any) -> None:
        self.bounds, self.places = arrays.bounds, arrays.places
        self.bases, self.factors, self.size = arrays.bases, arrays.factors, len(arrays.bases)

    @cython.cfunc
    @cython.nogil
    def hash(
        self,
        template: cython.int,
        values: cython.pointer[cython.const[uint64_t]],
        width: cython.int,
        count: cython.int,
        hashes: cython.pointer[uint64_t],
    ) -> cython.void:
        """One template's hashes for `count` rows of values, each `width` long."""
        base = self.bases[template]
        for row in range(count):
            hashes[row] = base
        for part in range(self.bounds[template], self.bounds[template + 1]):
            column, factor = values + self.places[part], self.factors[part]
            for row in range(count):
                hashes[row] += column[row * width] * factor
