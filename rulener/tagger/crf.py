"""Forward-backward over every sentence of a batch at once."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rulener.arrays import Array, ranges

# A long sentence is swept in overlapping pieces. The chain forgets its start within the margin,
# so the number of steps is capped and no name is cut.
_PIECE, _MARGIN = 64, 8
_MAX_SCORE = 60
_RESCALE_EVERY = 4


@dataclass
class Chain:
    """Factors, not logarithms: of one tag after another, and of each tag first and last."""

    transitions: Array
    first: Array
    last: Array


@dataclass
class Lattice:
    """`forward` and `backward` both include the token's own factor, and have arbitrary scale.

    They are doubles so that rounding, which varies with the batch, never reaches a result.
    """

    chain: Chain
    factors: Array
    forward: Array
    backward: Array

    @cached_property
    def marginals(self) -> Array:
        weights = self.forward * self.backward
        weights /= self.factors
        weights /= (weights @ np.ones(weights.shape[1]))[:, None]
        return weights

    def following(self, token: Array, tag: Array) -> Array:
        """For each token with its tag, the probability of every tag on the next token."""
        weights = self.chain.transitions[tag] * self.backward[token + 1]
        return weights / (weights @ np.ones(weights.shape[1]))[:, None]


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
        self.tokens = np.stack([lefts[order][rank] + step, rights[order][rank] - 1 - step])
        self.steps = list(zip(offsets.tolist(), active.tolist(), strict=True))
        self.opens = (lefts == starts)[order].nonzero()[0]
        self.closes = (rights == ends)[order].nonzero()[0]

        piece, token = ranges(core_starts, core_ends - core_starts)
        rank = order.argsort()[piece]
        self.forward_places = offsets[token - lefts[piece]] + rank
        self.backward_places = offsets[rights[piece] - 1 - token] + rank


def sweep(scores: Array, packing: Packing, chain: Chain) -> Lattice:
    """Both passes are the same recurrence, so they run as one, on a stack of two."""
    factors = np.exp(scores.clip(-_MAX_SCORE, _MAX_SCORE)).astype(np.float64)
    state = factors.take(packing.tokens, axis=0)
    state[0, packing.opens] *= chain.first
    state[1, packing.closes] *= chain.last
    matrices = np.stack([chain.transitions, chain.transitions.T])
    ones = np.ones((factors.shape[1], 1))
    previous = state[:, : packing.steps[0][1]] if packing.steps else state
    for step, (offset, active) in enumerate(packing.steps[1:], 1):
        current = state[:, offset : offset + active]
        current *= previous[:, :active] @ matrices
        if step % _RESCALE_EVERY == 0:
            current /= current @ ones
        previous = current
    forward = state[0].take(packing.forward_places, axis=0)
    return Lattice(chain, factors, forward, state[1].take(packing.backward_places, axis=0))
