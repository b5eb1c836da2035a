"""A lexicon as arrays, cached under the hash of its file and of the pack's text settings."""

import hashlib
import unicodedata
from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields

import msgspec
import numpy as np
from numpy.typing import NDArray

from rulener.arrays import Columns, run_starts
from rulener.errors import RulenerError
from rulener.files.array_file import ArrayFile
from rulener.files.cache import cached
from rulener.files.memory import collector_paused
from rulener.files.table import announce_encoding
from rulener.lexicon.automaton import Automaton, build_automaton
from rulener.lexicon.constants import DROP
from rulener.lexicon.entries import Entry, Listing, read_listing
from rulener.lexicon.keys import Keys, Speller
from rulener.pack import PackFile

# Raise this whenever the same file and settings would compile to something else.
_COMPILER = f"lexicon 9, Unicode {unicodedata.unidata_version}"
_KEYS_AT_ONCE = 20_000
# With more keys than this, a lexicon keeps an automaton of its own, which no other edit disturbs.
LARGE = 50_000
_NAMED_COLUMNS = ("label", "pos", "concept", "animate")

_decode = msgspec.json.Decoder().decode


@dataclass
class Forms(Columns):
    """One row for each key. `label`, `pos`, `concept` and `animate` index the lexicon's `names`.

    An entry is a name with all the rows that list it and behave alike.
    """

    entry: NDArray
    length: NDArray
    skip: NDArray
    words: NDArray
    folded: NDArray
    spelt: NDArray
    action: NDArray
    priority: NDArray
    exact: NDArray
    label: NDArray
    pos: NDArray
    concept: NDArray
    animate: NDArray


class Lexicon:
    """It has either an `automaton`, or the `codes` of its keys for the one that the rest share."""

    def __init__(self, file: PackFile, compiled: ArrayFile) -> None:
        self.file = file
        self.name = file.name
        # What the models know it by.
        self.feature = file.name
        self.names: dict[str, list[str]] = compiled.header["names"]
        arrays = compiled.arrays
        self.forms = forms = Forms(*(arrays[column.name] for column in fields(Forms)))
        self.automaton = Automaton.stored(arrays) if "states" in arrays else None
        self.codes = arrays.get("codes", np.zeros(0, np.uint32))
        if self.automaton:
            compiled.require("keys", np.int32, (len(forms), 2))
        compiled.require_indexes(forms.action, DROP)
        compiled.require_indexes(forms.skip, 256)
        self.lines = arrays["lines"]
        self._json, self._json_bounds = arrays["json"].data, arrays["json_bounds"].data
        self._rows, self._row_bounds = arrays["rows"].data, arrays["row_bounds"].data

    @classmethod
    def load(cls, file: PackFile, speller: Speller, encoding: str | None = None) -> "Lexicon":
        def build() -> ArrayFile:
            with collector_paused():
                listing = read_listing(file.path, file.label, encoding)
                return _compile(listing, speller, not file.built_in)

        def inputs() -> Iterable[bytes]:
            try:
                with file.path.open("rb") as stream:
                    content = hashlib.file_digest(stream, "sha256").digest()
            except OSError as error:
                raise RulenerError(f"cannot be read: {error.strerror}.", file.path) from None
            options = (_COMPILER, file.path.suffixes, file.label, file.built_in, encoding)
            return repr(options).encode(), speller.fingerprint, content

        if not file.path.is_file():
            return cls(file, build())
        if not file.built_in:
            announce_encoding(file.path, encoding)
        return cached(inputs, build, lambda compiled: cls(file, compiled))

    @classmethod
    def of_words(cls, file: PackFile, entries: list[Entry], speller: Speller) -> "Lexicon":
        kinds: dict[tuple, int] = {}
        kind = np.array([kinds.setdefault(entry[1:], len(kinds)) for entry in entries], np.intp)
        names, behaviours = [entry.name for entry in entries], [Entry("", *each) for each in kinds]
        compiled = _keys(names, kind, behaviours, speller, False)
        compiled.arrays |= dict.fromkeys(
            ("lines", "json", "json_bounds", "rows", "row_bounds"), kind[:0]
        )
        return cls(file, compiled)

    @property
    def labels(self) -> list[str]:
        return [label for label in self.names["label"] if label]

    @property
    def annotates(self) -> bool:
        return any(len(self.names[column]) > 1 for column in _NAMED_COLUMNS[1:])

    def rows_of(self, entry: int) -> list[dict[str, str]]:
        """The rows behind an entry, with all their columns."""
        bounds, rows = (
            self._json_bounds,
            self._rows[self._row_bounds[entry] : self._row_bounds[entry + 1]],
        )
        return [_decode(self._json[bounds[row] : bounds[row + 1]]) for row in rows]

    def rows(self, entries: Iterable[int]) -> list[list[dict[str, str]]]:
        return [self.rows_of(int(entry)) for entry in entries]


