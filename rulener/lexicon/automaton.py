"""The one place that knows pyahocorasick."""

from collections import deque
from itertools import chain, count

import ahocorasick
import numpy as np

from rulener.arrays import NOTHING, Array, ranges


class Automaton:
    """Finds every occurrence of every key. Keys may repeat; an empty one never matches."""

    def __init__(self, keys: list[str]) -> None:
        firsts: dict[str, int] = {}
        first = np.fromiter(map(firsts.setdefault, keys, count()), np.intp, len(keys))
        self._repeats = np.bincount(first, minlength=len(keys))
        self._members = first.argsort(kind="stable")
        self._offsets = self._repeats.cumsum() - self._repeats
        self._sizes = np.fromiter(map(len, keys), np.int32, len(keys))
        self._automaton = ahocorasick.Automaton(ahocorasick.STORE_INTS)
        deque(map(self._automaton.add_word, firsts, firsts.values()), maxlen=0)
        self._automaton.make_automaton()

    def find(self, text: str) -> tuple[Array, Array, Array]:
        """The first and last index in `text` of each match, and its distinct key."""
        if not len(self._automaton):
            return NOTHING, NOTHING, NOTHING
        found = np.fromiter(chain.from_iterable(self._automaton.iter(text)), np.int32)
        last, key = found[0::2].astype(np.intp), found[1::2].astype(np.intp)
        return last - self._sizes[key] + 1, last, key

    def expand(self, keys: Array) -> tuple[Array, Array]:
        """For matches of distinct keys: (which match, index among the keys as given)."""
        match, member = ranges(self._offsets[keys], self._repeats[keys])
        return match, self._members[member]
