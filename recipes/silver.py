"""Model-labelled text: the large silver sets, and the small sets of varied text."""

import lzma
import random
from collections.abc import Iterator
from itertools import accumulate, pairwise
from pathlib import Path

import msgspec

from rulener.document import Analysis, Document, Entity, Token
from rulener.formats import read_corpus
from rulener.training.gold import UNSURE

# A span of which the labeller was less sure than this, in tenths, teaches nothing either way.
LEAST_SURE = 6


def _records(folder: Path) -> Iterator[dict]:
    for path in sorted(folder.glob("*.jsonl.xz")):
        with lzma.open(path) as lines:
            yield from map(msgspec.json.decode, lines)


def silver(folder: Path, weight: float = 1) -> list[Document]:
    """Shuffled, with a form feed after each paragraph, so that it ends a sentence."""
    documents, fields, layers = [], {"weight": weight}, Analysis()
    for record in _records(folder):
        text, entities = record["text"], []
        for (start, end, label), sure in zip(record["label"], record["sure"], strict=True):
            entities.append(Entity(start, end, "", label if int(sure) >= LEAST_SURE else UNSURE))
        documents.append(Document(text.replace("\n", "\f"), entities, None, fields, None, layers))
    random.Random(0).shuffle(documents)
    return documents


def silver_words(folder: Path) -> Iterator[Document]:
    for record in _records(folder):
        text = record["text"].replace("\n", "\f")
        starts = [*accumulate(int(digit, 36) for digit in record["words"]), len(text)]
        words = [Token(start, end, text[start:end]) for start, end in pairwise(starts)]
        names = [
            Entity(start, end, text[start:end], label) for start, end, label in record["label"]
        ]
        yield Document(text, names, layers=Analysis(tokens=words))


def varied(folder: Path, weight: float) -> list[Document]:
    documents = read_corpus(folder / "train.jsonl")
    return [Document(each.text, each.entities, fields={"weight": weight}) for each in documents]
