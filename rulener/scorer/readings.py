"""How the same string is read elsewhere in its text."""

import cython
import numpy as np
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.rulener.arrays.hashing import HashMap, find
from cython.cimports.rulener.arrays.rows import Rows
from cython.cimports.rulener.scorer.proposals import ProposalRows


@cython.cclass
class BestReadings(Rows):
    """For each key, the proposal with the greatest probability, and in its row the runner-up's."""

    def __init__(self, proposals: ProposalRows) -> None:
        super().__init__(second=np.float64)
        self.best, self.proposals = HashMap(1 << 10), proposals

    @cython.cfunc
    @cython.nogil
    def renew(self, keys: cython.int) -> cython.bint:
        has_room: cython.bint = self.proposals.size <= self.capacity or self.grow(
            self.proposals.size
        )
        return self.best.renew(keys) and has_room

    @cython.cfunc
    @cython.nogil
    def add(self, key: uint64_t, proposal: cython.int) -> cython.void:
        best = self.best.add(key, proposal)
        if best == proposal:
            self.second[proposal] = -1
        elif self.proposals.probability[proposal] > self.proposals.probability[best]:
            self.second[proposal] = self.proposals.probability[best]
            self.best.put(key, proposal)
        else:
            self.second[best] = max(self.second[best], self.proposals.probability[proposal])

    @cython.cfunc
    @cython.nogil
    def elsewhere(self, key: uint64_t, proposal: cython.int) -> cython.double:
        """The greatest probability among the other proposals with this key, or -1."""
        best = find(self.best, key)
        return self.second[best] if best == proposal else self.proposals.probability[best]
