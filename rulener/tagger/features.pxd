from libc.stdint cimport int8_t, uint64_t

from rulener.arrays.hashing cimport HashMap
from rulener.arrays.rows cimport Stage
from rulener.lexicon.known cimport KnownWords
from rulener.lexicon.matches cimport MatchRows
from rulener.text.passage cimport Passage
from rulener.text.tokens cimport TokenRows
from rulener.text.words cimport Words


cdef class WordFeatures:
    cdef Passage passage
    cdef TokenRows tokens
    cdef Words words
    cdef KnownWords known
    cdef HashMap rows
    cdef const int[:, ::1] table, columns
    cdef uint64_t[:, ::1] values
    cdef int[::1] row_of_type
    cdef int size, generation

    cdef void describe_new_types(self) noexcept nogil
    cdef void describe(self, int token, uint64_t* values) noexcept nogil


cdef class Features(Stage):
    cdef readonly TokenRows tokens
    cdef readonly object layout
    cdef WordFeatures of_words
    cdef MatchRows matches
    cdef int padding, width, size
    cdef bint uses_matches, uses_word_list, uses_pairs
    cdef int[::1] position, word_row, pair_rows
    cdef uint64_t[::1] pairs
    cdef uint64_t[:, ::1] values
    cdef const int[::1] at
    cdef const int[:, ::1] copies
    cdef const int8_t[::1] lexicon_channels, label_channels
    cdef const uint64_t[::1] cue_channels
    cdef readonly uint64_t[::1] styles

    cdef void run(self) noexcept nogil
    cdef void lay_out(self) noexcept nogil
    cdef void add_match(self, int row) noexcept nogil
    cdef void add_known_words(self, int token, uint64_t* values) noexcept nogil
    cdef void add_pairs(self) noexcept nogil


cdef inline uint64_t value(Features features, int column, int token) noexcept nogil:
    # Token -1 is outside the sentence.
    cdef int position = features.position[token] if token >= 0 else 0
    if column >= 0:
        return features.values[position, column]
    return features.of_words.values[features.word_row[position], -1 - column]
