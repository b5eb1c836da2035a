"""What a pack has learned about single words, looked up by hash."""

from functools import cached_property
from pathlib import Path

import numpy as np

from rulener.arrays import Array, HashIndex
from rulener.files.array_file import ArrayFile

_WORD_COLUMNS = ("count", "coarse", "fine", "listed", "cohesion", "variety")
_NO_KEYS = np.zeros(0, np.uint64)


class Vocabulary:
    """Three tables. Row -1 of every column is zero, for what is not there.

    By folded word (and by pair of characters, in character scripts): `count` in raw text, `coarse`
    and `fine` word class, the name lists that it is `listed` in, and a pair's `cohesion` and
    `variety` of neighbours. By spelling: how often labelled text has it as an `ordinary` word and
    how often `named`. By pair of words: the `compounds` that are one word however they are spaced.
    """

    def __init__(self, file: ArrayFile | None = None) -> None:
        self.file = file or ArrayFile({}, {})
        self.fingerprint: str = self.file.header.get("fingerprint", "")
        self.common_count: int = self.file.header.get("common_count", 1)
        self.total: int = self.file.header.get("total", 1)
        self.count, self.coarse, self.fine, self.listed, self.cohesion, self.variety = map(
            self._column, _WORD_COLUMNS
        )
        self.ordinary, self.named = self._column("ordinary"), self._column("named")

    @classmethod
    def load(cls, path: Path | None) -> "Vocabulary":
        return cls(ArrayFile.load(path) if path else None)

    def _column(self, name: str) -> Array:
        return np.append(self.file.arrays.get(name, np.zeros(0, np.uint8)), np.uint8(0))

    @cached_property
    def words(self) -> HashIndex:
        return HashIndex(self.file.arrays.get("words", _NO_KEYS))

    @cached_property
    def spellings(self) -> HashIndex:
        return HashIndex(self.file.arrays.get("spellings", _NO_KEYS))

    @cached_property
    def compounds(self) -> HashIndex:
        return HashIndex(self.file.arrays.get("compounds", _NO_KEYS))

    def counts(self, hashes: Array) -> Array:
        return self.count[self.words.find(hashes)]

    def is_common(self, spelling_rows: Array) -> Array:
        ordinary = self.ordinary[spelling_rows]
        return (ordinary >= self.common_count) & (ordinary > self.named[spelling_rows])
