"""The review sheet: out to a spreadsheet, and back with a person's marks."""

import csv
import io
import os
import unicodedata
import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from rulener.discovery.append import Entry, check_rows, entries_of, tidy
from rulener.errors import RulenerError, RulenerWarning
from rulener.files import PathLike, atomic_write, guard_cell, read_table, suffix
from rulener.formats.terminal import printable
from rulener.lexicon.entries import COLUMNS

SHEET_COLUMNS = ("name", "keep", "label", "pos", "count", "score", "context")
_REVIEW_COLUMNS = ("keep", "count", "score", "context")
_MARKS = {
    **dict.fromkeys(("y", "yes", "1", "true"), True),
    **dict.fromkeys(("n", "no", "0", "false"), False),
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


def write_sheet(words: Iterable[UnknownWord], output: PathLike | BinaryIO) -> None:
    """Write the sheet to a path or a binary file, in UTF-8 with a byte-order mark.

    It is TSV, or CSV if the path ends in `.csv`.
    """
    words = list(words)
    if not isinstance(output, str | os.PathLike):
        output.write(_render(words, "\t", printable if output.isatty() else str))
        return
    check_sheet_path(output)
    _spare_marks(Path(output), {word.name for word in words})
    with atomic_write(output) as file:
        file.write(_render(words, "," if suffix(output) == ".csv" else "\t", str))


def check_sheet_path(path: PathLike) -> None:
    if Path(path).suffix.lower() in (".xlsx", ".xlsm", ".xls", ".ods", ".gz", ".xz", ".bz2"):
        raise RulenerError("The sheet is plain text. Name it .tsv or .csv.", path)


def _render(words: list[UnknownWord], delimiter: str, shown: Callable[[str], str]) -> bytes:
    buffer = io.StringIO()
    writer = csv.writer(buffer, delimiter=delimiter, lineterminator="\n")
    writer.writerow(SHEET_COLUMNS)
    for word in words:
        name, context = guard_cell(shown(word.name)), guard_cell(printable(word.context))
        guess = guard_cell(word.label), guard_cell(word.pos)
        writer.writerow([name, "", *guess, word.count, f"{word.score:.2f}", context])
    return buffer.getvalue().encode("utf-8-sig", "replace")


def _spare_marks(path: Path, still_unknown: set[str]) -> None:
    """Keep a copy of a sheet whose marks have not reached a lexicon, before it is replaced."""
    try:
        rows = entries_of(read_table(path, SHEET_COLUMNS)) if path.is_file() else ()
    except RulenerError:
        return
    if any("keep" in row and row.get("name") in still_unknown for _, row in rows):
        copy = path.with_name(f"{path.name}.bak")
        with atomic_write(copy) as file:
            file.write(path.read_bytes())
        notice = f"{path} had marks that `lexicon update` has not taken in. They are in {copy}."
        warnings.warn(notice, RulenerWarning, stacklevel=3)


def read_sheet(
    path: PathLike, min_score: float | None = None, encoding: str | None = None
) -> Review:
    """Read a marked sheet. The columns that a reviewer added stay with the accepted rows."""
    table = read_table(path, dict.fromkeys(SHEET_COLUMNS + COLUMNS), encoding)
    if table.header is None or "keep" not in table.header:
        message = "A review sheet needs the columns `name` and `keep`. Put its header row back."
        raise RulenerError(message, path)
    review = Review([], [], [])
    first_marks: dict[str, tuple[bool, int]] = {}
    added = []
    for line, row in entries_of(table):
        try:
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
            raise RulenerError(error.message, path, line) from None
        if keep:
            review.accepted.append(entry)
        else:
            review.rejected.append(entry["name"])
    check_rows(added, path)
    return review


def _read_mark(cell: str) -> bool | None:
    mark = unicodedata.normalize("NFKC", cell).strip().lower()
    if mark not in _MARKS:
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
