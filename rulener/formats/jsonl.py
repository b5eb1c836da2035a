"""JSON Lines: a document on each line. This is the one format that keeps everything."""

import re
from itertools import starmap
from operator import attrgetter
from typing import Any

import msgspec

from rulener.document import Document, Entity
from rulener.errors import RulenerError
from rulener.files import PathLike, display_name
from rulener.formats.writer import Writer

_MAX_DEPTH = 100
_decode = msgspec.json.decode
_encode = msgspec.json.Encoder(enc_hook=str).encode

# The engine fills some fields of an entity on first use, so each is asked for by its name.
_FIELDS = tuple(Entity.__dataclass_fields__)
_fields_of = attrgetter(*_FIELDS)
_Entity: Any = msgspec.defstruct("_Entity", _FIELDS, gc=False)


def parse_json(text: str, path: PathLike, line: int = 1) -> Any:
    """Parse JSON that starts on `line` of a file."""
    try:
        try:
            value = _decode(text)
        except (msgspec.DecodeError, UnicodeError):
            value = _parse_leniently(text, path, line)
        if text.count("[") + text.count("{") > _MAX_DEPTH:
            _check_depth(value)
        return value
    except RecursionError:
        message = f"The JSON is nested past the limit of {_MAX_DEPTH} levels."
        raise RulenerError(message, display_name(path), line) from None


def _parse_leniently(text: str, path: PathLike, line: int) -> Any:
    """Python's slower parser takes NaN and raw tabs, and tells the line of a fault."""
    import json

    try:
        value = json.loads(text, strict=False)
        if re.search(r"\\u[dD][89a-fA-F]", text):
            _encode(value)
        return value
    except json.JSONDecodeError as error:
        fault = error.msg.removesuffix(" at")
        message = f"This is not valid JSON: {fault} at column {error.colno}."
        line += text.rstrip().count("\n", 0, error.pos)
    except UnicodeError:
        message = "A \\u escape here is half of a character. Remove it, or restore the other half."
    except ValueError:
        message = "A number here is too long to read. Write it as a string."
    raise RulenerError(message, display_name(path), line)


def _check_depth(value: Any) -> None:
    level = [value]
    for _ in range(_MAX_DEPTH):
        nested = (item.values() if isinstance(item, dict) else item for item in level)
        level = [inner for items in nested if not isinstance(items, str) for inner in items]
        level = [item for item in level if isinstance(item, dict | list)]
    if level:
        raise RecursionError


def record_document(record: Any, field: str, name: str, line: int) -> Document:
    """The document that a record holds under `field`, in any case; the rest become its fields."""
    if not isinstance(record, dict):
        raise RulenerError(f'A record must be an object, such as {{"{field}": "…"}}.', name, line)
    key = (
        field if field in record else next((k for k in record if k.lower() == field.lower()), None)
    )
    if key is None:
        held = ", ".join(list(record)[:12]) or "nothing"
        message = f"There is no field `{field}`; the record has {held}. Name one with --field."
        raise RulenerError(message, name, line)
    if (text := record.pop(key)) is None:  # As an empty cell of a table.
        text = ""
    if not isinstance(text, str):
        raise RulenerError(f"The field `{key}` must be a string.", name, line)
    id = record.get("id")
    if isinstance(id, str):  # Any other id also stays a field, and so keeps its type.
        del record["id"]
    return Document(text, [], f"{name}:{line}" if id in (None, "") else str(id), record)


def to_record(document: Document) -> dict[str, Any]:
    """A document as it is written, with its entities as dictionaries."""
    return record_with(document, [entity.to_dict() for entity in document.entities])


def record_with(document: Document, entities: list[Any]) -> dict[str, Any]:
    """An input field with one of our names gets `input_` before it."""
    record: dict[str, Any] = {"id": document.id, "text": document.text, "entities": entities}
    if document.chains is not None:
        record["chains"] = document.chains
    for key, value in document.fields.items():
        if key == "id" and value is None:
            continue
        while key in record and key != "id":
            key = f"input_{key}"
        record[key] = value
    return record


def _encodable(entities: list[Entity]) -> list[Any]:
    """Several times faster than `to_dict`."""
    records = list(starmap(_Entity, map(_fields_of, entities)))
    for record in records:
        if record.parts:
            record.parts = _encodable(record.parts)
    return records


class JsonLinesWriter(Writer):
    def write(self, document: Document) -> None:
        entities = document.entities
        self.emit(_encode(record_with(document, entities and _encodable(entities))) + b"\n")


class JsonWriter(Writer):
    """The same records in one array."""

    _before = b"[\n"

    def record(self, document: Document) -> Any:
        return record_with(document, _encodable(document.entities))

    def write(self, document: Document) -> None:
        self.emit(self._before + _encode(self.record(document)))
        self._before = b",\n"

    def end(self) -> None:
        self.emit(b"[]\n" if self._before == b"[\n" else b"\n]\n")
