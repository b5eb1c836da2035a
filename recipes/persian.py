"""Train the Persian pack's vocabulary and entity model.

    python -m recipes.persian --corpora ../shared/corpora

A new vocabulary makes the pack's other models stale: run `recipes.persian_coref` after it.
"""

import argparse
from dataclasses import replace
from pathlib import Path

from recipes.persian_corpora import nsurl, raw_news, written
from recipes.persian_variants import recurring, with_variants
from recipes.variants import dealt
from rulener.document import Document
from rulener.pack import Pack
from rulener.training import train_entities, train_vocabulary

STEPS = ("vocabulary", "entities")
# The 600K part leaves many names unlabelled, a habit that the model should not take on.
SPARSE_PART = {"style": "600K", "weight": 0.5}
COPIES = 3
RECURRENCES = 300


def entity_documents(news: list[Document]) -> list[Document]:
    peyma = [document for document in news if document.fields["part"] == "PEYMA"]
    sparse = [replace(d, fields=SPARSE_PART) for d in news if d.fields["part"] == "600K"]
    sentences = written()
    variants, pairs = with_variants(sentences, COPIES), recurring(sentences, RECURRENCES)
    return dealt(peyma, sparse, list(variants), list(pairs))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", nargs="+", choices=STEPS, default=STEPS)
    parser.add_argument("--corpora", type=Path, default=Path("../shared/corpora"))
    parser.add_argument("--output", type=Path, default=Pack("persian").folder)
    arguments = parser.parse_args()
    news = nsurl(arguments.corpora, "train")
    if "vocabulary" in arguments.steps:
        labelled = news + written()
        raw = raw_news(arguments.corpora) + [document.text for document in labelled]
        train_vocabulary("persian", labelled, arguments.output, raw)
    if "entities" in arguments.steps:
        train_entities("persian", entity_documents(news), arguments.output)


if __name__ == "__main__":
    main()
