"""The running text of a TEI or other XML file. Nothing is fetched, and no entity is nested."""

from html.entities import html5
from xml.parsers import expat

from rulener.document import Document
from rulener.errors import RulenerError
from rulener.formats.books.markup import Markup
from rulener.formats.books.prose import LINE, PARAGRAPH, SPACE, WRAP, Prose
from rulener.formats.books.xml_layout import Element, Layout

_MAX_DEPTH = 200
_LONGEST_ENTITY = 100
_ROOTS = {"TEI", "TEI.2", "teiCorpus"}
# What the editor says about the text, and what is struck out of it.
_ASIDE = {
    *("teiHeader", "standOff", "facsimile", "note", "witDetail", "fw", "del", "surplus", "rt"),
    *("desc", "figDesc", "index", "mulu", "formula", "binaryObject", "egXML", "listWit"),
}
_AS_IN_SOURCE = {"sic", "abbr", "orig", "am"}
_BLOCKS = {
    *("text", "front", "body", "back", "div", *(f"div{level}" for level in range(8)), "head"),
    *("p", "ab", "lg", "list", "item", "label", "table", "row", "cell", "figure", "sp", "u"),
    *("speaker", "stage", "opener", "closer", "dateline", "salute", "signed", "byline"),
    *("trailer", "epigraph", "argument", "titlePart", "docAuthor", "docImprint", "entry"),
    *("entryFree", "sense", "surface", "zone", "juan", "docNumber"),
}
_BREAKS = {"lb", "pb", "cb", "line"}
_WHOLE = {"w", "m", "c", "pc", "g"}
_NAMES = {
    *("name", "rs", "persName", "placeName", "orgName", "geogName", "objectName", "forename"),
    *("surname", "addName", "genName", "settlement", "country", "region", "district", "bloc"),
    *("date", "time", "measure"),
}


def read_xml(markup: Markup, name: str) -> Document:
    reader = _Reader(markup.source, name)
    try:
        reader.parser.Parse(reader.data, True)
    except expat.ExpatError as error:
        message = (
            f"This is not well-formed XML: {expat.ErrorString(error.code)} at character "
            f"{error.offset + 1}. Repair it, or read it as it stands with --input-format text."
        )
        raise RulenerError(message, name, error.lineno) from None
    markup.layout = reader.layout
    return Document(reader.prose.text(), id=name, pages=reader.pages, markup=markup)


