"""What labelled text says of each word and each name: how often it is what, as a small number.

Training text must not see its own labels in these tables, or the model would trust them blindly.
So each fold is read with the counts of the other folds.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from rulener.arrays import magnitude
from rulener.tagger.constants import BEGIN, SINGLE
from rulener.text.constants import CHARACTER
from rulener.text.letters import Tokens
from rulener.text.vocabulary import Vocabulary

_SHARES = (0.03, 0.2, 0.5, 0.8, 0.95)
_MOST_NAMES = 400_000


class RoleCounts:
    """For each fold and row of the vocabulary, how often it stood outside, and under each label.

    Under a label, the first word of a name is counted apart from the later ones.
    """

    def __init__(self, vocabulary: Vocabulary, labels: int, folds: int) -> None:
        self._words = vocabulary.words
        self._counts = np.zeros((folds, len(vocabulary.table), 1 + 2 * labels), np.float32)

    def add(self, fold: int, tokens: Tokens, stems: NDArray, tags: NDArray) -> None:
        label, part = np.divmod(tags - 1, 4)
        later = (part != SINGLE) & (part != BEGIN)
        roles = np.where(tags > 0, 1 + 2 * label + later, 0)
        known = tags >= 0
        np.add.at(self._counts[fold], (self._words.rows(stems[known]) + 1, roles[known]), 1)
        # A pair of characters has a role only if one name holds both.
        pairs, is_pair = character_pairs(tokens)
        is_pair &= known
        roles *= np.append(later[1:] & (tags[1:] > 0), False)
        np.add.at(self._counts[fold], (self._words.rows(pairs[is_pair]) + 1, roles[is_pair]), 1)

    def roles(self, without: int | None = None) -> NDArray:
        counts = self._counts.sum(axis=0) - (0 if without is None else self._counts[without])
        counts[0] = 0
        return _describe(counts)


def _describe(counts: NDArray) -> NDArray:
    """How much was seen, which share of it in names, and mostly as what."""
    total, named = counts.sum(axis=1), counts[:, 1:].sum(axis=1)
    share = np.searchsorted(_SHARES, named / np.maximum(total, 1))
    usual = np.where(share > 0, counts[:, 1:].argmax(axis=1) + 1, 0)
    return ((usual * 6 + share) * 4 + np.minimum(magnitude(total), 3)).astype(np.uint16)


def character_pairs(tokens: Tokens) -> tuple[NDArray, NDArray]:
    """The hash of each token with the next, and whether both are characters of one sentence."""
    following = tokens.neighbours(1)
    character = np.append(tokens.kinds == CHARACTER, False)
    is_pair = character[:-1] & character[following]
    return tokens.letters.hash(tokens.starts, (tokens.starts + 2) * is_pair), is_pair


def name_priors(named: Iterable[tuple[NDArray, NDArray]]) -> dict[str, NDArray]:
    """From the hashes and labels of names: each one's usual label, and how often it had that."""
    hashes, labels = map(np.concatenate, zip(*named, strict=True))
    order = np.lexsort((labels, hashes))
    hashes, labels = hashes[order], labels[order]
    firsts = np.flatnonzero(
        np.append(True, (hashes[1:] != hashes[:-1]) | (labels[1:] != labels[:-1]))
    )
    counts = np.diff(firsts, append=len(hashes))
    frequent = (-counts).argsort(kind="stable")[:_MOST_NAMES]
    names, best = np.unique(hashes[firsts[frequent]], return_index=True)
    usual, counts = labels[firsts[frequent[best]]], counts[frequent[best]]
    return {
        "names": names,
        "priors": (usual * 4 + 1 + np.searchsorted([1, 3, 15], counts)).astype(np.uint8),
    }
