from libc.stdint cimport uint8_t, uint64_t

from rulener.arrays.rows cimport Rows, Stage
from rulener.lexicon.automaton cimport Automaton
from rulener.text.passage cimport Passage
from rulener.text.tokens cimport TokenRows


cdef class MatchRows(Rows):
    cdef public int[::1] start, end, first, last, sense, source, label, action, doubt
    cdef const int[:, ::1] senses
    cdef const uint64_t[:, ::1] hashes
    cdef const uint8_t[::1] is_users
    cdef int lexicon_count, shared
