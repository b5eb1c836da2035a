"""Writing results in any format, to a stream, a file or a folder."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib import import_module
from itertools import chain, islice
from pathlib import PurePath
from typing import Any, BinaryIO

from rulener.document import Document
from rulener.errors import RulenerError, suggestion
from rulener.files import PathLike, atomic_write, suffix
from rulener.formats.writer import Writer

# Format: (module, its Writer, the suffixes that imply it). A module is imported when it is used.
WRITERS = {
    "table": ("terminal", "TableWriter", ()),
    "jsonl": ("jsonl", "JsonLinesWriter", (".jsonl", ".ndjson")),
    "json": ("jsonl", "JsonWriter", (".json",)),
    "csv": ("spreadsheet", "CsvWriter", (".csv",)),
    "tsv": ("spreadsheet", "TsvWriter", (".tsv",)),
    "parquet": ("parquet", "ParquetWriter", (".parquet",)),
    "html": ("html", "HtmlWriter", (".html", ".htm")),
    "conll": ("conll", "ConllWriter", (".conll", ".iob", ".bio")),
    "conllu": ("conllu", "ConlluWriter", (".conllu",)),
    "conll2012": ("conll2012", "Conll2012Writer", ()),
    "chains": ("chains", "ChainsWriter", ()),
    "tei": ("books.tei", "TeiWriter", (".xml", ".tei")),
    "markdown": ("books.markdown", "MarkdownWriter", (".markdown",)),
    "label-studio": ("label_studio", "LabelStudioWriter", ()),
}
OUTPUT_FORMATS = (*WRITERS, "brat")
# The others hold only coreference chains.
ENTITY_FORMATS = tuple(name for name in OUTPUT_FORMATS if name not in ("conll2012", "chains"))
# These give the user's own file back, with its names marked.
IN_PLACE = ("tei", "markdown")

_IMPLIED = {ending: name for name, entry in WRITERS.items() for ending in entry[2]}
# The program that opens such a file would find something else in it.
_NOT_WRITTEN = {
    **dict.fromkeys((".xlsx", ".xlsm", ".xls", ".ods"), "Use .csv, which Excel opens."),
    **dict.fromkeys((".docx", ".doc", ".odt", ".pdf"), "Use .html, which Word opens."),
    **dict.fromkeys((".zip", ".7z", ".zst", ".tar"), "To compress, add .gz, .xz or .bz2."),
    **dict.fromkeys((".gexf", ".graphml"), "`rulener network` writes graphs."),
    ".geojson": "`rulener index` writes maps.",
}
_PACKERS = {".gz": "gzip", ".xz": "lzma", ".bz2": "bz2"}


def choose_format(format: str | None, output: PathLike | None, default: str = "jsonl") -> str:
    """The format that was asked for, or else the one that the output's suffix implies."""
    ending = suffix(output) if output and not os.path.isdir(output) else ""
    if ending in _NOT_WRITTEN:
        raise RulenerError(f"{ending} is not written here. {_NOT_WRITTEN[ending]}", output)
    if format is None:
        if ending not in (*_IMPLIED, "", ".txt"):
            advice = f"{suggestion(ending, _IMPLIED)} Or name the format with --format."
            raise RulenerError(f"No format has the suffix {ending}. {advice}", output)
        return _IMPLIED.get(ending, default)
    if format.lower() not in OUTPUT_FORMATS:
        raise RulenerError(f"There is no format `{format}`. {suggestion(format, OUTPUT_FORMATS)}")
    return format.lower()


def require_suffix(output: PathLike | None, own: str) -> None:
    """For a command with one format, whose suffix is `own`: refuse that of another format."""
    ending = suffix(output) if output else ""
    if ending != own and (ending in _IMPLIED or ending in _NOT_WRITTEN):
        raise RulenerError(f"This command does not write {ending}. Name a {own} file.", output)


@contextmanager
def open_file(path: PathLike) -> Iterator[BinaryIO]:
    """A file that appears only when it is whole, compressed if its suffix says so."""
    with atomic_write(path) as file:
        packer = _PACKERS.get(PurePath(path).suffix.lower())
        if packer is None:
            yield file
            return
        module: Any = import_module(packer)
        # gzip would record the time and the name of the temporary file.
        packed = module.GzipFile("", "wb", 6, file, 0) if packer == "gzip" else None
        with packed or module.open(file, "wb") as stream:
            yield stream


def write_documents(
    documents: Iterable[Document | None], output: PathLike | BinaryIO, format: str | None = None
) -> None:
    """Write documents as they come. A file or a folder appears only when it is whole.

    A None among the documents says that the input has paused: all that came before is sent on.
    """
    if not isinstance(output, str | os.PathLike):
        return _write_stream(documents, output, choose_format(format, None))
    format = choose_format(format, output)
    if format == "brat":
        from rulener.formats.brat import write_brat

        return write_brat(filter(None, documents), output)
    if format in IN_PLACE:
        rest = filter(None, documents)
        first = list(islice(rest, 2))
        documents = chain(first, rest)
        several = len(first) > 1 and any(document.markup for document in first)
        named_folder = os.path.isdir(output) or os.fspath(output).endswith(("/", os.sep))
        if named_folder or (several and not suffix(output) and not os.path.exists(output)):
            return _write_each(chain(first, rest), output, format)
    with open_file(output) as file:
        _write_stream(documents, file, format)


def _write_each(documents: Iterable[Document], path: PathLike, format: str) -> None:
    """A file for each document. One that comes back marked keeps its name."""
    from rulener.formats.folder import new_folder

    with new_folder(path) as folder:
        for document in documents:
            if document.markup and document.markup.format == format:
                name = folder.free_name(os.path.basename(str(document.id)))
            else:
                name = folder.free_name(folder.stem(document) + WRITERS[format][2][0])
            with open_file(folder.path / name) as file:
                _write_stream([document], file, format)


def _write_stream(documents: Iterable[Document | None], file: BinaryIO, format: str) -> None:
    if format == "brat":
        raise RulenerError("brat output is a folder of files. Name it with --output.")
    if format == "parquet" and file.isatty():
        raise RulenerError("Parquet is not text. Name a file with --output.")
    module, name, _ = WRITERS[format]
    writer: Writer = getattr(import_module(f"rulener.formats.{module}"), name)(file.write)
    writer.begin()
    write = writer.write
    for document in documents:
        if document is None:
            writer.flush()
            file.flush()
        else:
            write(document)
    writer.end()
    file.flush()
