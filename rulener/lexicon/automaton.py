"""The one place that knows pyahocorasick."""

from collections import deque
from itertools import chain, islice

import ahocorasick
import numpy as np

from rulener.arrays import Array
from rulener.crowding import claim_room, room

# The automaton scans a node's children one by one, so it reads every script in a small alphabet.
_ALPHABET = 61


class Automaton:
    """Points to every place where a key may stand. Letters share symbols, so some are not keys."""

    def __init__(self, codes: Array, longer_than: int) -> None:
        """A line break follows each key in `codes`."""
        symbols = np.where(codes == ord("\n"), 0, _symbols(codes))
        keys = [key for key in _string(symbols).split("\0") if len(key) > longer_than]
        self._automaton = ahocorasick.Automaton(ahocorasick.STORE_LENGTH)
        deque(map(self._automaton.add_word, keys), maxlen=0)
        self._automaton.make_automaton()

    def find(self, codes: Array) -> tuple[Array, Array]:
        """The start and the end of each place."""
        places = self._automaton.iter(_string(_symbols(codes))) if len(self._automaton) else ()
        numbers = chain.from_iterable(islice(places, room() + 1))
        last, size = np.fromiter(numbers, np.intp).reshape(-1, 2).T
        claim_room(len(last))
        return last + 1 - size, last + 1


def _symbols(codes: Array) -> Array:
    return (codes % np.uint32(_ALPHABET)).astype(np.uint8) + np.uint8(1)


def _string(symbols: Array) -> str:
    return str(symbols.data, "latin-1")
