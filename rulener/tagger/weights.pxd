from libc.stdint cimport uint32_t, uint64_t


cdef class SlotIndex:
    cdef const uint32_t[:, ::1] blocks
    cdef readonly int bits, size


cdef class Templates:
    cdef const int[::1] bounds, places
    cdef const uint64_t[::1] bases, factors
    cdef readonly int size

    cdef void hash(
        self, int template, const uint64_t* values, int width, int count, uint64_t* hashes
    ) noexcept nogil


cdef inline int row_of(SlotIndex index, uint32_t slot) noexcept nogil:
    cdef uint32_t filled = index.blocks[slot >> 5, 0] << (31 - (slot & 31))
    # The compiler knows this for a count of bits.
    cdef uint32_t ones = filled - ((filled >> 1) & 0x55555555U)
    ones = (ones & 0x33333333U) + ((ones >> 2) & 0x33333333U)
    ones = (((ones + (ones >> 4)) & 0x0F0F0F0FU) * 0x01010101U) >> 24
    return (index.blocks[slot >> 5, 1] + ones) * (filled >> 31)
