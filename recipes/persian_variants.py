"""More training sentences from few: each name is swapped for another of its kind."""

import random
from collections.abc import Iterator

from recipes.variants import listed, renamed
from rulener.document import Document, Entity

# A name that the first of a pair lists gives way to another of it or, a third of the time, of the
# second.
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
    names = {stem: listed(f"persian/{stem}") for stem in stems}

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
            yield renamed(document, map(another, document.entities))
