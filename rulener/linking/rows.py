"""Lexicon rows as referents: their ids, coordinates, weights and parents."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

Row = dict[str, str]
Point = tuple[float, float]
_AT_ONCE = 20_000
_DEEPEST = 20


def coordinates(row: Row) -> Point | None:
    """Latitude and longitude in degrees. A row from a file of results was not checked."""
    try:
        lat, lon = float(row["lat"]), float(row["lon"])
    except (KeyError, ValueError):
        return None
    # Spreadsheets often hold 0, 0 for a place that was not found.
    return (lat, lon) if abs(lat) <= 90 and abs(lon) <= 180 and (lat or lon) else None


def weight(row: Row) -> float | None:
    try:
        return abs(float(row["weight"]))
    except (KeyError, ValueError):
        return None


class _ById:
    """One lexicon's rows by their id. It is read through the first time that one is asked for."""

    def __init__(self, lexicon: Any) -> None:
        self.lexicon = lexicon
        # Thousands of ids may share one name, whose rows are then read once for them all.
        self._rows_of = lru_cache(16)(lambda entry: lexicon.rows(np.array([entry]))[0])

    @cached_property
    def columns(self) -> set[str]:
        first = self.lexicon.rows(np.arange(min(len(self.lexicon.lines), 20)))
        return {column for rows in first for row in rows for column in row}

    @cached_property
    def _entries(self) -> dict[str, list[tuple[int, int]]]:
        entries: dict[str, list[tuple[int, int]]] = {}
        count = len(self.lexicon.lines) if "id" in self.columns else 0
        for first in range(0, count, _AT_ONCE):
            numbers = np.arange(first, min(first + _AT_ONCE, count))
            for number, rows in enumerate(self.lexicon.rows(numbers), first):
                for at, row in enumerate(rows):
                    if id := row.get("id"):
                        entries.setdefault(id, []).append((number, at))
        return entries

    def get(self, id: str) -> list[Row]:
        return [self._rows_of(entry)[at] for entry, at in self._entries.get(id, ())]


class Rows:
    def __init__(self, lexicons: Iterable[Any]) -> None:
        self._lexicons = [_ById(each) for each in sorted(lexicons, key=lambda x: x.file.depth)]
        self._built_in = [each for each in self._lexicons if each.lexicon.file.built_in]
        self.has_own = len(self._built_in) < len(self._lexicons)
        self.with_id = lru_cache(1 << 16)(self._find)
        self._is_built_in = lru_cache(1 << 16)(self._find_built_in)
        self._above = lru_cache(1 << 16)(self._climb)

    def namesakes(self, entries: Sequence[Row]) -> dict[str, Row]:
        """The first row of each id. The user's ids hide the built-in ones."""
        found: dict[str, Row] = {}
        for row in entries:
            if id := row.get("id"):
                found.setdefault(id, row)
        if len(found) > 1 and self.has_own:
            own = {id: row for id, row in found.items() if not self._is_built_in(id, tuple(row))}
            return own or found
        return found

    def above(self, row: Row) -> tuple[Row, ...]:
        """The name and id of each unit that contains the row's place, largest first."""
        parent = row.get("parent")
        return self._above(row.get("id", ""), parent, tuple(row)) if parent else ()

    def _find(self, id: str, columns: tuple[str, ...]) -> list[Row]:
        """Two lexicons may both count from 1, so one with these columns goes first."""
        ordered = sorted(self._lexicons, key=lambda each: not each.columns.issuperset(columns))
        return next(filter(None, (each.get(id) for each in ordered)), [])

    def _find_built_in(self, id: str, columns: tuple[str, ...]) -> bool:
        return any(each.columns.issuperset(columns) and each.get(id) for each in self._built_in)

    def _climb(self, id: str, parent: str, columns: tuple[str, ...]) -> tuple[Row, ...]:
        units: dict[str, Row] = {}
        while parent and parent != id and parent not in units and len(units) < _DEEPEST:
            if rows := self.with_id(parent, columns):
                units[parent] = {"name": rows[0]["name"], "id": parent}
            # A user's parent that is no id is a name. A built-in town's is an unlisted country.
            elif not self._is_built_in(id, columns):
                units[parent] = {"name": parent, "id": ""}
            parent = rows[0].get("parent", "") if rows else ""
        return tuple(reversed(units.values()))
