"""The labelled and raw Persian text that the recipe and the benchmark share."""

import csv
import lzma
from collections.abc import Iterator
from pathlib import Path

import regex

from rulener.document import Document, Entity
from rulener.formats import read_corpus

WRITTEN = Path(__file__).parent / "labels" / "persian"
HELD_OUT = ("dev", "test")
LABELS = {"DAT": "DATE", "TIM": "TIME", "MON": "MONEY", "PCT": "PERCENT"}
INLINE = regex.compile(r"\[(?P<name>[^|\]]+)\|(?P<label>[A-Z]+)\]")


def nsurl(corpora: Path, split: str) -> list[Document]:
    """Each document's `part` field says which of the corpus's sources it comes from."""
    folder = corpora / "persian" / "nsurl-2019"
    documents = read_corpus(folder / f"{split}.conll", rename=LABELS)
    with (folder / "documents.tsv").open(encoding="utf-8") as table:
        rows = [row for row in csv.DictReader(table, delimiter="\t") if row["split"] == split]
    for document, row in zip(documents, rows, strict=True):
        document.fields["part"] = row["part"]
    return documents


def raw_news(corpora: Path) -> list[str]:
    with lzma.open(corpora / "persian/raw-news/all.txt.xz", "rt", encoding="utf-8") as articles:
        return list(articles)


def written(split: str = "train") -> list[Document]:
    """The model-written and model-labelled sentences of other genres, one a document."""
    paths = [WRITTEN / f"{split}.txt"]
    if split not in HELD_OUT:
        paths = [path for path in sorted(WRITTEN.glob("*.txt")) if path.stem not in HELD_OUT]
    return [document for path in paths for document in _read_inline(path)]


def _read_inline(path: Path) -> Iterator[Document]:
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        entities, markup = [], 0
        for found in INLINE.finditer(line):
            start, name = found.start() - markup, found["name"]
            entities.append(Entity(start, start + len(name), name, found["label"]))
            markup += len(found[0]) - len(name)
        yield Document(INLINE.sub(r"\g<name>", line), entities, id=f"{path.name}:{number}")
