"""Hashes of letters, and the one hash table.

A word's hash is the polynomial of its code points, first letter lowest. Models store such hashes,
so the arithmetic in hashing.pxd is part of their format.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.libc.stdint import uint32_t, uint64_t
from cython.cimports.libc.string import memset
from cython.cimports.rulener.arrays.hashing import base, combine, find, polynomial, scatter, slot_of

BASE = base()


@cython.cclass
class HashMap:
    """From 64-bit keys to whole numbers, by linear probing. A slot holds a key and its value + 1.

    It has room for `capacity` keys and no more; a missing key gives -1.
    """

    def __init__(self, capacity: int) -> None:
        self.slots = np.zeros((1 << max(capacity * 3 // 2, 8).bit_length(), 2), np.uint64)
        self.size, self.mask = 0, len(self.slots) - 1
        self.shift = 64 - int(self.mask).bit_length()

    @staticmethod
    def of(keys: Any) -> Any:
        """Each key's row. Of equal keys, the first is found."""
        given: cython.const[uint64_t][::1] = np.ascontiguousarray(keys, np.uint64)
        table = HashMap(len(given))
        for row in range(given.shape[0]):
            table.add(given[row], row)
        return table

    @cython.cfunc
    @cython.nogil
    def clear(self, keys: cython.int) -> cython.void:
        """Start again, in as few slots as that many keys need."""
        bits = 4
        while (1 << bits) < 2 * keys and (1 << bits) < self.slots.shape[0]:
            bits += 1
        self.size, self.mask, self.shift = 0, (1 << bits) - 1, 64 - bits
        memset(cython.address(self.slots[0, 0]), 0, (self.mask + 1) * 16)

    @cython.cfunc
    @cython.nogil
    def renew(self, keys: cython.int) -> cython.bint:
        """The same, with more slots if need be. False if there is no memory for them."""
        has_room: cython.bint = 2 * keys <= self.slots.shape[0] or self.enlarge(keys)
        self.clear(keys)
        return has_room

    @cython.cfunc
    @cython.with_gil
    def enlarge(self, keys: cython.int) -> cython.bint:
        try:
            self.slots = np.zeros((2 << int(keys).bit_length(), 2), np.uint64)
        except MemoryError:
            return False
        return True

    @cython.cfunc
    @cython.with_gil
    def widen(self) -> cython.void:
        """Room for four times the keys. A table that starts small stays in the CPU's cache."""
        old, used = self.slots, self.mask + 1
        if self.enlarge(2 * used - 1):
            self.clear(2 * used)
            for slot in range(used):
                if old[slot, 1]:
                    self.add(old[slot, 0], old[slot, 1] - 1)

    @cython.cfunc
    @cython.nogil
    def put(self, key: uint64_t, value: cython.int) -> cython.void:
        if self.add(key, value) != value:
            self.slots[slot_of(self, key), 1] = value + 1

    @cython.cfunc
    @cython.nogil
    def add(self, key: uint64_t, value: cython.int) -> cython.int:
        """The value that the key has already, or else this one."""
        slot = slot_of(self, key)
        if self.slots[slot, 1]:
            return self.slots[slot, 1] - 1
        if self.size < self.mask:
            self.slots[slot, 0], self.slots[slot, 1] = key, value + 1
            self.size += 1
        return value

    @cython.cfunc
    @cython.nogil
    def find_all(
        self, keys: cython.pointer[cython.const[uint64_t]], count: cython.int, found: cython.p_int
    ) -> cython.void:
        """Each key's first slot is read ahead, so that the waits for memory overlap."""
        for first in range(0, count, 256):
            for at in range(first, min(first + 256, count)):
                found[at] = self.slots[scatter(keys[at]) >> self.shift, 1]
            for at in range(first, min(first + 256, count)):
                found[at] = find(self, keys[at]) if found[at] else -1

    def rows(self, keys: Any) -> Any:
        given: cython.const[uint64_t][::1] = np.ascontiguousarray(keys, np.uint64).ravel()
        found: cython.Py_ssize_t[::1] = np.empty(len(given), np.intp)
        for row in range(given.shape[0]):
            found[row] = find(self, given[row])
        return np.asarray(found).reshape(np.shape(keys))

    def has(self, keys: Any) -> Any:
        return self.rows(keys) >= 0


def hash_spans(codes: cython.const[uint32_t][::1], starts: Any, ends: Any) -> Any:
    """The hash of each span of codes."""
    first: cython.const[cython.Py_ssize_t][::1] = np.ascontiguousarray(starts, np.intp).ravel()
    stop: cython.const[cython.Py_ssize_t][::1] = np.ascontiguousarray(ends, np.intp).ravel()
    hashes: uint64_t[::1] = np.zeros(len(first), np.uint64)
    if len(first) != len(stop):
        raise ValueError("a span needs a start and an end")
    for row in range(first.shape[0]):
        if 0 <= first[row] < stop[row] <= codes.shape[0]:
            hashes[row] = polynomial(cython.address(codes[first[row]]), stop[row] - first[row])
    return np.asarray(hashes).reshape(np.shape(starts))


def hash_of(folded: str) -> int:
    codes = np.frombuffer(folded.encode("utf-32-le", "surrogatepass"), np.uint32)
    return int(hash_spans(codes, [0], [len(codes)])[0])


def combined(first: Any, *others: Any) -> Any:
    """One hash for each row of several columns."""
    mixed = np.array(first).astype(np.uint64, order="C")
    flat: uint64_t[::1] = mixed.reshape(-1)
    for other in others:
        column: uint64_t[::1] = np.broadcast_to(other, mixed.shape).astype(np.uint64).ravel()
        for row in range(flat.shape[0]):
            flat[row] = combine(flat[row], column[row])
    return mixed
