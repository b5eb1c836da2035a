from libc.stdint cimport uint32_t, uint64_t


cdef class HashMap:
    cdef uint64_t[:, ::1] slots
    cdef int shift, mask
    cdef readonly int size

    cdef void clear(self, int keys) noexcept nogil
    cdef bint renew(self, int keys) noexcept nogil
    cdef bint enlarge(self, int keys) noexcept with gil
    cdef void widen(self) noexcept with gil
    cdef void find_all(self, const uint64_t* keys, int count, int* found) noexcept nogil
    cdef void put(self, uint64_t key, int value) noexcept nogil
    cdef int add(self, uint64_t key, int value) noexcept nogil


cdef inline uint64_t base() noexcept nogil:
    return 0x2545F4914F6CDD1DULL


cdef inline uint64_t scatter(uint64_t key) noexcept nogil:
    return key * 0x9E3779B97F4A7C15ULL


cdef inline uint64_t combine(uint64_t first, uint64_t second) noexcept nogil:
    first = scatter(first)
    return (first ^ (first >> 29)) + second


cdef inline uint64_t polynomial(const uint32_t* codes, int size) noexcept nogil:
    cdef uint64_t total = 0
    while size > 0:
        size -= 1
        total = total * base() + codes[size]
    return total


cdef inline int slot_of(HashMap table, uint64_t key) noexcept nogil:
    cdef int slot = scatter(key) >> table.shift
    while table.slots[slot, 1] and table.slots[slot, 0] != key:
        slot = (slot + 1) & table.mask
    return slot


cdef inline int find(HashMap table, uint64_t key) noexcept nogil:
    return <int>table.slots[slot_of(table, key), 1] - 1
