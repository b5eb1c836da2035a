"""Checks on labelled spans that come as offsets, which an edit of the text can break."""

import warnings
from typing import Annotated, Any

import msgspec

from rulener.document import Document, Entity
from rulener.errors import RulenerError, RulenerWarning
from rulener.files import PathLike

_SPAN = tuple[int, int, Annotated[str, msgspec.Meta(pattern=r"\S")]]


def checked_entity(text: str, start: Any, end: Any, label: Any, quote: Any) -> Entity:
    """The entity at the offsets, without outer spaces. `quote` is its text, if the file has it.

    The caller adds the place to the error.
    """
    try:
        start, end, label = msgspec.convert((start, end, label), _SPAN, strict=False)
    except msgspec.ValidationError:
        message = "An entity needs whole numbers as `start` and `end`, and a `label`."
        raise RulenerError(message) from None
    if not 0 <= start < end <= len(text) or text[start:end].isspace():
        raise RulenerError(f"{start}-{end} is no span of this text of {len(text)} characters.")
    found = text[start:end]
    check_quote(found, quote, f"{start}-{end}")
    start += len(found) - len(found.lstrip())
    return Entity(start, start + len(found.strip()), found.strip(), label.strip())


def check_quote(found: str, quote: Any, place: str) -> None:
    if isinstance(quote, str) and quote != found and _letters(quote) != _letters(found):
        raise RulenerError(
            f"The text at {place} is `{found[:60]}`, not `{quote[:60]}`. "
            "Offsets count characters of the text as it was labelled: restore it, or correct them."
        )


def _letters(text: str) -> str:
    return "".join(text.replace("\\n", " ").split())  # Label Studio quotes a line break as \n.


def keep_outermost(documents: list[Document], path: PathLike) -> list[Document]:
    """Put entities in order and drop those that overlap an earlier or a longer one."""
    dropped = 0
    for document in documents:
        kept: list[Entity] = []
        for entity in sorted(document.entities, key=lambda entity: (entity.start, -entity.end)):
            if not kept or kept[-1].end <= entity.start:
                kept.append(entity)
            elif (entity.text, entity.label) != (kept[-1].text, kept[-1].label):  # Not a repeat.
                dropped += 1
        document.entities = kept
    if dropped:
        notice = f"{path}: left out {dropped} entities that lie in or across another one."
        warnings.warn(notice, RulenerWarning, stacklevel=2)
    return documents
