"""Rebuild the models of the pack arabic: python -m recipes.arabic"""

from collections.abc import Iterator
from pathlib import Path

from recipes import arabic_corpora as data
from recipes.arabic_training import run
from rulener.document import Document

KINDS = {"PERS": "PER", "PERSON": "PER", "LOCATION": "LOC", "ORGANIZATION": "ORG"}


def training_documents(corpora: Path, hold_out: bool = False) -> list[Document]:
    """With `hold_out`, a sixth of the model-labelled text is left for tuning."""
    news, held_out = data.model_labelled(corpora, "news")
    return [
        *data.anercorp(corpora, "train"),
        *news,
        *([] if hold_out else held_out),
        *data.marked(data.wojood(corpora, "train"), style="wojood", weight=0.5),
    ]


def listed_names(corpora: Path) -> Iterator[tuple[str, str]]:
    for file in ("gaz-anergazet/names.tsv", "gaz-anetac/names.tsv"):
        for row in data.gazetteer(corpora, file):
            yield row["name"], KINDS.get(row["label"], row["label"])


if __name__ == "__main__":
    run("arabic", training_documents, data.NEWS, listed_names)
