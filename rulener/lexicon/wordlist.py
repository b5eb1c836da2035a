"""A language's general word list, which is looked up by hash rather than matched."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from rulener.arrays import Array, HashIndex, Table, ranges, run_starts, seed
from rulener.errors import RulenerError
from rulener.files import read_table
from rulener.files.array_file import ArrayFile, cached
from rulener.files.memory import collector_paused
from rulener.lexicon.keys import Speller
from rulener.text.fold import Folder
from rulener.text.letters import Kind
from rulener.text.tokens import Tokens

_LONGEST = 8
_COMMON_SHARE = 3e-6


@dataclass
class KnownWords(Table):
    """Listed words of two or more characters, as ranges of tokens, shortest first."""

    first: Array
    stop: Array
    row: Array


class WordList:
    """A row with count 0 only begins longer words. Row -1 is for what is not listed."""

    def __init__(
        self, paths: list[Path], name_tags: list[str], speller: Speller, encoding: str | None = None
    ) -> None:
        self.paths = paths
        file = _compile([], speller.folder, None)
        if paths:
            inputs = [b"word list 1", speller.fingerprint, *(path.read_bytes() for path in paths)]
            file = cached(inputs, lambda: _compile(paths, speller.folder, encoding))
        self.tags: list[str] = file.header["tags"]
        self._hashes = file.arrays["hashes"]
        self.count = np.append(file.arrays["count"], np.int32(0))
        self.tag = np.append(file.arrays["tag"], np.int16(0))
        self.total = max(int(self.count.sum()), 1)
        self.tag_seeds = np.array([seed(tag) for tag in self.tags], np.uint64)
        self.named = np.isin(self.tags, name_tags)[self.tag]

    @cached_property
    def index(self) -> HashIndex:
        return HashIndex(self._hashes)

    def is_frequent(self, rows: Array) -> Array:
        return self.count[rows] > _COMMON_SHARE * self.total

    def is_common(self, rows: Array) -> Array:
        return self.is_frequent(rows) & ~self.named[rows]

    def scan(self, tokens: Tokens) -> KnownWords:
        if not self.paths:
            return KnownWords.empty()
        found = []
        joins_next = np.append(
            (tokens.neighbours(1) >= 0) & (tokens.kinds == Kind.CHARACTER), False
        )
        first = joins_next.nonzero()[0]
        for size in range(2, _LONGEST + 1):
            row = self.index.find(
                tokens.letters.hash(tokens.bounds[first], tokens.bounds[first + size])
            )
            found.append(KnownWords(first, first + size, row)[self.count[row] > 0])
            first = first[(row >= 0) & joins_next[first + size - 1]]
            if not len(first):
                break
        return KnownWords.join(found)


def _compile(paths: list[Path], folder: Folder, encoding: str | None) -> ArrayFile:
    names: list[str] = []
    counts: list[int] = []
    tags: dict[str, int] = {"": 0}
    tagged: list[int] = []
    with collector_paused():
        for path in paths:
            table = read_table(path, ("name", "count", "pos"), encoding)
            header = table.header or ["name", "count", "pos"]
            written, numbers = table.column(header, "count"), {}
            for given in dict.fromkeys(written):
                if given and not given.isdecimal():
                    line = table.lines[written.index(given)]
                    raise RulenerError(f"the count `{given}` is not a whole number.", path, line)
                numbers[given] = min(max(int(given or 1), 1), 2**31 - 1)
            names += table.column(header, "name")
            counts += map(numbers.__getitem__, written)
            tagged += [tags.setdefault(pos, len(tags)) for pos in table.column(header, "pos")]
            del table  # While the collector is paused, so that it never walks the rows.
    letters = folder(names, markup=False)
    starts, ends = letters.bounds[:-1], letters.bounds[1:]
    word, stop = ranges(starts + 2, np.clip(ends - starts - 2, 0, _LONGEST))
    hashes = np.append(letters.hash(starts, ends), letters.hash(starts[word], stop))
    count = np.append(np.array(counts, np.int32), np.zeros(len(word), np.int32))
    tag = np.append(np.array(tagged, np.int16), np.zeros(len(word), np.int16))
    order = (-count).argsort(kind="stable")
    order = order[HashIndex.order(hashes[order])]
    order = order[run_starts(hashes[order])]
    arrays = {"hashes": hashes[order], "count": count[order], "tag": tag[order]}
    return ArrayFile({"tags": list(tags)}, arrays)
