"""Rebuild the models of the pack chinese: python -m recipes.chinese"""

import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from recipes import chinese_corpora, chinese_segment
from recipes.lexicons import chinese_places
from recipes.steps import Recipe
from recipes.variants import dealt, renamed
from rulener.document import Document, Entity
from rulener.files import read_lines
from rulener.training import train_pos, train_segment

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


def traditional_text(corpora: Path) -> list[str]:
    return read_lines(corpora / "chinese/taiwan-presidential-news/all.txt.xz")[::2]


def train_words(corpora: Path, output: Path) -> None:
    train_segment("chinese", chinese_segment.documents(corpora), output, from_scratch=True)


def train_tags(corpora: Path, output: Path) -> None:
    train_pos("chinese", chinese_corpora.peoples_daily(corpora, "train"), output, from_scratch=True)


RECIPE = Recipe(
    "chinese",
    entity_documents,
    silver=("chinese/silver", 0.5),
    varied=("chinese/varied", 2),
    raw=traditional_text,
    others={"segment": train_words, "pos": train_tags},
)

if __name__ == "__main__":
    RECIPE.run()
