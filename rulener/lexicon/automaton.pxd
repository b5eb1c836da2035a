from libc.stdint cimport uint32_t, uint64_t

from rulener.arrays.hashing cimport scatter
from rulener.lexicon.constants cimport CODE, CODE_BITS, PARENT


cdef class Automaton:
    cdef const int[:, ::1] states, keys
    cdef const uint32_t[::1] sieve
    cdef readonly dict arrays

    cdef int outputs(
        self, const uint32_t* codes, const unsigned char* opens, int size, int* ends, int* keys
    ) noexcept nogil
    cdef int lookup(self, const uint32_t* codes, int size) noexcept nogil


cdef inline uint64_t edge_hash(int state, int code) noexcept nogil:
    cdef uint64_t mixed = scatter(<uint64_t>state << 21 | code)
    return scatter(mixed ^ mixed >> 32)


cdef inline int child_slot(Automaton automaton, int state, int code) noexcept nogil:
    # The state's child for this code, or the empty slot where that would be.
    cdef int slots = automaton.states.shape[0]
    cdef int slot = ((edge_hash(state, code) >> 32) * slots) >> 32
    while automaton.states[slot, CODE] and (
        (automaton.states[slot, CODE] ^ code) & CODE_BITS | (automaton.states[slot, PARENT] ^ state)
    ):
        slot = slot + 1 if slot + 1 < slots else 0
    return slot


cdef inline int child_of(Automaton automaton, int state, int code) noexcept nogil:
    # The state's child for this code, or 0.
    cdef uint32_t bit = edge_hash(state, code) >> 16 & 32 * automaton.sieve.shape[0] - 1
    if not automaton.sieve[bit >> 5] >> (bit & 31) & 1:
        return 0
    state = child_slot(automaton, state, code)
    return state if automaton.states[state, CODE] else 0
