"""Li Nuo and Zhang Quan's variable window: how many words around a candidate its features see.

A candidate is one word. For its words, parts of speech and concept classes in turn, the window
starts one word either side, and widens or narrows for as long as held-out text gains by it.
"""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression

import rulener
from rulener.arrays import seed
from rulener.arrays.hashing import combined
from rulener.document import Document
from rulener.evaluation.entities import Counts
from rulener.scorer.linear import slot_matrix

KINDS = ("text", "pos", "concept")
CANDIDATE_TAGS = ("ns", "nr", "nt", "nz", "n", "j", "s")
WIDEST = 3
BITS = 22
CUTOFF = 5


class Candidates:
    """`around` has each kind of value, from WIDEST words before a candidate to as many after."""

    def __init__(self, pack: Path, gold: list[Document]) -> None:
        listed = rulener.load(pack, rules_only=True).pipe(gold)
        edge = [(0,) * len(KINDS)] * WIDEST
        values, rows = list(edge), []
        for own, found, layers in zip(gold, listed, rulener.load(pack).analyze(gold), strict=True):
            places = {(each.start, each.end) for each in own.entities}
            labels = {(each.start, each.end): each.label for each in found.entities}
            for word in layers.tokens:
                label = labels.get(span := (word.start, word.end), "")
                if label or word.pos in CANDIDATE_TAGS:
                    inner = label, word.text[-1], str(len(word.text))
                    rows.append((len(values), span in places, *map(seed, inner)))
                values.append(tuple(seed(getattr(word, kind)) for kind in KINDS))
            values += edge
        at, self.truth, *self.inner = np.array(rows, np.uint64).T
        self.around = np.array(values, np.uint64).T[
            :, at.astype(int) + np.arange(-WIDEST, WIDEST + 1)[:, None]
        ]
        self.places = sum(len(document.entities) for document in gold)

    def slots(self, reaches: tuple[int, ...]) -> NDArray:
        """Each value in the window, and each run from the candidate outward or around it."""
        columns = list(self.inner)
        for around, reach in zip(self.around, reaches, strict=True):
            columns += list(around[WIDEST - reach : WIDEST + reach + 1])
            for step in range(1, reach + 1):
                for before, after in ((step, 0), (0, step), (step, step)):
                    columns.append(combined(*around[WIDEST - before : WIDEST + after + 1]))
        hashes = [combined(column, number, 0) for number, column in enumerate(columns)]
        return np.stack(hashes, axis=1) % (1 << BITS)


def predicted(train: NDArray, truth: NDArray, test: NDArray) -> NDArray:
    frequent = np.flatnonzero(np.bincount(train.ravel().astype(int)) >= CUTOFF)
    model = LogisticRegression(solver="liblinear").fit(slot_matrix(train, BITS)[:, frequent], truth)
    return model.predict(slot_matrix(test, BITS)[:, frequent]) > 0


def counts(found: NDArray, truth: NDArray, places: int) -> Counts:
    return Counts(gold=places, found=int(found.sum()), correct=int(truth[found].sum()))


def best_reaches(train: Candidates) -> tuple[int, ...]:
    cut, tried = len(train.truth) * 2 // 3, {}

    def held_out(reaches: tuple[int, ...]) -> float:
        if reaches not in tried:
            slots, truth = train.slots(reaches), train.truth[cut:]
            found = predicted(slots[:cut], train.truth[:cut], slots[cut:])
            tried[reaches] = counts(found, truth, int(truth.sum())).f1
        return tried[reaches]

    reaches = (1,) * len(KINDS)
    for kind in range(len(KINDS)):
        while 0 < (reach := reaches[kind]) < WIDEST:
            moves = [(*reaches[:kind], reach + step, *reaches[kind + 1 :]) for step in (0, -1, 1)]
            if (reaches := max(moves, key=held_out)) == moves[0]:
                break
    return reaches


def rows(pack: Path, train: list[Document], test: list[Document]) -> Iterator[tuple[str, Counts]]:
    seen, unseen = Candidates(pack, train), Candidates(pack, test)
    for name, reaches in (("fixed", (1,) * len(KINDS)), ("variable", best_reaches(seen))):
        found = predicted(seen.slots(reaches), seen.truth, unseen.slots(reaches))
        widths = ", ".join(str(2 * reach + 1) for reach in reaches)
        yield f"The paper's, {name} context ({widths})", counts(found, unseen.truth, unseen.places)
