"""Fine-tuning a trained CRF on a little text, so that it keeps what it knew.

Only the features of the new text move. AdaGrad goes on from the squared gradients that the model
was saved with, so each feature moves the less, the more it has learnt already.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Self

import msgspec
import numpy as np
from numpy.typing import NDArray

from rulener.arrays import sorted_unique
from rulener.document import Document
from rulener.errors import RulenerError
from rulener.files.array_file import ArrayFile
from rulener.pack.settings import ChainSettings
from rulener.pipeline.stages import Stages
from rulener.tagger.model import ChainModel
from rulener.tagger.templates import MOST_TEMPLATES, Template
from rulener.training import session
from rulener.training.chain import ChainTrainer, Weights, allowed_for, tokens_in
from rulener.training.examples import Examples, ExampleStore
from rulener.training.reader import ExampleReader, groups
from rulener.training.sentences import Folds

RATE, EPOCHS = 0.1, 10

_FIRST_SQUARES, _FROZEN = 0.01, 1e12
# What one use in the new text stands for, in a model that was saved without its squares.
_SQUARES_A_USE = 4
_LEAST_CHANGE = 0.02
# A new label starts mostly as O less a margin, and in part as the mean of the old labels.
_NAME_SHARE, _MARGIN = 0.25, 2.5
# The log odds that a new label gains, as a model is too shy of one that it has seldom seen. They
# fall to a half at three times this many names.
_BOOST, _FEW_NAMES = 2.5, 10
# In fewer tokens than about this, common features meet too little that is not of a new label.
# Then that label has a wider margin, less boost, and anchors too.
_FEW_TOKENS = 100
# The fold of what is never held out.
_SEEN = -1


def inherited_model(stages: Stages, task: str) -> tuple[ArrayFile, ChainModel]:
    path, file, vocabulary = stages.store.open(task)
    if vocabulary.fingerprint != stages.scanner.vocabulary.fingerprint:
        raise RulenerError(
            "The model was trained with another vocabulary than the pack has now, so it cannot go "
            "on learning. Give --from-scratch.",
            stages.pack.folder,
        )
    with file.checked(path):
        model = ChainModel(file.part("tagger"), finds_spans=task != "pos")
        if "squares" in model.file.arrays:
            model.file.require("squares", np.int8, (model.index.size,))
    return file, model


class FineTuner:
    """`labels` are the model's, then any new ones. Of `templates`, it takes on those it lacks."""

    def __init__(
        self,
        task: str,
        stages: Stages,
        model: ChainModel,
        templates: Sequence[Template],
        labels: list[str],
        settings: ChainSettings,
        seed: int,
    ) -> None:
        self._model, self._labels, self._spans = model, labels, task != "pos"
        known = {each.parts for each in model.templates}
        added = [each for each in templates if each.parts not in known]
        self._templates = [*model.templates, *added][:MOST_TEMPLATES]
        self._reader = ExampleReader(stages, self._templates, task == "pos", model)
        self._allowed, self._store = allowed_for(task, len(labels)), ExampleStore()
        self._old, self._tags = len(model.chain.first), len(self._allowed.first)
        # The penalty pulls toward zero, and so away from the inherited weights.
        settings = msgspec.structs.replace(settings, decay=0, rate=RATE, list_dropout=0)
        self._trainer = ChainTrainer(self._store, self._templates, self._allowed, settings, seed)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._store.__exit__(*error)

    def fits(
        self,
        folds: Folds,
        examples: Callable[[ExampleReader, list[Document], list[str]], Examples],
        progress: session.Progress,
    ) -> Iterator[tuple[int | None, ArrayFile]]:
        """A model without each held-out fold, and last, under None, one that has learnt all."""
        counts, taught = {}, np.zeros(self._tags, bool)
        for fold, documents in enumerate([folds.seen, *folds.folds], _SEEN):
            counts[fold] = np.zeros(self._tags)
            for group in groups(documents):
                self._store.add(own := examples(self._reader, group, self._labels), fold)
                counts[fold] += np.bincount(own.tags[own.tags >= 0], minlength=self._tags)
                taught |= ~own.unlabelled.all(axis=0) if own.unlabelled.shape[1] > 1 else True
        self._scarcity = np.exp(-tokens_in([self._store.blocks]) / _FEW_TOKENS)
        # With no old label to learn, O stays too, and the old labels all stay as they were.
        taught[0] = taught[: self._old].any()
        start, plans = self._starting_weights(taught), {}
        for held_out in [*folds.held_out, None]:
            plans[held_out] = [[x for x in self._store.blocks if x.fold != held_out]] * EPOCHS
        with session.progress_bar(
            "Training", sum(tokens_in(x) for x in plans.values()), progress
        ) as tick:
            for held_out, epochs in plans.items():
                state = start.only(np.arange(len(start.slots)))
                self._trainer.learn(state, epochs, tick)
                seen = np.sum([own for fold, own in counts.items() if fold != held_out], axis=0)
                yield held_out, self._export(start, state, self._boosts(seen))

    def _inherited(self, slots: NDArray) -> NDArray:
        rows, added = self._model.index.rows(slots), self._tags - self._old
        weights = self._model.weights[rows, : self._old] * np.float32(self._model.scale)
        if not added:
            return weights
        if not self._spans:
            return np.hstack([weights, weights.mean(axis=1, keepdims=True).repeat(added, axis=1)])
        margin = _MARGIN * (1 + 3 * self._scarcity)
        outside = weights[:, 0] - np.float32(margin / len(self._templates)) * (rows > 0)
        names = weights[:, 1:].reshape(len(rows), -1, 4).mean(axis=1)
        new = _NAME_SHARE * names + (1 - _NAME_SHARE) * outside[:, None]
        return np.hstack([weights, np.tile(new, added // 4)])

    def _squares(self, slots: NDArray) -> NDArray:
        rows = self._model.index.rows(slots)
        if (stored := self._model.file.arrays.get("squares")) is None:
            return (self._store.counts[slots] + np.float32(3)) * (rows > 0) * _SQUARES_A_USE
        return np.append(np.float32(0), np.exp2(stored.clip(max=60), dtype=np.float32))[rows]

    def _starting_weights(self, taught: NDArray) -> Weights:
        slots, old, tags = self._store.counts.nonzero()[0], self._old, self._tags
        state = Weights.blank(slots, tags, self._model.index.bits)
        state.weights[1:, 0, :tags] = self._inherited(slots)
        anchors = self._squares(slots)[:, None]
        state.weights[1:, 1, :old] = _FIRST_SQUARES + anchors
        state.weights[1:, 1, old:] = _FIRST_SQUARES + anchors * self._scarcity**2
        state.weights[:, 1, (~taught).nonzero()[0]] = _FROZEN
        # Between the tags of a new label holds at first what does between those of the first one.
        like = np.append(np.arange(old), (1 + np.arange(tags - old) % 4) * self._spans)
        factors = self._model.chain.transitions[np.ix_(like, like)]
        state.transitions[0], state.transitions[1] = np.log(np.where(factors > 0, factors, 1)), 1
        # Every name of every text depends on the old transitions.
        state.transitions[1, :old, :old] = _FROZEN
        return state

    def _boosts(self, counts: NDArray) -> NDArray:
        """A factor for each tag, which is over 1 for those that begin a span of a new label."""
        boosts = np.ones(self._tags)
        if self._spans:
            begins = self._allowed.first[self._old :].reshape(-1, 4)
            names = (counts[self._old :].reshape(-1, 4) * begins).sum(axis=1, keepdims=True)
            odds = (1 - self._scarcity) * _BOOST / np.sqrt(1 + names / _FEW_NAMES)
            boosts[self._old :] = np.exp(begins * odds).ravel()
        return boosts

    def _export(self, start: Weights, state: Weights, boosts: NDArray) -> ArrayFile:
        model, change = (
            self._model,
            state.weights[1:, :, : self._tags] - start.weights[1:, :, : self._tags],
        )
        moved = (np.abs(change[:, 0]).max(axis=1) > _LEAST_CHANGE).nonzero()[0]
        slots = sorted_unique(np.append(model.file.arrays["steps"].cumsum(), state.slots[moved]))
        weights, rows = self._inherited(slots), slots.searchsorted(state.slots[moved])
        weights[rows] += change[moved, 0]
        # Rounding to another scale would disturb every weight, so a few large ones are cut instead.
        scale = max(model.scale, float(np.abs(weights[rows]).max(initial=0)) / 254)
        arrays = {
            "steps": np.diff(slots, prepend=0).astype(np.int32),
            "weights": np.ascontiguousarray(
                (weights / scale).round().clip(-127, 127).astype(np.int8).T
            ),
            "transitions": np.exp(state.transitions[0]) * self._allowed.transitions * boosts,
            "first": np.append(model.chain.first, (self._allowed.first * boosts)[self._old :]),
            "last": self._allowed.last,
        }
        if "squares" in model.file.arrays:
            squares = self._squares(slots)
            squares[rows] += change[moved, 1].max(axis=1)
            arrays["squares"] = np.log2(np.maximum(squares, _FIRST_SQUARES)).round().astype(np.int8)
        header = self._reader.header(self._labels) | {"scale": scale}
        header["templates"] = [[each.name, each.parts, each.aligned] for each in self._templates]
        return ArrayFile(model.file.header | header, model.file.arrays | arrays)
