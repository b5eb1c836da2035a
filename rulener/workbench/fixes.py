"""A fix made with one click. It is kept only if it works."""

from dataclasses import dataclass
from pathlib import Path

import regex

from rulener.authoring.remedy import OWN_LEXICON, rows_to_try
from rulener.discovery.append import check_rows, entries_of, names_of, tidy
from rulener.document import Entity
from rulener.engine import Engine
from rulener.errors import RulenerError
from rulener.files.corrections import (
    CORRECTIONS,
    Correction,
    Occurrences,
    edit_corrections,
    read_corrections,
    without_markup,
)
from rulener.files.output import locked
from rulener.files.rows import edit_rows
from rulener.lexicon.entries import COLUMNS, read_lexicon
from rulener.workbench.bench import Bench, Draft, Step
from rulener.workbench.book import Book, markup_of

_BLOCKED_LEXICON = "blocked.tsv"
_NEAR = 2000
_INSIDE_A_WORD = regex.compile(r"(?<=[^\W\p{Han}])[^\W\p{Han}]")

Row = dict[str, str]


@dataclass(frozen=True)
class Fix:
    """What a span should be: no name if `label` is empty. `everywhere` asks for a lexicon row."""

    start: int
    end: int
    label: str
    id: str
    everywhere: bool


@dataclass
class Applied:
    """`outcome` says what the span is now, and `row` is what stands in `path` for it.

    `names` are those of every row that was added or removed.
    """

    fix: Fix
    outcome: str
    path: Path
    row: Row
    names: list[str]
    step: Step
    before: Engine
    after: Engine


def apply(bench: Bench, book: Book, fix: Fix, draft: Draft | None) -> Applied:
    """Write the plainest row that has the wanted effect, or else leave the files as they were."""
    corrections, listed = bench.own(CORRECTIONS), bench.own(f"lexicons/{OWN_LEXICON}")
    blocked = bench.own(f"lexicons/{_BLOCKED_LEXICON}")
    path = corrections if not fix.everywhere else listed if fix.label else blocked
    with bench.writing:
        before = bench.engine(draft)
        rows, near = _rows(book, before, fix), max(fix.start - _NEAR, 0)
        around = Occurrences(book.text[near : fix.end + _NEAR], before.fold, markup_of(before))
        earlier = around.overlapping(
            fix.start - near, fix.end - near, read_corrections(corrections)
        )
        for row in rows:
            with Step([corrections, listed, blocked]) as step:
                if not fix.everywhere:
                    edit_corrections(corrections, [Correction(**row, line=0)], earlier)
                else:
                    if earlier:
                        edit_corrections(corrections, remove=earlier)
                    if fix.label:
                        _unblock(blocked, row["name"])
                    row = _put(path, row)
                after = bench.engine(draft)
                found = book.entities(after, fix.start, fix.end)
            if outcome := _outcome(fix, book, book.entities(before, fix.start, fix.end), found):
                names = [*names_of(row), *(each.name for each in earlier)]
                return Applied(fix, outcome, path, row, names, step, before, after)
            step.undo()
    marked = " and ".join(map(_named, found)) or "no name"
    advice = " Try “Only here”." if fix.everywhere else " Select whole words."
    raise RulenerError(f"Nothing was changed: even with the row, this would be {marked}.{advice}")


def _rows(book: Book, engine: Engine, fix: Fix) -> list[Row]:
    if not 0 <= fix.start < fix.end <= len(book.text):
        raise RulenerError("Select some text first.")
    if fix.label == "*":
        raise RulenerError("`*` is no label. Choose another.")
    if not fix.everywhere:
        occurrences = book.folded(engine).occurrences
        return [occurrences.correction(fix.start, fix.end, fix.label, fix.id).to_row()]
    name = without_markup(book.text[fix.start : fix.end], markup_of(engine))
    row = tidy({"name": name, "label": fix.label or "*", "id": fix.id})
    check_rows([(0, row)], None)
    if not fix.label:
        return [row | {"action": "block"}]
    return rows_to_try(engine, row, book.text[slice(*book.section_at(fix.start))])


def _put(path: Path, row: Row) -> Row:
    """Add the row, or amend the one that the lexicon has for the same thing."""
    with locked(path):
        table = read_lexicon(path) if path.exists() else None
        same = [
            (line, old)
            for line, old in (entries_of(table) if table else ())
            if old.get("name") == row["name"] and len({old.get("id"), row.get("id")} - {None}) < 2
        ]
        amended = dict(same) if len(same) == 1 else {}
        old = next(iter(amended.values()), {})
        if all(each | row != each for _, each in same):
            edit_rows(path, table, COLUMNS[:2], [old | row], amended)
    return old | row


def _unblock(path: Path, name: str) -> None:
    if path.exists():
        with locked(path):
            table = read_lexicon(path)
            if lines := [line for line, old in entries_of(table) if old.get("name") == name]:
                edit_rows(path, table, COLUMNS[:2], remove=lines)


def _outcome(fix: Fix, book: Book, was: list[Entity], now: list[Entity]) -> str | None:
    """What the span has become, if that is what was asked for or the most that a row may do."""
    if not now:
        return None if fix.label else f"`{book.text[fix.start : fix.end]}` is no name now."
    found = now[0]
    if (found.start, found.end) == (fix.start, fix.end):
        right = found.label.casefold() == fix.label.casefold() and fix.id in ("", found.id)
        return f"`{found.text}` is {found.label}{_with_id(found)} now." if right else None
    holds = found.start <= fix.start and fix.end <= found.end
    cuts = (at for at in (fix.start, fix.end) if found.start < at < found.end)
    holds = holds and not any(_INSIDE_A_WORD.match(book.text, at) for at in cuts)
    if fix.everywhere and holds and (fix.label or identity(found) in map(identity, was)):
        return f"Here it stays a part of {_named(found)}. To split that, use “Only here”."
    return None


def _named(entity: Entity) -> str:
    return f"the {entity.label} `{entity.text}`{_with_id(entity)}"


def _with_id(entity: Entity) -> str:
    return f" with the id `{entity.id}`" if entity.id else ""


def identity(entity: Entity) -> tuple[int, int, str, str | None]:
    return entity.start, entity.end, entity.label, entity.id
