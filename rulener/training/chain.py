"""Fits a CRF by minibatch AdaGrad, on the engine's own features and forward-backward."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from rulener.arrays import ranges
from rulener.files.array_file import ArrayFile
from rulener.pack.settings import ChainSettings
from rulener.tagger.context import MATCH_COLUMNS, WORD_LIST_COLUMNS
from rulener.tagger.crf import Chain, Lattice, Packing, sweep
from rulener.tagger.features import SLOT_BITS, Template

_IDENTITY_COLUMNS = {"word", "stem", "spelling"}
_LIST_COLUMNS = {*WORD_LIST_COLUMNS, *MATCH_COLUMNS[:4], "listed", "entry"}
_STEPS_AN_EPOCH = 200
_BATCH_TOKENS = (40, 3000)
_LEAST_STEPS = 300
_SMALLEST_WEIGHT = 0.04
_LIST_DROPOUT_RUN = 8


@dataclass
class Examples:
    """Tokens with their slots and gold tags; sentences with their lengths, weights and folds."""

    slots: NDArray
    tags: NDArray
    lengths: NDArray
    weights: NDArray
    folds: NDArray

    @classmethod
    def join(cls, parts: list["Examples"]) -> "Examples":
        return cls(*map(np.concatenate, zip(*(vars(part).values() for part in parts), strict=True)))


@dataclass
class _Minibatch:
    """`columns` holds each token's features as indexes into `rows`, the weights that it touches."""

    fold: int
    rows: NDArray
    columns: NDArray
    tags: NDArray
    weights: NDArray
    follows: NDArray
    packing: Packing


