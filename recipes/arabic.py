"""Rebuild the models of the pack arabic: python -m recipes.arabic"""

import random
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import regex

from recipes import arabic_corpora as data
from recipes.steps import Recipe
from recipes.variants import dealt, listed, renamed
from rulener.document import Document, Entity

GENRES = (
    *("politics", "sport", "business", "encyclopaedia", "conversation"),
    *("reference", "world", "local", "posts", "no-names"),
)
KINDS = {"PERS": "PER", "PERSON": "PER", "LOCATION": "LOC", "ORGANIZATION": "ORG"}
# A first letter is surely a clitic only before the article or a hamza, or in a list of names.
CLITIC = regex.compile("[وف]?ب(?=ال)|و(?=ال|[أإآ])|")
COPY = {"made up": True, "weight": 0.4}
MAYBE_CLITIC = tuple("وفبل")


class OtherNames:
    """Stand-ins from the lexicons, and from ANETAC as examples of names that they lack.

    A corpus repeats a few hundred names, and a model that has learnt them by heart need not read
    their context or consult a lexicon. In a copy with other names it has to do both.
    """

    def __init__(self, corpora: Path) -> None:
        self._chance = random.Random(0)
        rows = data.gazetteer(corpora, "gaz-anetac/names.tsv")
        people, self._towns, self._firms = (
            [row["name"] for row in rows if KINDS[row["label"]] == label] for label in data.NAMES
        )
        foreign = listed("arabic/foreign-first-names")
        arab = listed(
            "arabic/first-names", "arabic/rare-first-names", "arabic-common/word-like-names"
        )
        self._first_and_last = [
            (arab, listed("arabic/family-names", "arabic/rare-family-names")),
            (foreign, listed("arabic/foreign-family-names")),
            (foreign, people),
            (people, people),
        ]
        self._places = listed("arabic/world-places", "arabic/countries")
        self._organisations = listed("arabic/organisations", "arabic/clubs")

    def copy(self, document: Document) -> Document:
        ends = {entity.end for entity in document.entities}
        names = (self._instead_of(each, each.start - 1 in ends) for each in document.entities)
        copy = renamed(document, names)
        copy.fields = COPY
        return copy

    def _instead_of(self, entity: Entity, after_a_name: bool) -> str:
        chance, clitic = self._chance, CLITIC.match(entity.text)[0]
        if after_a_name and entity.text.startswith("و"):
            clitic = "و"
        elif entity.text.startswith(MAYBE_CLITIC, len(clitic)):
            return entity.text
        if entity.label == "PER":
            parts = chance.choices(self._first_and_last, weights=(7, 5, 4, 4))[0]
            return clitic + " ".join(map(chance.choice, parts if " " in entity.text else parts[1:]))
        if entity.label == "LOC":
            return clitic + chance.choice(self._places if chance.random() < 0.8 else self._towns)
        if chance.random() < 0.5:
            return entity.text
        return clitic + chance.choice(self._organisations if chance.random() < 0.8 else self._firms)


def training_documents(corpora: Path, hold_out: bool = False) -> list[Document]:
    """With `hold_out`, a sixth of the model-labelled news is left for tuning."""
    news, held_out = data.model_labelled(corpora, "news")
    sources = [
        data.anercorp(corpora, "train"),
        news + ([] if hold_out else held_out),
        data.marked(data.written(*GENRES), weight=2),
    ]
    other_names = OtherNames(corpora)
    # Dealing keeps each copy in or beside the fold of its original.
    copies = [[other_names.copy(each) for each in source] for source in sources]
    wojood = data.marked(data.wojood(corpora, "train"), style="wojood", weight=0.5)
    documents = dealt(
        *(part for pair in zip(sources, copies, strict=True) for part in pair), wojood
    )
    return [each for each in documents if each.entities or each.fields != COPY]


def listed_names(corpora: Path) -> Iterator[tuple[str, str]]:
    for file in ("gaz-anergazet/names.tsv", "gaz-anetac/names.tsv"):
        for row in data.gazetteer(corpora, file):
            yield row["name"], KINDS.get(row["label"], row["label"])
    for line in data.raw_text(corpora, ["gaz-wikidata-names/names.tsv.xz"]):
        yield line.split("\t")[0].strip(), "name part"


RECIPE = Recipe(
    "arabic",
    training_documents,
    silver=("arabic/silver-modern", 0.5),
    varied=("arabic/varied", 2),
    raw=partial(data.raw_text, files=data.NEWS),
    names=listed_names,
    others={"pos": partial(data.train_tags, "arabic")},
)

if __name__ == "__main__":
    RECIPE.run()
