"""Sentences with their names marked in place, as `[name|LABEL]`, and the sheet that holds them."""

import csv
import io
import re
import warnings
import zlib
from collections.abc import Iterable, Iterator

from rulener.document import Document, Entity
from rulener.errors import RulenerError, RulenerWarning
from rulener.files import PathLike, display_name, read_lines, read_table
from rulener.formats.spreadsheet import safe_cell

COLUMNS = ("checked", "sentence", "doubtful", "document", "as_proposed")

# A Chinese keyboard types the wide signs.
_MARKED = re.compile(
    r"[\[［【]\s*([^\[\]［］【】|｜]*?)\s*[|｜]\s*([^\[\]［］【】|｜]*?)\s*[\]］】]"
)
_NO_BARS = str.maketrans("|｜", "¦¦")
_NO_BRACKETS = str.maketrans("[]［］【】", "()（）（）")
_INVISIBLE = dict.fromkeys(map(ord, "\u200e\u200f\u061c"))
_NO = ("", "0", "no", "n", "false")


def to_inline(document: Document) -> str:
    """On one line. Bars, and the brackets inside a name, give way to signs that look like them."""
    text, pieces, done = document.text.translate(_NO_BARS), [], 0
    for entity in document.entities:
        name = text[entity.start : entity.end].translate(_NO_BRACKETS)
        pieces += [text[done : entity.start], f"[{name}|{entity.label}]"]
        done = entity.end
    return " ".join("".join([*pieces, text[done:]]).split())


def from_inline(line: str, path: PathLike, number: int) -> Document:
    document = Document("", id=f"{display_name(path)}:{number}")
    *pieces, rest = _MARKED.split(line)
    for before, name, label in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
        document.text += before + name
        if not name or not (label := label.translate(_INVISIBLE)):
            message = f"`[{name}|{label}]` needs a name and a label. Write it as [name|LABEL]."
            raise RulenerError(message, path, number)
        end = len(document.text)
        document.entities.append(Entity(end - len(name), end, name, label))
    document.text += rest
    if bar := re.search(r"\S{0,20}[|｜]\S{0,20}", document.text):
        message = f"A bracket is missing or doubled near `{bar[0]}`. Write a name as [name|LABEL]."
        raise RulenerError(message, path, number)
    return document


def read_inline(path: PathLike) -> Iterator[Document]:
    """A file with one sentence on each line."""
    lines = enumerate(read_lines(path), 1)
    return (from_inline(line, path, number) for number, line in lines if line)


def sheet_bytes(documents: Iterable[Document], delimiter: str) -> bytes:
    """`as_proposed` is a checksum, by which an edited sentence is known."""
    file = io.StringIO()
    writer = csv.writer(file, delimiter=delimiter)
    writer.writerow(COLUMNS)
    for document in documents:
        line, doubtful = to_inline(document), document.fields.get("doubtful", "")
        writer.writerow(map(safe_cell, ["", line, doubtful, document.id or "", _checksum(line)]))
    # Without the mark, Excel reads UTF-8 as the local code page.
    return f"\ufeff{file.getvalue()}".encode(errors="replace")


def read_sheet(path: PathLike, encoding: str | None = None) -> list[Document] | None:
    """The rows that were checked, edited or added. None if the table is no such sheet."""
    table = read_table(path, ("sentence", "checked", "as_proposed"), encoding)
    if table.header is None:
        return None
    columns = (table.cells(name) for name in ("sentence", "checked", "as_proposed"))
    # Without its checksums, a sheet that has `checked` goes by that alone.
    by_edits = "as_proposed" in table.header or "checked" not in table.header
    documents = [
        from_inline(line, path, number)
        for line, checked, proposed, number in zip(*columns, table.lines, strict=True)
        if line and (checked.casefold() not in _NO or (by_edits and proposed != _checksum(line)))
    ]
    if not documents:
        message = "No row is edited or checked. Put an x under `checked` in each that is right."
        raise RulenerError(message, path)
    if left := len(table.lines) - len(documents):
        notice = f"{path}: left out {left:,} rows that are neither edited nor checked."
        warnings.warn(notice, RulenerWarning, stacklevel=2)
    for document in documents:
        document.fields["checked"] = True
    return documents


def _checksum(line: str) -> str:
    """It begins with a letter, so that no spreadsheet takes it for a number."""
    return f"s{zlib.crc32(' '.join(line.split()).encode(errors='replace')):08x}"
