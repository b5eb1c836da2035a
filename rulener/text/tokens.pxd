from libc.stdint cimport uint8_t, uint64_t

from rulener.text.passage cimport Passage


cdef class TokenRows:
    cdef readonly Passage passage
    cdef readonly int size, sentence_count
    cdef readonly int[::1] bounds, at, sentence, sentences, text
    cdef readonly uint64_t[::1] hashes, spellings
    cdef readonly uint8_t[::1] kinds, opens_sentence

    cdef void describe(self) noexcept nogil
    cdef void number_sentences(self) noexcept nogil
