"""Writing results in any format, to a stream or to a file."""

import os
from collections.abc import Iterable
from importlib import import_module
from typing import BinaryIO

from rulener.document import Document
from rulener.errors import RulenerError, suggestion
from rulener.files import PathLike, atomic_write, suffix
from rulener.formats.brat import write_brat
from rulener.formats.writer import Writer

# Format: (module, its Writer, the suffixes that imply it). A module is imported when it is used.
WRITERS = {
    "table": ("terminal", "TableWriter", ()),
    "jsonl": ("jsonl", "JsonLinesWriter", (".jsonl", ".ndjson")),
    "csv": ("spreadsheet", "CsvWriter", (".csv",)),
    "html": ("html", "HtmlWriter", (".html", ".htm")),
    "conll": ("conll", "ConllWriter", (".conll", ".iob", ".bio")),
    "conllu": ("conllu", "ConlluWriter", (".conllu",)),
    "conll2012": ("conll2012", "Conll2012Writer", ()),
    "chains": ("chains", "ChainsWriter", ()),
    "tei": ("tei", "TeiWriter", (".xml", ".tei")),
    "label-studio": ("label_studio", "LabelStudioWriter", ()),
}
OUTPUT_FORMATS = (*WRITERS, "brat")
# The others hold only coreference chains.
ENTITY_FORMATS = tuple(name for name in OUTPUT_FORMATS if name not in ("conll2012", "chains"))


def choose_format(format: str | None, output: PathLike | None, default: str = "jsonl") -> str:
    """The format that was asked for, or else the one that the output's suffix implies."""
    if format is None:
        ending = suffix(output) if output else ""
        if ending == ".xlsx":
            raise RulenerError("Workbooks are not written. Use .csv, which Excel opens.", output)
        return next((name for name, entry in WRITERS.items() if ending in entry[2]), default)
    if format.lower() not in OUTPUT_FORMATS:
        raise RulenerError(f"There is no format `{format}`. {suggestion(format, OUTPUT_FORMATS)}")
    return format.lower()


def write_documents(
    documents: Iterable[Document | None], output: PathLike | BinaryIO, format: str | None = None
) -> None:
    """Write documents as they come. A file appears only when it is whole; brat fills a folder.

    A None among the documents says that the input has paused: all that came before is sent on.
    """
    if not isinstance(output, str | os.PathLike):
        _write_stream(documents, output, choose_format(format, None))
    elif (format := choose_format(format, output)) == "brat":
        write_brat(filter(None, documents), output)
    else:
        with atomic_write(output) as file:
            _write_stream(documents, file, format)


def _write_stream(documents: Iterable[Document | None], file: BinaryIO, format: str) -> None:
    if format == "brat":
        raise RulenerError("brat output is a folder of files. Name it with --output.")
    module, name, _ = WRITERS[format]
    writer: Writer = getattr(import_module(f"rulener.formats.{module}"), name)(file.write)
    writer.begin()
    for document in documents:
        if document is None:
            writer.flush()
            file.flush()
        else:
            writer.write(document)
    writer.end()
    file.flush()
