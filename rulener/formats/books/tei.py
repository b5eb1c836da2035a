"""TEI P5: the user's own file with its names marked in place, or else a new one."""

import re
from functools import lru_cache

from rulener.document import Document, Entity
from rulener.formats.books.markup import InPlaceWriter
from rulener.formats.tags import plain_label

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
# XML cannot hold most control characters: one U+FFFD for each keeps the offsets.
_ESCAPES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\r": "&#13;"}
_SPECIAL = re.compile('[&<>"\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]')
_W3C = re.compile(r"-?\d{4}(-\d\d){0,2}|(\d{4}-\d\d-\d\dT)?\d\d:\d\d(?P<seconds>:\d\d)?")
_ADDRESS = re.compile(r"https?://\S+")


class TeiWriter(InPlaceWriter):
    format = "tei"
    head = _HEAD

    def marks(self, document: Document) -> list[tuple[int, str]]:
        marks: list[tuple[int, str]] = []
        layout = document.markup.layout
        for entity in document.entities:
            name, attributes = _element(entity)
            name = layout.prefix + name
            places = layout.places(entity.start, entity.end)
            if marks and places and places[0][0] < marks[-1][0]:  # Two names in one word.
                continue
            # A name that crosses the edge of an element is marked in pieces that point onward.
            ids = [f"rulener-{start}" for start, _ in places] if len(places) > 1 else []
            for number, (start, end) in enumerate(places):
                links = ""
                if ids:
                    links = f' xml:id="{ids[number]}"'
                    links += "".join(f' next="#{id}"' for id in ids[number + 1 : number + 2])
                marks.append((start, f'<{name}{attributes}{links} resp="#rulener">'))
                marks.append((end, f"</{name}>"))
        return marks

    def write_new(self, document: Document) -> None:
        text = document.text
        escape = _escape if _SPECIAL.search(text) else str
        title = "" if document.id is None else f' n="{_escape(str(document.id))}"'
        pieces, position = [f"<div{title}><p>"], 0
        for entity in document.entities:
            name, attributes = _element(entity)
            before = escape(text[position : entity.start])
            pieces.append(f"{before}<{name}{attributes}>{escape(entity.text)}</{name}>")
            position = entity.end
        pieces.append(f"{escape(text[position:])}</p></div>\n")
        self.emit_text("".join(pieces))

    def end(self) -> None:
        if self.marked is None:
            if not self.begun:  # The schema allows no empty body.
                self.emit_text(f"{_HEAD}<p/>\n")
            self.emit_text("</body></text>\n</TEI>\n")


def _element(entity: Entity) -> tuple[str, str]:
    """The element's name, and its attributes as they are written."""
    name = _ELEMENTS.get(entity.label, "name")
    if name in ("date", "time"):
        value = entity.value or {}
        if when := _W3C.fullmatch(str(value.get("iso"))):
            seconds = ":00" if ":" in when[0] and not when["seconds"] else ""
            return name, f' when="{when[0]}{seconds}"'
        return name, _attributes(notBefore=value.get("earliest"), notAfter=value.get("latest"))
    if name == "measure":
        value = entity.value or {}
        unit = "%" if entity.label == "PERCENT" else value.get("currency")
        return name, _attributes(type=entity.label.lower(), quantity=value.get("amount"), unit=unit)
    kind = entity.label if name == "name" else None
    headword = entity.name if entity.name != entity.text else None
    return name, _name_attributes(kind, entity.id, headword)


@lru_cache(1 << 14)
def _name_attributes(kind: str | None, id: str | None, headword: str | None) -> str:
    pointer = {"ref" if _ADDRESS.fullmatch(id or "") else "key": id}
    return _attributes(type=kind and plain_label(kind), **pointer, n=headword or None)


def _attributes(**values: object) -> str:
    return "".join([f' {k}="{_escape(str(v))}"' for k, v in values.items() if v is not None])


def _escape(text: str) -> str:
    return _SPECIAL.sub(_escaped, text)


def _escaped(match: re.Match[str]) -> str:
    return _ESCAPES.get(match[0], "\ufffd")
