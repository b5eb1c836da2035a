from libc.stdint cimport uint8_t, uint64_t

from rulener.arrays.rows cimport Stage
from rulener.lexicon.automaton cimport Automaton
from rulener.text.passage cimport Passage
from rulener.text.tokens cimport TokenRows


cdef struct Place:
    int from_size, from_row, to_size, to_row, over_size, over_row, pair_row
    int rival_first, rival_stop, rival_count


cdef class KnownWords(Stage):
    cdef Passage passage
    cdef TokenRows tokens
    cdef Automaton automaton
    cdef bint listed
    cdef double total
    cdef const int[:, ::1] table
    cdef const uint8_t[::1] names_tag
    cdef const uint64_t[::1] tag_seeds
    cdef Place[::1] places
    cdef int[::1] ends, keys

    cdef void run(self) noexcept nogil
    cdef void add(self, int first, int stop, int row) noexcept nogil
    cdef int row_of(self, int start, int end) noexcept nogil
