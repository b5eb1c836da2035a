"""Labelled corpora, in whichever format they come."""

import os
import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from rulener.document import Document
from rulener.errors import RulenerError, suggestion
from rulener.files import WORKBOOKS, PathLike, list_files, read_lines, stream_text, suffix
from rulener.files.memory import collector_paused
from rulener.formats.brat import read_brat
from rulener.formats.conll import read_conll
from rulener.formats.conllu import read_conllu
from rulener.formats.inline import read_sheet
from rulener.formats.jsonl import parse_json
from rulener.formats.label_studio import is_task, read_label_studio
from rulener.formats.records import read_records
from rulener.formats.segmented import read_pku, read_words
from rulener.formats.tags import is_tag
from rulener.formats.words import Block, build_documents

# These formats hold words, which are joined into text.
_WORD_READERS: dict[str, Callable[[list[str], PathLike], list[Block]]] = {
    "conll": read_conll,
    "conllu": read_conllu,
    "pku": read_pku,
    "words": read_words,
}
CORPUS_FORMATS = (*_WORD_READERS, "jsonl", "label-studio", "brat")
_SUFFIXES = {
    **dict.fromkeys((".conll", ".iob", ".iob2", ".bio", ".bioes", ".bmes"), "conll"),
    **{".conllu": "conllu", ".pku": "pku", ".seg": "words", ".ann": "brat"},
    **{".jsonl": "jsonl", ".ndjson": "jsonl"},
}


def read_corpus(
    path: PathLike,
    joiner: str | None = None,
    encoding: str | None = None,
    format: str | None = None,
    rename: Mapping[str, str] | None = None,
    need_spans: bool = True,
) -> list[Document]:
    """Read the gold documents of a file or a folder.

    Words are joined by `joiner`: by default a space, and nothing in a Chinese corpus. The format
    is told from the suffix and the first lines unless it is given. `rename` maps labels to new
    ones; an empty new label drops the entity. Records with no field of spans are an error, unless
    `need_spans` is off.
    """
    if format is not None and format not in CORPUS_FORMATS:
        raise RulenerError(f"There is no format `{format}`. {suggestion(format, CORPUS_FORMATS)}")
    files = list_files([path])
    if os.path.isdir(path):
        # Beside annotated files lie their texts, settings and notes.
        files = [file for file in files if suffix(file) in (*_SUFFIXES, ".json")] or files
    with collector_paused():
        documents = [
            item for file in files for item in _read(file, joiner, encoding, format, need_spans)
        ]
    if not documents:
        raise RulenerError("There is no text in this corpus.", path)
    if rename:
        for document in documents:
            document.entities = [
                replace(entity, label=label)
                for entity in document.entities
                if (label := rename.get(entity.label, entity.label))
            ]
    return documents


def _read(
    path: PathLike, joiner: str | None, encoding: str | None, format: str | None, need_spans: bool
) -> list[Document]:
    format = format or _SUFFIXES.get(suffix(path))
    if format == "brat":
        return [read_brat(path, encoding)]
    if format is None and (sheet := _sheet(path, encoding)):
        return sheet
    lines = read_lines(path, encoding)
    format = format or _recognise(lines, suffix(path) == ".json")
    if format in _WORD_READERS:
        return build_documents(_WORD_READERS[format](lines, path), joiner, path)
    records = _json_records(lines, path)
    if format == "label-studio" or any(map(is_task, records.values())):
        return read_label_studio(list(records.values()), path)
    return read_records(records, path, need_spans)


def _sheet(path: PathLike, encoding: str | None) -> list[Document] | None:
    """A .tsv file is as often CoNLL, whose first word may be `sentence` too."""
    if suffix(path) == ".tsv":
        top = next(iter(stream_text(path, encoding)), "").partition("\n")[0].casefold()
        return read_sheet(path, encoding) if "sentence" in top and "checked" in top else None
    return read_sheet(path, encoding) if suffix(path) in (".csv", *WORKBOOKS) else None


def _json_records(lines: list[str], path: PathLike) -> dict[int, Any]:
    """By their lines, or their numbers in one array. Either suffix is in use for both."""
    filled = [(number, line) for number, line in enumerate(lines, 1) if line.strip()]
    if filled and re.match(r"\s*(\[\s*($|[^\"\s])|\{\s*$)", filled[0][1]):
        content = parse_json("\n".join(lines), path)
        return dict(enumerate(content if isinstance(content, list) else [content], 1))
    return {number: parse_json(line, path, number) for number, line in filled}


def _recognise(lines: list[str], is_json: bool) -> str:
    top = [line.strip() for line in lines[:200] if line.strip() and not line.startswith("#")]
    if not top:
        return "words"
    if is_json or re.match(r"\[\s*($|[{\]])|\{\s*($|\")", top[0]):
        return "jsonl"
    if top[0].count("\t") == 9:
        return "conllu"
    if 2 * sum(any(map(is_tag, line.split()[1:])) for line in top) > len(top):
        return "conll"
    words = [word for line in top for word in line.split()]
    tagged = sum(re.search(r"./[A-Za-z]", word) is not None for word in words)
    return "pku" if 2 * tagged > len(words) else "words"
