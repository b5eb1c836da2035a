"""Rebuild the vocabulary and entity model of the pack persian: python -m recipes.persian

A new vocabulary makes the pack's other models stale: run `recipes.persian_coref` after it.
"""

from dataclasses import replace
from pathlib import Path

from recipes.persian_corpora import nsurl, raw_news, written
from recipes.persian_variants import recurring, with_variants
from recipes.steps import Recipe
from recipes.variants import dealt
from rulener.document import Document

# The 600K part leaves many names unlabelled, a habit that the model should not take on.
SPARSE_PART = {"style": "600K", "weight": 0.5}
COPIES = 3
RECURRENCES = 300


def entity_documents(corpora: Path) -> list[Document]:
    news = nsurl(corpora, "train")
    peyma = [document for document in news if document.fields["part"] == "PEYMA"]
    sparse = [replace(d, fields=SPARSE_PART) for d in news if d.fields["part"] == "600K"]
    sentences = written()
    variants, pairs = with_variants(sentences, COPIES), recurring(sentences, RECURRENCES)
    return dealt(peyma, sparse, list(variants), list(pairs))


RECIPE = Recipe(
    "persian",
    entity_documents,
    silver=("persian/silver", 0.7),
    varied=("persian/varied", 2),
    raw=raw_news,
)

if __name__ == "__main__":
    RECIPE.run()
