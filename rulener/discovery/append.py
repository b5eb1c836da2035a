"""Adding rows to a lexicon file without disturbing or losing what it holds."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path

from rulener.errors import RulenerError
from rulener.files import PathLike, Table, output
from rulener.files.rows import edit_rows
from rulener.lexicon.columns import faults, variants
from rulener.lexicon.entries import COLUMNS, HEADERLESS, read_lexicon

Entry = dict[str, str]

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
    skipped: list[RulenerError] = field(default_factory=list)


def add_entries(
    path: PathLike,
    rows: Iterable[Mapping[str, str]],
    *,
    homonyms: bool = False,
    dry_run: bool = False,
    encoding: str | None = None,
) -> Changes:
    """Append the rows that the lexicon lacks, making the file and any missing column.

    A row that disagrees with an entry of its name is a conflict and is left out. Rows with
    different ids are different entries, and with `homonyms` so are rows with different labels.
    """
    entries = [tidy(row) for row in rows]
    with locked(path, dry_run):
        lexicon = LexiconFile(path, encoding)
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


def row_faults(rows: list[tuple[int, Entry]], source: Table) -> Iterator[RulenerError]:
    """What would stop a lexicon from loading. Each row comes with its line in `source`."""
    used = {"name", "label"}.union(*(entry for _, entry in rows))
    header = [column for column in COLUMNS if column in used]
    table = Table(source.path, header, delimiter=source.delimiter, sheets=source.sheets)
    return faults(table.fill((n, [entry.get(c, "") for c in header]) for n, entry in rows))


def check_rows(rows: list[tuple[int, Entry]], path: PathLike | None) -> None:
    for fault in row_faults(rows, Table(path)):
        if path is None:
            name = dict(rows)[fault.line or 0]["name"]
            raise RulenerError(f"`{name[:40]}` cannot be added: {fault.message}")
        raise fault


def names_of(entry: Mapping[str, str]) -> list[str]:
    """An entry's name and its variants."""
    return list(filter(None, [entry.get("name", "").strip(), *variants(entry.get("variants", ""))]))


def entries_of(table: Table) -> Iterator[tuple[int, Entry]]:
    """The rows of a lexicon by column name, each with its line."""
    header = table.header or HEADERLESS
    for line, row in zip(table.lines, table.rows, strict=True):
        yield line, {column: cell for column, cell in zip(header, row, strict=False) if cell}


def locked(path: PathLike, dry_run: bool = False) -> AbstractContextManager[None]:
    """Keep other writers off a lexicon that can be added to."""
    if Path(path).suffix.lower() not in (".tsv", ".csv", ".txt") or Path(path).is_dir():
        raise RulenerError("Only a .tsv, .csv or .txt lexicon can be added to. Name one.", path)
    lock = output.locked(path)
    return nullcontext() if dry_run else lock


class LexiconFile:
    """A lexicon that is being added to. Hold `locked(path)` from reading it to saving it."""

    def __init__(self, path: PathLike, encoding: str | None = None) -> None:
        self.path, self._encoding = Path(path), encoding
        self._table = table = read_lexicon(path, encoding) if self.path.exists() else None
        if table and not table.header_line and len(table.header or ()) > len(HEADERLESS):
            message = "This is a jieba dictionary. Add to a table, or `lexicon import` it into one."
            raise RulenerError(message, path)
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
        if self._new or (even_empty and not self._table):
            edit_rows(self.path, self._table, HEADERLESS, self._new, encoding=self._encoding)

    def _index(self, line: int | None, entry: Entry) -> None:
        for name in names_of(entry):
            self._by_name[_identity(name)].append((line, entry))


def _identity(name: str) -> str:
    # Not the pack's folding: علي and على fold alike, and each may deserve its own row.
    return unicodedata.normalize("NFC", " ".join(name.split()))


def _same_cell(old: str, new: str) -> bool:
    """A spreadsheet saves 00007 as 7."""
    return old == new or (new.isdecimal() and old.lstrip("0") == new)


def _are_distinct(old: Entry, new: Entry, homonyms: bool) -> bool:
    if "id" in old and "id" in new and not _same_cell(old["id"], new["id"]):
        return True
    return (
        homonyms and "label" in new and old.get("label", "").casefold() != new["label"].casefold()
    )


def _disagreement(old: Entry, new: Entry) -> str:
    """Why two rows of one name cannot both hold, or nothing if they can."""
    for column, cell in new.items():
        # An empty label says "a word, not an entity"; other empty cells say nothing.
        has_a_say = column in old or column == "label"
        differs = not _same_cell(old.get(column, "").casefold(), cell.casefold())
        if column not in ("name", "variants", "count") and has_a_say and differs:
            there = f"`{old[column]}`" if column in old else "empty"
            return f"its {column} is {there} in the lexicon, not `{cell}`"
    return ""
