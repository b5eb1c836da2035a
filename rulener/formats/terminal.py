"""Users' text on a terminal: harmless, and in columns that line up in any script."""

import re
from collections.abc import Sequence

from rulener.document import Document, Entity
from rulener.formats.writer import Writer

# Controls can move the cursor or set the title, and bidi overrides can reorder other columns.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_ROWS_AT_ONCE = 1000


def printable(text: str) -> str:
    """The text on one line, with its control characters spelt as escapes."""
    return _UNSAFE.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def format_table(rows: Sequence[Sequence[object]], widths: list[int] | None = None) -> str:
    """Lines of aligned cells. Numbers go right, and floats get two decimals.

    `widths` are the least widths. They grow in place, so that later rows can continue a table.
    """
    from wcwidth import wcswidth

    widths = [] if widths is None else widths
    measured = []
    for row in rows:
        texts = [f"{cell:.2f}" if isinstance(cell, float) else printable(str(cell)) for cell in row]
        sizes = [wcswidth(text) for text in texts]
        widths += [0] * (len(row) - len(widths))
        widths[: len(row)] = map(max, widths, sizes)
        measured.append((texts, sizes))
    numeric = {at for row in rows for at, cell in enumerate(row) if isinstance(cell, int | float)}
    lines = []
    for texts, sizes in measured:
        cells = []
        for at, (text, size) in enumerate(zip(texts, sizes, strict=True)):
            padding = " " * (widths[at] - size)
            cells.append(padding + text if at in numeric else text + padding)
        lines.append("  ".join(cells).rstrip() + "\n")
    return "".join(lines)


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
            place = [document.id or "", entity.start, entity.end]
            text = " ".join(entity.text.split())
            about = [entity.label, float(entity.score), text, entity.source, _details(entity)]
            self._rows.append(place + about)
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


def _details(entity: Entity) -> str:
    details = {"id": entity.id, **(entity.value or {})}
    if len(entity.entries) > 1:
        details["entries"] = len(entity.entries)
    return " ".join(f"{key}={value}" for key, value in details.items() if value is not None)
