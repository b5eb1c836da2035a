"""A user's labelled text as sentences: cut, dealt into folds, and known again later."""

import zlib
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from rulener.document import Analysis, Document, Span
from rulener.files.array_file import ArrayFile
from rulener.lexicon.scanner import Scanner
from rulener.training.reader import groups

S = TypeVar("S", bound=Span)

FOLDS = 4
# Of a longer corpus, one fold says enough.
_CROSS_VALIDATED = 100_000
_RUNS_A_FOLD = 4


def split_sentences(scanner: Scanner, documents: Iterable[Document]) -> Iterator[Document]:
    """As the engine cuts them, but never inside an entity or a word of the corpus."""
    for group in groups(documents):
        tokens = scanner([document.text for document in group]).tokens
        starts, letters = tokens.sentence_bounds[:-1], tokens.letters
        for document, own in zip(
            group,
            letters.by_text(letters.locate(starts, starts + 1)[1].tolist(), starts),
            strict=True,
        ):
            entities = sorted(document.entities, key=lambda each: each.start)
            words = document.layers.tokens if isinstance(document.layers, Analysis) else []
            inside = np.zeros(len(document.text) + 1, bool)
            for span in (*entities, *words) if own[1:] else ():
                inside[span.start + 1 : span.end] = True
            cuts = [0, *(at for at in own[1:] if not inside[at]), len(document.text)]
            for start, end in pairwise(cuts if own else ()):
                yield Document(
                    document.text[start:end].rstrip(),
                    _moved(entities, start, end),
                    document.id,
                    dict(document.fields),
                    layers=Analysis(tokens=_moved(words, start, end)),
                )


def _moved(spans: list[S], start: int, end: int) -> list[S]:
    first, stop = (bisect_left(spans, at, key=lambda each: each.start) for at in (start, end))
    return [replace(x, start=x.start - start, end=x.end - start) for x in spans[first:stop]]


def checksums(documents: Iterable[Document]) -> NDArray:
    letters = ("".join(each.text.split()).encode(errors="replace") for each in documents)
    return np.fromiter(map(zlib.crc32, letters), np.uint32)


def with_seen(
    model: ArrayFile, documents: Iterable[Document], earlier: ArrayFile | None
) -> ArrayFile:
    """A model lists the text that it was given, so that it is never scored on that."""
    seen = np.union1d(checksums(documents), _seen(earlier))
    return ArrayFile(model.header, model.arrays | {"seen": seen})


class Folds:
    """`folds` hold the documents that `model` has not learnt from, and `seen` the others.

    Neighbours share their names, so a fold takes runs of them. Copies stay together.
    """

    def __init__(
        self, documents: Sequence[Document], model: ArrayFile | None, most: int = FOLDS
    ) -> None:
        sums = checksums(documents)
        known = np.isin(sums, _seen(model)).tolist()
        self.seen = [each for each, old in zip(documents, known, strict=True) if old]
        self.folds: list[list[Document]] = [[] for _ in range(FOLDS)]
        run, fold_of = max((len(documents) - len(self.seen)) // (FOLDS * _RUNS_A_FOLD), 1), {}  # type: ignore[var-annotated]
        for document, checksum, old in zip(documents, sums.tolist(), known, strict=True):
            if not old:
                self.folds[fold_of.setdefault(checksum, len(fold_of) // run % FOLDS)].append(
                    document
                )
        filled = [number for number, fold in enumerate(self.folds) if fold]
        long = sum(len(each.text) for each in documents) > _CROSS_VALIDATED
        # A fold is held out only if something is left to learn from.
        self.held_out = (
            filled[: min(most, 1) if long else most] if len(filled) + bool(self.seen) > 1 else []
        )

    def without(self, fold: int) -> list[Document]:
        return [*self.seen, *(x for n, own in enumerate(self.folds) if n != fold for x in own)]


def _seen(model: ArrayFile | None) -> NDArray:
    stored = model.arrays.get("seen", ()) if model else ()
    return np.array(stored, np.uint32).ravel()
