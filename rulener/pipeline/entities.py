"""From records to documents.

An entity is made with its span, label, score and source. Its other fields cost more, and many
programs never read them, so each is worked out when it is first asked for.
"""

from __future__ import annotations

from typing import Any

import cython
from cython.cimports.cpython.unicode import PyUnicode_Substring
from cython.cimports.rulener.pipeline import constants as c
from cython.cimports.rulener.scorer.constants import SCORE_STEPS

from rulener.document import Analysis, Document, Entity

_DEFERRED = ("entries", "parts", "value", "id", "name", "page", "within")
# Mentions of a name with more rows than this share one list of them.
_FEW_ROWS = 20
_NO_LAYERS = Analysis()


class FoundEntity(Entity):
    """An entity whose `_details` hold its other fields. It passes for a plain one."""

    __slots__ = ("_details", "_record")
    _details: Any
    _record: int

    @property  # type: ignore[misc]
    def __class__(self) -> type[Entity]:  # type: ignore[override]
        return Entity

    def __reduce_ex__(self, _: object) -> tuple:
        return Entity, tuple([getattr(self, name) for name in Entity.__dataclass_fields__])


@cython.cclass
class Deferred:
    """One such field. Its slot is filled on first use, or when a program sets it."""

    slot: Any
    number: cython.int

    def __init__(self, name: str) -> None:
        self.slot, self.number = getattr(Entity, name), _DEFERRED.index(name)

    def __get__(self, entity: Any, _: object) -> object:
        if entity is None:
            return self
        details: Details = entity._details
        record: cython.int = entity._record
        if details.filled[record] >> self.number & 1:
            return self.slot.__get__(entity)
        value = details.field(record, self.number)
        self.__set__(entity, value)
        return value

    def __set__(self, entity: Any, value: object) -> None:
        details: Details = entity._details
        record: cython.int = entity._record
        self.slot.__set__(entity, value)
        details.filled[record] |= 1 << self.number


for _name in _DEFERRED:
    setattr(FoundEntity, _name, Deferred(_name))


@cython.cclass
class DocumentMaker:
    """`values` and `linker` read a whole document, and set the fields of its entities."""

    labels: list
    sources: list
    source_names: list
    capture_names: list
    valued: set
    values: Any
    linker: Any

    def __init__(self, stages: Any, valued: set[str], values: Any, linker: Any) -> None:
        self.labels, self.sources = stages.labels.names, stages.sources.all
        self.source_names, self.capture_names = (
            stages.sources.names,
            [*stages.program.capture_names],
        )
        self.valued, self.values, self.linker = valued, values, linker

    def __call__(self, given: object, text: str, records: bytes, layers: Any) -> Document:
        """`given` is the text, or a document whose other fields are kept."""
        entities = Details.of(self, given, text, records).entities() if records else []
        if not isinstance(given, Document):
            return Document(text, entities, None, {}, None, layers)
        return Document(
            text,
            entities,
            given.id,
            given.fields,
            None,
            layers,
            given.reference_date,
            given.pages,
            given.markup,
        )


