"""Adding and removing rows of a user's table, with every other line left as it was."""

import codecs
import csv
import io
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from rulener.errors import RulenerError
from rulener.files.output import atomic_write, refuse_package
from rulener.files.source import PathLike
from rulener.files.table import Table, guard_cell
from rulener.files.text import read_text

_LOCK_SECONDS = 60


@contextmanager
def locked(path: PathLike) -> Iterator[None]:
    """Keep other writers off a file. The system frees the lock of a killed process."""
    from filelock import FileLock, Timeout

    refuse_package(path)
    target = Path(path).resolve()
    with ExitStack() as held:
        try:
            lock = target.with_name(f".{target.name}.lock")
            held.enter_context(FileLock(lock, timeout=_LOCK_SECONDS))
        except Timeout:
            raise RulenerError("Another update is still writing it. Try again.", path) from None
        except OSError as error:
            raise RulenerError(f"Cannot write it: {error.strerror or error}.", path) from None
        yield


def edit_rows(
    path: Path,
    table: Table | None,
    columns: Sequence[str],
    add: Sequence[Mapping[str, str]] = (),
    remove: Collection[int] = (),
) -> None:
    """Append rows in the file's own dialect, and remove those that start on the given lines.

    `table` is the file as it was read, under `locked`, or None for a new one. `columns` are those
    of a file with no header. Any column that a row needs is made.
    """
    old = read_text(path) if table else ""
    table = table if old.strip() else None
    lines = io.StringIO(old, newline="").readlines() if table else []
    newline = "\r\n" if "\r\n" in old else "\n"
    if lines and not lines[-1].endswith(("\r", "\n")):
        lines[-1] += newline
    delimiter = table.delimiter if table else "," if path.suffix.lower() == ".csv" else "\t"

    def render(rows: Iterable[list[str]]) -> str:
        buffer = io.StringIO()
        writer = csv.writer(buffer, delimiter=delimiter, lineterminator=newline)
        writer.writerows([guard_cell(cell) for cell in row] for row in rows)
        return buffer.getvalue()

    if table and remove:
        # A quoted cell may run over several lines.
        for start, end in zip(table.lines, [*table.lines[1:], len(lines) + 1], strict=True):
            if start in remove:
                lines[start - 1 : end - 1] = [""] * (end - start)
    header = table.header if table and table.header else list(columns)
    missing = [name for name in dict.fromkeys(n for row in add for n in row) if name not in header]
    if table and missing:
        # Cells that stick out past the header must not fall under a new column.
        missing = [""] * (max(map(len, table.rows), default=0) - len(header)) + missing
    if table and table.header and missing:
        names = lines[table.header_line - 1].rstrip("\r\n")
        lines[table.header_line - 1] = names + delimiter + render([missing])
    elif missing or not table:
        top = table.lines[0] - 1 if table and table.lines else len(lines)
        lines.insert(top, render([header + missing]))
    added = render([row.get(name, "") for name in header + missing] for row in add)
    replace_text(path, old, "".join(lines) + added)


def replace_text(path: Path, old: str, new: str) -> None:
    """Write UTF-8 over a file that was read as `old`, with a byte-order mark unless it had none."""
    # Without the mark, spreadsheets take UTF-8 for the system's old encoding.
    plain = bool(old) and path.read_bytes() == old.encode()
    with atomic_write(path) as file:
        file.write(codecs.BOM_UTF8 * (not plain) + new.encode())
