"""The review sheet: out to a spreadsheet, and back with a person's marks."""

import os
import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from rulener.discovery.append import Entry, entries_of, row_faults, tidy
from rulener.errors import RulenerError
from rulener.files import WORKBOOKS, PathLike, Table, atomic_write, read_table
from rulener.files.delimited import usual_delimiter
from rulener.files.rows import render_rows
from rulener.formats.terminal import printable
from rulener.lexicon.entries import COLUMNS

SHEET_COLUMNS = ("name", "keep", "label", "pos", "count", "score", "context")
SCORE_DIGITS = 5
_REVIEW_COLUMNS = ("keep", "count", "score", "context")
_MARKS = {
    **dict.fromkeys(("y", "yes", "1", "1.0", "true", "是", "نعم", "بله"), True),
    **dict.fromkeys(("n", "no", "0", "0.0", "false", "否", "لا", "نه", "خیر"), False),
    "": None,
}


@dataclass(frozen=True, slots=True)
class UnknownWord:
    """A word that no lexicon has. `score` estimates the chance that it is a real word."""

    name: str
    label: str
    pos: str
    count: int
    score: float
    context: str


@dataclass(slots=True)
class Review:
    """A sheet's rows by their marks. `likely` ones are unmarked and reach the wanted score."""

    accepted: list[Entry]
    rejected: list[str]
    likely: list[Entry]
    waiting: int = 0


def write_sheet(
    words: Iterable[UnknownWord],
    output: PathLike | BinaryIO,
    encoding: str | None = None,
    is_taken_in: Callable[[Entry, bool], bool] | None = None,
) -> int:
    """Write the sheet to a binary file or a path, as TSV or by its suffix CSV, in UTF-8.

    What a reviewer wrote in an earlier sheet at the path stays, but for the marked rows that a
    lexicon has taken in. Returns the number of marks that stayed.
    """
    rows = {word.name: _row(word) for word in words}
    if not isinstance(output, str | os.PathLike):
        shown = [{c: printable(cell) for c, cell in row.items()} for row in rows.values()]
        output.write(_render(shown if output.isatty() else list(rows.values()), "\t"))
        return 0
    kept = []
    for old in earlier_rows(output, encoding):
        name, keep = old.get("name", ""), _MARKS.get(_mark(old.get("keep", "")))
        if name in rows and "keep" not in rows[name]:
            figures = {column: rows[name][column] for column in _REVIEW_COLUMNS[1:]}
            rows[name] = {"keep": ""} | old | figures
        elif old.keys() - SHEET_COLUMNS or "keep" in old:
            settled = keep is not None and is_taken_in and is_taken_in(old, keep)
            kept += [] if settled else [old]
    merged = [*rows.values(), *kept]
    with atomic_write(output) as file:
        file.write(_render(merged, usual_delimiter(output)))
    return sum(bool(row.get("keep")) for row in merged)


def earlier_rows(path: PathLike, encoding: str | None = None) -> list[Entry]:
    """The rows of the sheet that writing to `path` would replace. Any other table is refused."""
    if Path(path).suffix.lower() in (*WORKBOOKS, ".gz", ".xz", ".bz2"):
        raise RulenerError("The sheet is plain text. Name it .tsv or .csv.", path)
    if not os.path.isfile(path):
        return []
    table = _read(path, encoding)
    if "keep" in (table.header or ()):
        return [row for _, row in entries_of(table)]
    if table.header or table.rows.width > 1:
        message = "This table is no review sheet, and would be lost. Choose another --output."
        raise RulenerError(message, path)
    return []


def _row(word: UnknownWord) -> Entry:
    figures = str(word.count), f"{word.score:.{SCORE_DIGITS}f}", printable(word.context)
    guess = {"name": word.name, "label": word.label, "pos": word.pos}
    return guess | dict(zip(_REVIEW_COLUMNS[1:], figures, strict=True))


def _render(rows: list[Entry], delimiter: str) -> bytes:
    header = list(dict.fromkeys([*SHEET_COLUMNS, *(column for row in rows for column in row)]))
    cells = [[row.get(column, "") for column in header] for row in rows]
    return render_rows([header, *cells], delimiter).encode("utf-8-sig", "replace")


def _read(path: PathLike, encoding: str | None) -> Table:
    return read_table(path, dict.fromkeys(SHEET_COLUMNS + COLUMNS), encoding, needs_header=True)


def read_sheet(
    path: PathLike, min_score: float | None = None, encoding: str | None = None
) -> Review:
    """Read a marked sheet. The columns that a reviewer added stay with the accepted rows."""
    table = _read(path, encoding)
    if table.header is None or "keep" not in table.header:
        message = "A review sheet needs the columns `name` and `keep`. Put its header row back."
        raise RulenerError(message, path)
    review = Review([], [], [])
    first_marks: dict[str, tuple[bool, int]] = {}
    added = []
    for line, row in entries_of(table):
        try:
            if "keep" not in row and re.search(r"\s(?i:y|n|yes|no)$", row.get("name", "")):
                raise RulenerError(f"`{row['name']}` is one cell. Put its mark under `keep`.")
            keep = _read_mark(row.get("keep", ""))
            if keep is None and not _reaches(row, min_score):
                review.waiting += 1
                continue
            entry = _entry(row)
            if keep is not False:
                added.append((line, entry))
            if keep is None:
                review.likely.append(entry)
                continue
            first, first_line = first_marks.setdefault(entry["name"], (keep, line))
            if first != keep:
                raise RulenerError(f"Line {first_line} marks this name the other way. Fix one.")
        except RulenerError as error:
            raise table.error(line, error.message) from None
        if keep:
            review.accepted.append(entry)
        else:
            review.rejected.append(entry["name"])
    for fault in row_faults(added, table):
        raise fault
    return review


def _mark(cell: str) -> str:
    return unicodedata.normalize("NFKC", cell).strip().lower()


def _read_mark(cell: str) -> bool | None:
    if (mark := _mark(cell)) not in _MARKS:
        raise RulenerError(
            f"`{cell}` is not a mark. Under `keep`, write y, yes, 1 or true to add the word, "
            "n, no, 0 or false to reject it, or nothing."
        )
    return _MARKS[mark]


def _reaches(row: Entry, min_score: float | None) -> bool:
    if min_score is None or "name" not in row:
        return False
    cell = row.get("score", "")
    # A score is at most 1, so a comma in it can only be a decimal comma.
    number = cell.replace(",", ".").replace("٫", ".")
    try:
        score = float(number.removesuffix("%")) / (100 if number.endswith("%") else 1)
    except ValueError:
        score = -1
    if not 0 <= score <= 1:
        raise RulenerError(f"The score `{cell}` is not a number from 0 to 1. Mark the row instead.")
    return score >= min_score


def _entry(row: Entry) -> Entry:
    entry = tidy({column: cell for column, cell in row.items() if column not in _REVIEW_COLUMNS})
    if "?" in entry["name"] or "\ufffd" in entry["name"]:
        raise RulenerError(
            f"The name `{entry['name']}` lost letters when the sheet was saved. "
            "Save it as CSV UTF-8, Unicode text or .xlsx."
        )
    return entry
