from rulener.arrays.rows cimport Stack
from rulener.grammar.chart cimport Spans
from rulener.grammar.patterns cimport Node, Patterns


cdef class Captures(Spans):
    cdef Patterns patterns
    cdef Stack stack, sets
    cdef const int[::1] pattern_of
    cdef int first_rule

    cdef void of_rule(self, int rule, int start, int end) noexcept nogil
    cdef void of_node(self, int node, int start, int end) noexcept nogil
    cdef void of_rounds(self, Node* step, int start, int end) noexcept nogil
    cdef int longest(self, int node, int start, int first, int stop) noexcept nogil
    cdef void of_regex(self, int source, int start, int end) noexcept with gil
