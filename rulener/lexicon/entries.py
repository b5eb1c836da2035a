"""A lexicon file as checked rows, and as the names and behaviours that they give."""

import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from typing import NamedTuple

from rulener.files import PathLike, Table, read_table
from rulener.files.cells import PackedRows
from rulener.files.header import Row
from rulener.lexicon import columns
from rulener.lexicon.columns import ACTIONS as ACTIONS
from rulener.lexicon.columns import MAX_NAME as MAX_NAME
from rulener.lexicon.columns import MAX_PRIORITY as MAX_PRIORITY
from rulener.lexicon.constants import BLOCK, UNSET

COLUMNS = (
    *("name", "label", "id", "variants", "action", "priority", "exact"),
    *("pos", "concept", "animate", "count", "lat", "lon", "parent", "weight"),
)
HEADERLESS = ("name", "label")

_JIEBA_COLUMNS = ("name", "count", "pos", "label")
_JIEBA_LABELS = {"nr": "PER", "nrfg": "PER", "nrt": "PER", "ns": "LOC", "nt": "ORG"}
_JIEBA_SAMPLE = 1000


class Entry(NamedTuple):
    name: str
    label: str = ""
    action: int = UNSET
    priority: int = 0
    exact: bool = False
    pos: str = ""
    concept: str = ""
    animate: str = ""


class Listing(NamedTuple):
    """Each row's name and then its variants, with the `row` of each.

    Most rows behave alike, so a row's `kind` is an index into `kinds`, which have no name.
    """

    names: list[str]
    row: "array[int]"
    kind: "array[int]"
    kinds: list[Entry]
    table: Table


class Entries(NamedTuple):
    """Each entry with the numbers of its rows. A row's variants are entries too."""

    rows_of: dict[Entry, list[int]]
    header: list[str]
    rows: PackedRows | list[list[str]]
    lines: "array[int] | list[int]"


def read_entries(path: Path, label: str | None = None, encoding: str | None = None) -> Entries:
    names, rows, kind, kinds, table = read_listing(path, label, encoding)
    rows_of: dict[Entry, list[int]] = {}
    for name, row in zip(names, rows, strict=True):
        rows_of.setdefault(Entry._make((name, *kinds[kind[row]][1:])), []).append(row)
    return Entries(rows_of, table.header or [], table.rows, table.lines)


def read_listing(path: PathLike, label: str | None = None, encoding: str | None = None) -> Listing:
    """`label` is given to every row."""
    table = read_lexicon(path, encoding)
    for fault in columns.faults(table):
        raise fault
    numbers: dict[tuple[str, ...], int] = defaultdict(count().__next__)
    behaviours = zip(*map(table.cells, Entry._fields[1:]), strict=True)
    kind = array("i", map(numbers.__getitem__, behaviours))
    kinds = [_behaviour(label or own, *cells) for own, *cells in numbers]
    names, rows = [], array("i")
    for row, (name, more) in enumerate(zip(*map(table.cells, ("name", "variants")), strict=True)):
        for form in dict.fromkeys((name, *columns.variants(more))) if more else (name,):
            names.append(form)
            rows.append(row)
    return Listing(names, rows, kind, kinds, table)


def read_lexicon(path: PathLike, encoding: str | None = None) -> Table:
    """A lexicon's table, with a `header` even if the file has none. Its cells are not checked."""
    table = read_table(path, COLUMNS, encoding)
    if table.header:
        return table
    for at in range(2, table.rows.width):
        for line, cell in zip(table.lines, table.rows.column(at), strict=True):
            if cell:
                message = "more than two columns, but no header with a column called `name`."
                raise table.error(line, f"{message} Add one.")
    table.header = list(HEADERLESS)
    labels = Counter(filter(None, map(str.upper, table.cells("label"))))
    if not labels and _is_jieba(list(islice(table.cells("name"), _JIEBA_SAMPLE))):
        return Table(path, list(_JIEBA_COLUMNS)).fill(_jieba_rows(table))
    if labels and all(map(str.isdecimal, labels)):
        table.header = ["name", "count"]
    elif labels.keys() - columns.USUAL_LABELS and columns.USUAL_LABELS.issuperset(
        table.cells("name")
    ):
        table.header.reverse()
    elif _is_heading(next(table.cells("label"), ""), labels):
        message = "this looks like a header. Call its columns `name` and `label`."
        raise table.error(table.lines[0], f"{message} If it is an entry, put those above it.")
    return table


def jieba_entry(line: str) -> dict[str, str] | None:
    """A line of a jieba dictionary: a word, and perhaps its count and its tag."""
    name, *rest = line.split()
    pos = rest.pop() if rest and re.fullmatch("[a-z]+", rest[-1]) else ""
    number = rest.pop() if rest and re.fullmatch("[0-9]+", rest[-1]) else ""
    cells = " ".join([name, *rest]), number, pos, _JIEBA_LABELS.get(pos, "")
    # A count of 0 tells jieba that this is not a word.
    return None if number == "0" else dict(zip(_JIEBA_COLUMNS, cells, strict=True))


def _is_heading(first: str, labels: Counter[str]) -> bool:
    """Whether the first row's label is a word of its own, above labels such as PER and LOC."""
    unusual = labels.keys() - columns.USUAL_LABELS
    alone = unusual == {first.upper()} and labels[first.upper()] == 1
    return alone and len(labels) > 1 and not first.isupper()


def _is_jieba(lines: list[str]) -> bool:
    """A list of names may hold 台北 101, but not a tag, nor a number on most lines."""
    word = "[\u3400-\u9fff]\\S*"
    tagged = re.compile(rf"{word}( +[0-9]+ +[a-z]{{1,4}}| +n[a-z]{{0,3}})$")
    counted = sum(bool(re.search(rf"{word} +[0-9]+$", line)) for line in lines)
    return any(map(tagged.search, lines)) or 2 * counted > len(lines)


def _jieba_rows(table: Table) -> Iterator[Row]:
    for line, text in zip(table.lines, table.cells("name"), strict=True):
        if entry := jieba_entry(text):
            yield line, list(entry.values())


def _behaviour(
    label: str, action: str, priority: str, exact: str, pos: str, concept: str, animate: str
) -> Entry:
    act = columns.action(action)
    label = label or ("*" if act == BLOCK else "")
    animacy = animate and ("Anim" if columns.flag(animate) else "Inan")
    return Entry(
        "", label, act, columns.priority(priority), columns.flag(exact), pos, concept, animacy
    )
