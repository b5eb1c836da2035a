"""A large lexicon's keys as arrays, which load in a moment where an automaton must be rebuilt."""

import numpy as np

from rulener.arrays import MIX, NOTHING, Array, HashIndex, ranges, run_starts
from rulener.lexicon.automaton import ends_code
from rulener.text.letters import Hasher

_BITS_FOR_A_PREFIX = 4


class KeyTable:
    """Finds what `Automaton` finds. Every possible start grows to its next possible end, for as
    long as a filter says that some key begins that way, and is looked up by hash at each length.
    """

    def __init__(self, arrays: dict[str, Array]) -> None:
        self._prefixes, self._keys = arrays["prefixes"], arrays["keys"]
        self._bounds = arrays["bounds"]
        self._index = HashIndex(arrays["hashes"])

    def find(self, symbols: Array, may_start: Array, may_end: Array) -> tuple[Array, Array, Array]:
        """The first symbol, last symbol and key number of each match that the masks allow."""
        hash_of = Hasher(symbols)
        ends = (may_end & ends_code(symbols)).nonzero()[0] + 1
        first = may_start.nonzero()[0]
        step = ends.searchsorted(first, "right")
        found = [(NOTHING, NOTHING, np.zeros(0, np.uint64))]
        # Steps rise with the starts, so those that have run out of text are at the tail.
        while within := step.searchsorted(len(ends)):
            first, step = first[:within], step[:within]
            hashes = hash_of(first, ends[step])
            slots = _slots(hashes, len(self._prefixes) * 8)
            alive = (self._prefixes[slots >> 3] >> (slots & 7) & 1).nonzero()[0]
            first, step = first[alive], step[alive] + 1
            found.append((first, step, hashes[alive]))
        first, step, hashes = map(np.concatenate, zip(*found, strict=True))
        row = self._index.find(hashes)
        hit = (row >= 0).nonzero()[0]
        bounds, row = self._bounds, row[hit]
        match, member = ranges(bounds[row], bounds[row + 1] - bounds[row])
        return first[hit][match], ends[step[hit] - 1][match] - 1, self._keys[member].astype(np.intp)


def key_table_arrays(blocks: list[Array]) -> dict[str, Array]:
    """From blocks of symbols in which a line break follows each key."""
    size = sum(np.count_nonzero(ends_code(block)) for block in blocks) * _BITS_FOR_A_PREFIX
    prefixes = np.zeros(1 << max(int(size).bit_length(), 3), bool)
    whole = []
    for symbols in blocks:
        hash_of, ends = Hasher(symbols), (symbols == ord("\n")).nonzero()[0]
        starts = np.append(0, ends + 1)[:-1]
        key, last = ranges(starts, ends - starts)
        complete = ends_code(symbols[last])
        prefixes[_slots(hash_of(starts[key[complete]], last[complete] + 1), len(prefixes))] = True
        whole.append(hash_of(starts, ends))
    hashes = np.concatenate(whole)
    order = HashIndex.order(hashes)
    firsts = run_starts(hashes[order]).nonzero()[0]
    return {
        "prefixes": np.packbits(prefixes, bitorder="little"),
        "hashes": hashes[order[firsts]],
        "keys": order.astype(np.int32),
        "bounds": np.append(firsts, len(order)).astype(np.int32),
    }


def _slots(hashes: Array, count: int) -> Array:
    """`count` is a power of two."""
    return (hashes * MIX >> np.uint64(65 - count.bit_length())).view(np.intp)
