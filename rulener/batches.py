"""Documents in, batches of bounded size out, and the results put back together in order."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import TypeVar

import numpy as np

from rulener.arrays import Array
from rulener.document import Document
from rulener.text.passages import passages

T = TypeVar("T")

BATCH_CHARACTERS = 500_000

# Even an empty text takes some room.
_TEXT_OVERHEAD = 8
_UNSPACED_WEIGHT = 3


@dataclass
class Piece:
    """`start:end` of a document's text, read with a margin that begins at `shift`."""

    document: Document
    shift: int
    start: int
    end: int

    @property
    def is_last(self) -> bool:
        return self.end == len(self.document.text)


@dataclass
class Batch:
    pieces: list[Piece] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)

    @property
    def shifts(self) -> Array:
        return np.array([piece.shift for piece in self.pieces], np.intp)


def batches(
    texts: Iterable[str | Document], margin: int = 0, size: int = BATCH_CHARACTERS
) -> Iterator[Batch]:
    if isinstance(texts, str):
        raise TypeError("expected several texts, not one string; put it in a list")
    batch, filled = Batch(), 0
    for given in texts:
        document = Document(given) if isinstance(given, str) else given
        if not isinstance(document, Document):
            raise TypeError(f"expected a string or a Document, not {type(given).__name__}")
        for start, end in passages(document.text):
            shift = max(start - margin, 0)
            batch.pieces.append(Piece(document, shift, start, end))
            batch.texts.append(document.text[shift : end + margin])
            filled += _weight(batch.texts[-1])
            if filled >= size:
                yield batch
                batch, filled = Batch(), 0
    if batch.pieces:
        yield batch


def _weight(text: str) -> int:
    """Memory follows tokens, so text without spaces, where each character is one, counts more."""
    return _TEXT_OVERHEAD + max(len(text), _UNSPACED_WEIGHT * (len(text) - 8 * text.count(" ")))


def regroup(results: Iterable[tuple[Batch, list[T]]]) -> Iterator[list[tuple[Piece, T]]]:
    """For each document, its pieces with their results."""
    group: list[tuple[Piece, T]] = []
    for batch, found in results:
        for piece, result in zip(batch.pieces, found, strict=True):
            group.append((piece, result))
            if piece.is_last:
                yield group
                group = []
