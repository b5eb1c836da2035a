from libc.stdint cimport uint8_t, uint64_t

from rulener.arrays.hashing cimport HashMap
from rulener.arrays.rows cimport Stage
from rulener.text.passage cimport Passage
from rulener.text.tokens cimport TokenRows


cdef struct WordType:
    uint64_t stem, front_cuts, back_cuts
    int head, tail, row, stem_row


cdef class Clitics:
    cdef HashMap index
    cdef int widest
    cdef const int[::1] sizes, joint_sizes, ending_bounds
    cdef const uint64_t[::1] joints, joint_powers, endings
    cdef const double[::1] shares
    cdef const uint8_t[::1] trims


cdef class Words(Stage):
    cdef readonly Passage passage
    cdef readonly TokenRows tokens
    cdef readonly uint8_t[::1] opens, closes
    cdef readonly int[::1] heads, tails, types
    cdef readonly int most_types
    cdef public bint typed
    cdef readonly object vocabulary
    cdef WordType[::1] known
    cdef int type_count, generation
    cdef HashMap type_of, rows
    cdef const int[:, ::1] table
    cdef Clitics front, back

    cdef void run(self) noexcept nogil
    cdef int learn(self, int token) noexcept nogil
    cdef void cut(self, Clitics clitics, int token, WordType* word) noexcept nogil
    cdef bint is_inflected(self, Clitics clitics, int clitic, int token, int count) noexcept nogil
