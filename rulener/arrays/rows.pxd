cdef class Rows:
    cdef public int size
    cdef readonly int capacity
    cdef public bint overflowed
    cdef dict dtypes

    cdef bint grow(self, int wanted) noexcept with gil


cdef class Stack(Rows):
    cdef public int[::1] items


cdef class Stage:
    cdef void run(self) noexcept nogil


cdef inline int add_row(Rows rows) noexcept nogil:
    # A table that cannot grow gives its last row again, so that no write is out of bounds.
    if rows.size < rows.capacity or rows.grow(rows.size + 1):
        rows.size += 1
    return rows.size - 1


cdef inline void push(Stack stack, int item) noexcept nogil:
    cdef int row = add_row(stack)
    stack.items[row] = item
