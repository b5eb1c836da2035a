"""What compiled stages are made of: tables that grow, and a loop that runs without the GIL."""

from typing import Any

import cython
import numpy as np

# Real text stays far below. A passage that needs more rows is read again in halves.
MOST_ROWS = 1 << 21
_FIRST_ROWS = 1 << 12


@cython.cclass
class Rows:
    """Columns of equal length, of which the first `size` rows are in use."""

    def __init__(self, **dtypes: type) -> None:
        self.dtypes = dtypes
        self.size, self.capacity, self.overflowed = 0, _FIRST_ROWS, False
        for name, dtype in dtypes.items():
            setattr(self, name, np.zeros(_FIRST_ROWS, dtype))

    @cython.cfunc
    @cython.with_gil
    def grow(self, wanted: cython.int) -> cython.bint:
        if wanted > MOST_ROWS or self.overflowed:
            self.overflowed = True
            return False
        capacity = min(2 * wanted, MOST_ROWS)
        try:
            for name, dtype in self.dtypes.items():
                column = np.zeros(capacity, dtype)
                column[: self.capacity] = getattr(self, name)[: self.capacity]
                setattr(self, name, column)
        except MemoryError:
            self.overflowed = True
            return False
        self.capacity = capacity
        return True

    def column(self, name: str) -> Any:
        """A copy for numpy, with 64-bit integers."""
        column = np.asarray(getattr(self, name))[: self.size]
        return column.astype(np.intp if column.dtype.kind == "i" else column.dtype)


@cython.cclass
class Stack(Rows):
    def __init__(self) -> None:
        super().__init__(items=np.int32)


@cython.cclass
class Stage:
    """A step of the pipeline. It owns its buffers, so each thread has stages of its own."""

    @cython.cfunc
    @cython.nogil
    def run(self) -> cython.void:
        pass

    def __call__(self) -> None:
        with cython.nogil:
            self.run()
