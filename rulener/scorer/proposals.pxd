from rulener.arrays.rows cimport Rows


cdef class ProposalRows(Rows):
    cdef public int[::1] first, last, label, start, end, candidate, backing, judged, score
    cdef public double[::1] probability
