"""Forward-backward over every sentence of a batch at once."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from rulener.arrays import Array, ranges
from rulener.blas import one_thread

# A long sentence is swept in overlapping pieces. The chain forgets its start within the margin,
# so the number of steps is capped and no name is cut.
_PIECE, _MARGIN = 64, 8
_MAX_SCORE = 45
_RESCALE_EVERY = 6


@dataclass
class Chain:
    """Factors, not logarithms: of one tag after another, and of each tag first and last."""

    transitions: Array
    first: Array
    last: Array


@dataclass
class Lattice:
    """For each token: the probability of each tag, and its weight given only what follows.

    `onward` is left at zero where the first tag's probability is above `settled`.
    """

    chain: Chain
    marginals: Array
    onward: Array
    settled: float

    @classmethod
    def empty(cls, chain: Chain, size: int, settled: float = np.inf) -> "Lattice":
        shape = (size, len(chain.first))
        return cls(chain, np.empty(shape, np.float32), np.zeros(shape, np.float32), settled)

    def __getitem__(self, tokens: slice) -> "Lattice":
        return Lattice(self.chain, self.marginals[tokens], self.onward[tokens], self.settled)

    def following(self, token: Array, tag: Array) -> Array:
        """For each token with its tag, the probability of every tag on the next token."""
        weights = self.chain.transitions.take(tag, axis=0) * self.onward.take(token + 1, axis=0)
        return _normalised(weights)


class Packing:
    """Tokens laid out step by step, longest piece first, so that each step is one slice."""

    def __init__(self, sentences: Array) -> None:
        starts, ends = sentences[:-1], sentences[1:]
        sizes = ends - starts
        pieces = np.where(sizes > _PIECE + 2 * _MARGIN, -(-sizes // _PIECE), 1)
        sentence, number = ranges(np.zeros_like(pieces), pieces)
        starts, ends, sizes, pieces = (a[sentence] for a in (starts, ends, sizes, pieces))
        core_starts = starts + sizes * number // pieces
        core_ends = starts + sizes * (number + 1) // pieces
        lefts = np.maximum(core_starts - _MARGIN, starts)
        rights = np.minimum(core_ends + _MARGIN, ends)

        order = (lefts - rights).argsort(kind="stable")
        active = len(order) - np.bincount(rights - lefts).cumsum()[:-1]
        offsets = active.cumsum() - active
        step, rank = ranges(np.zeros_like(active), active)
        self.tokens = lefts[order][rank] + step
        self.steps = list(zip(offsets.tolist(), active.tolist(), strict=True))
        rank = order.argsort()
        self.opens = rank[lefts == starts]
        self.closes = (offsets[rights - lefts - 1] + rank)[rights == ends]
        piece, token = ranges(core_starts, core_ends - core_starts)
        self.places = offsets[token - lefts[piece]] + rank[piece]


@one_thread()
def sweep(scores: Array, packing: Packing, lattice: Lattice) -> None:
    """Fill the lattice from `scores`, which are in packed order.

    The sums are taken in doubles, so that rounding, which varies with the batch, is never seen.
    """
    chain = lattice.chain
    behind = np.exp(scores.clip(-_MAX_SCORE, _MAX_SCORE, out=scores), out=scores).astype(np.float64)
    behind[packing.opens] *= chain.first
    behind[packing.closes] *= chain.last
    before = np.empty_like(behind)
    steps, onward, back = packing.steps, chain.transitions, chain.transitions.T.copy()
    before[: steps[0][1] if steps else 0] = 1
    links = [(left, right, size) for (left, _), (right, size) in pairwise(steps)]
    for number, (left, right, size) in enumerate(links, 1):
        weights = before[left : left + size] * behind[left : left + size]
        if number % _RESCALE_EVERY == 0:
            _normalised(weights)
        np.dot(weights, onward, out=before[right : right + size])
    for number, (left, right, size) in reversed(list(enumerate(links, 1))):
        weights = np.dot(behind[right : right + size], back)
        if number % _RESCALE_EVERY == 0:
            _normalised(weights)
        behind[left : left + size] *= weights
    before *= behind
    np.multiply(before, _inverse_sums(before), out=scores, casting="same_kind")
    lattice.marginals[:] = scores.take(packing.places, axis=0)
    unsettled = (lattice.marginals[:, 0] <= lattice.settled).nonzero()[0]
    lattice.onward[unsettled] = _normalised(behind.take(packing.places[unsettled], axis=0))


def _inverse_sums(weights: Array) -> Array:
    return (1 / (np.dot(weights, np.ones(weights.shape[1])) + 1e-300))[:, None]


def _normalised(weights: Array) -> Array:
    weights *= _inverse_sums(weights)
    return weights
