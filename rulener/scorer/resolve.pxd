from rulener.arrays.rows cimport Rows, Stack
from rulener.scorer.candidates cimport CandidateRows


cdef class WinnerRows(Rows):
    cdef public int[::1] candidate, score


cdef class Ranking(Stack):
    cdef CandidateRows candidates
    cdef int[::1] owner

    cdef void choose(self) noexcept nogil
    cdef int settle(self, int first, int stop, int kept) noexcept nogil
    cdef bint outranks(self, int row, int other) noexcept nogil
