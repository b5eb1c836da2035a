"""Texts as passages: long ones in pieces, and short ones side by side.

Where a text is cut depends on that text alone, so its result never depends on its neighbours.
"""

from collections.abc import Iterable, Iterator
from typing import Any

import cython
import numpy as np
import regex

from rulener.document import Document

PASSAGE = 40_000
# What tools read at once. Each call of theirs costs some time, whatever its size.
BATCH_CHARACTERS = 100_000

# Searched from the right, best kind of place first.
_PLACES = [
    regex.compile(pattern, regex.REVERSE)
    for pattern in (r"\n\r?\n", r"[.!?؟。！？]\r?\n", r"[!?؟。！？]|\w\w\.\s", r"\n", r"\s", r"\W")
]


def passages(text: str) -> Iterator[tuple[int, int]]:
    """The (start, end) of each piece. An empty text has one."""
    start = 0
    while len(text) - start > PASSAGE:
        limit = start + PASSAGE
        places = (place.search(text, start + PASSAGE // 2, limit) for place in _PLACES)
        end = next((found.end() for found in places if found), limit)
        yield start, end
        start = end
    yield start, len(text)


@cython.cclass
class Piece:
    """`start:end` of the `whole` text of what was `given`. Its own `text` begins at `shift`."""

    given = cython.declare(object, visibility="readonly")
    whole = cython.declare(str, visibility="readonly")
    text = cython.declare(str, visibility="readonly")
    shift = cython.declare(cython.Py_ssize_t, visibility="readonly")
    start = cython.declare(cython.Py_ssize_t, visibility="readonly")
    end = cython.declare(cython.Py_ssize_t, visibility="readonly")

    @property
    def document(self) -> Document:
        return self.given if isinstance(self.given, Document) else Document(self.whole)

    def halves(self, margin: int) -> list[Any]:
        middle = (self.start + self.end) // 2
        edges = (self.start, middle), (middle, self.end)
        return [piece_of(self.given, self.whole, start, end, margin) for start, end in edges]


@cython.cfunc
def piece_of(
    given: object, whole: str, start: cython.Py_ssize_t, end: cython.Py_ssize_t, margin: cython.int
) -> Piece:
    piece: Piece = Piece.__new__(Piece)
    piece.given, piece.whole, piece.start, piece.end = given, whole, start, end
    piece.shift = max(start - margin, 0)
    piece.text = whole[piece.shift : end + margin]
    return piece


class Batch:
    def __init__(self, pieces: list[Piece]) -> None:
        self.pieces, self.texts = pieces, [piece.text for piece in pieces]

    @property
    def shifts(self) -> Any:
        return np.array([piece.shift for piece in self.pieces], np.intp)


def text_of(given: object) -> str:
    if type(given) is str:
        return given
    text = given.text if isinstance(given, Document) else given
    if not isinstance(text, str):
        raise TypeError(f"expected a string or a Document, not {type(text).__name__}")
    return str.__str__(text)


def batches(
    texts: Iterable[str | Document], margin: cython.int = 0, size: cython.int = BATCH_CHARACTERS
) -> Iterator[Batch]:
    """Each piece is read with `margin` characters of its neighbours, so that no name is cut."""
    if isinstance(texts, str):
        raise TypeError("expected several texts, not one string; put it in a list")
    pieces: list[Piece] = []
    filled: cython.Py_ssize_t = 0
    for given in texts:
        text: str = given if type(given) is str else text_of(given)
        for start, end in passages(text) if len(text) > PASSAGE else ((0, len(text)),):
            piece = piece_of(given, text, start, end, margin)
            pieces.append(piece)
            filled += len(piece.text) + 1
            if filled >= size:
                yield Batch(pieces)
                pieces, filled = [], 0
    if pieces:
        yield Batch(pieces)


def regroup(results: Iterable[tuple[Batch, list]]) -> Iterator[tuple[Piece, list]]:
    """For each document, its last piece and the results of all of them."""
    group = []
    piece: Piece
    for batch, found in results:
        for number, piece in enumerate(batch.pieces):
            group.append(found[number])
            if piece.end == len(piece.whole):
                yield piece, group
                group = []
