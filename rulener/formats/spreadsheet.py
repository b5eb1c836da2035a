"""CSV and TSV for a spreadsheet, in which no cell is a formula."""

import re
from collections.abc import Sequence
from functools import lru_cache
from tempfile import SpooledTemporaryFile
from typing import Any

from rulener.files import guard_cell
from rulener.formats.rows import OVERFLOW, RowWriter, to_json

_SPOOL_BYTES = 1 << 24
_SIGNS = "=+-@＝＋－＠"
# Where Excel splits on another separator than ours, it misses our quotes, and these end a cell.
_INNER_FORMULA = re.compile(rf"""[\t\r\n](?=["\s]{{0,40}}[{re.escape(_SIGNS)}])""")


class CsvWriter(RowWriter):
    """The header must name every column, so rows wait in a temporary file until the input ends.

    A pipe that pauses gets its rows at once, and columns that turn up later share one cell.
    """

    delimiter = ","

    def begin(self) -> None:
        super().begin()
        self._spool = SpooledTemporaryFile(_SPOOL_BYTES)  # noqa: SIM115
        self._batches: list[tuple[int, int]] = []  # The columns and bytes of each in the spool.
        self._header: list[str] | None = None

    def write_rows(self, rows: list[list[Any]]) -> None:
        if self._header is None:
            self._batches.append((len(self.columns), self._spool.write(self._lines(rows))))
            return
        known = len(self._header) - 1
        for row in rows:
            late = zip(self.columns[known:], row[known:], strict=True)
            cells = {column: cell for column, cell in late if cell is not None}
            row[known:] = [to_json(cells) if cells else None]
        self.emit(self._lines(rows))

    def flush(self) -> None:
        self.send_rows()
        if self._header is None and self._batches:
            self._empty_spool([*self.columns, OVERFLOW])

    def end(self) -> None:
        self.send_rows()
        if self._header is None:
            self._empty_spool(self.columns)

    def _empty_spool(self, header: list[str]) -> None:
        self._header = header
        # Without the mark, Excel reads UTF-8 as the local code page.
        self.emit("\ufeff".encode() + self._lines([header]))
        with self._spool as spool:
            spool.seek(0)
            for width, size in self._batches:
                lines = spool.read(size)
                self.emit(self._widened(lines, len(header) - width))

    def _widened(self, lines: bytes, cells: int) -> bytes:
        if not cells:
            return lines
        # Every second piece is inside quotes, where a line break ends no row.
        pieces, ending = lines.split(b'"'), (self.delimiter * cells + "\r\n").encode()
        pieces[::2] = [piece.replace(b"\r\n", ending) for piece in pieces[::2]]
        return b'"'.join(pieces)

    def _lines(self, rows: list[list[Any]]) -> bytes:
        """What `csv.writer` gives, in under half its time: most columns need no second look."""
        columns = map(self._column, zip(*rows, strict=True))
        lines = map(self.delimiter.join, zip(*columns, strict=True))
        return "\r\n".join([*lines, ""]).encode(errors="replace")

    def _column(self, values: tuple[Any, ...]) -> Sequence[str]:
        cells = ["" if value is None else f"{value}" for value in values]
        whole, mark = "".join(cells), self.delimiter
        if signs := [sign for sign in _SIGNS if sign in whole]:
            guarded = {cell: safe_cell(cell) for sign in signs for cell in cells if sign in cell}
            cells = list(map(guarded.get, cells, cells))
        if mark in whole or '"' in whole or "\n" in whole or "\r" in whole:
            return [
                '"' + cell.replace('"', '""') + '"'
                if '"' in cell or mark in cell or "\n" in cell or "\r" in cell
                else cell
                for cell in cells
            ]
        return cells


class TsvWriter(CsvWriter):
    delimiter = "\t"


@lru_cache(1024)
def safe_cell(cell: str) -> str:
    return _INNER_FORMULA.sub(r"\g<0>'", guard_cell(cell))
