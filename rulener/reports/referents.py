"""What the mentions of many documents stand for, and what the lexicons say of each."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from rulener.document import Document, Entity
from rulener.linking import Linker
from rulener.linking.rows import Row, coordinates

# These say how a row matches and not what it is, or are read as numbers.
_NOT_SHOWN = {"name", "label", "id", "variants", "action", "priority", "exact", "lat", "lon"}
Key = tuple[str, str, str]


@dataclass(slots=True, eq=False)
class Referent:
    """`names` counts its headwords. The other fields come from its first mentions."""

    label: str
    id: str | None
    names: dict[str, int] = field(default_factory=dict)
    columns: dict[str, Any] | None = None

    @property
    def count(self) -> int:
        return sum(self.names.values())

    @property
    def name(self) -> str:
        """The most frequent headword, unless a fuller one is at least a tenth as frequent."""
        if len(self.names) == 1:
            return next(iter(self.names))
        most = max(self.names.values())
        frequent = (name for name, count in self.names.items() if 10 * count >= most)
        return max(frequent, key=lambda name: (name.count(" ") if self.id else 0, self.names[name]))


class Referents:
    """Mentions are one referent if they share a label and an id, a span of days, or a headword."""

    def __init__(self, linker: Linker, labels: Collection[str] = ()) -> None:
        self._linker, self._key = linker, linker.headwords.key
        self._labels = {
            label.casefold() for label in ([labels] if isinstance(labels, str) else labels)
        }
        self._by_name: dict[tuple[str, str | None, str], Referent] = {}
        self.by_key: dict[Key, Referent] = {}

    def wanted(self, document: Document) -> list[Entity]:
        """Its entities of the chosen labels. A labelled corpus has yet to be linked."""
        if document.entities and not document.entities[0].name:
            self._linker.link(document)
        if not self._labels:
            return document.entities
        return [entity for entity in document.entities if entity.label.casefold() in self._labels]

    def count(self, entities: Iterable[Entity]) -> Iterator[Referent]:
        for entity in entities:
            label, id, name, value = entity.label, entity.id, entity.name, entity.value
            if value and (days := _days(value)):
                referent = self._find((label, *days), None)
            elif known := self._by_name.get((label, id, name)):
                referent = known
            else:
                referent = self._find((label, id or "", "" if id else self._key(name)), id)
                self._by_name[label, id, name] = referent
            referent.names[name] = referent.names.get(name, 0) + 1
            if referent.columns is None and (entity.entries or value):
                referent.columns = _columns(entity)
            yield referent

    def _find(self, key: Key, id: str | None) -> Referent:
        if key not in self.by_key:
            self.by_key[key] = Referent(key[0], id)
        return self.by_key[key]


def _days(value: dict[str, Any]) -> tuple[str, str] | None:
    earliest, latest = value.get("earliest"), value.get("latest")
    return (str(earliest), str(latest)) if earliest and latest else None


def _columns(entity: Entity) -> dict[str, Any] | None:
    """Each column from the first lexicon that fills it. Rows that differ share the cell."""
    rows = entity.entries
    if entity.id:
        # Beside several namesakes, a row without an id may describe any of them.
        alone = len({row["id"] for row in rows if row.get("id")}) < 2
        rows = [row for row in rows if row.get("id") == entity.id or (alone and not row.get("id"))]
    by_lexicon: dict[tuple[str, ...], list[Row]] = {}
    for row in rows:
        by_lexicon.setdefault(tuple(row), []).append(row)
    columns: dict[str, Any] = {}
    for names, alike in by_lexicon.items():
        points = set(map(coordinates, alike))
        cells: dict[str, Any] = {
            name: " | ".join(dict.fromkeys(row[name] for row in alike if row[name]))
            for name in names
            if name not in _NOT_SHOWN
        }
        if len(points) == 1 and (point := points.pop()):
            cells["lat"], cells["lon"] = point
        columns |= {
            name: cell for name, cell in cells.items() if cell != "" and name not in columns
        }
        if len(alike) > 1:
            break
    if entity.within:
        columns["within"] = [unit["name"] for unit in entity.within]
    if entity.value and (days := _days(entity.value)):
        columns["earliest"], columns["latest"] = days
    return columns if entity.entries or columns else None
