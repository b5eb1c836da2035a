"""CSV for a spreadsheet: an entity on each row, with its context and its lexicon's columns."""

import csv
import io
import json
from collections.abc import Iterable
from tempfile import SpooledTemporaryFile
from typing import Any

from rulener.document import Document, Entity
from rulener.files import guard_cell
from rulener.formats.writer import Writer

_COLUMNS = (
    *("document", "start", "end", "text", "label", "score", "source", "id", "value"),
    *("before", "after"),
)
_OVERFLOW = "other"
_CONTEXT = 40
_SPOOL_BYTES = 1 << 24


class CsvWriter(Writer):
    """The header must name every column, so rows wait in a temporary file until the input ends.

    A pipe that pauses gets its rows at once, and columns that turn up later share one cell.
    """

    def begin(self) -> None:
        self._spool = SpooledTemporaryFile(_SPOOL_BYTES, "w+", encoding="utf-8")  # noqa: SIM115
        self._columns = dict.fromkeys(_COLUMNS)
        self._header: list[str] | None = None

    def write(self, document: Document) -> None:
        fields = {
            _free_name(key, "input", _COLUMNS): _cell(value)
            for key, value in document.fields.items()
            if key != "id"
        }
        for entity in document.entities:
            row = _entity_cells(document, entity) | fields
            row |= _entry_cells(entity, row)
            self._columns |= dict.fromkeys(row)
            self._spool.write(json.dumps(row, ensure_ascii=False) + "\n")

    def flush(self) -> None:
        if self._header is None and self._spool.tell():
            self._emit_header([*self._columns, _OVERFLOW])
        self._emit_rows()

    def end(self) -> None:
        if self._header is None:
            self._emit_header(list(self._columns))
        self._emit_rows()
        self._spool.close()

    def _emit_header(self, header: list[str]) -> None:
        self._header = header
        self.emit_text("\ufeff")  # Without the mark, Excel reads UTF-8 as the local code page.
        self._emit_row(header)

    def _emit_rows(self) -> None:
        self._spool.seek(0)
        for row in map(json.loads, self._spool):
            cells = [row.pop(column, "") for column in self._header or ()]
            if row:
                cells[-1] = _cell(row)
            self._emit_row(cells)
        self._spool.seek(0)
        self._spool.truncate()

    def _emit_row(self, cells: Iterable[str]) -> None:
        line = io.StringIO()
        csv.writer(line).writerow(map(guard_cell, cells))
        self.emit_text(line.getvalue())


def _entity_cells(document: Document, entity: Entity) -> dict[str, str]:
    before = document.text[max(entity.start - _CONTEXT, 0) : entity.start]
    after = document.text[entity.end : entity.end + _CONTEXT]
    values: list[Any] = [
        document.id,
        entity.start,
        entity.end,
        entity.text,
        entity.label,
        entity.score,
    ]
    values += [entity.source, entity.id, entity.value]
    values += [" ".join(context.split()) for context in (before, after)]
    return dict(zip(_COLUMNS, map(_cell, values), strict=True))


def _entry_cells(entity: Entity, taken: Iterable[str]) -> dict[str, str]:
    """Several entries share each cell, parted by bars, in the same order in every column."""
    keys = {key: None for entry in entity.entries for key in entry if key != "label"}
    if entity.id is not None and all(entry.get("id") == entity.id for entry in entity.entries):
        keys.pop("id", None)
    return {
        _free_name(key, "entry", taken): " | ".join(entry.get(key, "") for entry in entity.entries)
        for key in keys
    }


def _free_name(name: str, prefix: str, taken: Iterable[str]) -> str:
    return f"{prefix}_{name}" if name in taken or name == _OVERFLOW else name


def _cell(value: Any) -> str:
    if isinstance(value, dict | list | bool):
        return json.dumps(value, ensure_ascii=False, default=str)
    return "" if value is None else str(value)
