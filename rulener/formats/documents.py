"""The documents to be tagged: plain text, lines, or the records of JSON Lines and tables."""

import os
import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, groupby
from typing import TypeVar

from rulener.document import Document
from rulener.errors import RulenerError, RulenerWarning, suggestion
from rulener.files import PathLike, display_name, list_files, read_text, stream_table, suffix
from rulener.files.limits import MAX_RECORD_SIZE
from rulener.files.source import is_idle
from rulener.files.text import check_text, line_batches, overlong_line, stream_text
from rulener.formats.jsonl import parse_json, record_document

INPUT_FORMATS = ("text", "jsonl", "json", "table")
_SUFFIXES = {
    **{".jsonl": "jsonl", ".ndjson": "jsonl", ".json": "json"},
    **dict.fromkeys((".csv", ".tsv", ".xlsx", ".xlsm"), "table"),
}
_BUSY_LINES = 100

Result = TypeVar("Result")
Report = Callable[[RulenerError], None]


def read_documents(
    paths: PathLike | Iterable[PathLike],
    lines: bool = False,
    field: str = "text",
    encoding: str | None = None,
    format: str | None = None,
    on_error: Report | None = None,
) -> Iterator[Document]:
    """Yield the documents of files, folders and standard input (`-`), lazily and in order.

    A text file is one document, or one for each line with `lines`. Other formats hold one in each
    record, under `field`. A bad record or file raises, or is given to `on_error` and skipped.
    """
    return filter(None, read_arriving(paths, lines, field, encoding, format, on_error))


def read_arriving(
    paths: PathLike | Iterable[PathLike],
    lines: bool = False,
    field: str = "text",
    encoding: str | None = None,
    format: str | None = None,
    on_error: Report | None = None,
) -> Iterator[Document | None]:
    """The same documents, with a None wherever a pipe has no more to give yet."""
    if format is not None and format not in INPUT_FORMATS:
        raise RulenerError(f"There is no format `{format}`. {suggestion(format, INPUT_FORMATS)}")
    files = list_files(
        paths if isinstance(paths, Iterable) and not isinstance(paths, str) else [paths]
    )
    return _Reader(lines, field, encoding, format, on_error or _raise).read(files)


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


def _raise(error: RulenerError) -> None:
    raise error


@dataclass
class _Reader:
    """Its methods yield documents, and None where the input pauses."""

    lines: bool
    field: str
    encoding: str | None
    format: str | None
    report: Report

    def read(self, files: list[PathLike]) -> Iterator[Document | None]:
        for path in files:
            name, format = display_name(path), self.format or input_format(path)
            try:
                if format in ("json", "jsonl") and os.path.isfile(path):
                    format = self._json_layout(path)
                if format == "table":
                    yield from self._rows(path, name)
                elif format == "json":
                    yield from self._array(path, name)
                elif format == "jsonl" or self.lines:
                    yield from self._lines(path, name, format == "jsonl")
                else:
                    yield from self._whole(path, name)
            except RulenerError as error:
                if error.path is None:  # The fault is in an option, not in this file.
                    raise
                self.report(error)

    def _json_layout(self, path: PathLike) -> str:
        """Either suffix is in use for both a record on each line and one array."""
        top = next(stream_text(path, self.encoding, keep_damage=True))
        return "json" if re.match(r"\s*(\[|\{\s*\n)", top) else "jsonl"

    def _whole(self, path: PathLike, name: str) -> Iterator[Document]:
        text, offset = "", 0
        for block in stream_text(path, self.encoding):
            text += block
            while len(text) > MAX_RECORD_SIZE:
                if not offset:
                    warnings.warn(_cut_notice(name), RulenerWarning, stacklevel=2)
                cut = _cut(text)
                yield Document(text[:cut], id=f"{name}@{offset}", fields={"offset": offset})
                text, offset = text[cut:], offset + cut
        if offset:
            yield Document(text, id=f"{name}@{offset}", fields={"offset": offset})
        else:
            yield Document(text, id=name)

    def _lines(self, path: PathLike, name: str, is_json: bool) -> Iterator[Document | None]:
        number = 0
        for batch in line_batches(stream_text(path, self.encoding, keep_damage=True)):
            for line in batch:
                number += 1
                try:
                    if line is None:
                        raise overlong_line(name, number)
                    check_text(line, name, number)
                    if not is_json:
                        yield Document(line.rstrip("\r\n"), id=f"{name}:{number}")
                    elif line.strip():
                        record = parse_json(line, path, number)
                        yield record_document(record, self.field, name, number)
                except RulenerError as error:
                    self.report(error)
            # A busy pipe gets a moment to refill, so that batches stay large and workers alive.
            if batch and is_idle(path, 0.2 if len(batch) > _BUSY_LINES else 0):
                yield None

    def _array(self, path: PathLike, name: str) -> Iterator[Document]:
        content = parse_json(read_text(path, self.encoding), path)
        for number, record in enumerate(content if isinstance(content, list) else [content], 1):
            try:
                yield record_document(record, self.field, name, number)
            except RulenerError as error:
                self.report(RulenerError(f"Record {number}: {error.message}", name))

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
                    yield record_document(record, self.field, name, number)
            except RulenerError as error:
                self.report(error)


def _distinct(header: list[str]) -> list[str]:
    """Name the columns that have no heading, or a repeated one, by their position."""
    seen: dict[str, None] = {}
    for number, title in enumerate(header, 1):
        seen[title if title and title not in seen else f"{title or 'column'}_{number}"] = None
    return list(seen)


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
