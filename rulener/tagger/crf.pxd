from rulener.arrays.rows cimport Rows


cdef class Guesses(Rows):
    cdef public int[::1] first, last, label
    cdef public double[::1] probability


cdef class Lattice(Rows):
    cdef public int[::1] tag
    cdef public double[::1] onward, ahead, marginal
    cdef readonly int[::1] cells
    cdef readonly int tags, width, tokens
    cdef int first_tag, beam
    cdef double scale
    cdef int[:, ::1] paths, steps
    cdef const double[::1] factors, first, last
    cdef const double[:, ::1] transitions

    cdef void clear(self) noexcept nogil
    cdef void read_chain(self) noexcept nogil
    cdef int as_score(self, double factor) noexcept nogil
    cdef void add(self, const short* scores, int wanted, bint opens, bint closes) noexcept nogil
    cdef int choose(self, const short* scores, int wanted, bint opens, bint closes) noexcept nogil
    cdef void sweep(self, int first, int stop) noexcept nogil
    cdef void backward(self, int token) noexcept nogil
    cdef void forward(self, int token) noexcept nogil
    cdef void find_spans(self, double least, Guesses found) noexcept nogil
    cdef void grow_span(self, int first, int cell, double least, Guesses found) noexcept nogil


cdef inline int cell_of(Lattice lattice, int token, int tag) noexcept nogil:
    cdef int cell
    for cell in range(lattice.cells[token], lattice.cells[token + 1]):
        if lattice.tag[cell] == tag:
            return cell
    return -1


cdef inline double marginal_of(Lattice lattice, int token, int tag) noexcept nogil:
    cdef int cell = cell_of(lattice, token, tag)
    return lattice.marginal[cell] if cell >= 0 else 0


cdef inline double following(Lattice lattice, int cell, int after) noexcept nogil:
    # The probability of a cell of the next token, given this one.
    cdef double factor = lattice.transitions[lattice.tag[cell], lattice.tag[after]]
    return factor * lattice.onward[after] / (lattice.ahead[cell] + 1e-300)
