"""Adding and removing rows of a user's table, with every other line left as it was."""

import codecs
import csv
import io
import warnings
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path

from rulener.errors import RulenerWarning
from rulener.files.cells import guard_cell
from rulener.files.delimited import usual_delimiter
from rulener.files.output import atomic_write
from rulener.files.table import Table
from rulener.files.text import read_text


def render_rows(rows: Iterable[Iterable[str]], delimiter: str, newline: str = "\n") -> str:
    """The lines of a table, with no cell that a spreadsheet would run."""
    buffer = io.StringIO()
    writer = csv.writer(buffer, delimiter=delimiter, lineterminator=newline)
    writer.writerows(map(guard_cell, row) for row in rows)
    return buffer.getvalue()


def edit_rows(
    path: Path,
    table: Table | None,
    columns: Sequence[str],
    add: Sequence[Mapping[str, str]] = (),
    remove: Collection[int] = (),
    encoding: str | None = None,
) -> None:
    """Append rows in the file's own dialect, and remove those that start on the given lines.

    `table` is the file as it was read, under `locked`, or None for a new one. `columns` are those
    of a file with no header. Any column that a row needs is made.
    """
    old = read_text(path, encoding) if table else ""
    table = table if old.strip() else None
    lines = io.StringIO(old, newline="").readlines() if table else []
    newline = "\r\n" if "\r\n" in old else "\n"
    if lines and not lines[-1].endswith(("\r", "\n")):
        lines[-1] += newline
    delimiter = table.delimiter if table else usual_delimiter(path)
    if table and remove:
        # A quoted cell may run over several lines.
        for start, end in zip(table.lines, [*table.lines[1:], len(lines) + 1], strict=True):
            if start in remove:
                lines[start - 1 : end - 1] = [""] * (end - start)
    header = table.header if table and table.header else list(columns)
    missing = [name for name in dict.fromkeys(n for row in add for n in row) if name not in header]
    if table and table.header_line and missing:
        names = lines[table.header_end - 1].rstrip("\r\n")
        more = render_rows([header[table.headings :] + missing], delimiter, newline)
        lines[table.header_end - 1] = names + delimiter + more
    elif missing or not table:
        top = table.lines[0] - 1 if table and table.lines else len(lines)
        lines.insert(top, render_rows([header + missing], delimiter, newline))
    added = ([row.get(name, "") for name in header + missing] for row in add)
    replace_text(path, old, "".join(lines) + render_rows(added, delimiter, newline))


def replace_text(path: Path, old: str, new: str) -> None:
    """Write UTF-8 over a file that was read as `old`, with a byte-order mark unless it had none."""
    before = path.read_bytes() if old else codecs.BOM_UTF8
    # Only its user can tell whether an old encoding was the right one.
    if before.removeprefix(codecs.BOM_UTF8) != old.encode():
        with atomic_write(copy := path.with_name(f"{path.name}.bak")) as file:
            file.write(before)
        notice = f"{path} is now UTF-8. The file in its old encoding is {copy}."
        warnings.warn(notice, RulenerWarning, stacklevel=2)
    # Without the mark, spreadsheets take UTF-8 for the system's old encoding.
    with atomic_write(path) as file:
        file.write(codecs.BOM_UTF8 * (before != old.encode()) + new.encode())
