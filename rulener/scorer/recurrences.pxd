from libc.stdint cimport uint64_t

from rulener.arrays.hashing cimport HashMap
from rulener.arrays.rows cimport Stage
from rulener.scorer.candidates cimport CandidateRows
from rulener.text.words cimport Words


cdef class Recurrences(Stage):
    cdef Words words
    cdef CandidateRows candidates
    cdef HashMap last_words, name_ends
    cdef int source, shortest, given_name

    cdef void run(self) noexcept nogil
    cdef uint64_t key(self, int start, int end) noexcept nogil
