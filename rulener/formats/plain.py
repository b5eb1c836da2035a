"""Plain text as documents: whole, in parts of a bounded size, or a line each."""

import re
import warnings
from collections.abc import Iterable, Iterator

from rulener.document import Document
from rulener.errors import RulenerWarning
from rulener.files.limits import MAX_RECORD_SIZE

# Lines with their numbers.
Lines = Iterable[tuple[int, str]]


def text_parts(blocks: Iterable[str], name: str) -> Iterator[Document]:
    text, offset, page = "", 0, 1
    for block in blocks:
        text += block
        while len(text) > MAX_RECORD_SIZE:
            if not offset:
                warnings.warn(_cut_notice(name), RulenerWarning, stacklevel=2)
            cut = _cut(text)
            part = Document(text[:cut], id=f"{name}@{offset}", fields={"offset": offset})
            page = _number_pages(part, page) if page > 1 or "\f" in text else page
            yield part
            text, offset = text[cut:], offset + cut
    if not offset:
        yield Document(text, id=name)
        return
    part = Document(text, id=f"{name}@{offset}", fields={"offset": offset})
    if page > 1:
        _number_pages(part, page)
    yield part


def text_lines(batches: Iterable[Lines | None], name: str) -> Iterator[Document | None]:
    page = 1
    for lines in batches:
        if lines is None:
            yield None
            continue
        lines = list(lines)
        paged = page > 1 or any("\f" in line for _, line in lines)
        for number, line in lines:
            document = Document(line.rstrip("\r\n"), [], f"{name}:{number}", {})
            if paged:
                page = _number_pages(document, page)
            yield document


def _number_pages(document: Document, page: int) -> int:
    """A piece of a file cannot count the form feeds before it. Return the page that it ends on."""
    starts = [0, *(feed.end() for feed in re.finditer("\f", document.text))]
    document.pages = [(start, str(number)) for number, start in enumerate(starts, page)]
    return page + len(starts) - 1


def _cut(text: str) -> int:
    """Where a part ends: after a late paragraph, line, sentence or word."""
    for mark in ("\n\n", "\n", "。", ". ", " "):
        if (at := text.rfind(mark, MAX_RECORD_SIZE // 2, MAX_RECORD_SIZE)) >= 0:
            return at + len(mark)
    return MAX_RECORD_SIZE


def _cut_notice(name: str) -> str:
    return (
        f"{name} has over {MAX_RECORD_SIZE:,} characters, so it is read in parts. "
        "Add each part's `offset` to its spans to get places in the file."
    )
