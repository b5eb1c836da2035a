"""Keys looked up by hash, at the places that a short walk or the automaton points to."""

from collections.abc import Iterator

import numpy as np

from rulener.arrays import MIX, NOTHING, Array, HashIndex, ranges, run_starts
from rulener.crowding import claim_room
from rulener.lexicon.automaton import Automaton
from rulener.text.letters import Hasher

# What the filter says of a hash. It may say so wrongly, which only costs a step or a look-up.
_GOES_ON, _IS_KEY = 1, 2
# Short keys occur inside many words, and the automaton would spend its time reporting them.
_SHORT = 8
_ANY_LENGTH = 1 << 30


class KeyTable:
    """Keys may repeat; an empty one never matches.

    With an automaton, only short keys are walked to. Without, all are: that is for a large lexicon,
    whose arrays come from the cache at once where an automaton would have to be rebuilt.
    """

    def __init__(self, arrays: dict[str, Array], automaton: Automaton | None = None) -> None:
        self._filter, self._keys, self._bounds = arrays["filter"], arrays["keys"], arrays["bounds"]
        self._index = HashIndex(arrays["hashes"])
        self._automaton = automaton

    @classmethod
    def with_automaton(cls, codes: Array) -> "KeyTable":
        return cls(key_table_arrays([codes], _SHORT), Automaton(codes, longer_than=_SHORT))

    def find(self, codes: Array, may_start: Array, may_end: Array) -> tuple[Array, Array, Array]:
        """The first code, last code and key number of each match that the masks allow."""
        hash_of = Hasher(codes)
        found = [(NOTHING, NOTHING)]
        if len(self._keys):
            found += self._walk(hash_of, may_start, may_end)
        if self._automaton:
            first, end = self._automaton.find(codes)
            allowed = (may_start[first] & may_end[end - 1]).nonzero()[0]
            found.append((first[allowed], end[allowed]))
        first, end = map(np.concatenate, zip(*found, strict=True))
        row = self._index.find(hash_of(first, end))
        repeats = np.where(row >= 0, self._bounds[row + 1] - self._bounds[row], 0)
        claim_room(repeats.sum())
        match, member = ranges(self._bounds[row], repeats)
        return first[match], end[match] - 1, self._keys[member].astype(np.intp)

    def _walk(
        self, hash_of: Hasher, may_start: Array, may_end: Array
    ) -> Iterator[tuple[Array, Array]]:
        """Every start grows to its next possible end, while the filter says that keys go on."""
        ends, first = may_end.nonzero()[0] + 1, may_start.nonzero()[0]
        step, count = (may_end.cumsum() - may_end)[first], 0
        # Steps rise with the starts, so those that have run out of text are at the tail.
        while within := step.searchsorted(len(ends)):
            first, end = first[:within], ends[step[:within]]
            says = self._filter[_slots(hash_of(first, end), len(self._filter))]
            if self._automaton:
                says *= end - first <= _SHORT
            whole, going = (says >= _IS_KEY).nonzero()[0], (says & _GOES_ON > 0).nonzero()[0]
            claim_room(count := count + len(whole))
            yield first[whole], end[whole]
            first, step = first[going], step[going] + 1


def key_table_arrays(blocks: list[Array], walked: int = _ANY_LENGTH) -> dict[str, Array]:
    """From blocks of codes in which a line break follows each key."""
    filter = np.zeros(2 << max(sum(map(len, blocks)).bit_length(), 10), np.uint8)
    whole = []
    for codes in blocks:
        hash_of, ends = Hasher(codes), (codes == ord("\n")).nonzero()[0]
        starts = np.append(0, ends + 1)[:-1]
        key, stop = ranges(starts + 1, np.maximum(ends - starts - 1, 0) * (ends - starts <= walked))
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
