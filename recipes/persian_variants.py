"""More training sentences from few: each name is swapped for another of its kind."""

import random
from collections.abc import Iterator
from pathlib import Path

from rulener.document import Document, Entity
from rulener.files import read_table

LEXICONS = Path(__file__).parents[1] / "lexicons" / "persian"
# A name of the first lexicon gives way to one drawn from these, the first of them twice as often.
KINDS = {
    "PER": [
        ("first-names", "foreign-first-names"),
        ("family-names", "rare-family-names"),
        ("foreign-family-names", "foreign-first-names"),
        ("people", "foreign-family-names"),
    ],
    "LOC": [("places", "cities"), ("countries", "cities"), ("cities", "small-places")],
    "ORG": [("organisations", "organisations")],
}
UNLISTED = {"PER": "foreign-family-names", "LOC": "small-places", "ORG": "foreign-family-names"}


def with_variants(documents: list[Document], copies: int, seed: int = 0) -> Iterator[Document]:
    """Each sentence and then its variants, so that they fall into the same fold."""
    chance = random.Random(seed)
    stems = {stem for kinds in KINDS.values() for kind in kinds for stem in kind}
    names = {
        stem: [row[0] for row in read_table(LEXICONS / f"{stem}.tsv", ["name"]).rows]
        for stem in stems
    }

    def another(entity: Entity) -> str:
        for common, rare in KINDS.get(entity.label, ()):
            if entity.text in names[common]:
                return chance.choice(names[chance.choice((common, common, rare))])
        head, _, word = entity.text.rpartition(" ")
        if entity.label not in UNLISTED or (head and entity.label == "ORG"):
            return entity.text
        # An unlisted name stays unlisted, and is new each time, so only its context can be learned.
        opening = chance.choice(names[UNLISTED[entity.label]]).split()[0][: len(word) // 2 + 1]
        return f"{head} {opening}{word[len(word) // 2 :]}".strip()

    for document in documents:
        yield document
        for _ in range(copies):
            yield _renamed(document, [another(entity) for entity in document.entities])


def _renamed(document: Document, names: list[str]) -> Document:
    text, entities, done = "", [], 0
    for entity, name in zip(document.entities, names, strict=True):
        text += document.text[done : entity.start]
        entities.append(Entity(len(text), len(text) + len(name), name, entity.label))
        text, done = text + name, entity.end
    return Document(text + document.text[done:], entities)
