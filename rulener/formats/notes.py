"""An entity's headword, page and containing places, for formats that keep a note on a span."""

from contextlib import suppress
from typing import Any

import msgspec

from rulener.document import Entity


class Note(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    name: str = ""
    page: str | None = None
    within: list[dict[str, str]] = []
    id: str | None = None


_encode = msgspec.json.Encoder().encode


def write_note(entity: Entity) -> str:
    """One line of JSON, or nothing."""
    note = _encode(Note(entity.name, entity.page, entity.within, entity.id))
    return "" if note == b"{}" else note.decode()


def read_note(entity: Entity, text: Any) -> None:
    """A note that someone typed is left alone."""
    with suppress(msgspec.DecodeError, TypeError):
        note = msgspec.json.decode(text, type=Note)
        entity.name, entity.page, entity.within = note.name, note.page, note.within
        entity.id = entity.id or note.id
