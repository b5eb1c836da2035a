"""Results as rows: an entity on each, with its context and its record's and lexicon's columns."""

import re
from typing import Any

import msgspec

from rulener.document import Document, Entity
from rulener.formats.writer import Writer

COLUMNS = (
    *("document", "start", "end", "text", "label", "score", "source", "id", "value"),
    *("before", "after", "name", "page", "within", "parts"),
)
OVERFLOW = "other"
_CONTEXT = 40
_LINE_BREAK = re.compile(r"[\t-\r\x1c-\x1f\x85\u2028\u2029]")
_encode = msgspec.json.Encoder(enc_hook=str).encode


class RowWriter(Writer):
    """Gives rows to `write_rows` in batches. `columns` grows as new ones turn up."""

    batch = 300  # Few enough to stay in the processor's cache.

    def begin(self) -> None:
        self.columns = list(COLUMNS)
        self._places: dict[str, dict[str, int]] = {"input": {}, "entry": {}}
        self._rows: list[list[Any]] = []

    def write_rows(self, rows: list[list[Any]]) -> None:
        """Every row has a cell for each of `columns`."""
        raise NotImplementedError

    def write(self, document: Document) -> None:
        if not document.entities:
            return
        text = _LINE_BREAK.sub(" ", document.text)
        fields: list[Any] = []
        for key, value in document.fields.items():
            if key != "id":
                cell = to_json(value) if isinstance(value, dict | list) else value
                self._put(fields, self._place("input", key) - len(COLUMNS), cell)
        for entity in document.entities:
            start, end, value = entity.start, entity.end, entity.value
            within, parts = entity.within, entity.parts
            row = [
                document.id, start, end, entity.text, entity.label, entity.score, entity.source,
                entity.id, to_json(value) if value else None,
                text[start - _CONTEXT if start > _CONTEXT else 0 : start].strip(),
                text[end : end + _CONTEXT].strip(), entity.name, entity.page,
                " > ".join([unit["name"] for unit in within]) if within else None,
                to_json(_brief(parts)) if parts else None, *fields,
            ]  # fmt: skip
            if entity.entries:
                self._add_entries(row, entity)
            self._rows.append(row)
        if len(self._rows) >= self.batch:
            self.send_rows()

    def send_rows(self) -> None:
        rows, self._rows, width = self._rows, [], len(self.columns)
        blanks = [None] * width
        for row in rows:
            row += blanks[len(row) :]
        if rows:
            self.write_rows(rows)

    def _add_entries(self, row: list[Any], entity: Entity) -> None:
        """All but those with another id than the entity's. Where they differ they share a cell,
        parted by bars, in the same order in every column.
        """
        entries = entity.entries
        if len(entries) > 1 and entity.id:
            entries = [e for e in entries if e.get("id") in (entity.id, "", None)] or entries
        cells = entries[0]
        if len(entries) > 1:
            cells = {key: _shared(entries, key) for entry in entries for key in entry}
        for key, cell in cells.items():
            # The entity's own columns say these already.
            if key == "label" or (key in ("name", "id") and cell == (getattr(entity, key) or "")):
                continue
            self._put(row, self._place("entry", key), cell)

    def _place(self, origin: str, key: str) -> int:
        """The column of a record's or a lexicon's key, whose origin is added to a name in use."""
        places = self._places[origin]
        if key not in places:
            name = str(key)
            while name in self.columns or name == OVERFLOW:
                name = f"{origin}_{name}"
            places[key] = len(self.columns)
            self.columns.append(name)
        return places[key]

    @staticmethod
    def _put(row: list[Any], place: int, cell: Any) -> None:
        if place >= len(row):
            row += [None] * (place + 1 - len(row))
        row[place] = cell


def _shared(entries: list[dict[str, str]], key: str) -> str:
    stated = {entry[key] for entry in entries if key in entry}
    return stated.pop() if len(stated) == 1 else " | ".join([e.get(key, "") for e in entries])


def to_json(value: Any) -> str:
    return _encode(value).decode()


def _brief(parts: list[Entity]) -> list[dict[str, Any]]:
    return [
        {"start": part.start, "end": part.end, "text": part.text, "label": part.label}
        for part in parts
    ]
