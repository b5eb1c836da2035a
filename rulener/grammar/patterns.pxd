from libc.stdint cimport uint8_t, uint64_t

from rulener.arrays.hashing cimport HashMap
from rulener.arrays.rows cimport Stack
from rulener.grammar.chart cimport Chart
from rulener.text.passage cimport Passage
from rulener.text.tokens cimport TokenRows
from rulener.text.words cimport Words


cdef struct Node:
    uint64_t mask
    int kind, first, stop, least, most, empty, captures, size


cdef class Patterns:
    cdef Passage passage
    cdef TokenRows tokens
    cdef Words words
    cdef readonly Chart chart
    cdef readonly Stack stack
    cdef readonly object supplier
    cdef public int rule
    cdef Node[::1] nodes
    cdef const int[::1] operands, letter_class, shape_rows
    cdef const int[:, ::1] shapes
    cdef HashMap affixes, members, verdicts
    cdef uint8_t[::1] barriers, supplied
    cdef uint64_t[::1] seen
    cdef uint64_t stamp

    cdef void begin(self) noexcept nogil
    cdef void advance(self, int node, int first, int stop, int origin, bint forward) noexcept nogil
    cdef int advance_from(self, int node, int at, int origin, bint forward) noexcept nogil
    cdef void repeat(self, Node* step, int first, int stop, int origin, bint forward) noexcept nogil
    cdef void reach(self, Node* step, int at, bint forward) noexcept nogil
    cdef void follow_edges(self, Node* step, int at, bint forward) noexcept nogil
    cdef void follow_token(self, Node* step, int at, bint forward) noexcept nogil
    cdef bint accepts(self, int node, int start, int end) noexcept nogil
    cdef bint has_affix(self, int node, int start, int end) noexcept nogil
    cdef bint fits_regex(self, Node* step, int start, int end) noexcept nogil
    cdef bint holds(self, int node, bint forward, int start, int end) noexcept nogil
    cdef void merge(self, int first, int middle) noexcept nogil
    cdef void lower(self, int first, int middle) noexcept nogil
    cdef bint run_regex(self, int number, int start, int end) noexcept with gil
    cdef void supply(self, int source) noexcept with gil
