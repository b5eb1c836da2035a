"""The labelled and raw Persian text that the recipe and the benchmark share."""

import csv
import lzma
from pathlib import Path

from rulener.document import Document
from rulener.formats import read_corpus
from rulener.formats.inline import read_inline

WRITTEN = Path(__file__).parent / "labels" / "persian"
LABELS = {"DAT": "DATE", "TIM": "TIME", "MON": "MONEY", "PCT": "PERCENT"}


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


def written() -> list[Document]:
    """The model-written and model-labelled sentences of other genres, one a document."""
    paths = [path for path in sorted(WRITTEN.glob("*.txt")) if path.stem != "test"]
    return [document for path in paths for document in read_inline(path)]
