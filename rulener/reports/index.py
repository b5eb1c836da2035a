"""An index: a row for each referent, with how often and where it is named."""

import math
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, BinaryIO

import msgspec

from rulener.document import Document
from rulener.errors import RulenerError
from rulener.files import PathLike
from rulener.reports import tables
from rulener.reports.order import sort_key
from rulener.reports.page import CONTEXT, page
from rulener.reports.referents import Referent, Referents

if TYPE_CHECKING:
    from rulener import Engine

INDEX_FORMATS = (*tables.WRITERS, "geojson", "html")
SORTS = ("count", "name", "change")
_COLUMNS = ("name", "label", "id", "count", "documents", "forms", "pages")
_COMPARED = ("against", "ratio", "keyness")
# Past this many passages in all, each referent keeps only its first two.
_MANY_CONTEXTS = 100_000
_LINE_NUMBER = re.compile(r":\d+$")
# The document, the page, and the text before, of and after a mention.
Context = tuple[str, str | None, str, str, str]


@dataclass
class Index:
    """`contexts` has the kept passages of each row."""

    rows: list[dict[str, Any]]
    columns: list[str]
    contexts: list[list[Context]] = field(repr=False)
    _engine: "Engine" = field(repr=False, compare=False)

    def to_frame(self) -> Any:
        return tables.frame(self.columns, self.rows)

    def to_geojson(self) -> dict[str, Any]:
        """A point for each row with coordinates. Its properties are flat, as a GIS wants them."""
        placed = [row for row in self.rows if "lat" in row]
        used = {column for row in placed for column in row}
        features = [
            {
                "type": "Feature",
                "geometry": {"type": "Point", "coordinates": [row["lon"], row["lat"]]},
                "properties": {
                    column: None if (value := row.get(column)) is None else tables.cell(value)
                    for column in self.columns
                    if column in used
                },
            }
            for row in placed
        ]
        return {"type": "FeatureCollection", "features": features}

    def to_html(self) -> str:
        """One page that needs no other file."""
        return page(self.rows, self.columns, self.contexts, self._engine.linker.headwords)

    def write(self, output: PathLike | BinaryIO, format: str | None = None) -> None:
        format = tables.choose_format(format, output, INDEX_FORMATS)
        with tables.opened(output) as file:
            if format == "html":
                file.write(self.to_html().encode())
            elif format == "geojson":
                file.write(msgspec.json.encode(self.to_geojson()) + b"\n")
            else:
                shown = [c for c in self.columns if c in _COLUMNS + _COMPARED or format != "table"]
                tables.WRITERS[format](shown, self.rows, file)


def build_index(
    documents: Iterable[Document],
    engine: "Engine",
    *,
    against: Iterable[Document] | None = None,
    labels: Collection[str] = (),
    sort: str | None = None,
    contexts: int = 100,
) -> Index:
    """Index the entities of matched documents. `contexts` is the most passages kept for a row."""
    sort = sort or ("count" if against is None else "change")
    if sort not in SORTS or (sort == "change" and against is None):
        raise RulenerError(
            "Sort by count, by name or, with a corpus to compare against, by change."
        )
    referents, tally = Referents(engine.linker, labels), _Tally(engine, contexts)
    for document in documents:
        tally.add(document, referents)
    counts = {referent: referent.count for referent in referents.by_key.values()}
    for document in against or ():
        for _ in referents.count(referents.wanted(document)):
            pass

    size = sum(counts.values())
    other_size = sum(referent.count for referent in referents.by_key.values()) - size
    ours = _COLUMNS if against is None else _COLUMNS + _COMPARED
    columns = dict.fromkeys(ours)
    found = []
    for referent in referents.by_key.values():
        count = counts.get(referent, 0)
        row: dict[str, Any] = {"name": referent.name, "label": referent.label, "id": referent.id}
        row["count"] = count
        seen = tally.seen.pop(referent, None) or _Seen()
        row |= tally.cells(seen)
        if against is not None:
            row |= _compare(count, size, referent.count - count, other_size)
        for column, value in (referent.columns or {}).items():
            column = f"entry_{column}" if column in ours or column == "where" else column
            row[column], columns[column] = value, None
        row["where"] = seen.documents
        found.append((row, seen.contexts))

    if sort == "name":
        key = sort_key(engine.linker)
        found.sort(key=lambda pair: key(pair[0]["name"], pair[0]["label"]))
    else:
        found.sort(key=lambda pair: -pair[0]["count" if sort == "count" else "keyness"])
    rows, passages = [row for row, _ in found], [kept for _, kept in found]
    return Index(rows, [*columns, "where"], passages, engine)


@dataclass(slots=True)
class _Seen:
    forms: dict[str, int] = field(default_factory=dict)
    documents: list[str] = field(default_factory=list)
    pages: list[tuple[str, str]] = field(default_factory=list)
    contexts: list[Context] = field(default_factory=list)
    last_document: int = 0


class _Tally:
    """Where each referent was seen."""

    def __init__(self, engine: "Engine", contexts: int) -> None:
        self._plain = engine.linker.headwords.plain
        self._contexts, self._kept, self._documents = contexts, 0, 0
        self._paged: set[str] = set()
        self.seen: dict[Referent, _Seen] = {}

    def add(self, document: Document, referents: Referents) -> None:
        self._documents = number = self._documents + 1
        name, text, entities = document.id or str(number), document.text, referents.wanted(document)
        most = self._contexts if self._kept < _MANY_CONTEXTS else min(self._contexts, 2)
        page = ("", "")
        for entity, referent in zip(entities, referents.count(entities), strict=True):
            if not (seen := self.seen.get(referent)):
                seen = self.seen[referent] = _Seen()
            seen.forms[entity.text] = seen.forms.get(entity.text, 0) + 1
            if seen.last_document != number:
                seen.last_document = number
                seen.documents.append(name)
            if entity.page:
                if page[1] != entity.page:
                    page = (page[0] or _LINE_NUMBER.sub("", name), entity.page)
                    self._paged.add(page[0])
                if not seen.pages or seen.pages[-1] != page:
                    seen.pages.append(page)
            if len(seen.contexts) < most:
                before = text[max(entity.start - CONTEXT, 0) : entity.start]
                after = text[entity.end : entity.end + CONTEXT]
                seen.contexts.append((name, entity.page, before, entity.text, after))
                self._kept += 1
                if self._kept == _MANY_CONTEXTS:
                    most = min(most, 2)

    def cells(self, seen: _Seen) -> dict[str, Any]:
        written = sorted(seen.forms, key=seen.forms.__getitem__, reverse=True)
        pages = [f"{book} {page}" if len(self._paged) > 1 else page for book, page in seen.pages]
        return {
            "documents": len(seen.documents),
            "forms": list(dict.fromkeys(map(self._plain, written))),
            "pages": list(dict.fromkeys(pages)),
        }


def _compare(count: int, size: int, other: int, other_size: int) -> dict[str, Any]:
    """Dunning's log-likelihood, negative for a fall. In the ratio, a count of 0 is a half."""
    if not size or not other_size:
        return {"against": other, "ratio": None, "keyness": 0.0}
    share = (count + other) / (size + other_size)
    pairs = (count, size * share), (other, other_size * share)
    keyness = 2 * sum(seen * math.log(seen / expected) for seen, expected in pairs if seen)
    ratio = ((count or 0.5) / size) / ((other or 0.5) / other_size)
    keyness = math.copysign(keyness, count / size - other / other_size)
    return {"against": other, "ratio": float(f"{ratio:.3g}"), "keyness": round(keyness, 2) + 0.0}
