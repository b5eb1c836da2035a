"""The `pos`, `concept` and `animate` columns of all lexicons, looked up by word."""

import numpy as np
from numpy.typing import NDArray

from rulener.arrays.hashing import HashMap
from rulener.lexicon.compiled import Lexicon


class Glossary:
    """One column. `names[0]` is empty, and the user's lexicons come before inherited ones."""

    def __init__(self, lexicons: list[Lexicon], column: str) -> None:
        numbers = {"": 0}
        keys, values = [np.zeros(0, np.uint64)], []
        for lexicon in sorted(lexicons, key=lambda lexicon: lexicon.file.depth):
            own = [numbers.setdefault(name, len(numbers)) for name in lexicon.names[column]]
            given = getattr(lexicon.forms, column)
            keys.append(lexicon.forms.folded[given > 0])
            values.append(np.array(own)[given[given > 0]])
        self.names = list(numbers)
        self._index = HashMap.of(np.concatenate(keys))
        self._values = np.concatenate([*values, [0]])

    def __call__(self, hashes: NDArray) -> NDArray:
        return self._values[self._index.rows(hashes)]

    def number(self, name: str) -> int:
        if name not in self.names:
            self.names.append(name)
        return self.names.index(name)
