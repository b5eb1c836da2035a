"""The rows of a text table: tabs, commas or semicolons."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from rulener.errors import RulenerError
from rulener.files.header import SEARCHED_ROWS, Row, column_names
from rulener.files.limits import MAX_RECORD_SIZE
from rulener.files.source import PathLike, suffix
from rulener.files.text import Report


def usual_delimiter(path: PathLike) -> str:
    return "," if suffix(path) == ".csv" else "\t"


def read_delimited(
    lines: Iterator[str], known: Sequence[str], path: PathLike, report: Report
) -> tuple[str, Iterator[Row]]:
    """The delimiter, and the rows with the line that each starts on."""
    top = list(islice(lines, SEARCHED_ROWS))
    if top and (declared := re.fullmatch(r'"?sep=([^"\r\n])"?\s*', top[0])):
        delimiter, top[0] = declared[1], "\n"
    else:
        delimiter = _delimiter([line for line in top if line.strip()], known, usual_delimiter(path))
    return delimiter, _rows(chain(top, lines), delimiter, path, report)


def _delimiter(lines: list[str], known: Sequence[str], usual: str) -> str:
    """That of the header. With no header, a tab, or else a mark that is on every line."""
    marks = dict.fromkeys(usual + "\t;,")
    headers = [
        (len(set(names) & set(known)), len(names) > 1, mark)
        for line in lines
        for mark in marks
        if known[0] in (names := column_names(line.replace('"', "").split(mark), known))
    ]
    if headers:
        return max(headers, key=lambda header: header[:2])[2]
    if any("\t" in line for line in lines):
        return "\t"
    return next((mark for mark in marks if all(mark in line for line in lines)), usual)


def _rows(lines: Iterable[str], delimiter: str, path: PathLike, report: Report) -> Iterator[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD_SIZE))
    numbered = enumerate(lines, 1)
    # The lines that a stray quote swallowed wait here to be read again.
    waiting: deque[tuple[int, str]] = deque()
    taken: list[tuple[int, str]] = []

    def following() -> Iterator[str]:
        while item := waiting.popleft() if waiting else next(numbered, None):
            taken.append(item)
            yield item[1]

    while item := waiting.popleft() if waiting else next(numbered, None):
        number, line = item
        cells = line.rstrip("\r\n").split(delimiter)
        if '"' in line:
            taken.clear()
            record = chain([line], following())
            reader = csv.reader(record, delimiter=delimiter, strict=True, skipinitialspace=True)
            try:
                quoted = next(reader)
            except csv.Error as error:
                # Typed TSV has no quoting, so its quote marks are text. So is a ditto mark.
                if delimiter != "\t" and not _has_ditto(cells):
                    report(RulenerError(_quoting_message(error), path, number))
                    cells = []
            else:
                if not _is_stray(quoted, cells, taken[-1][1] if taken else line, delimiter):
                    cells = quoted
                    taken.clear()
            waiting.extendleft(reversed(taken))
        yield number, cells


def _is_stray(quoted: list[str], first: list[str], last_line: str, delimiter: str) -> bool:
    """Whether two quote marks have enclosed the cells between them only by chance."""
    last = last_line.rstrip("\r\n").split(delimiter)
    if _has_ditto(first) and _has_ditto(last):
        return delimiter == "\t" or delimiter not in quoted  # In CSV, "," is a comma.
    holds_rows = any("\t" in cell and ("\n" in cell or "\r" in cell) for cell in quoted)
    return delimiter == "\t" and holds_rows and len(last) >= len(first)


def _has_ditto(cells: list[str]) -> bool:
    return all(cell.strip() == '"' for cell in cells if '"' in cell) and '"' in "".join(cells[1:])


def _quoting_message(error: csv.Error) -> str:
    if "limit" in str(error):
        return f"A cell is over the limit of {MAX_RECORD_SIZE:,} characters, or its quote is open."
    return 'A quoted cell does not end properly. Close it, and write a quote inside it as "".'
