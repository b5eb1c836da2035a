from libc.stdint cimport uint64_t

from rulener.arrays.hashing cimport HashMap
from rulener.arrays.rows cimport Rows
from rulener.scorer.proposals cimport ProposalRows


cdef class BestReadings(Rows):
    cdef public double[::1] second
    cdef HashMap best
    cdef ProposalRows proposals

    cdef bint renew(self, int keys) noexcept nogil
    cdef void add(self, uint64_t key, int proposal) noexcept nogil
    cdef double elsewhere(self, uint64_t key, int proposal) noexcept nogil
