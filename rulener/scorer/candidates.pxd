from libc.stdint cimport uint8_t

from rulener.arrays.rows cimport Rows
from rulener.text.tokens cimport TokenRows


cdef class CandidateRows(Rows):
    cdef public int[::1] start, end, first, last, label, action, priority, source, sense, doubt
    cdef public int[::1] blocked, proposal, next
    cdef public double[::1] probability
    cdef TokenRows tokens
    cdef const int[:, ::1] sources
    cdef int[::1] first_at, longest, done
    cdef uint8_t[::1] edges
    cdef int blocks, corrections, round

    cdef void clear(self) noexcept nogil
    cdef int add(self, int start, int end, int label, int action, int source) noexcept nogil
    cdef void apply_blocks(self) noexcept nogil
    cdef void block_label(self, int label) noexcept nogil
    cdef void apply_corrections(self) noexcept nogil
    cdef bint is_block(self, int row) noexcept nogil
