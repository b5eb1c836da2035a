"""What the Chinese segmenter learns from: words that people cut, and those of a transformer."""

from collections.abc import Iterator
from pathlib import Path

from recipes import chinese_corpora
from recipes.silver import silver_words
from rulener.document import Document

# The silver text is thirty times as long.
GOLD_COPIES = 3
# One silver document in so many is kept for the ranker of unknown words, which needs new text.
HELD_OUT = 25


def silver_part(corpora: Path, held_out: bool) -> Iterator[Document]:
    documents = enumerate(silver_words(corpora / "chinese" / "silver"))
    return (each for number, each in documents if (number % HELD_OUT == 0) == held_out)


def documents(corpora: Path) -> Iterator[Document]:
    yield from chinese_corpora.segment_training(corpora) * GOLD_COPIES
    yield from silver_part(corpora, held_out=False)