class _Reader:
    """Expat is the one parser that tells the byte at which each tag and text stands."""

    def __init__(self, source: str, name: str) -> None:
        self.source, self.data, self.name = source, source.encode(), name
        self.prose, self.layout = Prose(), Layout()
        self.pages: list[tuple[int, str]] = []
        self._open: list[Element] = []
        self._entities: dict[str, str] = {}
        self._byte = self._character = 0
        self._is_tei = self._in_cdata = False
        # The depths of the outermost open element that is left out, and of one that is a name.
        self._aside = self._named = 0
        self._edition: str | None = None
        self._closed: Element | None = None
        self.parser = parser = expat.ParserCreate("utf-8")
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._text
        parser.StartCdataSectionHandler = parser.EndCdataSectionHandler = self._cdata
        parser.EntityDeclHandler, parser.SkippedEntityHandler = self._declare, self._reference
        # With this handler, expat reports a reference to an entity instead of expanding it.
        parser.DefaultHandler = lambda _: self._here()

    def _here(self) -> int:
        """The character at which this event starts, which is also where the last one ended."""
        byte = self.parser.CurrentByteIndex
        self._character += len(self.data[self._byte : byte].decode())
        self._byte = byte
        if self._closed:
            self._closed.end, self._closed = self._character, None
        return self._character

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        prefix, colon, name = tag.rpartition(":")
        parent = self._open[-1] if self._open else None
        whole = name in _WHOLE or (parent is not None and parent.whole)
        element = Element(name, parent, len(self._open) + 1, self._here(), whole)
        self._open.append(element)
        if element.depth > _MAX_DEPTH:
            message = f"The XML is nested past the limit of {_MAX_DEPTH} levels."
            raise RulenerError(message, self.name, self.parser.CurrentLineNumber)
        if name in _ROOTS:
            self._is_tei, self.layout.prefix = True, prefix + colon
        if self._aside or (self._is_tei and parent and _is_aside(name, parent)):
            self._aside = self._aside or element.depth
            return
        if name in _NAMES and (self._is_tei or attributes.get("resp") == "#rulener"):
            self._named = self._named or element.depth
        if name == "lem" and parent:
            parent.has_lemma = True
        if name == "pb":
            self._turn_page(attributes)
        if name not in _BREAKS:
            self._edge(element)
        elif attributes.get("break") == "no":
            self.prose.join()
        else:
            self.prose.gap(WRAP)

    def _end(self, _: str) -> None:
        self._here()
        element = self._closed = self._open.pop()
        element.last = self.prose.size
        if not self._aside:
            self._edge(element)
        if self._aside == element.depth:
            self._aside = 0
        if self._named == element.depth:
            self._named = 0

    def _edge(self, element: Element) -> None:
        if element.name in ("l", "br"):
            self.prose.gap(LINE)
        elif element.name in ("gap", "space", "caesura"):
            self.prose.gap(SPACE)
        elif element.name in _BLOCKS or (not self._is_tei and _stands_alone(element)):
            self.prose.gap(PARAGRAPH)

    def _turn_page(self, attributes: dict[str, str]) -> None:
        """Of the page breaks of several editions, those of the first one met count."""
        edition = attributes.get("ed") or attributes.get("edRef") or ""
        if self._edition is None:
            self._edition = edition
        if edition == self._edition:
            page = attributes.get("n") or str(len(self.pages) + 1)
            self.pages.append((self.prose.size, page))

    def _text(self, data: str) -> None:
        start = self._here()
        if self.source.startswith("&", start) and not self._in_cdata:
            self._add(data, start, self.source.index(";", start) + 1)
        else:
            self._add(data, start)

    def _reference(self, name: str, _: bool) -> None:
        start = self._here()
        data = self._entities.get(name) or html5.get(f"{name};", "\ufffd")
        self._add(data, start, start + len(name) + 2)

    def _add(self, data: str, start: int, reference_end: int = 0) -> None:
        if self._aside or not self._open:
            return
        layout, element = self.layout, self._open[-1]
        for offset, at, size in self.prose.add(data):
            if self._named or self._in_cdata:
                layout.closed.add(len(layout.offsets))
            layout.offsets.append(offset)
            layout.sizes.append(size)
            literal = (start + at, start + at + size)
            layout.places_in_file.append((start, reference_end) if reference_end else literal)
            if reference_end:
                layout.references.add(len(layout.elements))
            layout.elements.append(element)
            element.has_own_text = True
            outer: Element | None = element
            while outer and outer.first < 0:
                outer.first, outer = offset, outer.parent

    def _cdata(self) -> None:
        self._here()
        self._in_cdata = not self._in_cdata

    def _declare(self, name: str, is_parameter: bool, value: str | None, *_: object) -> None:
        """Only a few plain characters are put in for a reference."""
        if value and not is_parameter and len(value) <= _LONGEST_ENTITY and not {*"<&"} & {*value}:
            self._entities[name] = value


def _stands_alone(element: Element) -> bool:
    """In another vocabulary, an element is part of a sentence if text has stood beside it."""
    return element.name not in _BREAKS and not (element.parent and element.parent.has_own_text)


def _is_aside(name: str, parent: Element) -> bool:
    """Of a choice the editor's reading counts, and of an apparatus the lemma or first reading."""
    if name in _ASIDE:
        return True
    if parent.name == "choice":
        return name in _AS_IN_SOURCE or parent.first >= 0
    return parent.name == "app" and (parent.first >= 0 or parent.has_lemma)
