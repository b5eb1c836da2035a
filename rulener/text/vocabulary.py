"""What a pack has learned about single words, looked up by hash."""

from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from rulener.arrays import magnitude
from rulener.arrays.hashing import HashMap
from rulener.files.array_file import ArrayFile
from rulener.files.cache import load_model
from rulener.text.constants import COARSE_CLASS, COUNT, MAGNITUDE, PAIR_BOND

# In the order of their constants.
_WORD_COLUMNS = ("count", "", "coarse", "fine", "finest", "listed", "", "variety")
_NO_KEYS = np.zeros(0, np.uint64)


class Vocabulary:
    """Three tables. A key's row is its number + 1, and row 0 is for what is not there.

    By folded word (and by pair of characters, in character scripts), `table` has its count in raw
    text, its word classes, the name lists that it is in, and a pair's cohesion and variety of
    neighbours, a byte each. The entity model fills in each word's role.

    By spelling, `uses` has how often labelled text has it as an ordinary word and how
    often as a name. By pair of words: the `compounds` that are one word however they are spaced.
    """

    def __init__(self, file: ArrayFile | None = None) -> None:
        self.file = file or ArrayFile({}, {})
        self.fingerprint: str = self.file.header.get("fingerprint", "")
        self.common_count = int(np.int32(self.file.header.get("common_count", 1)))
        self.total = float(self.file.header.get("total", 1))
        self.words, self.table = self._table("words", _WORD_COLUMNS)
        self.table[:, MAGNITUDE] = magnitude(self.table[:, COUNT])
        self.table[1:, PAIR_BOND] += self.file.arrays.get("cohesion", np.uint8(0)) * np.int32(256)
        self.spellings, self.uses = self._table("spellings", ("ordinary", "named"))

    @classmethod
    def load(cls, path: Path | None) -> "Vocabulary":
        if not path:
            return cls()
        file = load_model(path)
        with file.checked(path):
            return cls(file)

    def _table(self, name: str, columns: tuple[str, ...]) -> tuple[HashMap, NDArray]:
        keys = self.file.arrays.get(name, _NO_KEYS)
        table = np.zeros((len(keys) + 1, len(columns)), np.int32)
        for number, column in enumerate(columns):
            if column in self.file.arrays:
                table[1:, number] = self.file.arrays[column]
        return HashMap.of(keys), table

    @cached_property
    def compounds(self) -> HashMap:
        return HashMap.of(self.file.arrays.get("compounds", _NO_KEYS))

    def counts(self, hashes: NDArray) -> NDArray:
        return self.table[self.words.rows(hashes) + 1, COUNT]

    def classes(self, hashes: NDArray) -> NDArray:
        return self.table[self.words.rows(hashes) + 1, COARSE_CLASS]
