"""A large lexicon's keys as arrays, which load in a moment where an automaton must be rebuilt."""

import numpy as np

from rulener.arrays import MIX, NOTHING, Array, HashIndex, ranges, run_starts
from rulener.crowding import claim_room
from rulener.text.letters import Hasher

# What the filter says of a hash. It may say so wrongly, which only costs a step or a look-up.
_GOES_ON, _IS_KEY = 1, 2


class KeyTable:
    """Every possible start grows to its next possible end, for as long as a filter says that
    some key begins that way. Keys may repeat; an empty one never matches.
    """

    def __init__(self, arrays: dict[str, Array]) -> None:
        self._filter, self._keys, self._bounds = arrays["filter"], arrays["keys"], arrays["bounds"]
        self._index = HashIndex(arrays["hashes"])

    def find(self, codes: Array, may_start: Array, may_end: Array) -> tuple[Array, Array, Array]:
        """The first code, last code and key number of each match that the masks allow."""
        hash_of = Hasher(codes)
        ends, first = may_end.nonzero()[0] + 1, may_start.nonzero()[0]
        step = (may_end.cumsum() - may_end)[first]
        found, count = [(NOTHING, NOTHING, np.zeros(0, np.uint64))], 0
        # Steps rise with the starts, so those that have run out of text are at the tail.
        while within := step.searchsorted(len(ends)):
            end = ends[step[:within]]
            hashes = hash_of(first[:within], end)
            says = self._filter[_slots(hashes, len(self._filter))]
            whole, going = (says >= _IS_KEY).nonzero()[0], (says & _GOES_ON > 0).nonzero()[0]
            found.append((first[whole], end[whole], hashes[whole]))
            claim_room(count := count + len(whole))
            first, step = first[going], step[going] + 1
        first, end, hashes = map(np.concatenate, zip(*found, strict=True))
        row = self._index.find(hashes)
        repeats = np.where(row >= 0, self._bounds[row + 1] - self._bounds[row], 0)
        claim_room(repeats.sum())
        match, member = ranges(self._bounds[row], repeats)
        return first[match], end[match] - 1, self._keys[member].astype(np.intp)


def key_table_arrays(blocks: list[Array]) -> dict[str, Array]:
    """From blocks of codes in which a line break follows each key."""
    filter = np.zeros(2 << max(sum(map(len, blocks)).bit_length(), 10), np.uint8)
    whole = []
    for codes in blocks:
        hash_of, ends = Hasher(codes), (codes == ord("\n")).nonzero()[0]
        starts = np.append(0, ends + 1)[:-1]
        key, stop = ranges(starts + 1, np.maximum(ends - starts - 1, 0))
        filter[_slots(hash_of(starts[key], stop), len(filter))] = _GOES_ON
        whole.append(hash_of(starts, ends))
    hashes = np.concatenate(whole)
    filter[_slots(hashes, len(filter))] |= _IS_KEY
    order = HashIndex.order(hashes)
    firsts = run_starts(hashes[order]).nonzero()[0]
    return {
        "filter": filter,
        "hashes": hashes[order[firsts]],
        "keys": order.astype(np.int32),
        "bounds": np.append(firsts, len(order)).astype(np.int32),
    }


def _slots(hashes: Array, count: int) -> Array:
    """`count` is a power of two."""
    return (hashes * MIX >> np.uint64(65 - count.bit_length())).view(np.intp)
