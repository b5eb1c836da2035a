"""Corrections from a table of results that someone has edited.

Each row is compared with what the engine finds in the same text now. Its `score` and `source` tell
whether a difference comes from an edit, or from a pack that has changed since.
"""

import re
import warnings
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from rulener.document import Document, Entity
from rulener.engine import Engine
from rulener.errors import RulenerError, RulenerWarning, suggestion
from rulener.files import PathLike, read_table
from rulener.files.corrections import Correction, Occurrences, edit_corrections, read_corrections
from rulener.training.spelling import other_spelling

_COLUMNS = ("text", "label", "id", "document", "start", "end", "score", "source", "before", "after")
_NEEDED = ("text", "label", "document")


@dataclass
class _Row:
    text: str
    label: str
    id: str
    document: str
    start: str
    end: str
    score: str
    source: str
    before: str
    after: str
    line: int


def read_edits(
    engine: Engine,
    table: PathLike,
    documents: Iterable[Document],
    corrections: PathLike,
    encoding: str | None = None,
) -> list[Correction]:
    """Write the table's edits into the file `corrections`, all or none, and return them.

    `documents` are those that were matched. A row that was deleted says nothing.
    """
    read = read_table(table, _COLUMNS, encoding, needs_header=True)
    if missing := [name for name in _NEEDED if name not in (read.header or ())]:
        message = f"There is no column `{missing[0]}`. Give a table that `rulener match` wrote."
        raise RulenerError(message, table, read.header_line or None)
    rows: dict[str, list[_Row]] = defaultdict(list)
    for cells in zip(*map(read.cells, _COLUMNS), read.lines, strict=True):
        rows[(row := _Row(*cells)).document].append(row)
    # Where all rows are of one text, an added one need not name it.
    if len(rows) == 2 and "" in rows:
        rows[max(rows)] += rows.pop("")
    old, new, replaced, stale, names = read_corrections(corrections), [], [], 0, []

    def wanted() -> Iterator[Document]:
        for each in documents:
            names.append(str(each.id))
            if names[-1] in rows:
                yield each

    for document in engine.pipe(wanted()):
        text = _Text(engine, document, "id" in (read.header or ()))
        edits: list[tuple[int, int, str, _Row]] = []
        for row in rows.pop(str(document.id), ()):
            try:
                edits += [(*edit, row) for edit in text.edits(row)]
            except RulenerError as error:
                raise read.error(row.line, error.message) from None
        named = np.zeros(len(document.text) * bool(edits), bool)
        for start, end, label, _ in edits:
            named[start:end] |= bool(label)
        for start, end, label, row in edits:
            # Where one row was widened over another, that one is gone already.
            if label or not named[start:end].any():
                replaced += text.occurrences.overlapping(start, end, old)
                made = text.occurrences.correction(start, end, label, row.id if label else "")
                new.append(replace(made, line=row.line))
        stale += text.stale
    for name, (row, *_) in rows.items():
        advice = f"{suggestion(name, names)} Name the texts as you did for `rulener match`."
        raise read.error(row.line, f"None of the texts is called `{name}`. {advice}")
    if stale:
        warnings.warn(
            f"{table}: left out {stale:,} rows that the pack no longer finds as it did. To edit "
            "those, write the table again with `rulener match`.",
            RulenerWarning,
            stacklevel=2,
        )
    new = list(dict.fromkeys(new))
    edit_corrections(corrections, new, replaced)
    return new


class _Text:
    """`stale` counts the rows of which it cannot be told whether they were edited."""

    def __init__(self, engine: Engine, document: Document, has_ids: bool) -> None:
        self._engine, self._document, self._has_ids, self.stale = engine, document, has_ids, 0
        self._found = {(entity.start, entity.end): entity for entity in document.entities}

    @cached_property
    def occurrences(self) -> Occurrences:
        fold = self._engine.pack.settings.fold
        return Occurrences(self._document.text, self._engine.fold, [*fold.ignore, *fold.breaks])

    def edits(self, row: _Row) -> Iterator[tuple[int, int, str]]:
        """The row's span and label, if it was edited."""
        written = tuple(int(cell) for cell in (row.start, row.end) if cell.isdecimal())
        span = self._locate(row, written)
        entity, label = self._found.get(span), self._label(row.label)
        if not label:
            if any(each.start < span[1] and span[0] < each.end for each in self._near(*span)):
                yield *span, ""
        elif (
            entity and entity.label == label and (row.id == (entity.id or "") or not self._has_ids)
        ):
            return
        elif span != written or (entity and _is_as_written(entity, row)):
            yield *span, label
        else:
            self.stale += 1

    def _near(self, start: int, end: int) -> list[Entity]:
        entities = self._document.entities
        return entities[: bisect_left(entities, end, key=lambda each: each.start)][-1:]

    def _label(self, label: str) -> str:
        known = {name.casefold(): name for name in self._labels}
        if (
            label
            and label.casefold() not in known
            and (meant := other_spelling(label, self._labels))
        ):
            raise RulenerError(f"`{label}` looks like another spelling of `{meant}`. Write that.")
        return known.get(label.casefold(), label)

    @cached_property
    def _labels(self) -> list[str]:
        return self._engine.labels

    def _locate(self, row: _Row, written: tuple[int, ...]) -> tuple[int, int]:
        """The occurrence nearest to the row's offsets, or else the one between its words."""
        text, words = self._document.text, row.text.split()
        if not words:
            raise RulenerError("This row has no `text`. Fill it in, or delete the row.")
        if len(written) == 2 and text[slice(*written)].split() == words:
            return written[0], written[1]
        spans = [found.span() for found in re.finditer(_spaced(row.text), text)]
        if not spans:
            raise RulenerError(f"`{row.text}` is not in {row.document}. Copy it from the text.")
        if written:
            if len(written) == 2 and not self._stands_between(row, *written[:2]):
                raise RulenerError(
                    f"{row.document} has changed since this row was written. Write the table again "
                    "with `rulener match`, or empty `start` and `end`."
                )
            return min(
                spans, key=lambda span: abs(span[0] - written[0]) + abs(span[1] - written[-1])
            )
        if len(spans := [span for span in spans if self._stands_between(row, *span)]) != 1:
            raise RulenerError(
                f"`{row.text}` stands {len(spans)} times between these words. Give enough of the "
                "words `before` and `after` it to tell which is meant."
            )
        return spans[0]

    def _stands_between(self, row: _Row, start: int, end: int) -> bool:
        text, reach = self._document.text, 2 * max(len(row.before), len(row.after)) + 100
        before, after = text[max(start - reach, 0) : start], text[end : end + reach]
        return _letters(before).endswith(_letters(row.before)) and _letters(after).startswith(
            _letters(row.after)
        )


def _is_as_written(entity: Entity, row: _Row) -> bool:
    """A spreadsheet may have rounded the score, or given it a decimal comma."""
    score = row.score.replace(",", ".")
    decimals = max(len(score.partition(".")[2]), 2)
    close = (
        not re.fullmatch(r"[01](\.\d+)?", score)
        or abs(float(score) - entity.score) <= 0.6 * 10**-decimals
    )
    return close and row.source in ("", entity.source)


def _spaced(text: str) -> str:
    return r"\s+".join(map(re.escape, text.split()))


def _letters(text: str) -> str:
    return "".join(text.split())
