"""The text of a Word file: its body with tables and text boxes, then its footnotes and endnotes."""

import io
import zipfile
from collections.abc import Iterator
from typing import Any

import docx
from docx.oxml.ns import qn
from docx.oxml.parser import parse_xml

from rulener.errors import RulenerError
from rulener.files import PathLike
from rulener.files.limits import MAX_FILE_SIZE
from rulener.files.source import stream_bytes

_TEXT, _PARAGRAPH = qn("w:t"), qn("w:p")
_SIGNS = {qn("w:tab"): "\t", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
# Formatting, the old place of moved text, a reading aid, and a second copy of a text box.
_UNSEEN = {
    *map(qn, ("w:pPr", "w:rPr", "w:del", "w:moveFrom", "w:rt")),
    "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback",
}


def word_text(path: PathLike) -> str:
    """Tracked changes are read as if they were accepted."""
    file = io.BytesIO()
    for block in stream_bytes(path):
        _check_size(file.write(block) and file.tell(), path)
    try:
        _check_size(sum(member.file_size for member in zipfile.ZipFile(file).infolist()), path)
        document = docx.Document(file)
        links = {link.reltype.rpartition("/")[2]: link for link in document.part.rels.values()}
        notes = [links[kind].target_part for kind in ("footnotes", "endnotes") if kind in links]
        roots = [document.element, *(parse_xml(part.blob) for part in notes)]
    except RulenerError:
        raise
    except Exception as error:  # python-docx lets through what its zip and XML parsers raise.
        message = f"This is not a sound .docx file ({error}). Save it again from Word, as .docx."
        raise RulenerError(message, path) from None
    return "\n\n".join(filter(str.strip, (text for root in roots for text in _paragraphs(root))))


def _check_size(size: int, path: PathLike) -> None:
    if size > MAX_FILE_SIZE:
        message = f"Unpacked, it is over the limit of {MAX_FILE_SIZE:,} bytes. Save it as text."
        raise RulenerError(message, path)


def _paragraphs(element: Any, pieces: list[str] | None = None) -> Iterator[str]:
    """Text goes to the `pieces` of the open paragraph. A text box's come after that one."""
    for child in element:
        if child.tag == _PARAGRAPH:
            own: list[str] = []
            inner = list(_paragraphs(child, own))
            yield from ("".join(own), *inner)
        elif pieces is not None and (child.tag == _TEXT or child.tag in _SIGNS):
            pieces.append(_SIGNS.get(child.tag) or child.text or "")
        elif child.tag not in _UNSEEN:
            yield from _paragraphs(child, pieces)
