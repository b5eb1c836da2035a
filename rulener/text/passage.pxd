from libc.stdint cimport uint8_t, uint32_t, uint64_t

from rulener.arrays.hashing cimport polynomial
from rulener.arrays.rows cimport Stage
from rulener.text.constants cimport DIGIT, JOINED, LATIN


cdef class Passage(Stage):
    cdef readonly int capacity, size, text_count
    cdef readonly list texts
    cdef readonly uint32_t[::1] codes, spelt
    cdef readonly uint8_t[::1] kinds, traits, gaps
    cdef readonly int[::1] origin, origin_end, offsets, bounds
    cdef object alphabet
    cdef uint32_t[:, ::1] table
    cdef uint32_t[::1] pool, raw
    cdef uint32_t unscreened
    cdef int gap
    cdef bint after_joiner, failed
    cdef object failure

    cpdef int load(self, list texts, bint markup=*) except -1
    cdef void run(self) noexcept nogil
    cdef int read_plain(self, int offset, int stop) noexcept nogil
    cdef void read(self, uint32_t code, int offset) noexcept nogil
    cdef void put(self, int letter, uint32_t code) noexcept nogil
    cdef int combine(self, uint32_t mark) noexcept with gil
    cdef void fail(self, error) noexcept
    cpdef int check(self) except -1
    cpdef str folded(self, int start, int end, bint exact=*, bint spaced=*)


cdef inline uint64_t folded_hash(Passage passage, int start, int end) noexcept nogil:
    return polynomial(&passage.codes[start], end - start)


cdef inline uint64_t spelt_hash(Passage passage, int start, int end) noexcept nogil:
    return polynomial(&passage.spelt[start], end - start)


cdef inline bint mid_character(Passage passage, int at) noexcept nogil:
    return passage.traits[at] & JOINED


cdef inline bint mid_code(Passage passage, int at) noexcept nogil:
    # Between the letters and the digits of a code such as A12B.
    if passage.gaps[at]:
        return False
    return passage.kinds[at - 1] != passage.kinds[at] and (
        passage.kinds[at - 1] in (LATIN, DIGIT) and passage.kinds[at] in (LATIN, DIGIT)
    )
