"""Adding rows to a lexicon file without disturbing or losing what it holds."""

import csv
import io
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from rulener.errors import RulenerError
from rulener.files import PathLike, Table, atomic_write, guard_cell, read_table, read_text
from rulener.files.output import refuse_package
from rulener.lexicon.entries import COLUMNS, check_entries

Entry = dict[str, str]

_HEADERLESS_COLUMNS = ["name", "label"]
_LOCK_SECONDS = 60
_UNWRITABLE = re.compile("[\0\ud800-\udfff]")


@dataclass(frozen=True, slots=True)
class Conflict:
    """A row that was left out, with the line of the lexicon that disagrees with it."""

    name: str
    reason: str
    line: int | None = None


@dataclass(slots=True)
class Changes:
    """What became of each row. `present` holds the names that needed no change."""

    added: list[Entry] = field(default_factory=list)
    present: list[str] = field(default_factory=list)
    conflicts: list[Conflict] = field(default_factory=list)
    rejected: list[str] = field(default_factory=list)
    waiting: int = 0


def add_entries(
    path: PathLike,
    rows: Iterable[Mapping[str, str]],
    *,
    homonyms: bool = False,
    dry_run: bool = False,
) -> Changes:
    """Append the rows that the lexicon lacks, making the file and any missing column.

    A row that disagrees with an entry of its name is a conflict and is left out. Rows with
    different ids are different entries, and with `homonyms` so are rows with different labels.
    """
    entries = [tidy(row) for row in rows]
    with locked(path, dry_run):
        lexicon = LexiconFile(path)
        changes = lexicon.add(entries, homonyms)
        if not dry_run:
            lexicon.save()
    return changes


def tidy(row: Mapping[str, str]) -> Entry:
    """A row without its empty cells, and with its name on one line."""
    entry = {column: cell.strip() for column, cell in row.items() if column and cell.strip()}
    if "name" not in entry:
        raise RulenerError("An entry needs a `name`.")
    if _UNWRITABLE.search("".join([*entry, *entry.values()])):
        raise RulenerError(f"The entry {entry['name']!r} holds a NUL or a broken character.")
    return entry | {"name": " ".join(entry["name"].split())}


def check_rows(rows: list[tuple[int, Entry]], path: PathLike | None) -> None:
    """Refuse what would stop a lexicon from loading. Each row comes with its line in `path`."""
    header = list(COLUMNS)
    cells = [[entry.get(column, "") for column in header] for _, entry in rows]
    try:
        check_entries(Table(header, cells, [line for line, _ in rows]), path or "")
    except RulenerError as error:
        if path is None:
            name = dict(rows)[error.line or 0]["name"]
            raise RulenerError(f"`{name[:40]}` cannot be added: {error.message}") from None
        raise


def names_of(entry: Mapping[str, str]) -> list[str]:
    """An entry's name and its variants."""
    names = [entry.get("name", ""), *entry.get("variants", "").split("|")]
    return [name.strip() for name in names if name.strip()]


def entries_of(table: Table) -> Iterator[tuple[int, Entry]]:
    """The rows of a lexicon by column name, each with its line."""
    header = table.header or _HEADERLESS_COLUMNS
    for line, row in zip(table.lines, table.rows, strict=True):
        yield line, {column: cell for column, cell in zip(header, row, strict=False) if cell}


@contextmanager
def locked(path: PathLike, dry_run: bool = False) -> Iterator[None]:
    """Keep other writers off a lexicon. The system frees the lock of a killed process."""
    from filelock import FileLock, Timeout

    target = Path(path).resolve()
    if Path(path).suffix.lower() not in (".tsv", ".csv", ".txt") or target.is_dir():
        raise RulenerError("Only a .tsv, .csv or .txt lexicon can be added to. Name one.", path)
    refuse_package(path)
    with ExitStack() as held:
        try:
            if not dry_run:
                lock = target.with_name(f".{target.name}.lock")
                held.enter_context(FileLock(lock, timeout=_LOCK_SECONDS))
        except Timeout:
            raise RulenerError("Another update is still writing it. Try again.", path) from None
        except OSError as error:
            raise RulenerError(f"Cannot write it: {error.strerror or error}.", path) from None
        yield


