"""The lexicon row that would make a span an entity. It is tried before it is offered."""

import csv
import warnings
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from rulener.authoring.run import short_path
from rulener.document import Entity
from rulener.engine import Engine
from rulener.errors import RulenerWarning
from rulener.files import guard_cell
from rulener.lexicon.entries import MAX_NAME

OWN_LEXICON = "local.tsv"


@dataclass
class Remedy:
    """`path` is the lexicon to add `row` to. A built-in pack has none.

    `inside` is the longer entity that a rule would then find around the span.
    """

    row: dict[str, str]
    path: str | None = None
    inside: Entity | None = None


def own_lexicon(engine: Engine) -> Path | None:
    """Where a user's pack keeps the rows that are added one at a time."""
    layer = engine.pack.layers[-1]
    return None if layer.built_in else layer.subfolder("lexicons") / OWN_LEXICON


def rows_to_try(engine: Engine, row: dict[str, str], text: str) -> list[dict[str, str]]:
    """The row, then the same with more force. None has a priority, which breaks longer names."""
    name, forced = row["name"], row | {"action": "accept"}
    others = {word for word in text.split() if len(word) == len(name)} - {name}
    # Forced, علي would mark every على too.
    if engine.fold(name) in engine.fold(" ".join(others)).split():
        forced["exact"] = "yes"
    return [row, forced]


def remedy_for(engine: Engine, text: str, start: int, end: int, label: str) -> Remedy | None:
    """The plainest row that makes `text[start:end]` an entity, or a part of a longer one."""
    row = {"name": " ".join(text[start:end].split()), "label": label}
    path = own_lexicon(engine)
    for attempt in rows_to_try(engine, row, text) if len(row["name"]) <= MAX_NAME else ():
        for entity in _with_row(engine, attempt)(text).entities:
            for each in (entity, *entity.parts):
                if (each.start, each.end, each.label.casefold()) == (start, end, label.casefold()):
                    inside = None if each is entity else entity
                    return Remedy(attempt, short_path(path) if path else None, inside)
    return None


def _with_row(engine: Engine, row: dict[str, str]) -> Engine:
    with TemporaryDirectory() as folder, warnings.catch_warnings():
        warnings.simplefilter("ignore", RulenerWarning)  # The first load gave them.
        path = Path(folder, "remedy.tsv")
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, delimiter="\t").writerows([row, map(guard_cell, row.values())])
        return Engine(replace(engine.options, lexicons=(*engine.options.lexicons, path)))
