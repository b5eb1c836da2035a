from libc.stdint cimport uint8_t, uint32_t

from rulener.arrays.hashing cimport HashMap
from rulener.arrays.rows cimport Rows
from rulener.lexicon.matches cimport MatchRows
from rulener.text.words cimport Words


cdef struct Junction:
    uint32_t mask
    int edge


cdef class Spans(Rows):
    cdef public int[::1] start, end, kind, rule

    cdef int add(self, int start, int end, int kind, int rule) noexcept nogil


cdef class Chart(Rows):
    cdef public int[::1] start, end, source, rule, next_from, next_to, next_alike
    cdef Junction[:, ::1] junctions
    cdef int[::1] first_of, counts
    cdef Words words
    cdef MatchRows matches
    cdef const uint8_t[::1] asked
    cdef HashMap clitics
    cdef const int[::1] clitic_bounds, clitic_sources

    cdef void fill(self) noexcept nogil
    cdef void add_clitics(self, int cut) noexcept nogil
    cdef void add_clitic(self, int start, int end) noexcept nogil
    cdef void add(self, int start, int end, int source, int rule) noexcept nogil
