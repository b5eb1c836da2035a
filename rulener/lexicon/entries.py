"""A lexicon's rows, checked, with those that behave alike gathered into one entry."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, TypeVar

from rulener.errors import RulenerError, suggestion
from rulener.files import PathLike, Table, read_table

T = TypeVar("T")

COLUMNS = (
    *("name", "label", "id", "variants", "action", "priority", "exact"),
    *("pos", "concept", "animate", "count"),
)
ACTIONS = ("", "accept", "propose", "block")
UNSET, ACCEPT, PROPOSE, BLOCK = range(4)
MAX_NAME = 200
MAX_PRIORITY = 1_000_000

_YES = {"y", "yes", "1", "true"}
_NO = {"", "n", "no", "0", "false"}


class Entry(NamedTuple):
    name: str
    label: str = ""
    action: int = UNSET
    priority: int = 0
    exact: bool = False
    pos: str = ""
    concept: str = ""
    animate: str = ""


class Entries(NamedTuple):
    """Each entry with the numbers of its rows. A row's variants are entries too."""

    rows_of: dict[Entry, list[int]]
    header: list[str]
    rows: list[list[str]]
    lines: list[int]


def read_entries(path: Path, label: str | None = None, encoding: str | None = None) -> Entries:
    return check_entries(read_table(path, COLUMNS, encoding), path, label)


def check_entries(table: Table, path: PathLike, label: str | None = None) -> Entries:
    header = table.header or ["name", "label"]
    for row, line in zip(table.rows, table.lines, strict=True) if not table.header else ():
        if any(row[2:]):
            raise RulenerError(
                "more than two columns, but no header with a column called `name`. Add one.",
                path,
                line,
            )

    def column(name: str, parse: Callable[[str], T]) -> list[T]:
        if name not in header:
            return [parse("")] * len(table.rows)
        cells = table.column(header, name)
        parsed = {}
        for cell in dict.fromkeys(cells):
            try:
                parsed[cell] = parse(cell)
            except ValueError as error:
                line = table.lines[cells.index(cell)]
                raise RulenerError(f"in the column `{name}`: {error}", path, line) from None
        return [parsed[cell] for cell in cells]

    labels = [label] * len(table.rows) if label else column("label", str)
    actions = column("action", _action)
    if (BLOCK, "") in zip(actions, labels, strict=True):
        labels = [a or "*" if b == BLOCK else a for a, b in zip(labels, actions, strict=True)]
    behaviours = zip(
        labels,
        actions,
        column("priority", _priority),
        column("exact", _flag),
        column("pos", str),
        column("concept", str),
        column("animate", lambda cell: cell and ("Anim" if _flag(cell) else "Inan")),
        strict=True,
    )
    rows_of: dict[Entry, list[int]] = {}
    names = zip(column("name", _name), column("variants", _variants), behaviours, strict=True)
    for number, (name, variants, behaviour) in enumerate(names):
        if not name:
            raise RulenerError("the row has no name. Give it one.", path, table.lines[number])
        for form in dict.fromkeys((name, *variants)) if variants else (name,):
            rows_of.setdefault(Entry._make((form, *behaviour)), []).append(number)
    return Entries(rows_of, header, table.rows, table.lines)


def _name(cell: str) -> str:
    if len(cell) > MAX_NAME:
        raise ValueError(f"`{cell[:20]}…` is over the limit of {MAX_NAME} characters for a name.")
    return cell


def _variants(cell: str) -> list[str]:
    return [_name(form.strip()) for form in cell.replace("｜", "|").split("|") if form.strip()]


def _action(cell: str) -> int:
    if cell.lower() not in ACTIONS:
        raise ValueError(f"`{cell}` is not an action. {suggestion(cell, ACTIONS[1:])}")
    return ACTIONS.index(cell.lower())


def _priority(cell: str) -> int:
    try:
        number = float(cell or 0)
    except ValueError:
        number = 0.5
    if not number.is_integer() or abs(number) > MAX_PRIORITY:
        raise ValueError(f"`{cell}` is not a whole number within ±{MAX_PRIORITY:,}.")
    return int(number)


def _flag(cell: str) -> bool:
    if cell.lower() not in _YES | _NO:
        raise ValueError(f"`{cell}` is neither yes nor no.")
    return cell.lower() in _YES
