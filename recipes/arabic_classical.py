"""Rebuild the models of the pack arabic-classical: python -m recipes.arabic_classical"""

import random
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import regex

from recipes import arabic_corpora as data
from recipes.steps import Recipe
from recipes.variants import dealt
from rulener.document import Document

# The notes of the hadith's modern editor are a third of that corpus, and all alike.
NOTE, NOTES_KEPT = "تعليق مصطفى البغا", 8
UNPUNCTUATED_SHARE = 0.4
# What follows these words in the raw books makes a large, rough list of each kind of name.
CUES = {
    "PER": regex.compile(r" بن (?:أبي )?([ء-ي]{2,})"),
    "ORG": regex.compile(r" و?بن[يو] ([ء-ي]{2,})"),
    "LOC": regex.compile(r" و?(?:أهل|مدينة|أرض|بلاد|كورة|ناحية|طريق) ([ء-ي]{2,})"),
}


def training_documents(corpora: Path, hold_out: bool = False) -> list[Document]:
    """With `hold_out`, a sixth of the model-labelled text is left for tuning."""
    history, held_out = data.model_labelled(corpora, "classical")
    chance = random.Random(0)
    history = [
        data.unpunctuated(document, chance) if chance.random() < UNPUNCTUATED_SHARE else document
        for document in history + ([] if hold_out else held_out)
    ]
    hadith = [
        document
        for number, document in enumerate(data.hadith(corpora, "train"))
        if not document.text.startswith(NOTE) or number % NOTES_KEPT == 0
    ]
    history += data.marked(data.written("classical"), weight=2)
    return dealt(history, data.marked(hadith, style="hadith", weight=0.5))


def listed_names(corpora: Path) -> Iterator[tuple[str, str]]:
    for row in data.gazetteer(corpora, "gaz-narrators/narrators.tsv"):
        # Variants include glosses and words such as "my uncle".
        if row["kind"] != "variant":
            yield row["name"], "narrator"
    for row in data.gazetteer(corpora, "gaz-althurayya/places.tsv"):
        yield row["name"], "place"
    text = "".join(data.raw_text(corpora, data.BOOKS))
    for label, cue in CUES.items():
        yield from ((word, label) for word in cue.findall(text))


RECIPE = Recipe(
    "arabic-classical",
    training_documents,
    silver=("arabic/silver-classical", 0.5),
    varied=("arabic/later-classical", 2),
    raw=partial(data.raw_text, files=data.BOOKS),
    names=listed_names,
    others={"pos": partial(data.train_tags, "arabic-classical")},
)

if __name__ == "__main__":
    RECIPE.run()
