"""Train the Chinese pack's models.

    python -m recipes.chinese --corpora ../shared/corpora

Each step may be named to run it alone. A new vocabulary makes the other models stale.
"""

import argparse
import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from recipes import chinese_corpora
from recipes.lexicons import chinese_places
from recipes.variants import dealt, renamed
from rulener import training
from rulener.document import Document, Entity
from rulener.files import read_lines

STEPS = ("vocabulary", "segment", "pos", "entities")
# MSRA keeps some habits of its own. The Traditional corpora are only a twentieth of the text.
FIELDS = {
    "MSRA": {"style": "msra", "weight": 0.4},
    "UNER GSD": {"weight": 1.5},
    "Taiwan": {"weight": 1.5},
    "Written": {"made up": True, "weight": 2},
}
COPIES = {"UNER GSD": 2, "Taiwan": 2, "Written": 2}


class NameSwapper:
    """Copies a sentence with other names, so that the model learns contexts and spellings."""

    def __init__(self, documents: list[Document]) -> None:
        names = defaultdict(set)
        for document in documents:
            for entity in document.entities:
                if len(entity.text) > 1:
                    names[entity.label].add(entity.text)
        self._names = {label: sorted(own) for label, own in names.items()}
        self._towns = sorted(set(chinese_places.towns()))
        self._random = random.Random(0)

    def __call__(self, document: Document) -> Document:
        copy = renamed(document, map(self._another, document.entities))
        return replace(copy, fields={"made up": True, "weight": 0.6})

    def _another(self, entity: Entity) -> str:
        if len(entity.text) == 1 or entity.text.isascii() or self._random.random() < 0.3:
            return entity.text
        is_town = entity.label == "LOC" and self._random.random() < 0.3
        return self._random.choice(self._towns if is_town else self._names[entity.label])


def entity_documents(corpora: Path) -> list[Document]:
    """Copies stay beside their originals, so that both fall in one fold."""
    sources = chinese_corpora.entity_training(corpora)
    swapper = NameSwapper([document for documents in sources.values() for document in documents])

    def with_copies(name: str) -> Iterator[Document]:
        for document in sources[name]:
            yield replace(document, fields=FIELDS.get(name, {}))
            if document.entities:
                yield from (swapper(document) for _ in range(COPIES.get(name, 0)))

    return dealt(*(list(with_copies(name)) for name in sources))


def raw_text(corpora: Path, documents: list[Document]) -> list[str]:
    """The training text, and about as much Traditional text."""
    releases = read_lines(corpora / "chinese/taiwan-presidential-news/all.txt.xz")
    return [document.text for document in documents] + releases[::2]


def train(corpora: Path, output: Path, steps: tuple[str, ...] = STEPS) -> None:
    documents = entity_documents(corpora) if {"vocabulary", "entities"} & set(steps) else []
    if "vocabulary" in steps:
        real = [document for document in documents if "made up" not in document.fields]
        training.train_vocabulary("chinese", real, output, raw_text(corpora, real))
    if "segment" in steps:
        training.train_segment("chinese", chinese_corpora.segment_training(corpora), output)
    if "pos" in steps:
        training.train_pos("chinese", chinese_corpora.peoples_daily(corpora, "train"), output)
    if "entities" in steps:
        training.train_entities("chinese", documents, output)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", nargs="+", choices=STEPS, default=STEPS)
    parser.add_argument("--corpora", type=Path, default=Path("../shared/corpora"))
    parser.add_argument("--output", type=Path, default=Path("rulener/packs/chinese"))
    arguments = parser.parse_args()
    train(arguments.corpora, arguments.output, tuple(arguments.steps))


if __name__ == "__main__":
    main()