def automaton_of(codes: NDArray, lengths: NDArray) -> Automaton:
    return build_automaton(codes, lengths.cumsum() - lengths, lengths)


def _compile(listing: Listing, speller: Speller, inflected: bool) -> ArrayFile:
    names, table, row = listing.names, listing.table, np.asarray(listing.row)
    kind = np.asarray(listing.kind)[row]
    alike = np.fromiter(map(hash, names), np.int64, len(names)) + kind
    # Entries are numbered in the order of the file.
    _, firsts, entry = np.unique(alike, return_index=True, return_inverse=True)
    entry, firsts = firsts.argsort().argsort()[entry], np.sort(firsts)
    distinct = names if len(firsts) == len(names) else [names[first] for first in firsts.tolist()]
    compiled = _keys(distinct, kind[firsts], listing.kinds, speller, inflected)

    header = table.header or ["name", "label"]
    append, json, bounds = msgspec.json.Encoder().encode_into, bytearray(), array("q", [0])
    for cells in table.rows:
        append(dict(zip(header, cells, strict=False)), json, -1)
        bounds.append(len(json))
    order = entry.argsort(kind="stable")
    order = order[run_starts(entry[order]) | run_starts(row[order])]
    compiled.arrays |= {
        "json": np.frombuffer(json, np.uint8),
        "json_bounds": np.array(bounds),
        "rows": row[order].astype(np.int32),
        "row_bounds": entry[order].searchsorted(np.arange(len(firsts) + 1)).astype(np.int32),
        "lines": np.asarray(table.lines, np.int32)[row[firsts]],
    }
    return compiled


def _keys(
    names: list[str], kind: NDArray, kinds: Sequence[Entry], speller: Speller, inflected: bool
) -> ArrayFile:
    """`kind` says which of the `kinds` of behaviour each name has."""
    pieces, parts = [], []
    for first in range(0, max(len(names), 1), _KEYS_AT_ONCE):
        codes, part = speller.keys(names[first : first + _KEYS_AT_ONCE], inflected)
        part.name += first
        pieces.append(codes)
        parts.append(part)
    codes, arrays = np.concatenate(pieces), vars(Keys.join(parts))
    del pieces, parts
    arrays["entry"] = arrays.pop("name")
    arrays["skip"], kind = arrays["skip"].astype(np.uint8), kind[arrays["entry"]]
    for name, dtype in (("action", np.int8), ("priority", np.int32), ("exact", np.bool_)):
        arrays[name] = np.array([getattr(each, name) for each in kinds], dtype)[kind]
    values = {}
    for name in _NAMED_COLUMNS:
        numbers = {"": 0}
        column = [numbers.setdefault(getattr(each, name), len(numbers)) for each in kinds]
        arrays[name] = np.array(column, np.min_scalar_type(len(numbers)))[kind]
        values[name] = list(numbers)
    large = len(kind) > LARGE
    arrays |= automaton_of(codes, arrays["length"]).arrays if large else {"codes": codes}
    return ArrayFile({"names": values}, arrays)
