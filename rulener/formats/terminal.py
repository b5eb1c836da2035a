"""Users' text on a terminal: harmless, and in columns that line up in any script."""

import re
from collections.abc import Iterator, Sequence
from itertools import repeat, zip_longest
from typing import Any

from rulener.document import Document, Entity
from rulener.formats.writer import Writer

# Controls can move the cursor or set the title, and bidi overrides can reorder other columns.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_NARROW = re.compile("[ -~\u0621-\u064a\u0660-\u0669\u0671-\u06d3\u06f0-\u06f9]*")
_WIDE = re.compile("[\u4e00-\u9fff]*")
_ROWS_AT_ONCE = 1000


def printable(text: str) -> str:
    """The text on one line, with its control characters spelt as escapes."""
    return _UNSAFE.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def printable_lines(text: str) -> str:
    """The same for a file's content, whose tabs and line ends stay."""
    return re.sub(r"[^\t\n]+", lambda part: printable(part[0]), text.replace("\r\n", "\n"))


def format_table(rows: Sequence[Sequence[object]], widths: list[int] | None = None) -> str:
    """Lines of aligned cells. Numbers go right, and floats get two decimals.

    `widths` are the least widths. They grow in place, so that later rows can continue a table.
    """
    widths = [] if widths is None else widths
    columns = list(zip_longest(*rows, fillvalue=""))
    widths += [0] * (len(columns) - len(widths))
    padded = []
    for at, column in enumerate(columns):
        kinds = set(map(type, column))
        numeric = any(issubclass(kind, int | float) for kind in kinds)
        cells: Any = column if kinds == {str} else map(_text, column)
        padded.append(_padded(list(cells), numeric, widths, at))
    return "".join([line.rstrip() + "\n" for line in map("  ".join, zip(*padded, strict=True))])


def _text(cell: object) -> str:
    return f"{cell:.2f}" if isinstance(cell, float) else str(cell)


def _padded(cells: list[str], right: bool, widths: list[int], at: int) -> Iterator[str]:
    align = str.rjust if right else str.ljust
    joined = "".join(cells)
    if joined.isascii() and joined.isprintable():
        widths[at] = max(widths[at], *map(len, cells))
        return map(align, cells, repeat(widths[at]))
    shown = {cell: _measured(cell) for cell in set(cells)}
    width = widths[at] = max(widths[at], *(size for _, size in shown.values()))
    fitted = {cell: align(text, width - size + len(text)) for cell, (text, size) in shown.items()}
    return map(fitted.__getitem__, cells)


def _measured(cell: str) -> tuple[str, int]:
    """The cell as it is shown, and the terminal columns that it takes."""
    if _NARROW.fullmatch(cell):
        return cell, len(cell)
    if _WIDE.fullmatch(cell):
        return cell, 2 * len(cell)
    from wcwidth import wcswidth

    text = printable(cell)
    return text, wcswidth(text)


class TableWriter(Writer):
    """Latin text follows the entity, so that a bidi terminal keeps the columns in order."""

    def begin(self) -> None:
        heading = ["document", "start", "end", "label", "score", "text", "source", "details"]
        self._rows: list[Sequence[object]] = [heading]
        self._widths: list[int] = []
        self._found = False

    def write(self, document: Document) -> None:
        for entity in document.entities:
            self._found = True
            text = " ".join(entity.text.split())
            self._rows.append((
                document.id or "", entity.start, entity.end, entity.label, float(entity.score),
                text, entity.source, _details(entity, text),
            ))  # fmt: skip
            if len(self._rows) >= _ROWS_AT_ONCE:
                self.flush()

    def flush(self) -> None:
        if self._found:
            self.emit_text(format_table(self._rows, self._widths))
            self._rows.clear()

    def end(self) -> None:
        self.flush()
        if not self._found:
            self.emit_text("No entities found.\n")


def _details(entity: Entity, text: str) -> str:
    details = f"id={entity.id} " if entity.id is not None else ""
    if entity.page is not None:
        details += f"page={entity.page} "
    if entity.value:
        details += "".join([f"{k}={v} " for k, v in entity.value.items() if v is not None])
    if len(entity.entries) > 1:
        details += f"entries={len(entity.entries)} "
    if entity.name and entity.name != text:
        details += f"name={entity.name} "
    if entity.within:
        details += f"within={' > '.join([unit['name'] for unit in entity.within])}"
    return details.rstrip()
