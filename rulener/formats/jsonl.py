"""JSON Lines: a document on each line. This is the one format that keeps everything."""

import json
import re
from typing import Any

import msgspec

from rulener.document import Document, Entity, Span
from rulener.errors import RulenerError
from rulener.files import PathLike, display_name
from rulener.formats.spans import checked_entity, keep_outermost
from rulener.formats.writer import Writer

# Ours, then Prodigy's and doccano's.
_ENTITY_KEYS = ("entities", "spans", "label", "labels")
_ESCAPED_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
_decode = json.JSONDecoder(strict=False).decode
_encode = msgspec.json.Encoder(enc_hook=str).encode
_MAX_DEPTH = 100


def parse_json(text: str, path: PathLike, line: int = 1) -> Any:
    """Parse JSON that starts on `line` of a file."""
    try:
        value = _decode(text)
        if _ESCAPED_SURROGATE.search(text):
            _encode(value)
        if text.count("[") + text.count("{") > _MAX_DEPTH:
            _check_depth(value)
        return value
    except json.JSONDecodeError as error:
        message = (
            f"This is not valid JSON: {error.msg.removesuffix(' at')} at column {error.colno}."
        )
        line += text.rstrip().count("\n", 0, error.pos)
    except UnicodeError:
        message = "A \\u escape here is half of a character. Remove it, or restore the other half."
    except RecursionError:
        message = f"The JSON is nested past the limit of {_MAX_DEPTH} levels."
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
    text = record.pop(key)
    if not isinstance(text, str):
        raise RulenerError(f"The field `{key}` must be a string.", name, line)
    id = record.get("id")
    if isinstance(id, str):  # Any other id also stays a field, and so keeps its type.
        del record["id"]
    return Document(text, [], f"{name}:{line}" if id in (None, "") else str(id), record)


def read_jsonl(lines: list[str], path: PathLike) -> list[Document]:
    documents = []
    for number, line in enumerate(lines, 1):
        if line.strip():
            record = parse_json(line, path, number)
            document = record_document(record, "text", display_name(path), number)
            try:
                _read_labels(document)
            except RulenerError as error:
                raise RulenerError(error.message, path, number) from None
            documents.append(document)
    return keep_outermost(documents, path)


def _read_labels(document: Document) -> None:
    text, fields = document.text, document.fields
    key = next((key for key in _ENTITY_KEYS if isinstance(fields.get(key), list)), None)
    if key is None and fields.get("entities") is not None:
        raise RulenerError("`entities` must be a list.")
    document.entities = [
        _read_entity(text, item) for item in fields.pop(key or "entities", 0) or ()
    ]
    if (chains := fields.pop("chains", None)) is not None:
        document.chains = [
            [Span(mention.start, mention.end, mention.text) for mention in mentions]
            for mentions in (
                [_read_entity(text, {**item, "label": "mention", "score": 1}) for item in chain]
                for chain in _typed(chains, list[list[dict]], "chains")
            )
        ]


class _Details(msgspec.Struct):
    score: float = 1.0
    source: str = ""
    id: str | int | None = None
    entries: list[dict[str, str]] = []
    value: dict[str, Any] | None = None
    parts: list[dict[str, Any]] = []


def _read_entity(text: str, item: Any) -> Entity:
    if isinstance(item, list) and len(item) == 3:
        return checked_entity(text, item[0], item[1], item[2], None)
    if not isinstance(item, dict):
        raise RulenerError('An entity is written as {"start": 0, "end": 3, "label": "LOC"}.')
    start, end = (
        item.get("start", item.get("start_offset")),
        item.get("end", item.get("end_offset")),
    )
    entity = checked_entity(text, start, end, item.get("label"), item.get("text"))
    if len(item) > 4:
        details = _typed(item, _Details, "entities")
        entity.score, entity.source = details.score, details.source
        entity.id = None if details.id is None else str(details.id)
        entity.entries, entity.value = details.entries, details.value
        entity.parts = [_read_entity(text, part) for part in details.parts]
    return entity


def _typed(value: Any, shape: Any, key: str) -> Any:
    try:
        return msgspec.convert(value, shape)
    except msgspec.ValidationError as error:
        raise RulenerError(f"In `{key}`: {error}.") from None


def to_record(document: Document) -> dict[str, Any]:
    """A document as it is written. An input field with one of our names gets `input_` before it."""
    record = {"id": document.id, "text": document.text, "entities": document.entities}
    if document.chains is not None:
        record["chains"] = document.chains  # type: ignore[assignment]
    for key, value in document.fields.items():
        if key == "id" and value is None:
            continue
        while key in record and key != "id":
            key = f"input_{key}"
        record[key] = value
    return record


class JsonLinesWriter(Writer):
    def write(self, document: Document) -> None:
        self.emit(_encode(to_record(document)) + b"\n")
