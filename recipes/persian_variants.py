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
TITLES = ("آقای ", "خانم ", "دکتر ", "مهندس ", "استاد ")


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
        for number in range(copies):
            copy = renamed(document, map(another, document.entities))
            yield copy if number else _typed_in_haste(copy)


def _typed_in_haste(document: Document) -> Document:
    """Without the space between در or و and a name."""
    text, entities = document.text, []
    for entity in document.entities:
        start = entity.start - (len(document.text) - len(text))
        if text.endswith((" در ", " و "), 0, start):
            text, start = text[: start - 1] + text[start:], start - 1
        entities.append(Entity(start, start + len(entity.text), entity.text, entity.label))
    return Document(text, entities)


def recurring(documents: list[Document], count: int, seed: int = 0) -> Iterator[Document]:
    """Pairs of sentences: one introduces a person, and in the other the family name is alone."""
    chance = random.Random(seed)
    first_names = listed("persian/first-names")
    family_names = [name for name in listed("persian/rare-family-names") if " " not in name]
    about_one = [d for d in documents if [entity.label for entity in d.entities] == ["PER"]]
    titled = [d for d in about_one if d.text.endswith(TITLES, 0, d.entities[0].start)]
    full = [d for d in about_one if " " in d.entities[0].text]
    alone = [d for d in about_one if " " not in d.entities[0].text and d not in titled]
    for number in range(count):
        family = chance.choice(family_names)
        if number % 3:
            first = renamed(chance.choice(full), [f"{chance.choice(first_names)} {family}"])
        else:
            first = renamed(chance.choice(titled), [family])
        second = renamed(chance.choice(alone), [family])
        start = len(first.text) + 2 + second.entities[0].start
        again = Entity(start, start + len(family), family, "PER")
        yield Document(f"{first.text}\n\n{second.text}", [*first.entities, again])
