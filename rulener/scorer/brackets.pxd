from rulener.text.tokens cimport TokenRows


cdef bint balance(TokenRows tokens, int* first, int* last) noexcept nogil
