"""The documents to be tagged: texts and books, their lines, or records."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from itertools import chain, groupby
from typing import Any, TypeVar

from rulener.document import Document
from rulener.errors import RulenerError, suggestion
from rulener.files import (
    WORKBOOKS,
    PathLike,
    display_name,
    list_files,
    read_text,
    stream_table,
    suffix,
)
from rulener.files.limits import MAX_FILE_SIZE
from rulener.files.source import is_idle
from rulener.files.text import (
    Report,
    check_text,
    line_batches,
    overlong_line,
    raise_error,
    stream_text,
)
from rulener.formats.jsonl import parse_json, record_document
from rulener.formats.plain import Lines, text_lines, text_parts

RECORD_FORMATS = ("jsonl", "json", "table", "parquet")
INPUT_FORMATS = ("text", *RECORD_FORMATS, "tei", "markdown", "html", "docx")
_SUFFIXES = {
    **{".jsonl": "jsonl", ".ndjson": "jsonl", ".json": "json"},
    **dict.fromkeys((".csv", ".tsv", *WORKBOOKS), "table"),
    **{".xml": "tei", ".tei": "tei", ".docx": "docx", ".parquet": "parquet"},
    **dict.fromkeys((".html", ".htm", ".xhtml"), "html"),
}
_BUSY_LINES = 100

Result = TypeVar("Result")


def read_documents(
    paths: PathLike | Iterable[PathLike],
    lines: bool = False,
    field: str = "text",
    encoding: str | None = None,
    format: str | None = None,
    on_error: Report | None = None,
    date_field: str | None = None,
) -> Iterator[Document]:
    """Yield the documents of files, folders and standard input (`-`), lazily and in order.

    A text file is one document, or one for each line with `lines`. Other formats hold one in each
    record, under `field`, with its reference date under `date_field`.
    A bad record or file raises, or is given to `on_error` and skipped.
    """
    return filter(None, read_arriving(paths, lines, field, encoding, format, on_error, date_field))


def read_arriving(
    paths: PathLike | Iterable[PathLike],
    lines: bool = False,
    field: str = "text",
    encoding: str | None = None,
    format: str | None = None,
    on_error: Report | None = None,
    date_field: str | None = None,
) -> Iterator[Document | None]:
    """The same documents, with a None wherever a pipe has no more to give yet."""
    if format is not None and format not in INPUT_FORMATS:
        raise RulenerError(f"There is no format `{format}`. {suggestion(format, INPUT_FORMATS)}")
    files = list_files(
        paths if isinstance(paths, Iterable) and not isinstance(paths, str) else [paths]
    )
    return _Reader(lines, field, encoding, format, on_error or raise_error, date_field).read(files)


def between_pauses(
    stage: Callable[[Iterator[Document]], Iterable[Result]], arriving: Iterable[Document | None]
) -> Iterator[Result | None]:
    """Run a stage that reads ahead, such as `engine.pipe`, without waiting across a pause."""
    for paused, documents in groupby(arriving, lambda item: item is None):
        if paused:
            yield None
        else:
            yield from stage(filter(None, documents))


def input_format(path: PathLike) -> str:
    return _SUFFIXES.get(suffix(path), "text")


@dataclass
class _Reader:
    """Its methods yield documents, and None where the input pauses."""

    lines: bool
    field: str
    encoding: str | None
    format: str | None
    report: Report
    date_field: str | None

    def read(self, files: list[PathLike]) -> Iterator[Document | None]:
        for path in files:
            name, format = display_name(path), self.format or input_format(path)
            try:
                if format in ("json", "jsonl") and os.path.isfile(path):
                    format = self._json_layout(path)
                if format == "table":
                    yield from self._rows(path, name)
                elif format == "json":
                    content = parse_json(read_text(path, self.encoding), path)
                    yield from self._records(
                        content if isinstance(content, list) else [content], name
                    )
                elif format == "jsonl":
                    yield from self._json_lines(path, name)
                elif format == "parquet":
                    from rulener.formats.parquet import read_parquet

                    yield from self._records(read_parquet(path), name)
                else:
                    yield from self._text(path, name, format)
            except RulenerError as error:
                if error.path is None:  # The fault is in an option, not in this file.
                    raise
                self.report(error)

    def _json_layout(self, path: PathLike) -> str:
        """Either suffix is in use for both a record on each line and one array."""
        top = next(stream_text(path, self.encoding, keep_damage=True))
        return "json" if re.match(r"\s*(\[|\{\s*\n)", top) else "jsonl"

    def _text(self, path: PathLike, name: str, format: str) -> Iterator[Document | None]:
        source = None
        if format == "text":
            blocks = stream_text(path, self.encoding, keep_damage=self.lines)
            top = next(blocks, "")
            blocks = chain([top], blocks)
            format = self.format or _own_markup(top, path)
            if format == "text" and self.lines:
                yield from text_lines(self._lines(blocks, path, name), name)
                return
            if format == "text":
                yield from text_parts(blocks, name)
                return
            source = _whole(blocks, name)
        from rulener.formats.books.reader import book_lines, read_book

        book = read_book(format, path, self.encoding, source)
        yield from book_lines(book) if self.lines else [book]

    def _lines(self, blocks: Iterable[str], path: PathLike, name: str) -> Iterator[Lines | None]:
        """The sound lines of each block, by their numbers."""
        count = 0
        for batch in line_batches(blocks):
            lines: Any = enumerate(batch, count + 1)
            sound = all(batch) and _is_sound("".join(filter(None, batch)))
            yield lines if sound else self._sound_lines(lines, name)
            count += len(batch)
            # A busy pipe gets a moment to refill, so that batches stay large and workers alive.
            if batch and is_idle(path, 0.2 if len(batch) > _BUSY_LINES else 0):
                yield None

    def _sound_lines(self, lines: Iterable[tuple[int, str | None]], name: str) -> Lines:
        for number, line in lines:
            try:
                if line is None:
                    raise overlong_line(name, number)
                check_text(line, name, number)
                yield number, line
            except RulenerError as error:
                self.report(error)

    def _json_lines(self, path: PathLike, name: str) -> Iterator[Document | None]:
        for lines in self._lines(stream_text(path, self.encoding, keep_damage=True), path, name):
            if lines is None:
                yield None
            for number, line in lines or ():
                try:
                    if not line.isspace():
                        yield self._document(parse_json(line, path, number), name, number)
                except RulenerError as error:
                    self.report(error)

    def _records(self, records: Iterable[Any], name: str) -> Iterator[Document]:
        for number, record in enumerate(records, 1):
            try:
                yield self._document(record, name, number)
            except RulenerError as error:
                self.report(RulenerError(f"Record {number}: {error.message}", name))

    def _document(self, record: Any, name: str, number: int) -> Document:
        document = record_document(record, self.field, name, number)
        if self.date_field is not None:
            try:
                document.reference_date = _reference_date(document.fields, self.date_field)
            except RulenerError as error:
                raise RulenerError(error.message, name, number) from None
        return document

    def _rows(self, path: PathLike, name: str) -> Iterator[Document]:
        header, rows = stream_table(path, [self.field, "id"], self.encoding, self.report)
        if header is None:
            first = next((row for _, row in rows if any(row)), None)
            if first is None:
                return
            cells = ", ".join(cell[:20] for cell in first[:12])
            message = f"No column is named `{self.field}`; the first row has {cells}. Use --field."
            raise RulenerError(message, name)
        check_text("".join(header), name, 1)
        columns = _distinct(header)
        for number, row in rows:
            try:
                check_text(content := " ".join(row), name, number)
                if any(cell.strip() for cell in row[len(columns) :]):
                    message = (
                        f"This row has {len(row)} cells under {len(columns)} headings. "
                        "Put a cell that holds the separator in quotes."
                    )
                    raise RulenerError(message, name, number)
                if content.strip():
                    cells_of_row = zip(
                        header, columns, chain(row, [""] * len(header)), strict=False
                    )
                    record = {key: cell for title, key, cell in cells_of_row if title or cell}
                    yield self._document(record, name, number)
            except RulenerError as error:
                self.report(error)


def _distinct(header: list[str]) -> list[str]:
    """Name the columns that have no heading, or a repeated one, by their position."""
    seen: dict[str, None] = {}
    for number, title in enumerate(header, 1):
        seen[title if title and title not in seen else f"{title or 'column'}_{number}"] = None
    return list(seen)


def _is_sound(text: str) -> bool:
    with suppress(RulenerError):
        check_text(text, "", 1)
        return True
    return False


def _own_markup(top: str, path: PathLike) -> str:
    """OpenITI's files and standard input have no suffix to go by."""
    if re.match(r"\s*######OpenITI#", top):
        return "markdown"
    if suffix(path) != ".txt" and re.match(r"\s*<(\?xml\s|TEI\b|teiCorpus\b|!DOCTYPE TEI)", top):
        return "tei"
    is_page = suffix(path) != ".txt" and re.match(r"(?i)\s*<(!doctype html|html)\b", top)
    return "html" if is_page else "text"


def _whole(blocks: Iterable[str], name: str) -> str:
    pieces, size = [], 0
    for block in blocks:
        pieces.append(block)
        if (size := size + len(block)) > MAX_FILE_SIZE:
            raise RulenerError(
                f"The file is over the limit of {MAX_FILE_SIZE:,} characters. Split it.", name
            )
    check_text(text := "".join(pieces), name, 1)
    return text


def _reference_date(fields: dict[str, Any], name: str) -> date | None:
    """An empty cell leaves the date to the engine."""
    from rulener.values import reference_day

    key = name if name in fields else next((k for k in fields if k.lower() == name.lower()), None)
    if key is None:
        raise RulenerError(
            f"There is no field `{name}` for --date-field. {suggestion(name, fields)}"
        )
    cell = fields[key]
    try:
        return None if str(cell).strip() in ("", "None", "nan") else reference_day(cell)
    except RulenerError as error:
        raise RulenerError(f"In `{key}`: {error.message}") from None
