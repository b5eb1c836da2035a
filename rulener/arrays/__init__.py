"""Array idioms for the code that prepares the compiled stages, and for tools on their results."""

import zlib
from dataclasses import dataclass, fields
from importlib.util import find_spec
from typing import Self

import numpy as np
from numpy.typing import NDArray

if not find_spec(f"{__name__}._memoryviews"):
    raise ImportError(
        f"rulener is not compiled in {__path__[0].removesuffix('arrays')}. Run `pip install -e .` "
        "in the clone, or start Python in another folder to use an installed copy."
    )

NOTHING = np.zeros(0, np.intp)
MIX = np.uint64(0x9E3779B97F4A7C15)


def ranges(starts: NDArray, lengths: NDArray) -> tuple[NDArray, NDArray]:
    """Every position in the ranges, as (which range, position)."""
    owner = np.arange(len(starts)).repeat(lengths)
    return owner, np.arange(len(owner)) + (starts - lengths.cumsum() + lengths)[owner]


def run_starts(values: NDArray) -> NDArray:
    """A mask of the items that differ from the one before."""
    mask = np.empty(len(values), bool)
    mask[:1] = True
    np.not_equal(values[1:], values[:-1], out=mask[1:])
    return mask


def sorted_unique(values: NDArray) -> NDArray:
    if len(values) < 2:
        return values
    values = values.copy()
    values.sort(kind="stable")  # Timsort: what comes here is mostly sorted already.
    return values[run_starts(values)]


def find_sorted(haystack: NDArray, needles: NDArray) -> NDArray:
    """The index of each needle in a sorted array, or -1."""
    if not len(haystack):
        return np.full(len(needles), -1)
    at = haystack.searchsorted(needles)
    return np.where(haystack.take(at, mode="clip") == needles, at, -1)


def magnitude(counts: NDArray) -> NDArray:
    """0 for 0, then one step for each factor of four."""
    return (np.frexp(counts.astype(np.float32))[1] + 1) // 2


def seed(name: str) -> int:
    """An odd 64-bit number that stands for a name in hashed features."""
    data = name.encode()
    return ((zlib.crc32(data) << 32 | zlib.crc32(data[::-1] + b"#")) * int(MIX) | 1) % 2**64


@dataclass
class Columns:
    """Columns of equal length. Indexing takes rows."""

    def __len__(self) -> int:
        return len(next(iter(vars(self).values())))

    def __getitem__(self, rows: NDArray | slice) -> Self:
        if isinstance(rows, np.ndarray) and rows.dtype == bool:
            rows = rows.nonzero()[0]
        return type(self)(*[column[rows] for column in vars(self).values()])

    @classmethod
    def empty(cls) -> Self:
        return cls(*[NOTHING] * len(fields(cls)))

    @classmethod
    def join(cls, tables: list[Self]) -> Self:
        filled = [table for table in tables if len(table)] or tables[:1] or [cls.empty()]
        if len(filled) == 1:
            return filled[0]
        columns = zip(*(vars(table).values() for table in filled), strict=True)
        return cls(*map(np.concatenate, columns))
