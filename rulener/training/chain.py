"""Fits a CRF to stored examples, and exports it in one byte a weight."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rulener.files.array_file import ArrayFile
from rulener.pack.settings import ChainSettings
from rulener.tagger.constants import LANES
from rulener.tagger.spans import Chain, allowed
from rulener.tagger.templates import MATCH_COLUMNS, WORD_LIST_COLUMNS, Template
from rulener.tagger.weights import SlotIndex
from rulener.training.examples import SLOT_BITS, Block, ExampleStore
from rulener.training.sgd import Descent

Tick = Callable[[int], object]

_IDENTITY_COLUMNS = {"word", "stem", "spelling", "role"}
_LIST_COLUMNS = {*WORD_LIST_COLUMNS, *MATCH_COLUMNS[:4], "listed", "entry"}
_SENTENCES_A_RATE = 500
# A small corpus is read more often than its epochs say.
_LEAST_TOKENS = 12_000
_SMALLEST_WEIGHT = 0.04
_FIRST_SQUARES = 0.01
_ROWS_AT_ONCE = 200_000


@dataclass
class Weights:
    """A CRF in training. Row i + 1 of `weights` is for `slots[i]`; sgd.py describes the arrays."""

    slots: NDArray
    weights: NDArray
    transitions: NDArray
    bits: int = SLOT_BITS

    def __post_init__(self) -> None:
        self.index = SlotIndex(self.slots, self.bits)

    @classmethod
    def blank(cls, slots: NDArray, tags: int, bits: int = SLOT_BITS) -> "Weights":
        weights = np.zeros((len(slots) + 1, 2, -(-tags // LANES) * LANES), np.float32)
        transitions = np.zeros((2, tags, tags))
        weights[:, 1] = transitions[1] = _FIRST_SQUARES
        return cls(slots, weights, transitions, bits)

    def only(self, kept: NDArray) -> "Weights":
        """A copy with just these features."""
        rows = self.weights[np.append(0, kept + 1)]
        return Weights(self.slots[kept], rows, self.transitions.copy(), self.bits)

    def centred(self, rows: NDArray) -> NDArray:
        """Adding the same to all of a feature's weights changes nothing, so most are made small."""
        own = self.weights[rows + 1, 0, : len(self.transitions[0])]
        return own - np.sort(own, axis=1)[:, own.shape[1] // 2, None]


class ChainTrainer:
    def __init__(
        self,
        store: ExampleStore,
        templates: Sequence[Template],
        allowed: Chain,
        settings: ChainSettings,
        seed: int,
    ) -> None:
        self._store, self._templates, self._allowed = store, templates, allowed
        self._settings, self._seed = settings, seed
        own = [any(n in _IDENTITY_COLUMNS and at == "0" for n, at in t.parts) for t in templates]
        listed = [any(name in _LIST_COLUMNS for name, _ in t.parts) for t in templates]
        self._groups = np.array(own, np.uint8) + 2 * np.array(listed, np.uint8)

    def blank(self) -> Weights:
        slots = (self._store.counts >= self._settings.cutoff).nonzero()[0]
        return Weights.blank(slots, len(self._allowed.first))

    def epochs(self, blocks: Sequence[Block]) -> list[Sequence[Block]]:
        copies = -(-_LEAST_TOKENS // max(tokens_in([blocks]) * self._settings.epochs, 1))
        return [[*blocks] * copies] * self._settings.epochs

    def learn(
        self,
        state: Weights,
        epochs: Sequence[Sequence[Block]],
        tick: Tick,
        rates: tuple[float, float] = (2, 0),
    ) -> None:
        """The rate goes from one share of the settings' to the other, and is never over it.

        Falling toward zero at the end does the work of averaging.
        """
        random, total, done = np.random.default_rng(self._seed), tokens_in(epochs), 0
        descent = Descent(
            state, self._allowed, self._groups, self._settings, self._store.longest, self._seed
        )
        for blocks in epochs:
            for examples in self._store.mixed(blocks, random):
                order = random.permutation(len(examples.lengths))
                for part in np.array_split(order, -(-len(order) // _SENTENCES_A_RATE)):
                    share = min(1.0, rates[0] + (rates[1] - rates[0]) * done / total)
                    descent.learn(examples, part, self._settings.rate * share)
                    done += (size := int(examples.lengths[part].sum()))
                    tick(size)

    def fit(self, state: Weights, epochs: Sequence[Sequence[Block]], tick: Tick) -> Weights:
        """Halfway, all but the strongest features go, and the rest learn to do without them."""
        half = len(epochs) // 2
        self.learn(state, epochs[:half], tick, (1, 1))
        if half:
            state = state.only(self._strongest(state))
        self.learn(state, epochs[half:], tick, (1, 0))
        return state

    def _strongest(self, state: Weights, least: float = 0) -> NDArray:
        parts = np.array_split(np.arange(len(state.slots)), len(state.slots) // _ROWS_AT_ONCE + 1)
        strength = np.concatenate([np.abs(state.centred(rows)).max(axis=1) for rows in parts])
        worth = strength * np.log1p(np.maximum(self._store.counts[state.slots], 1))
        kept = np.sort((-worth).argsort(kind="stable")[: self._settings.most_features])
        return kept[strength[kept] >= least]

    def export(self, state: Weights, header: dict[str, Any]) -> ArrayFile:
        kept = self._strongest(state, _SMALLEST_WEIGHT)
        weights = state.centred(kept)
        scale = max(float(np.abs(weights).max(initial=0)), 6.0) / 127
        arrays = {
            "steps": np.diff(state.slots[kept], prepend=0).astype(np.int32),
            "weights": np.ascontiguousarray((weights / scale).round().astype(np.int8).T),
            # How much each feature has learned, by which later training holds it in place.
            "squares": np.log2(state.weights[kept + 1, 1].max(axis=1)).round().astype(np.int8),
            "transitions": np.exp(state.transitions[0]) * self._allowed.transitions,
            "first": self._allowed.first,
            "last": self._allowed.last,
        }
        stored = [[each.name, each.parts, each.aligned] for each in self._templates]
        described = {
            "scale": scale,
            "templates": stored,
            "bits": state.bits,
            "beam": self._settings.beam,
        }
        return ArrayFile(header | described, arrays)


def allowed_for(task: str, labels: int) -> Chain:
    """Any part of speech may follow any other. Words, unlike entities, leave nothing outside."""
    if task == "pos":
        return Chain(np.ones((labels, labels)), *np.ones((2, labels)))
    return allowed(labels, outside=task == "entities")


def tokens_in(epochs: Sequence[Sequence[Block]]) -> int:
    return sum(block.tokens for blocks in epochs for block in blocks)
