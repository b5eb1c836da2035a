"""Tables as spreadsheets save them: tab, comma or semicolon, or a workbook."""

import csv
import re
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice

from rulener.errors import RulenerError
from rulener.files.limits import MAX_RECORD_SIZE
from rulener.files.memory import collector_paused
from rulener.files.source import PathLike, suffix
from rulener.files.text import split_lines, stream_text, stream_whole

Row = tuple[int, list[str]]
Report = Callable[[RulenerError], None]

_WORKBOOKS = (".xlsx", ".xlsm")
_DELIMITERS = "\t;,"
_HEADER_SEARCH_LINES = 30
_FORMULA = re.compile(r"'*(?:\s*[=+\-@＝＋－＠]|[\t\r\n])(?!(?<=^-)[0-9]+(?:\.[0-9]+)?\Z)")
# A table that was pasted from a Markdown page or a chat keeps the lines around it.
_FENCE = re.compile(r"\s*(?:`{3,}|~{3,}) ?[\w-]*\s*")
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069]")


@dataclass(slots=True)
class Table:
    """Rows, each with the line it starts on. Under a header, no row is shorter than it."""

    header: list[str] | None
    rows: list[list[str]]
    lines: list[int]
    delimiter: str = "\t"
    header_line: int = 0

    def column(self, header: list[str], name: str) -> list[str]:
        """The cells under a name of `header`, which stands in for a missing one; else blanks."""
        if name not in header:
            return [""] * len(self.rows)
        at = header.index(name)
        return [row[at] if at < len(row) else "" for row in self.rows]


def guard_cell(text: str) -> str:
    """Keep a spreadsheet from taking a cell for a formula. `read_table` undoes this."""
    return f"'{text}" if _FORMULA.match(text) else text


def read_table(path: PathLike, columns: Collection[str], encoding: str | None = None) -> Table:
    """Read a whole table, with its cells stripped and without title rows and empty rows.

    `columns` are the known header names, which come back lower-cased. The header is the row
    that names the first of them; a table with no such row has `header=None`.
    """
    blocks = stream_whole(path, encoding)
    table, rows = _open_table(path, columns, blocks, None)
    width, strip = len(table.header or ()), str.strip
    with collector_paused():
        for line, row in rows:
            cells = list(map(strip, row))
            joined = "".join(cells)
            if joined and not (joined[0] in "`~" and _FENCE.fullmatch(joined)):
                if "'" in joined:
                    cells = [_unguard(cell) for cell in cells]
                if len(cells) < width:
                    cells += [""] * (width - len(cells))
                table.rows.append(cells)
                table.lines.append(line)
    if table.header is None and table.rows and columns:
        _refuse_partial_header(table, list(columns), path)
    return table


def stream_table(
    path: PathLike,
    columns: Collection[str],
    encoding: str | None = None,
    on_error: Report | None = None,
) -> tuple[list[str] | None, Iterator[Row]]:
    """A table's header, and its later rows as they are, each with its line number.

    A malformed row is raised, or else given to `on_error` and skipped. With `on_error`, damaged
    text is kept for the caller's `check_text`.
    """
    blocks = stream_text(path, encoding, keep_damage=on_error is not None)
    table, rows = _open_table(path, columns, blocks, on_error)
    return table.header, rows


def announce_encoding(path: PathLike, encoding: str | None = None) -> None:
    """Give the notice that reading a table would give, for a caller that has it cached."""
    if suffix(path) not in _WORKBOOKS:
        next(stream_whole(path, encoding))


def _refuse_partial_header(table: Table, columns: list[str], path: PathLike) -> None:
    """Headings such as `place, label` would otherwise be read as an entry."""
    # A cell in capitals, such as `ID`, is more likely a label.
    if any(_key(cell) in columns and not cell.isupper() for cell in table.rows[0][1:]):
        message = f"The header has no column `{columns[0]}`. Rename the one that holds it."
        raise RulenerError(message, path, table.lines[0])


def _unguard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell[1:]) else cell


