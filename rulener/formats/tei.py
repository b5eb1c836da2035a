"""TEI P5: a `div` for each document, with its text unchanged and its names marked up inline."""

import re
from typing import Any

from rulener.document import Document, Entity
from rulener.formats.tags import plain_label
from rulener.formats.writer import Writer

_HEAD = """\
<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
<teiHeader><fileDesc>
<titleStmt><title>Text with named entities</title></titleStmt>
<publicationStmt><p>Unpublished.</p></publicationStmt>
<sourceDesc><p>Plain text, marked up automatically by rulener.</p></sourceDesc>
</fileDesc></teiHeader>
<text><body>
"""
_ELEMENTS = {
    **{"PER": "persName", "LOC": "placeName", "ORG": "orgName", "DATE": "date", "TIME": "time"},
    **{"MONEY": "measure", "PERCENT": "measure"},
}
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\r": "&#13;"})
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class TeiWriter(Writer):
    _empty = True

    def begin(self) -> None:
        self.emit_text(_HEAD)

    def write(self, document: Document) -> None:
        self._empty = False
        pieces, position = [], 0
        for entity in document.entities:
            name, attributes = _element(entity)
            pieces.append(_escape(document.text[position : entity.start]))
            pieces.append(f"<{name}{_attributes(attributes)}>{_escape(entity.text)}</{name}>")
            position = entity.end
        pieces.append(_escape(document.text[position:]))
        self.emit_text(f"<div{_attributes({'n': document.id})}><p>{''.join(pieces)}</p></div>\n")

    def end(self) -> None:
        # The schema allows no empty body.
        self.emit_text(("<p/>\n" if self._empty else "") + "</body></text>\n</TEI>\n")


def _element(entity: Entity) -> tuple[str, dict[str, Any]]:
    name, value = _ELEMENTS.get(entity.label, "name"), entity.value or {}
    if name in ("date", "time"):
        when = value.get("iso")
        # The W3C form of a time has seconds.
        return name, {"when": f"{when}:00" if re.fullmatch(r"\d\d:\d\d", str(when)) else when}
    if name == "measure":
        unit = "%" if entity.label == "PERCENT" else value.get("currency")
        return name, {"type": entity.label.lower(), "quantity": value.get("amount"), "unit": unit}
    kind = plain_label(entity.label) if name == "name" else None
    is_address = bool(re.fullmatch(r"https?://\S+", entity.id or ""))
    return name, {"type": kind, "ref" if is_address else "key": entity.id}


def _attributes(values: dict[str, Any]) -> str:
    return "".join(
        f' {key}="{_escape(str(value))}"' for key, value in values.items() if value is not None
    )


def _escape(text: str) -> str:
    """XML cannot hold most control characters: one U+FFFD for each keeps the offsets."""
    return _NOT_XML.sub("\ufffd", text).translate(_ESCAPES)
