"""A lexicon as arrays, cached under the hash of its file and of the pack's text settings."""

import hashlib
import unicodedata
from array import array
from dataclasses import dataclass, fields
from typing import Any

import msgspec
import numpy as np

from rulener.arrays import Array, Table
from rulener.errors import RulenerError
from rulener.files.array_file import ArrayFile, cached
from rulener.files.memory import collector_paused
from rulener.files.table import announce_encoding
from rulener.lexicon.entries import Entries, Entry, read_entries
from rulener.lexicon.key_table import KeyTable, key_table_arrays
from rulener.lexicon.keys import Speller
from rulener.pack import PackFile

# Raise this whenever the same file and settings would compile to something else.
_COMPILER = f"lexicon 6, Unicode {unicodedata.unidata_version}"
_KEYS_AT_ONCE = 50_000
# With more keys than this, building an automaton at each start would be felt.
LARGE = 20_000
_NAMED_COLUMNS = ("label", "pos", "concept", "animate")


@dataclass
class Forms(Table):
    """One row for each key. `label`, `pos`, `concept` and `animate` index the lexicon's `names`."""

    entry: Array
    skip: Array
    words: Array
    folded: Array
    spelt: Array
    action: Array
    priority: Array
    exact: Array
    label: Array
    pos: Array
    concept: Array
    animate: Array


class Lexicon:
    def __init__(self, file: PackFile, compiled: ArrayFile) -> None:
        self.file = file
        self.name = file.name
        # What the models know it by.
        self.feature = file.name
        self.names: dict[str, list[str]] = compiled.header["names"]
        arrays = compiled.arrays
        self.lines = arrays["lines"]
        # A lexicon has either a table of its own, or keys for the automaton that the rest share.
        self.table = KeyTable(compiled.part("table").arrays) if "table" in compiled.header else None
        self.keys, self._rows = arrays.get("keys", np.zeros(0, np.uint32)), arrays["rows"].data
        self._row_bounds = arrays["row_bounds"]
        self.forms = Forms(*(arrays[column.name] for column in fields(Forms)))

    @classmethod
    def load(cls, file: PackFile, speller: Speller, encoding: str | None = None) -> "Lexicon":
        def build() -> ArrayFile:
            with collector_paused():
                return _compile(read_entries(file.path, file.label, encoding), speller)

        if not file.path.is_file():
            return cls(file, build())
        try:
            with file.path.open("rb") as stream:
                content = hashlib.file_digest(stream, "sha256").digest()
        except OSError as error:
            raise RulenerError(f"cannot be read: {error.strerror}.", file.path) from None
        if not file.built_in:
            announce_encoding(file.path, encoding)
        options = repr((_COMPILER, file.path.suffixes, file.label, encoding)).encode()
        return cls(file, cached([options, speller.fingerprint, content], build))

    @classmethod
    def of_words(cls, file: PackFile, entries: list[Entry], speller: Speller) -> "Lexicon":
        return cls(file, _compile(Entries({entry: [] for entry in entries}, [], [], []), speller))

    @property
    def labels(self) -> list[str]:
        return [label for label in self.names["label"] if label]

    @property
    def annotates(self) -> bool:
        return any(len(self.names[column]) > 1 for column in _NAMED_COLUMNS[1:])

    def rows(self, entries: Array) -> list[list[dict[str, str]]]:
        """The rows behind each entry, with all their columns."""
        starts, ends = self._row_bounds[entries].tolist(), self._row_bounds[entries + 1].tolist()
        pieces = [self._rows[start:end] for start, end in zip(starts, ends, strict=True)]
        return msgspec.json.decode(b"[" + b",".join(pieces) + b"]")


def _compile(entries: Entries, speller: Speller) -> ArrayFile:
    listed = list(entries.rows_of)
    keys = []
    parts = []
    for first in range(0, max(len(listed), 1), _KEYS_AT_ONCE):
        part = speller.keys([entry.name for entry in listed[first : first + _KEYS_AT_ONCE]])
        keys.append(part.keys)
        parts.append((part.name + first, *part[2:]))
    entry, skip, words, folded, spelt = map(np.concatenate, zip(*parts, strict=True))
    arrays: dict[str, Array] = {
        "entry": entry.astype(np.int32),
        "skip": skip.astype(np.uint8),
        "words": words.astype(np.int16),
        "folded": folded,
        "spelt": spelt,
    }
    # Most entries behave alike, so each column is read from the distinct behaviours.
    kinds: dict[tuple, int] = {}
    kind = np.array([kinds.setdefault(each[1:], len(kinds)) for each in listed], np.intp)[entry]
    columns: dict[str, Any] = dict.fromkeys(Entry._fields, ())
    columns.update(zip(Entry._fields[1:], zip(*kinds, strict=True), strict=False))
    for name, dtype in (("action", np.int8), ("priority", np.int32), ("exact", np.bool_)):
        arrays[name] = np.array(columns[name], dtype)[kind]
    names = {name: list(dict.fromkeys(["", *columns[name]])) for name in _NAMED_COLUMNS}
    for name, values in names.items():
        numbers = {value: number for number, value in enumerate(values)}
        column = np.fromiter(map(numbers.get, columns[name]), np.min_scalar_type(len(values)))
        arrays[name] = column[kind]

    header, rows, numbered = entries.header, entries.rows, entries.rows_of.values()
    append, blob, bounds = msgspec.json.Encoder().encode_into, bytearray(), array("q", [0])
    for own in numbered:
        append([dict(zip(header, rows[n], strict=False)) for n in own], blob, -1)
        bounds.append(len(blob))
    arrays["rows"], arrays["row_bounds"] = np.frombuffer(blob, np.uint8), np.array(bounds)
    arrays["lines"] = np.array([entries.lines[own[0]] if own else 0 for own in numbered], np.int32)
    if len(entry) <= LARGE:
        return ArrayFile({"names": names}, {**arrays, "keys": np.concatenate(keys)})
    table = ArrayFile.of_parts(table=ArrayFile({}, key_table_arrays(keys)))
    return ArrayFile({"names": names, **table.header}, arrays | table.arrays)