def _open_table(
    path: PathLike, columns: Collection[str], blocks: Iterable[str], on_error: Report | None
) -> tuple[Table, Iterator[Row]]:
    """A table with no rows yet, and the rows that follow its header."""
    known = [column.lower() for column in columns]
    delimiter = "\t"
    if suffix(path) in _WORKBOOKS:
        from rulener.files.workbook import read_workbook

        rows = read_workbook(path, lambda top: _find_header(top, known) is not None)
    else:
        lines = split_lines(blocks, path)
        sample = list(islice(lines, _HEADER_SEARCH_LINES))
        if sample and (declared := re.fullmatch(r'"?sep=(.)"?\s*', sample[0])):
            delimiter, sample[0] = declared[1], "\n"
        else:
            delimiter = _choose_delimiter(sample, known, suffix(path))
        rows = _parse(chain(sample, lines), delimiter, path, on_error)
    top = list(islice(rows, _HEADER_SEARCH_LINES))
    index = _find_header([row for _, row in top], known)
    if index is None:
        return Table(None, [], [], delimiter), chain(top, rows)
    header = [_key(cell) if _key(cell) in known else cell.strip() for cell in top[index][1]]
    for name in known:
        if header.count(name) > 1:
            raise RulenerError(f"Two columns are named `{name}`. Rename one.", path, top[index][0])
    return Table(header, [], [], delimiter, top[index][0]), chain(top[index + 1 :], rows)


def _key(cell: str) -> str:
    return _INVISIBLE.sub("", cell).strip().lower()


def _find_header(rows: list[list[str]], known: list[str]) -> int | None:
    above = 0
    for index, row in enumerate(rows):
        names = [_key(cell) for cell in row if cell.strip()]
        # Under a row of its own width, a lone known name is an entry that happens to be `name`.
        is_entry = 1 < len(names) == above and sum(name in known for name in names) == 1
        if known and known[0] in names and not is_entry:
            return index
        above = len(names)
    return None


def _choose_delimiter(sample: list[str], known: list[str], file_suffix: str) -> str:
    """The delimiter that reveals the header, or else the one that most lines hold."""
    usual = "," if file_suffix == ".csv" else "\t"
    filled = [line for line in sample if line.strip() and not _FENCE.fullmatch(line)]
    for line in filled:
        for delimiter in usual + _DELIMITERS:
            if known and known[0] in [_key(cell).strip('"') for cell in line.split(delimiter)]:
                return delimiter
    unquoted = [re.sub(r'"[^"]*"', "", line) for line in filled]
    counts = {mark: sum(mark in line for line in unquoted) for mark in _DELIMITERS}
    if counts["\t"]:
        return "\t"
    best = max(counts, key=counts.__getitem__)
    # In a plain list of names, a few commas belong to the names.
    needed = 1 if file_suffix == ".csv" else len(filled)
    return best if counts[best] >= needed else usual


def _parse(
    lines: Iterable[str], delimiter: str, path: PathLike, on_error: Report | None
) -> Iterator[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD_SIZE))
    numbered = enumerate(lines, 1)
    # The lines that an unclosed quote swallowed wait here to be read again.
    waiting: deque[tuple[int, str]] = deque()
    taken: list[tuple[int, str]] = []

    def record_lines() -> Iterator[str]:
        while item := waiting.popleft() if waiting else next(numbered, None):
            taken.append(item)
            yield item[1]

    while item := waiting.popleft() if waiting else next(numbered, None):
        number, line = item
        if '"' not in line:
            yield number, line.rstrip("\r\n").split(delimiter)
            continue
        taken.clear()
        record = chain([line], record_lines())
        try:
            yield number, next(_reader(record, delimiter))
        except csv.Error as error:
            waiting.extendleft(reversed(taken))
            if delimiter == "\t":  # Typed TSV has no quoting: its quote marks are text.
                yield number, line.rstrip("\r\n").split(delimiter)
                continue
            fault = RulenerError(_quoting_message(error), path, number)
            if on_error is None:
                raise fault from None
            on_error(fault)


def _reader(lines: Iterable[str], delimiter: str) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=delimiter, strict=True, skipinitialspace=True)


def _quoting_message(error: csv.Error) -> str:
    if "limit" in str(error):
        return f"A cell is over the limit of {MAX_RECORD_SIZE:,} characters, or its quote is open."
    return 'A quoted cell does not end properly. Close it, and write a quote inside it as "".'
