"""A command's input and output: bad records, progress, slow pipes and the exit status."""

import io
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, BinaryIO, Self, TypeVar

import rulener
from rulener.cli.messages import clear_progress, show, show_error
from rulener.document import Document
from rulener.errors import RulenerError
from rulener.files import STDIN, PathLike, list_files, refuse_overwrite
from rulener.files.text import split_lines
from rulener.formats.documents import (
    INPUT_FORMATS,
    RECORD_FORMATS,
    between_pauses,
    input_format,
    read_arriving,
)
from rulener.formats.output import choose_format, open_file, write_documents
from rulener.formats.terminal import printable_lines

Result = TypeVar("Result")
_ERRORS_SHOWN = 100
_SLOW_BYTES = 1 << 20


class Inputs:
    """The documents that a command line names.

    Bad records and files are reported and skipped. Leaving the `with` block then exits with 1.
    """

    def __init__(
        self,
        paths: list[str] | None,
        text: str | None = None,
        lines: bool = False,
        field: str | None = None,
        encoding: str | None = None,
        format: str | None = None,
        date_field: str | None = None,
    ) -> None:
        if text is not None and paths:
            raise RulenerError("Give either --text or files, not both.")
        self.files: list[PathLike] = list_files(paths or [STDIN]) if text is None else []
        self._skipped = self._read = 0
        if format is None and (field or date_field) and self.files == [STDIN]:
            format = "jsonl"
        if (
            (field or date_field)
            and (format is None or format in INPUT_FORMATS)
            and not any((format or input_format(path)) in RECORD_FORMATS for path in self.files)
        ):
            option = "--field" if field else "--date-field"
            raise RulenerError(f"Plain text has no {option}. For records, give --input-format too.")
        if text is not None:
            self._arriving: Iterable[Document | None] = _typed_documents(text, lines)
            return
        if not paths and sys.stdin.isatty():
            show("Reading standard input. End it with Ctrl-D, or give a file or --text.")
        self._arriving = read_arriving(
            self.files, lines, field or "text", encoding, format, self._skip, date_field
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, exception: type[BaseException] | None, *_: object) -> None:
        if exception is None and self._skipped:
            show_error(f"Bad records or files skipped: {self._skipped}. The rest was processed.")
            raise SystemExit(1)

    def __iter__(self) -> Iterator[Document]:
        return filter(None, self._counted())

    def through(
        self, stage: Callable[[Iterator[Document]], Iterable[Result]]
    ) -> Iterator[Result | None]:
        """The results of a stage such as `engine.pipe`, with None where a slow pipe pauses."""
        return between_pauses(stage, self._counted())

    def _counted(self) -> Iterator[Document | None]:
        with _progress(self.files) as advance:
            for document in self._arriving:
                yield document
                if document is not None:
                    self._read += 1
                    advance(document)
        if self._skipped and not self._read:
            raise SystemExit(1)  # Now, before an empty result replaces an earlier one.

    def _skip(self, error: RulenerError) -> None:
        self._skipped += 1
        if self._skipped <= _ERRORS_SHOWN:
            show_error(error)


def check_output(
    output: str | None, inputs: Iterable[PathLike], engine: "rulener.Engine | None" = None
) -> None:
    """Refuse an output that the command reads: one of `inputs`, or any file of the engine."""
    if output is not None and output != STDIN:
        refuse_overwrite(output, [*inputs, *(engine.paths if engine else ())])


def result_format(format: str | None, output: str | None) -> str:
    """The format that was asked for; else by the suffix; else a table on a terminal."""
    on_terminal = output in (None, STDIN) and sys.stdout.isatty()
    return choose_format(format, output, "table" if on_terminal else "jsonl")


def write_results(results: Iterable[Document | None], output: str | None, format: str) -> None:
    write_documents(results, _stdout() if not output or output == STDIN else output, format)


@contextmanager
def open_output(output: str | None) -> Iterator[BinaryIO]:
    """Standard output, or a file that appears only when it is whole."""
    if output is None or output == STDIN:
        yield _stdout()
        sys.stdout.buffer.flush()
    else:
        with open_file(output) as file:
            yield file


def _typed_documents(text: str, lines: bool) -> list[Document]:
    if not lines:
        return [Document(text, id="text")]
    numbered = enumerate(split_lines([text], "text"), 1)
    return [Document(line.rstrip("\r\n"), id=f"text:{number}") for number, line in numbered]


@contextmanager
def _progress(files: list[PathLike]) -> Iterator[Callable[[Document], object]]:
    if not files or not sys.stderr.isatty() or (files == [STDIN] and sys.stdin.isatty()):
        yield lambda _: None
        return
    from tqdm import tqdm

    # Only in plain text do the documents add up to the size of the file.
    plain = all(str(path).endswith(".txt") and os.path.isfile(path) for path in files)
    total = sum(map(os.path.getsize, files)) if plain else None
    delay = 0 if total and total > _SLOW_BYTES else 1
    with tqdm(total=total, unit="B", unit_scale=True, delay=delay, leave=False) as bar:
        yield lambda document: bar.update(len(document.text.encode()))


class _Screen(io.BytesIO):
    """Standard output on the terminal that also shows the progress bar. No control gets through."""

    def isatty(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        clear_progress()
        sys.stdout.buffer.write(printable_lines(bytes(data).decode(errors="replace")).encode())
        sys.stdout.buffer.flush()
        return len(data)


def _stdout() -> BinaryIO:
    return _Screen() if sys.stdout.isatty() else sys.stdout.buffer
