"""Model-labelled training text, kept as offsets into the raw corpora (see README.md)."""

import csv
import lzma
import zlib
from functools import cache
from pathlib import Path

from rulener.document import Document, Entity
from rulener.errors import RulenerError


def load(name: str, corpora: Path) -> list[Document]:
    """One document for each labelled paragraph of the set stored in `name`.tsv."""
    lines_of = cache(_read_lines)
    documents = []
    with Path(__file__).with_name(f"{name}.tsv").open(encoding="utf-8", newline="") as table:
        for row in csv.DictReader(table, delimiter="\t", restval=""):
            path, number = corpora / row["source"], int(row["line"])
            lines = lines_of(path)
            if number > len(lines) or zlib.crc32(lines[number - 1]) != int(row["crc32"], 16):
                raise RulenerError(
                    "This is not the line that was labelled. "
                    "Use the edition named in recipes/labels/README.md.",
                    path,
                    number,
                )
            text = lines[number - 1].decode()
            entities = [_entity(text, span) for span in row["entities"].split()]
            documents.append(Document(text, entities, id=f"{row['source']}:{number}"))
    return documents


def _read_lines(path: Path) -> list[bytes]:
    if not path.is_file():
        raise RulenerError("The labelled text is missing. Check the corpora folder.", path)
    content = path.read_bytes()
    return (lzma.decompress(content) if path.suffix == ".xz" else content).splitlines()


def _entity(text: str, span: str) -> Entity:
    start, end, label = span.split(":")
    return Entity(int(start), int(end), text[int(start) : int(end)], label)
