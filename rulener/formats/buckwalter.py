"""Buckwalter transliteration: one ASCII character for each Arabic one, so offsets stay true."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TypeVar

from rulener.document import Analysis, Document, Entity, Span
from rulener.errors import RulenerError, suggestion

SCHEMES = ("buckwalter",)

_Span = TypeVar("_Span", bound=Span)

# Hamza to ghain, tatweel to sukun, dagger alef, alef wasla, and the extra letters پ چ ڤ گ.
_ARABIC = "".join(map(chr, [*range(0x621, 0x63B), *range(0x640, 0x653), 0x670, 0x671])) + "پچڤگ"
_ASCII = "'|>&<}AbptvjHxd*rzs$SDTZEg" + "_fqklmnhwYyFNKaui~o" + "`{" + "PJVG"
# Persian keyboards type their own kaf and yeh into Arabic text.
_TO_ASCII = str.maketrans(_ARABIC + "کی", _ASCII + "ky")
_TO_ARABIC = str.maketrans(_ASCII, _ARABIC)


def to_buckwalter(text: str) -> str:
    """Characters outside the scheme stay as they are."""
    return text.translate(_TO_ASCII)


def from_buckwalter(text: str) -> str:
    """Every ASCII character of the scheme becomes Arabic, also in a word that was Latin."""
    return text.translate(_TO_ARABIC)


def transliterate(
    documents: Iterable[Document | None], scheme: str | None = "buckwalter"
) -> Iterator[Document | None]:
    """Copies with their texts in `scheme`. Ids, lexicon rows and values are left alone."""
    if scheme is None:
        return iter(documents)
    if scheme not in SCHEMES:
        raise RulenerError(f"`{scheme}` is no transliteration. {suggestion(scheme, SCHEMES)}")
    return (document and _document(document) for document in documents)


def _document(document: Document) -> Document:
    def layers(_: str) -> Analysis:
        original = document.analysis
        return Analysis(
            _spans(original.sentences), _spans(original.tokens), _spans(original.chunks)
        )

    return replace(
        document,
        text=to_buckwalter(document.text),
        entities=_entities(document.entities),
        chains=document.chains and [_spans(chain) for chain in document.chains],
        layers=layers,
        markup=None,
    )


def _entities(entities: list[Entity]) -> list[Entity]:
    return [
        replace(entity, name=to_buckwalter(entity.name), parts=_entities(entity.parts))
        for entity in _spans(entities)
    ]


def _spans(spans: list[_Span]) -> list[_Span]:
    return [replace(span, text=to_buckwalter(span.text)) for span in spans]
