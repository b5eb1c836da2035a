"""Rows of plain values, written for a spreadsheet, a program or a terminal."""

import csv
import io
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, BinaryIO

import msgspec

from rulener.errors import RulenerError, suggestion
from rulener.files import PathLike, suffix
from rulener.formats.output import open_file
from rulener.formats.spreadsheet import safe_cell
from rulener.formats.terminal import format_table

Rows = list[dict[str, Any]]
_LONGEST_CELL = 32_000
_MOST_SHEET_ROWS = 1_048_575
_TERMINAL_CELL = 50
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_SAME_AS = {"htm": "html", "ndjson": "jsonl"}


def choose_format(format: str | None, output: object, formats: Iterable[str]) -> str:
    """The format that was asked for, or else the one that the output's suffix names."""
    formats = list(formats)
    if format is not None:
        if format.lower() not in formats:
            raise RulenerError(f"There is no format `{format}`. {suggestion(format, formats)}")
        return format.lower()
    if not isinstance(output, str | os.PathLike):
        return "jsonl"
    ending = suffix(output).lstrip(".")
    if (ending := _SAME_AS.get(ending, ending)) not in formats:
        endings = ", ".join(f".{name}" for name in formats if name != "table")
        raise RulenerError(f"End the name with one of {endings}, or give --format.", output)
    return ending


@contextmanager
def opened(output: PathLike | BinaryIO) -> Iterator[BinaryIO]:
    if isinstance(output, str | os.PathLike):
        with open_file(output) as file:
            yield file
    else:
        yield output


def cell(value: Any, longest: int = _LONGEST_CELL) -> Any:
    """A list as one text, cut short where a spreadsheet's cell would overflow."""
    if not isinstance(value, list):
        return "" if value is None else value
    text = " | ".join(value[: longest // 2])
    if len(text) <= longest:
        return text
    kept = max(text.count(" | ", 0, longest), 1)
    more = f" | … {len(value) - kept:,} more" if len(value) > kept else ""
    return " | ".join(value[:kept])[:longest] + more


def xml_text(text: str) -> str:
    return _NOT_IN_XML.sub("\ufffd", text)


def _cells(columns: list[str], rows: Rows, longest: int = _LONGEST_CELL) -> Iterator[list[Any]]:
    yield columns
    yield from ([cell(row.get(column), longest) for column in columns] for row in rows)


def _write_csv(columns: list[str], rows: Rows, file: BinaryIO) -> None:
    # Without a byte order mark, Excel reads UTF-8 as the local code page.
    text = io.TextIOWrapper(file, "utf-8-sig", errors="replace", newline="")
    guarded = (
        [safe_cell(c) if c and type(c) is str else c for c in r] for r in _cells(columns, rows)
    )
    csv.writer(text).writerows(guarded)
    text.detach()


def _write_workbook(columns: list[str], rows: Rows, file: BinaryIO) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    if len(rows) > _MOST_SHEET_ROWS:
        raise RulenerError(f"A sheet holds {_MOST_SHEET_ROWS:,} rows, not {len(rows):,}. Use .csv.")
    book = Workbook(write_only=True)
    sheet = book.create_sheet("rulener")
    sheet.freeze_panes = "B2"
    sheet.column_dimensions["A"].width = 36

    def typed(value: Any) -> Any:
        if not isinstance(value, str) or not value:
            return None if value == "" else value
        if value[0] not in "=#":
            return xml_text(value)
        text = WriteOnlyCell(sheet, xml_text(value))
        text.data_type = "s"  # openpyxl would store a formula or an error.
        return text

    for cells in _cells(columns, rows):
        sheet.append(list(map(typed, cells)))
    book.save(file)


def _write_lines(columns: list[str], rows: Rows, file: BinaryIO) -> None:
    for first in range(0, len(rows), 10_000):
        file.write(msgspec.json.Encoder().encode_lines(rows[first : first + 10_000]))


def _write_terminal(columns: list[str], rows: Rows, file: BinaryIO) -> None:
    table = format_table(list(_cells(columns, rows, _TERMINAL_CELL))) if rows else "None found.\n"
    file.write(table.encode())


WRITERS: Mapping[str, Callable[[list[str], Rows, BinaryIO], None]] = {
    "table": _write_terminal,
    "csv": _write_csv,
    "xlsx": _write_workbook,
    "jsonl": _write_lines,
}


def frame(columns: list[str], rows: Rows) -> Any:
    try:
        import pandas
    except ImportError:
        raise RulenerError("A data frame needs pandas: pip install 'rulener[pandas]'") from None
    return pandas.DataFrame(rows, columns=columns)
