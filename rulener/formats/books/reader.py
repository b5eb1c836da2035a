"""A book as one document, or as its lines."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from rulener.document import Document
from rulener.files import PathLike, display_name
from rulener.formats.books.markdown import page_starts, read_markdown
from rulener.formats.books.markup import Markup


def read_book(format: str, path: PathLike, encoding: str | None, source: str | None) -> Document:
    """`source` is the file's decoded content, if that has been read already."""
    name = display_name(path)
    if format == "docx":
        from rulener.formats.books.word_file import word_text

        return Document(word_text(path), id=name)
    markup = Markup.read(format, path, encoding, source)
    if format == "markdown":
        return read_markdown(markup, name)
    if format == "tei":
        from rulener.formats.books.xml_text import read_xml

        return read_xml(markup, name)
    from rulener.formats.books.web_page import page_text

    return Document(page_text(markup.source), id=name)


def book_lines(book: Document) -> Iterator[Document]:
    """Each line as a document that knows its pages."""
    is_markdown = book.markup is not None and book.markup.format == "markdown"
    pages = page_starts(book.text) if is_markdown else book.pages
    offsets = [offset for offset, _ in pages]
    for number, line in enumerate(re.finditer(r"(?!\Z)([^\r\n]*)(?:\r\n?|\n|\Z)", book.text), 1):
        start, end = line.span(1)
        own = pages[max(bisect_right(offsets, start) - 1, 0) : bisect_right(offsets, end)]
        shifted = [(max(offset - start, 0), page) for offset, page in own]
        yield Document(line[1], id=f"{book.id}:{number}", pages=shifted)
