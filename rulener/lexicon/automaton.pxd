from libc.stdint cimport uint32_t, uint64_t

from rulener.arrays.hashing cimport scatter
from rulener.lexicon.constants cimport CODE, CODE_BITS, FAILURE, PARENT


cdef class Automaton:
    cdef const int[:, ::1] states, keys
    cdef const uint32_t[::1] sieve
    cdef readonly dict arrays

    cdef int outputs(
        self, const uint32_t* codes, const unsigned char* opens, int size, int* ends, int* keys
    ) noexcept nogil
    cdef void walk_on(
        self, const uint32_t* codes, int first, int size, int* states, bint mending
    ) noexcept nogil
    cdef void walk_together(
        self, const uint32_t* codes, int* words, int size, int* states
    ) noexcept nogil
    cdef int lookup(self, const uint32_t* codes, int size) noexcept nogil


cdef inline uint64_t edge_hash(int state, int code) noexcept nogil:
    cdef uint64_t mixed = scatter(<uint64_t>state << 21 | code)
    return scatter(mixed ^ mixed >> 32)


cdef inline int home_slot(uint64_t edge, uint64_t slots) noexcept nogil:
    return ((edge >> 32) * slots) >> 32


cdef inline int child_slot(Automaton automaton, int state, int code) noexcept nogil:
    # The state's child for this code, or the empty slot where that would be.
    cdef int slots = automaton.states.shape[0]
    cdef int slot = home_slot(edge_hash(state, code), slots)
    while automaton.states[slot, CODE] and (
        (automaton.states[slot, CODE] ^ code) & CODE_BITS | (automaton.states[slot, PARENT] ^ state)
    ):
        slot = slot + 1 if slot + 1 < slots else 0
    return slot


cdef inline int step(Automaton automaton, int state, int code) noexcept nogil:
    cdef int slot = child_slot(automaton, state, code)
    while not automaton.states[slot, CODE]:
        if not state:
            return 0
        state = automaton.states[state, FAILURE]
        slot = child_slot(automaton, state, code)
    return slot
