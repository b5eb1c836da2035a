"""Labelled JSON records: our own results, and those of Prodigy, doccano, spaCy and CLUENER."""

import warnings
from collections.abc import Iterator
from typing import Any

import msgspec

from rulener.document import Document, Entity, Span
from rulener.errors import RulenerError, RulenerWarning
from rulener.files import PathLike, display_name
from rulener.formats.jsonl import record_document
from rulener.formats.spans import checked_entity, keep_outermost

_KEYS = ("entities", "spans", "ents", "annotations", "label", "labels")
# Prodigy keeps the examples that were turned down or skipped.
_NOT_GOLD = ("reject", "ignore")
_SHAPE = 'An entity is written as {"start": 0, "end": 3, "label": "LOC"}.'


def read_records(records: dict[int, Any], path: PathLike, need_spans: bool) -> list[Document]:
    """`records` are keyed by their lines, or their numbers in an array."""
    documents, refused, name = [], 0, display_name(path)
    understood = not need_spans
    for number, record in records.items():
        match record:  # spaCy's training pairs
            case [str(text), dict(labels)]:
                record = labels | {"text": text}
        document = record_document(record, "text", name, number)
        if document.fields.get("answer") in _NOT_GOLD:
            refused += 1
            continue
        try:
            understood |= read_labels(document)
        except RulenerError as error:
            raise RulenerError(error.message, path, number) from None
        documents.append(document)
    if documents and not understood:
        held = ", ".join(["text", *documents[0].fields][:12])
        message = f"No span was understood in {held}. List the spans under `entities`. {_SHAPE}"
        raise RulenerError(message, path)
    if refused:
        notice = f"{path}: left out {refused} examples that were rejected or ignored."
        warnings.warn(notice, RulenerWarning, stacklevel=2)
    return keep_outermost(documents, path)


def read_labels(document: Document) -> bool:
    """Move a record's spans and chains out of its fields. Return whether it is labelled."""
    text, fields = document.text, document.fields
    key = next((key for key in _KEYS if any(True for _ in _items(fields.get(key)))), None)
    if fields.get("entities") == []:  # Our results carry their input's spans as fields.
        key = "entities"
    if key:
        items = filter(_accepted, _items(fields.pop(key)))
        document.entities = [_read_entity(text, item) for item in items]
    elif fields.get("entities"):
        raise RulenerError(f"`entities` must be a list. {_SHAPE}")
    # An empty list says that the text has no names, unless its spans are under another key.
    empty = any(fields.get(key) == [] for key in _KEYS) and not any(
        map(_has_labels, fields.values())
    )
    if not fields.get("entities"):
        fields.pop("entities", None)
    if (chains := fields.pop("chains", None)) is not None:
        document.chains = [
            [Span(mention.start, mention.end, mention.text) for mention in mentions]
            for mentions in (
                [_read_entity(text, {**item, "label": "mention", "score": 1}) for item in chain]
                for chain in _typed(chains, list[list[dict]], "chains")
            )
        ]
    return bool(key) or empty or chains is not None


def _has_labels(value: Any) -> bool:
    return isinstance(value, list) and any(isinstance(v, dict) and "label" in v for v in value)


def _items(value: Any) -> Iterator[Any]:
    """The spans under a key. It may hold the classes of the whole text instead."""
    if isinstance(value, list):
        if any(isinstance(item, list | dict) for item in value):
            yield from value
    elif isinstance(value, dict):
        for label, inner in value.items():
            if isinstance(inner, dict):
                yield from _named_places(label, inner)
            else:  # spaCy's span groups
                yield from _items(inner)


def _named_places(label: str, names: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """CLUENER's `{"北京": [[0, 1]]}`, whose ends are those of the last character."""
    for name, places in _typed(names, dict[str, list[tuple[int, int]]], label).items():
        for start, last in places:
            end = last if last - start == len(name) else last + 1
            yield {"start": start, "end": end, "label": label, "text": name}


def _accepted(item: Any) -> bool:
    return not isinstance(item, dict) or item.get("answer") not in _NOT_GOLD


class _Details(msgspec.Struct):
    score: float = 1.0
    source: str = ""
    id: str | int | None = None
    entries: list[dict[str, str]] = []
    value: dict[str, Any] | None = None
    parts: list[dict[str, Any]] = []
    name: str = ""
    page: str | None = None
    within: list[dict[str, str]] = []


def _read_entity(text: str, item: Any) -> Entity:
    if isinstance(item, list) and len(item) == 3:
        return checked_entity(text, item[0], item[1], item[2], None)
    if not isinstance(item, dict):
        raise RulenerError(_SHAPE)
    if "start_offset" in item:  # doccano, whose `id` numbers the span, and whose label may too.
        label = item.get("label")
        label = str(label) if isinstance(label, int) else label
        return checked_entity(text, item["start_offset"], item.get("end_offset"), label, None)
    place = item.get("start"), item.get("end")
    entity = checked_entity(text, *place, item.get("label"), item.get("text"))
    if item.keys() - {"start", "end", "label", "text"}:
        details = _typed(item, _Details, "entities")
        entity.score, entity.source = details.score, details.source
        entity.id = None if details.id is None else str(details.id)
        entity.entries, entity.value = details.entries, details.value
        entity.name, entity.page, entity.within = details.name, details.page, details.within
        entity.parts = [_read_entity(text, part) for part in details.parts]
    return entity


def _typed(value: Any, shape: Any, key: str) -> Any:
    try:
        return msgspec.convert(value, shape)
    except msgspec.ValidationError as error:
        raise RulenerError(f"In `{key}`: {error}.") from None
