"""Tables as people type them and spreadsheets save them."""

import re
import warnings
from array import array
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice, zip_longest

from rulener.errors import RulenerError, RulenerWarning
from rulener.files.cells import PackedRows, clean_column
from rulener.files.delimited import read_delimited
from rulener.files.header import SEARCHED_ROWS, USUAL_LABELS, Row, column_names, find_header
from rulener.files.source import WORKBOOKS, PathLike, suffix
from rulener.files.text import Report, raise_error, split_lines, stream_text, stream_whole


@dataclass(slots=True)
class Table:
    """Rows of one width, each with the line it starts on.

    The file's own header has `headings` cells, on the lines from `header_line` to `header_end`.
    """

    path: PathLike | None
    header: list[str] | None = None
    rows: PackedRows = field(default_factory=PackedRows)
    lines: "array[int]" = field(default_factory=lambda: array("i"))
    delimiter: str = "\t"
    header_line: int = 0
    header_end: int = 0
    headings: int = 0
    sheets: dict[int, str] = field(default_factory=dict)

    def fill(self, rows: Iterable[Row], clean: bool = False) -> "Table":
        header = self.header or ["name"]
        rows = iter(rows)
        above: dict[int, str] = {}
        while block := list(islice(rows, PackedRows.BLOCK)):
            lines, cells = zip(*block, strict=True)
            columns: list[Sequence[str]] = list(zip_longest(*cells, fillvalue=""))
            columns += [[""] * len(block)] * (len(header) - len(columns))
            for at, column in enumerate(columns) if clean else ():
                is_name = header[at : at + 1] == ["name"]  # A word list may hold a quote mark.
                columns[at] = clean_column(column, None if is_name else above.get(at, ""))
                above[at] = columns[at][-1]
            self.rows.add_block(columns)
            self.lines.extend(lines)
        return self

    def cells(self, name: str, header: list[str] | None = None) -> Iterator[str]:
        """The cells under a name, or else blanks. `header` stands in for a missing one."""
        header = header or self.header or []
        return self.rows.column(header.index(name) if name in header else self.rows.width)

    def column(self, header: list[str], name: str) -> list[str]:
        return list(self.cells(name, header))

    def error(self, line: int, message: str) -> RulenerError:
        """Lines run on through a workbook's sheets. A message counts them from its sheet's top."""
        if before := [count for count in self.sheets if count < line]:
            line, message = line - before[-1], f"In `{self.sheets[before[-1]]}`: {message}"
        return RulenerError(message, self.path, line)


def read_table(
    path: PathLike,
    columns: Collection[str],
    encoding: str | None = None,
    needs_header: bool = False,
    on_error: Report | None = None,
) -> Table:
    """Read a whole table, with its cells cleaned and without title rows and empty rows.

    `columns` are the known header names, which come back lower-cased. The header is the row that
    names the first of them; a table with no such row has `header=None`. With `needs_header`, such
    a row is never taken for an entry. A malformed row is raised, or else given to `on_error`.
    """
    report = on_error or raise_error
    blocks = stream_whole(path, encoding)
    table, rows = _open_table(path, columns, blocks, report, optional=not needs_header)
    if table.header is None:
        return table.fill((row for row in rows if "".join(row[1]).strip()), clean=True)
    known = [column.lower() for column in columns]
    table.fill(_under_header(table, rows, known, report), clean=True)
    header = table.header = table.header + [""] * (table.rows.width - table.headings)
    for at, name in enumerate(header):
        if (not name or name in header[:at]) and any(table.rows.column(at)):
            header[at] = f"{name or 'column'}_{at + 1}"
            if not name:
                notice = f"{path}: column {at + 1} has no heading, so it is called `{header[at]}`."
                warnings.warn(notice, RulenerWarning, stacklevel=2)
    return table


def _under_header(
    table: Table, rows: Iterator[Row], known: list[str], report: Report
) -> Iterator[Row]:
    header = table.header or []
    width, key = len(header), header.index(known[0])
    least, headings = (
        max(key, 1),
        {
            cased(mark + known[0])
            for mark in ("", "\ufeff")
            for cased in (str, str.title, str.upper)
        },
    )
    for row in rows:
        line, cells = row
        if len(cells) > width:
            surplus = set(map(str.strip, cells[width:])) - {""}
            # After a tab, it is a note with no heading. A comma may belong in any of the cells.
            if surplus and (table.delimiter != "\t" or surplus & USUAL_LABELS):
                message = (
                    f"This row has {len(cells)} cells under {width} headings. Add a heading, "
                    "remove a separator, or put a cell that holds one in quotes."
                )
                report(table.error(line, message))
                continue
            if not surplus:
                del cells[width:]
        # Where files were joined, the header comes again.
        again = len(cells) > least and cells[key] in headings
        if "".join(cells).strip() and not (again and column_names(cells, known) == header):
            yield row


def stream_table(
    path: PathLike,
    columns: Collection[str],
    encoding: str | None = None,
    on_error: Report | None = None,
) -> tuple[list[str] | None, Iterator[Row]]:
    """A table's header, and its later rows as they are, each with its line number.

    A malformed row is raised, or else given to `on_error` and left empty. With `on_error`, damaged
    text is kept for the caller's `check_text`.
    """
    blocks = stream_text(path, encoding, keep_damage=on_error is not None)
    table, rows = _open_table(path, columns, blocks, on_error or raise_error, optional=False)
    return table.header, rows


def announce_encoding(path: PathLike, encoding: str | None = None) -> None:
    """Give the notice that reading a table would give, for a caller that has it cached."""
    if suffix(path) not in WORKBOOKS:
        next(stream_whole(path, encoding))


def _open_table(
    path: PathLike, columns: Collection[str], blocks: Iterable[str], report: Report, optional: bool
) -> tuple[Table, Iterator[Row]]:
    """A table with no rows yet, and the rows that follow its header."""
    known, table = [column.lower() for column in columns], Table(path)
    if suffix(path) in WORKBOOKS:
        from rulener.files.workbook import read_workbook

        rows = read_workbook(path, known, optional, table.sheets)
    else:
        lines = split_lines(blocks, path, report)
        table.delimiter, rows = read_delimited(lines, known, path, report)
    top = list(islice(rows, SEARCHED_ROWS))
    index = find_header(top, known, path, optional)
    if index is None:
        return table, chain(top, rows)
    table.header_line, headings = top[index]
    table.header_end = table.header_line + len(re.findall(r"\r\n?|\n", " ".join(headings)))
    table.header, table.headings = column_names(headings, known), len(headings)
    for name in known:
        if table.header.count(name) > 1:
            raise table.error(table.header_line, f"Two columns are named `{name}`. Rename one.")
    return table, chain(top[index + 1 :], rows)
