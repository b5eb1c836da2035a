"""A language's general word list, with a count and a tag for each word."""

from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from rulener.arrays import magnitude, seed
from rulener.arrays.hashing import HashMap
from rulener.errors import RulenerError
from rulener.files import read_table
from rulener.files.array_file import ArrayFile
from rulener.files.cache import cached
from rulener.files.memory import collector_paused
from rulener.lexicon.automaton import Automaton, build_automaton
from rulener.lexicon.constants import WORD_COUNT, WORD_TAG
from rulener.lexicon.keys import Speller
from rulener.text.alphabet import Alphabet

_MOST = 2**30


class WordList:
    """Key i of the automaton is row i + 1 of `table`. Row 0 is for what is not listed."""

    def __init__(self, paths: list[Path], name_tags: list[str], speller: Speller) -> None:
        self.paths = paths
        if paths:
            cached(
                lambda: [b"word list 4", speller.fingerprint, *map(Path.read_bytes, paths)],
                lambda: _compile(paths, speller.alphabet),
                self._open,
            )
        else:
            self._open(_compile([], speller.alphabet))
        self.count, self.tag = self.table[:, WORD_COUNT], self.table[:, WORD_TAG]
        self.total = max(int(self.count.sum()), 1)
        self.tag_seeds = np.array([seed(tag) for tag in self.tags], np.uint64)
        self.names_tag = np.array([tag in name_tags for tag in self.tags], np.uint8)

    def _open(self, file: ArrayFile) -> None:
        self.tags: list[str] = file.header["tags"]
        self.automaton = Automaton.stored(file.arrays)
        self.table, self._hashes = file.arrays["table"], file.arrays["hashes"]
        file.require("table", np.int32, (len(file.arrays["keys"]) + 1, 3))
        file.require_indexes(self.table[:, WORD_TAG], len(self.tags))

    @cached_property
    def _index(self) -> HashMap:
        return HashMap.of(self._hashes)

    def rows(self, hashes: NDArray) -> NDArray:
        return self._index.rows(hashes) + 1


def _compile(paths: list[Path], alphabet: Alphabet) -> ArrayFile:
    names: list[str] = []
    counts: list[int] = []
    tags: dict[str, int] = {"": 0}
    tagged: list[int] = []
    with collector_paused():
        for path in paths:
            table = read_table(path, ("name", "count", "pos"))
            header = table.header or ["name", "count", "pos"]
            written, numbers = table.column(header, "count"), {}
            for given in dict.fromkeys(written):
                if given and not given.isdecimal():
                    line = table.lines[written.index(given)]
                    raise RulenerError(f"the count `{given}` is not a whole number.", path, line)
                numbers[given] = min(max(int(given or 1), 1), _MOST)
            names += table.column(header, "name")
            counts += map(numbers.__getitem__, written)
            tagged += [tags.setdefault(pos, len(tags)) for pos in table.column(header, "pos")]
            del table  # While the collector is paused, so that it never walks the rows.
    letters = alphabet.letters(names, markup=False)
    starts, ends = letters.bounds[:-1], letters.bounds[1:]
    hashes = letters.hash(starts, ends)
    columns = np.array([counts, tagged, magnitude(np.array(counts))], np.int32).T
    # Frequent words first: of words that fold alike that one stays, and they share cache lines.
    order = (-columns[:, WORD_COUNT]).argsort(kind="stable")
    order = order[np.sort(np.unique(hashes[order], return_index=True)[1])]
    automaton = build_automaton(letters.codes, starts[order], (ends - starts)[order])
    rows = np.concatenate([np.zeros((1, 3), np.int32), columns[order]])
    arrays = {"hashes": hashes[order], "table": np.ascontiguousarray(rows), **automaton.arrays}
    return ArrayFile({"tags": list(tags)}, arrays)
