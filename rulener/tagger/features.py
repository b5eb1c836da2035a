"""Feature templates such as `word@-1 suffix2`, and the hashed table that holds their weights."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from rulener.arrays import Array, seed
from rulener.errors import RulenerError, suggestion
from rulener.tagger.columns import WORD_COLUMNS, Columns

SLOT_BITS = 22
OFFSETS = tuple(str(offset) for offset in range(-5, 6))

_SHIFT = np.uint64(64 - SLOT_BITS)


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

    def __getitem__(self, slots: Array) -> Array:
        return self._weights.take(self._rows.take(slots), axis=0)


class TokenFeatures:
    """Templates over tokens. Those of a single word are worked out once for each distinct word."""

    def __init__(self, templates: Sequence[Template]) -> None:
        by_offset: dict[int, list[Template]] = {}
        mixed = []
        for template in templates:
            offsets = {int(place) for _, place in template.parts}
            if len(offsets) == 1 and all(name in WORD_COLUMNS for name, _ in template.parts):
                by_offset.setdefault(offsets.pop(), []).append(template)
            else:
                mixed.append(template)
        self.templates = [*(t for group in by_offset.values() for t in group), *mixed]
        self._by_offset = {
            offset: [(template.factors(), template.parts) for template in group]
            for offset, group in by_offset.items()
        }
        self._mixed = [(t.factors(), [(name, int(at)) for name, at in t.parts]) for t in mixed]

    def slots(self, columns: Columns) -> Array:
        """One row for each token and one column for each of `templates`."""
        rows = [
            slots[columns.types_at(at)] for at, group in self._words(columns) for slots in group
        ]
        return np.stack([*rows, *self._others(columns)], axis=1, dtype=np.int32, casting="unsafe")

    def total(self, columns: Columns, table: SlotTable) -> Array:
        """The sum of each token's rows of weights."""
        total = table[np.zeros(len(columns.tokens), np.intp)] * 0
        for offset, group in self._words(columns):
            by_type = table[group[0]]
            for slots in group[1:]:
                by_type += table[slots]
            total += by_type.take(columns.types_at(offset), axis=0)
        for slots in self._others(columns):
            total += table[slots]
        return total

    def _words(self, columns: Columns) -> list[tuple[int, list[Array]]]:
        return [
            (offset, [slots_of(f, [columns.of_types(n) for n, _ in parts]) for f, parts in group])
            for offset, group in self._by_offset.items()
        ]

    def _others(self, columns: Columns) -> list[Array]:
        return [slots_of(f, [columns.shifted(*p) for p in parts]) for f, parts in self._mixed]
