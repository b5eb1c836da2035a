"""The few array idioms that every stage uses."""

import zlib
from dataclasses import dataclass, fields
from typing import Self

import numpy as np

Array = np.ndarray

NOTHING = np.zeros(0, np.intp)
MIX = np.uint64(0x9E3779B97F4A7C15)


def ranges(starts: Array, lengths: Array) -> tuple[Array, Array]:
    """Every position in the ranges, as (which range, position)."""
    owner = np.arange(len(starts)).repeat(lengths)
    return owner, np.arange(len(owner)) + (starts - lengths.cumsum() + lengths)[owner]


def run_starts(values: Array) -> Array:
    """A mask of the items that differ from the one before."""
    mask = np.empty(len(values), bool)
    mask[:1] = True
    np.not_equal(values[1:], values[:-1], out=mask[1:])
    return mask


def sorted_unique(values: Array) -> Array:
    if len(values) < 2:
        return values
    values = values.copy()
    values.sort(kind="stable")  # Timsort: what comes here is mostly sorted already.
    return values[run_starts(values)]


def find_sorted(haystack: Array, needles: Array) -> Array:
    """The index of each needle in a sorted array, or -1."""
    if not len(haystack):
        return np.full(len(needles), -1)
    at = haystack.searchsorted(needles)
    return np.where(haystack.take(at, mode="clip") == needles, at, -1)


def distinct(hashes: Array) -> tuple[Array, Array]:
    """Representatives of equal hashes, and each item's representative, without sorting.

    A few equal items may keep a representative each: this saves work and decides nothing.
    """
    everything = np.arange(len(hashes))
    bits = min(len(hashes).bit_length() + 2, 20)
    slots = ((hashes * MIX) >> np.uint64(64 - bits)).view(np.intp)
    table = np.empty(1 << bits, np.int32)
    table[slots] = everything
    twin = table[slots]
    twin = np.where(hashes[twin] == hashes, twin, everything)
    chosen = (twin == everything).nonzero()[0]
    everything[chosen] = np.arange(len(chosen))
    return chosen, everything[twin]


def seed(name: str) -> int:
    """An odd 64-bit number that stands for a name in hashed features."""
    data = name.encode()
    return ((zlib.crc32(data) << 32 | zlib.crc32(data[::-1] + b"#")) * int(MIX) | 1) % 2**64


def combine(first: Array, *others: Array) -> Array:
    """One hash for several columns."""
    mixed = first.astype(np.uint64)
    for other in others:
        mixed *= MIX
        mixed ^= mixed >> np.uint64(29)
        mixed += other.astype(np.uint64, copy=False)
    return mixed


class HashIndex:
    """Finds the rows of many 64-bit keys at once. Of equal keys, the first row is found."""

    def __init__(self, keys: Array) -> None:
        mixed = keys * MIX
        order = mixed.argsort(kind="stable")
        bits = max(len(keys).bit_length() + 1, 10)
        self._shift = np.uint64(64 - bits)
        self._keys = np.append(mixed[order], np.uint64(2**64 - 1))
        self._rows = np.append(order, -1)
        self._buckets = np.zeros((1 << bits) + 1, np.int32)
        mixed >>= self._shift
        np.add.at(self._buckets[1:], mixed.view(np.intp), np.int32(1))
        self._buckets.cumsum(out=self._buckets, dtype=np.int32)

    @staticmethod
    def order(keys: Array) -> Array:
        """The order in which to store keys so that the index is quickest to build."""
        return (keys * MIX).argsort(kind="stable")

    def find(self, keys: Array) -> Array:
        """The row of each key, or -1."""
        mixed = keys * MIX
        at = self._buckets[(mixed >> self._shift).view(np.intp)].astype(np.intp)
        behind = (self._keys[at] < mixed).nonzero()[0]
        while len(behind):
            at[behind] += 1
            behind = behind[self._keys[at[behind]] < mixed[behind]]
        return np.where(self._keys[at] == mixed, self._rows[at], -1)

    def has(self, keys: Array) -> Array:
        return self.find(keys) >= 0


@dataclass
class Table:
    """Columns of equal length. Indexing takes rows."""

    def __len__(self) -> int:
        return len(next(iter(vars(self).values())))

    def __getitem__(self, rows: Array | slice) -> Self:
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
