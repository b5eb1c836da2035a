"""A file with markup of its own: kept beside its text, so that it can be given back marked."""

import codecs
import os
import re
from dataclasses import dataclass, field
from typing import Any

from rulener.document import Document
from rulener.errors import RulenerError
from rulener.files import PathLike, read_text
from rulener.files.source import stream_bytes
from rulener.formats.writer import Writer

_MARKED = ("utf-8", "utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")
_DECLARED = re.compile(
    rb"""<(?:\?xml|meta)\b[^>]*?(?:encoding|charset)\s*=\s*["']?([\w-]+)""", re.I
)
# Files that declare these use the letters of the larger sets.
_WIDER = {"gb2312": "gb18030", "gbk": "gb18030", "big5": "cp950"}


@dataclass
class Markup:
    """`source` is the decoded file, and `layout` is where its format's writer may put marks."""

    format: str
    source: str
    encoding: str = "utf-8"
    byte_order_mark: bool = False
    layout: Any = field(default=None, repr=False)

    @classmethod
    def read(
        cls, format: str, path: PathLike, encoding: str | None, source: str | None = None
    ) -> "Markup":
        """Read a file in the encoding that it declares. A pipe's `source` is read already."""
        top = next(stream_bytes(path), b"")[:2000] if os.path.isfile(path) else b""
        marked = next((name for name in _MARKED if top.startswith("\ufeff".encode(name))), None)
        if source is None:
            source = read_text(path, marked or encoding or _declared(top))
        declared = _declared(source[:2000].encode(errors="replace"))
        return cls(format, source, marked or declared or "utf-8", marked is not None)

    def marked(self, marks: list[tuple[int, str]]) -> bytes:
        """The file with each mark put in at its offset in `source`. They are in order."""
        pieces, position = ["\ufeff" * self.byte_order_mark], 0
        for offset, mark in marks:
            pieces += (self.source[position:offset], mark)
            position = offset
        pieces.append(self.source[position:])
        return "".join(pieces).encode(self.encoding, "xmlcharrefreplace")


def _declared(top: bytes) -> str | None:
    if not (found := _DECLARED.search(top)):
        return None
    try:
        name = codecs.lookup(found[1].decode()).name
        "<".encode(name)  # Some codecs are not text encodings.
    except (LookupError, ValueError):
        return None
    return _WIDER.get(name, name)


class InPlaceWriter(Writer):
    """A file in this `format` comes back as it was, but for its marks. Other text gets `head`."""

    format: str
    head: str
    marked: str | None = None
    begun = False

    def marks(self, document: Document) -> list[tuple[int, str]]:
        raise NotImplementedError

    def write_new(self, document: Document) -> None:
        raise NotImplementedError

    def write(self, document: Document) -> None:
        own = document.markup is not None and document.markup.format == self.format
        if self.marked is not None or (own and self.begun):
            raise RulenerError(
                "This file is given back whole, so it cannot share an output with others. "
                "Name a folder, such as --output marked/",
                self.marked or document.id,
            )
        if own:
            self.marked = str(document.id)
            self.emit(document.markup.marked(self.marks(document)))
            return
        if not self.begun:
            self.begun = True
            self.emit_text(self.head)
        self.write_new(document)