@cython.final
@cython.cclass
class Details:
    """A document's records. `filled` has, for each, a bit for each field that its entity has."""

    maker: DocumentMaker
    text: str
    records: bytes
    numbers: cython.pointer[cython.const[cython.int]]
    size: cython.int
    filled: bytearray
    reference_date: Any
    pages: Any
    valued: dict
    linked: dict
    shared_rows: dict

    @staticmethod
    @cython.cfunc
    def of(maker: DocumentMaker, given: object, text: str, records: bytes) -> Details:
        self: Details = Details.__new__(Details)
        self.maker, self.text, self.records = maker, text, records
        self.numbers = cython.cast(cython.p_int, cython.cast(cython.p_char, records))
        self.size = len(records) // (4 * c.RECORD)
        self.filled = bytearray(self.size)
        if isinstance(given, Document):
            self.reference_date, self.pages = given.reference_date, given.pages
        return self

    @cython.cfunc
    def entities(self) -> list:
        entities, new = [], FoundEntity.__new__
        free: cython.int = 0
        for number in range(self.size):
            record = self.numbers + number * c.RECORD
            # The pieces of a long text are read apart, so their winners may overlap.
            if record[c.KIND] == c.ENTITY and record[c.START] >= free:
                entity, free = new(FoundEntity), record[c.END]
                entity.start, entity.end = record[c.START], free
                entity.text = PyUnicode_Substring(self.text, record[c.START], free)
                entity.label = self.maker.labels[record[c.LABEL]]
                entity.score = cython.cast(cython.double, record[c.SCORE]) / SCORE_STEPS
                entity.source = self.maker.source_names[record[c.SOURCE]]
                entity._details, entity._record = self, number
                entities.append(entity)
        return entities

    @cython.cfunc
    def field(self, number: cython.int, field: cython.int) -> object:
        if field == 1:
            return self.linked_parts(number)
        if field == 2:
            record = self.numbers + number * c.RECORD
            valued = self.maker.valued
            if (
                self.maker.labels[record[c.LABEL]] in valued
                or self.maker.source_names[record[c.SOURCE]] in valued
            ):
                if self.valued is None:
                    self.valued = self.finished(False)
                return self.valued[number].value
            return None
        if self.linked is None:
            if not field:
                return self.entries(number)
            self.linked = self.finished(True)
        return getattr(self.linked[number], _DEFERRED[field])

    @cython.cfunc
    def linked_parts(self, number: cython.int) -> list:
        """Linking says something only of the parts that a lexicon lists."""
        parts = self.parts(number)
        if parts and any(part.entries for part in parts):
            if self.linked is None:
                self.linked = self.finished(True)
            for part, linked in zip(parts, self.linked[number].parts, strict=False):
                part.id, part.name, part.within = linked.id, linked.name, linked.within
        return parts

    @cython.cfunc
    def finished(self, links: cython.bint) -> dict:
        """Copies that were linked, or given values. The user may have changed the originals."""
        copies, valued = {}, self.maker.valued
        free: cython.int = 0
        for number in range(self.size):
            record = self.numbers + number * c.RECORD
            if record[c.KIND] == c.ENTITY and record[c.START] >= free:
                free, label = record[c.END], self.maker.labels[record[c.LABEL]]
                captured = self.maker.source_names[record[c.SOURCE]] in valued
                if links or captured or label in valued:
                    copy = copies[number] = self.plain(number, links)
                    if captured or (links and label not in valued):
                        copy.parts = self.parts(number, False)
        document = self.document(list(copies.values()))
        (self.maker.linker.link if links else self.maker.values.fill)(document)
        return copies

    @cython.cfunc
    def document(self, entities: list) -> Document:
        return Document(
            self.text, entities, None, {}, None, _NO_LAYERS, self.reference_date, self.pages or ()
        )

    @cython.cfunc
    def plain(self, number: cython.int, listed: cython.bint) -> object:
        record = self.numbers + number * c.RECORD
        start, end, source = record[c.START], record[c.END], self.maker.sources[record[c.SOURCE]]
        labels = self.maker.capture_names if record[c.KIND] == c.CAPTURE else self.maker.labels
        score = cython.cast(cython.double, record[c.SCORE]) / SCORE_STEPS
        entity = Entity(
            start, end, self.text[start:end], labels[record[c.LABEL]], score, source.name
        )
        if listed and record[c.KIND] != c.CAPTURE:
            entity.id = source.id
            if self.kind(number + 1) == c.ENTRY:
                entity.entries = self.entries(number)
                entity.id = entity.id or self.listed_id(number, entity.entries)
        return entity

    @cython.cfunc
    def kind(self, number: cython.int) -> cython.int:
        return self.numbers[number * c.RECORD + c.KIND] if number < self.size else c.ENTITY

    @cython.cfunc
    def entries(self, number: cython.int, own_only: cython.bint = False) -> list:
        """The rows that matched, those nearest to the user first."""
        found = set()
        while self.kind(number + 1) == c.ENTRY:
            number += 1
            record = self.numbers + number * c.RECORD
            source = self.maker.sources[record[c.SOURCE]]
            if not (own_only and source.built_in):
                found.add((source.depth, record[c.SOURCE], record[c.LABEL]))
        key = tuple(sorted(found))
        if self.shared_rows is not None and key in self.shared_rows:
            return self.shared_rows[key]
        rows = [
            row for _, at, entry in key for row in self.maker.sources[at].lexicon.rows_of(entry)
        ]
        if len(key) > 1:
            # A row may match twice, by its name and by a variant.
            rows = list({tuple(row.items()): row for row in rows}.values())
        if len(rows) > _FEW_ROWS:
            self.shared_rows = self.shared_rows or {}
            self.shared_rows[key] = rows
        return rows

    @cython.cfunc
    def listed_id(self, number: cython.int, rows: list) -> object:
        """The id on which the user's rows agree, or failing any, all rows."""
        if len(rows) == 1:
            return rows[0].get("id") or None
        ids = _ids(self.entries(number, True)) or _ids(rows)
        return ids.pop() if len(ids) == 1 else None

    @cython.cfunc
    def parts(self, number: cython.int, with_values: cython.bint = True) -> list:
        parts: list = []
        owner, valued, wanted = parts, self.maker.valued, False
        while self.kind(number + 1) != c.ENTITY:
            number += 1
            if self.kind(number) != c.ENTRY:
                part = self.plain(number, True)
                part.name = part.text
                if self.kind(number) == c.PART:
                    parts.append(part)
                    owner, wanted = (
                        part.parts,
                        wanted or part.label in valued or part.source in valued,
                    )
                else:
                    owner.append(part)
        if len(parts) > 1:
            parts.sort(key=_start)
        if wanted and with_values:
            self.maker.values.fill(
                self.document([]), [part for part in parts if part.label in valued or part.parts]
            )
        return parts


def _start(entity: Entity) -> int:
    return entity.start


def _ids(rows: list[dict[str, str]]) -> set[str]:
    """Up to two, since more say no more."""
    ids: set[str] = set()
    for row in rows:
        if row.get("id"):
            ids.add(row["id"])
            if len(ids) > 1:
                break
    return ids
