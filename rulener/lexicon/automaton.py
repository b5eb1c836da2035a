"""The one place that knows pyahocorasick."""

from collections import deque
from itertools import chain, compress, count, islice

import ahocorasick
import numpy as np

from rulener.arrays import NOTHING, Array, HashIndex, ranges, run_starts
from rulener.crowding import claim_room, room

# Keys this short fit in 64 bits. They occur inside most words, so the automaton would spend most
# of its time reporting them; they are looked up instead, only where a word may start and end.
_SHORT = 4
_WIDE = 0x800


def to_symbols(codes: Array) -> tuple[Array, Array | int]:
    """Codes as 16-bit symbols, and how many each takes.

    The automaton scans a node's children one by one, so a large alphabet such as Han is spelt
    with three symbols from small ones.
    """
    wide = codes >= _WIDE
    if not wide.any():
        return codes.astype(np.uint16), 1
    widths = 1 + 2 * wide
    symbols = np.where(wide, _WIDE + (codes >> 12), codes).astype(np.uint16).repeat(widths)
    last, codes = widths.cumsum()[wide] - 1, codes[wide]
    symbols[last - 1] = 2 * _WIDE + (codes >> 6 & 63)
    symbols[last] = 3 * _WIDE + (codes & 63)
    return symbols, widths


def as_string(symbols: Array) -> str:
    return str(symbols.data, "utf-16-le")


class Automaton:
    """Finds every occurrence of every key. Keys may repeat; an empty one never matches."""

    def __init__(self, codes: Array) -> None:
        """A line break follows each key in `codes`."""
        keys = as_string(to_symbols(codes)[0]).split("\n")[:-1]
        firsts: dict[str, int] = {}
        first = np.fromiter(map(firsts.setdefault, keys, count()), np.intp, len(keys))
        self._repeats = np.bincount(first, minlength=len(keys))
        self._members = first.argsort(kind="stable")
        self._offsets = self._repeats.cumsum() - self._repeats
        self._sizes = np.fromiter(map(len, keys), np.intp, len(keys))

        self._short = ((self._sizes <= _SHORT) & (self._repeats > 0)).nonzero()[0]
        padded = "".join(keys[number].ljust(_SHORT, "\0") for number in self._short.tolist())
        self._short_index = HashIndex(np.frombuffer(padded.encode("utf-16-le"), "<u8"))
        self._short_sizes = sorted(set(self._sizes[self._short].tolist()) - {0})

        long = (self._sizes > _SHORT) & (self._repeats > 0)
        self._automaton = ahocorasick.Automaton(ahocorasick.STORE_INTS)
        words = compress(keys, long.tolist())
        deque(map(self._automaton.add_word, words, long.nonzero()[0].tolist()), maxlen=0)
        self._automaton.make_automaton()

    def find(self, codes: Array, may_start: Array, may_end: Array) -> tuple[Array, Array, Array]:
        """The first code, last code and key number of each match that the masks allow."""
        if not len(self._sizes):
            return NOTHING, NOTHING, NOTHING
        symbols, widths = to_symbols(codes)
        if len(symbols) == len(codes):
            return self._find(symbols, may_start, may_end)
        code = np.arange(len(codes)).repeat(widths)
        first, last, key = self._find(symbols, may_start[code] & run_starts(code), may_end[code])
        return code[first], code[last], key

    def _find(self, symbols: Array, may_start: Array, may_end: Array) -> tuple[Array, Array, Array]:
        matches = self._automaton.iter(as_string(symbols)) if len(self._automaton) else ()
        numbers = chain.from_iterable(islice(matches, room() + 1))
        last, key = np.fromiter(numbers, np.intp).reshape(-1, 2).T
        claim_room(len(last))
        allowed = (may_end[last] & may_start[last - self._sizes[key] + 1]).nonzero()[0]
        lasts, keys = [last[allowed]], [key[allowed]]

        padded = np.append(symbols, np.zeros(_SHORT, np.uint16))
        windows = np.ndarray(len(symbols), "<u8", padded, strides=(2,))
        for size in self._short_sizes:
            first = (may_start[: max(len(symbols) - size + 1, 0)] & may_end[size - 1 :]).nonzero()[
                0
            ]
            row = self._short_index.find(windows[first] & np.uint64((1 << 16 * size) - 1))
            found = (row >= 0).nonzero()[0]
            lasts.append(first[found] + size - 1)
            keys.append(self._short[row[found]])
        last, key = np.concatenate(lasts), np.concatenate(keys)
        claim_room(self._repeats[key].sum())
        match, member = ranges(self._offsets[key], self._repeats[key])
        return (last - self._sizes[key] + 1)[match], last[match], self._members[member]