class ChainTrainer:
    def __init__(
        self,
        examples: Examples,
        templates: list[Template],
        allowed: Chain,
        settings: ChainSettings,
        seed: int,
    ) -> None:
        self._templates, self._allowed, self._settings = templates, allowed, settings
        self._seed = seed
        self._counts = np.zeros(1 << SLOT_BITS, np.intp)
        for column in examples.slots.T:
            np.add.at(self._counts, column, 1)
        self._slots = (self._counts >= settings.cutoff).nonzero()[0]
        # Row 0 takes the features under the cut-off, and stays zero.
        self._row_of = np.zeros(1 << SLOT_BITS, np.int32)
        self._row_of[self._slots] = np.arange(1, len(self._slots) + 1)
        self._batches = self._minibatches(examples, np.random.default_rng(seed))
        self._identity = np.array(
            [
                any(name in _IDENTITY_COLUMNS and at == "0" for name, at in t.parts)
                for t in templates
            ]
        )
        self._listed = np.array([any(n in _LIST_COLUMNS for n, _ in t.parts) for t in templates])

    def steps(self, held_out: int = -1) -> int:
        own = sum(batch.fold != held_out for batch in self._batches)
        return own * max(self._settings.epochs, -(-_LEAST_STEPS // max(own, 1)))

    def fit(
        self, header: dict[str, Any], tick: Callable[[], object], held_out: int = -1
    ) -> ArrayFile:
        settings, allowed = self._settings, self._allowed
        random = np.random.default_rng(self._seed)
        batches = [batch for batch in self._batches if batch.fold != held_out]
        weights = np.zeros((len(self._slots) + 1, len(allowed.first)), np.float32)
        squares = np.full(weights.shape, 0.01, np.float32)
        transitions, transition_squares = np.zeros((2, *allowed.transitions.shape))
        total = self.steps(held_out)
        for step in range(total):
            if step % len(batches) == 0:
                order = random.permutation(len(batches))
            batch = batches[order[step % len(batches)]]
            # The rate falls toward zero at the end, which does the work of averaging.
            rate = settings.rate * min(1.0, 2 * (1 - step / total))
            chain = Chain(np.exp(transitions) * allowed.transitions, allowed.first, allowed.last)
            own = weights.take(batch.rows, axis=0)
            gradient, transition_gradient = self._gradients(batch, own, chain, random)
            seen = squares.take(batch.rows, axis=0)
            seen += gradient * gradient
            squares[batch.rows] = seen
            gradient += np.float32(settings.decay) * own
            gradient /= np.sqrt(seen, out=seen)
            gradient *= np.float32(rate)
            own -= gradient
            weights[batch.rows] = own
            weights[0] = 0
            transition_squares += transition_gradient**2
            transitions -= 3 * rate * transition_gradient / np.sqrt(transition_squares + 0.01)
            tick()
        return self._export(weights[1:], np.exp(transitions) * allowed.transitions, header)

    def _gradients(
        self, batch: _Minibatch, weights: NDArray, chain: Chain, random: np.random.Generator
    ) -> tuple[NDArray, NDArray]:
        size, width = batch.columns.shape
        features = sparse.csr_matrix(
            (
                self._dropout(size, random).ravel(),
                batch.columns.ravel(),
                np.arange(size + 1) * width,
            ),
            shape=(size, len(batch.rows)),
        )
        lattice = Lattice.empty(chain, size)
        sweep((features @ weights).take(batch.packing.tokens, axis=0), batch.packing, lattice)
        errors = lattice.marginals.copy()
        errors[np.arange(size), batch.tags] -= 1
        errors *= batch.weights[:, None]

        at, counted = batch.follows, batch.weights[batch.follows]
        after = lattice.onward[at]
        before = lattice.marginals[at - 1] / (after @ chain.transitions.T + 1e-30)
        expected = chain.transitions * ((before * counted[:, None]).T @ after)
        np.subtract.at(expected, (batch.tags[at - 1], batch.tags[at]), counted)
        return features.T @ errors, expected

    def _dropout(self, size: int, random: np.random.Generator) -> NDArray:
        """Hide features at random, so that the model also learns to do without them."""
        settings = self._settings
        kept = random.random((size, len(self._templates)), np.float32) >= settings.dropout
        kept &= ~((random.random(size) < settings.word_dropout)[:, None] & self._identity)
        if settings.list_dropout:
            runs = random.random(size // _LIST_DROPOUT_RUN + 1) < settings.list_dropout
            kept &= ~(runs.repeat(_LIST_DROPOUT_RUN)[:size, None] & self._listed)
        return kept * np.float32(1 / (1 - settings.dropout))

    def _minibatches(self, examples: Examples, random: np.random.Generator) -> list[_Minibatch]:
        size = np.clip(len(examples.tags) // _STEPS_AN_EPOCH, *_BATCH_TOKENS)
        starts = examples.lengths.cumsum() - examples.lengths
        local = np.zeros(len(self._slots) + 1, np.int32)
        batches = []
        for fold in np.unique(examples.folds).tolist():
            sentences = random.permutation((examples.folds == fold).nonzero()[0])
            cuts = np.diff(examples.lengths[sentences].cumsum() // size).nonzero()[0] + 1
            for own in np.split(sentences, cuts):
                lengths = examples.lengths[own]
                sentence, tokens = ranges(starts[own], lengths)
                rows = self._row_of[examples.slots[tokens]]
                touched = np.sort(rows, axis=None)
                touched = touched[np.append(True, touched[1:] != touched[:-1])]
                local[touched] = np.arange(len(touched))
                batches.append(
                    _Minibatch(
                        *(fold, touched.astype(np.intp), local[rows], examples.tags[tokens]),
                        examples.weights[own][sentence].astype(np.float32),
                        (sentence[1:] == sentence[:-1]).nonzero()[0] + 1,
                        Packing(np.append(0, lengths.cumsum())),
                    )
                )
        return batches

    def _export(self, weights: NDArray, transitions: NDArray, header: dict[str, Any]) -> ArrayFile:
        """Keep the features that matter most, in one byte a weight."""
        weights = weights - np.median(weights, axis=1, keepdims=True)
        strength = np.abs(weights).max(axis=1)
        worth = strength * np.log1p(self._counts[self._slots])
        kept = np.sort((-worth).argsort(kind="stable")[: self._settings.most_features])
        kept = kept[strength[kept] >= _SMALLEST_WEIGHT]
        scale = max(float(strength.max(initial=0)), 2.0) / 127
        arrays = {
            "steps": np.diff(self._slots[kept], prepend=0).astype(np.int32),
            "weights": np.ascontiguousarray((weights[kept] / scale).round().astype(np.int8).T),
            "transitions": transitions,
            "first": self._allowed.first,
            "last": self._allowed.last,
        }
        stored = [[template.name, template.parts] for template in self._templates]
        return ArrayFile({**header, "scale": scale, "templates": stored}, arrays)