class LexiconFile:
    """A lexicon that is being added to. Hold `locked(path)` from reading it to saving it."""

    def __init__(self, path: PathLike) -> None:
        self.path = Path(path)
        self._table = read_table(path, COLUMNS) if self.path.exists() else None
        self._new: list[Entry] = []
        self._by_name: dict[str, list[tuple[int | None, Entry]]] = defaultdict(list)
        for line, entry in entries_of(self._table) if self._table else ():
            self._index(line, entry)

    def find(self, name: str) -> list[tuple[int | None, Entry]]:
        """The entries with this name or variant, and their lines once they are in the file."""
        return self._by_name.get(_identity(name), [])

    def add(self, entries: Iterable[Entry], homonyms: bool = False) -> Changes:
        changes = Changes()
        for entry in entries:
            name = entry["name"]
            rivals = [
                (line, _disagreement(old, entry))
                for line, old in self.find(name)
                if not _are_distinct(old, entry, homonyms)
            ]
            if not rivals:
                self._index(None, entry)
                self._new.append(entry)
                changes.added.append(entry)
            elif all(reason for _, reason in rivals):
                changes.conflicts.append(Conflict(name, rivals[0][1], rivals[0][0]))
            else:
                changes.present.append(name)
        check_rows(list(enumerate(changes.added)), None)
        return changes

    def save(self, even_empty: bool = False) -> None:
        """Write the old lines as they were and the new rows after them, in the same dialect."""
        if not self._new and (self._table or not even_empty):
            return
        old = read_text(self.path) if self._table else ""
        # Without the mark, spreadsheets take UTF-8 for the system's old encoding.
        plain = bool(old) and self.path.read_bytes() == old.encode()
        text = self._extended(old)
        with atomic_write(self.path) as file:
            file.write(text.encode("utf-8" if plain else "utf-8-sig"))

    def _index(self, line: int | None, entry: Entry) -> None:
        for name in names_of(entry):
            self._by_name[_identity(name)].append((line, entry))

    def _extended(self, old: str) -> str:
        table = self._table if old.strip() else None
        lines = io.StringIO(old, newline="").readlines() if table else []
        newline = "\r\n" if "\r\n" in old else "\n"
        if lines and not lines[-1].endswith(("\r", "\n")):
            lines[-1] += newline
        usual = "," if self.path.suffix.lower() == ".csv" else "\t"
        delimiter = table.delimiter if table else usual

        def render(rows: Iterable[list[str]]) -> str:
            buffer = io.StringIO()
            writer = csv.writer(buffer, delimiter=delimiter, lineterminator=newline)
            writer.writerows([guard_cell(cell) for cell in row] for row in rows)
            return buffer.getvalue()

        wanted = dict.fromkeys(column for entry in self._new for column in entry)
        header = table.header if table and table.header else _HEADERLESS_COLUMNS
        missing = [column for column in wanted if column not in header]
        if table and missing:
            # Cells that stick out past the header must not fall under a new column.
            missing = [""] * (max(map(len, table.rows), default=0) - len(header)) + missing
        if table and table.header and missing:
            names = lines[table.header_line - 1].rstrip("\r\n")
            lines[table.header_line - 1] = names + delimiter + render([missing])
        elif missing or not table:
            top = table.lines[0] - 1 if table and table.lines else len(lines)
            lines.insert(top, render([header + missing]))
        rows = ([entry.get(column, "") for column in header + missing] for entry in self._new)
        return "".join(lines) + render(rows)


def _identity(name: str) -> str:
    # Not the pack's folding: علي and على fold alike, and each may deserve its own row.
    return unicodedata.normalize("NFC", " ".join(name.split()))


def _are_distinct(old: Entry, new: Entry, homonyms: bool) -> bool:
    if "id" in old and "id" in new and old["id"] != new["id"]:
        return True
    return (
        homonyms and "label" in new and old.get("label", "").casefold() != new["label"].casefold()
    )


def _disagreement(old: Entry, new: Entry) -> str:
    """Why two rows of one name cannot both hold, or nothing if they can."""
    for column, cell in new.items():
        # An empty label says "a word, not an entity"; other empty cells say nothing.
        has_a_say = column in old or column == "label"
        differs = old.get(column, "").casefold() != cell.casefold()
        if column not in ("name", "variants", "count") and has_a_say and differs:
            there = f"`{old[column]}`" if column in old else "empty"
            return f"its {column} is {there} in the lexicon, not `{cell}`"
    return ""
