"""Feature templates such as `word@-1 suffix2`, and the hashed table that holds their weights."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import iadd

import numpy as np

from rulener.arrays import Array, seed
from rulener.errors import RulenerError, suggestion
from rulener.tagger.columns import WORD_COLUMNS, Columns

SLOT_BITS = 22
OFFSETS = tuple(str(offset) for offset in range(-5, 6))

_SHIFT = np.uint64(64 - SLOT_BITS)
_BLOCK = 2800


@dataclass(frozen=True)
class Template:
    """One or more columns, each at a place. Their values together are one feature."""

    name: str
    parts: tuple[tuple[str, str], ...]

    @classmethod
    def parse(cls, text: str, columns: Collection[str], places: Sequence[str]) -> "Template":
        parts = []
        for part in text.split():
            column, _, place = part.partition("@")
            place = place.removeprefix("+") or ("0" if "0" in places else places[0])
            for name, choices in ((column, columns), (place, places)):
                if name not in choices:
                    advice = suggestion(name, choices)
                    raise RulenerError(f"the feature `{text}` has an unknown `{name}`. {advice}")
            parts.append((column, place))
        return cls(text, tuple(parts))

    def factors(self) -> list[np.uint64]:
        # Trigrams share their weights, wherever in the word they stand.
        name = "trigram" if self.name[:-1] == "trigram" else self.name
        return [np.uint64(seed(f"{name}/{index}")) for index in range(len(self.parts) + 1)]


def slots_of(
    factors: Sequence[np.uint64], values: Sequence[Array], salt: Array | None = None
) -> Array:
    """Multiply-shift hashing of a template's values."""
    mixed = values[0] * factors[1]
    for factor, column in zip(factors[2:], values[1:], strict=True):
        mixed += column * factor
    mixed += factors[0] if salt is None else salt * factors[0]
    mixed >>= _SHIFT
    return mixed.view(np.intp)


class SlotTable:
    """Weights by hashed feature. Slots that training never filled share a row of zeros."""

    def __init__(self, slots: Array, weights: Array) -> None:
        self._rows = np.zeros(1 << SLOT_BITS, np.int32)
        self._rows[slots] = np.arange(1, len(slots) + 1, dtype=np.int32)
        self._weights = np.concatenate([np.zeros((1, *weights.shape[1:]), weights.dtype), weights])

    def zeros(self, size: int) -> Array:
        return np.zeros((size, *self._weights.shape[1:]), self._weights.dtype)

    def __getitem__(self, slots: Array) -> Array:
        return self._weights.take(self._rows.take(slots, mode="wrap"), axis=0, mode="wrap")


class _Group:
    """Templates that are hashed together, a block of rows at a time, as one matrix."""

    def __init__(self, templates: list[Template]) -> None:
        # With the longest templates first, those that have an nth part are a slice.
        self.templates = sorted(templates, key=lambda template: -len(template.parts))
        self.inputs = list(dict.fromkeys(part for t in self.templates for part in t.parts))
        factors = [template.factors() for template in self.templates]
        self._offsets = np.array([own[:1] for own in factors])
        self._parts = [
            (
                np.array([self.inputs.index(t.parts[n]) for t in self.templates if t.parts[n:]]),
                np.array([own[n + 1 : n + 2] for own in factors if own[n + 1 :]]),
            )
            for n in range(len(self.templates[0].parts))
        ]

    def slots(self, inputs: list[Array], rows: slice) -> Array:
        """The same hash as `slots_of`, with one line for each template."""
        values = np.array([column[rows] for column in inputs])
        (which, factors), *others = self._parts
        mixed = values[which] * factors
        for which, factors in others:
            mixed[: len(which)] += values[which] * factors
        mixed += self._offsets
        mixed >>= _SHIFT
        return mixed.view(np.intp)

    def total(self, inputs: list[Array], table: SlotTable) -> Array:
        total = table.zeros(len(inputs[0]))
        for first in range(0, len(total), _BLOCK):
            rows = slice(first, first + _BLOCK)
            weights = table[self.slots(inputs, rows)]
            np.add.reduce(weights, axis=0, dtype=total.dtype, out=total[rows])
        return total


class TokenFeatures:
    """Templates over tokens. Those of a single word are worked out once for each distinct word."""

    def __init__(self, templates: Sequence[Template]) -> None:
        by_offset: dict[int | None, list[Template]] = {}
        for template in templates:
            offsets = {int(place) for _, place in template.parts}
            of_word = len(offsets) == 1 and all(name in WORD_COLUMNS for name, _ in template.parts)
            by_offset.setdefault(offsets.pop() if of_word else None, []).append(template)
        self._groups = {offset: _Group(own) for offset, own in by_offset.items()}
        self.templates = [t for group in self._groups.values() for t in group.templates]

    def slots(self, columns: Columns) -> Array:
        """One row for each token and one column for each of `templates`."""
        blocks = []
        for offset, group in self._groups.items():
            slots = group.slots(self._inputs(columns, offset), slice(None)).T.astype(np.int32)
            blocks.append(slots if offset is None else slots[columns.types_at(offset)])
        return np.hstack(blocks)

    def totals(self, columns: Columns, table: SlotTable) -> Callable[[slice], Array]:
        """A function that sums the rows of weights of each token in a range."""
        by_word = [
            (group.total(self._inputs(columns, offset), table), columns.types_at(offset))
            for offset, group in self._groups.items()
            if offset is not None
        ]
        mixed = self._groups.get(None)
        inputs = self._inputs(columns, None) if mixed else []

        def total(tokens: slice) -> Array:
            parts = [by_type.take(types[tokens], axis=0, mode="wrap") for by_type, types in by_word]
            if mixed:
                parts.append(mixed.total([column[tokens] for column in inputs], table))
            return reduce(iadd, parts)

        return total

    def _inputs(self, columns: Columns, offset: int | None) -> list[Array]:
        inputs = self._groups[offset].inputs
        if offset is None:
            return [columns.shifted(name, int(at)) for name, at in inputs]
        return [columns.of_types(name) for name, _ in inputs]
