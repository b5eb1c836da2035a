"""Fitting the stages in turn, each on the held-out scores of the one before."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from rulener.arrays import find_sorted
from rulener.coref.language import Language
from rulener.coref.mentions import Mentions
from rulener.coref.model import BITS, FILTER_CUT, Stage, feature_matrix, kept_mentions, slots
from rulener.coref.pairs import Pairs, candidate_pairs, pair_templates
from rulener.coref.ranking import shortlist
from rulener.coref.spans import Spans, candidate_spans, span_keys, span_templates
from rulener.coref.words import Words
from rulener.files.array_file import ArrayFile
from rulener.scorer.linear import logistic, slot_matrix, sparse_arrays
from rulener.scorer.trees import LEAVES, Trees
from rulener.training.boosting import Loss, boost

_FOLDS = 4
# In words. A corpus below, between and above these gets so many trees, or so many more.
_CORPUS_SIZES, _TREES, _MORE_TREES = (50_000, 400_000), (128, 256, 384), (64, 160, 256)
_SMALLEST_WEIGHT = 0.004
_NO_TREES = Trees(np.zeros((0, 4), np.int32), np.zeros((0, LEAVES), np.float32))


@dataclass(frozen=True)
class Gold:
    """The corpus's mentions as sorted span keys, and the chain of each."""

    keys: NDArray
    chain: NDArray

    def chain_of(self, spans: Spans) -> NDArray:
        """Each span's chain; -1 if it is no mention, or the only one of its chain."""
        rows = find_sorted(self.keys, span_keys(spans.first, spans.stop))
        in_chain = np.bincount(self.chain)[self.chain] > 1
        return np.where((rows >= 0) & in_chain[rows], self.chain[rows], -1)


@dataclass(frozen=True)
class Fitter:
    """Each method takes the stage to continue from, if there is one."""

    language: Language
    words: Words
    gold: Gold
    seed: int

    def detector(
        self, given: Mentions, cut: float, start: Stage | None
    ) -> tuple[ArrayFile, Mentions]:
        """The detector, and the mentions that it would find in the corpus had it not seen it."""
        words, gold = self.words, self.gold
        spans = candidate_spans(words)
        spans = spans[~_unmarked_pronouns(words, spans, gold)]
        templates, truth = span_templates(words, spans), gold.chain_of(spans) >= 0
        file, scores = self._linear(templates, truth, spans.first, "log_loss", start)
        rough = kept_mentions(self.language, words, spans, scores, FILTER_CUT)
        features, truth = feature_matrix(rough.filter_features()), gold.chain_of(rough.spans) >= 0
        half, scores = self._fold(rough.first) % 2 == 0, np.zeros(len(rough), np.float32)
        for part in (half, ~half):
            trees = self._trees(features[:, part], _log_loss(truth[part]), start, 0.5)
            scores[~part] = trees.score(features[:, ~part])
        trees = self._trees(features, _log_loss(truth), start)
        inside = given.first[1:] < np.maximum.accumulate(given.stop)[:-1]
        file.header |= {"cut": cut, "nested": bool(inside.mean() > 0.01)}
        file.arrays |= {"tests": trees.tests, "leaves": trees.leaves}
        return file, kept_mentions(self.language, words, rough.spans, scores, cut)

    def scorer(self, m: Mentions, threshold: float | None, start: Stage | None) -> ArrayFile:
        """With no `threshold` for the trees, there are none, and the SVM decides alone."""
        chain = self.gold.chain_of(m.spans)

        def corefer(pairs: Pairs) -> NDArray:
            return (chain[pairs.anaphor] == chain[pairs.antecedent]) & (chain[pairs.anaphor] >= 0)

        pairs = candidate_pairs(m)
        if not threshold:
            pairs = pairs.take(_neighbours_and_between(pairs, corefer(pairs), len(m)))
        templates, tokens = pair_templates(m, pairs), m.first[pairs.anaphor]
        file, margins = self._linear(templates, corefer(pairs), tokens, "hinge", start)
        file.header["threshold"] = threshold or 0.5
        if threshold:
            pairs = shortlist(m, pairs, margins)
            trees = self._trees(feature_matrix(pairs.features), _log_loss(corefer(pairs)), start)
            file.arrays |= {"tests": trees.tests, "leaves": trees.leaves}
        return file

    def _linear(
        self,
        templates: Iterable[NDArray],
        truth: NDArray,
        tokens: NDArray,
        loss: str,
        start: Stage | None,
    ) -> tuple[ArrayFile, NDArray]:
        """Fit once for each fold left out, and average the weights.

        Also returns each row's score from the fit that did not see it: the next stage must learn
        how far to trust this one on new text.
        """
        from sklearn.linear_model import SGDClassifier

        templates = islice(templates, start.templates if start else None)
        table = np.stack([slot.astype(np.int32) for slot in slots(templates)], axis=1)
        inherited, fold = np.zeros(1 << BITS, np.float32), self._fold(tokens)
        if start:
            inherited[start.linear.slots] = start.linear.weights[1:]
        total, held_out = np.zeros(1 << BITS), np.zeros(len(truth), np.float32)
        for left_out in range(_FOLDS):
            seen, weights = fold != left_out, inherited
            if truth[seen].any() and not truth[seen].all():
                rows = int(seen.sum())
                fitter = SGDClassifier(
                    loss,
                    alpha=1e-9 if start else min((5.0 if loss == "hinge" else 1.5) / rows, 0.01),
                    learning_rate="invscaling",
                    eta0=(0.06 if loss == "hinge" else 0.2) / (4 if start else 1),
                    power_t=0.1,
                    max_iter=2 if start else int(np.clip(1_200_000 // rows, 3, 20)),
                    tol=None,
                    fit_intercept=False,
                    average=not start,
                    random_state=self.seed,
                )
                matrix = slot_matrix(table[seen], BITS)
                weights = fitter.fit(matrix, truth[seen], coef_init=inherited.copy()).coef_[0]
            total += weights / _FOLDS
            held_out[~seen] = weights[table[~seen]].sum(axis=1)
        arrays = sparse_arrays(total, _SMALLEST_WEIGHT)
        return ArrayFile({"templates": table.shape[1]}, arrays), held_out

    def _trees(self, features: NDArray, loss: Loss, start: Stage | None, share: float = 1) -> Trees:
        inherited = start and start.trees
        size = np.searchsorted(_CORPUS_SIZES, len(self.words))
        count = int((_MORE_TREES if inherited else _TREES)[size] * share)
        rate = min(1.4 * count**-0.5, 0.2)
        return boost(features, loss, count, rate, self.seed, inherited or _NO_TREES)

    def _fold(self, tokens: NDArray) -> NDArray:
        """Folds are whole documents, or runs of sentences when there are too few of those."""
        words = self.words
        if words.document[-1] >= 2 * _FOLDS:
            return words.document[tokens] % _FOLDS
        return words.sentence_first[tokens] * 2 * _FOLDS // len(words) % _FOLDS


def _log_loss(truth: NDArray) -> Loss:
    def derivatives(scores: NDArray) -> tuple[NDArray, NDArray]:
        probability = logistic(scores)
        return probability - truth, probability * (1 - probability)

    return derivatives


def _unmarked_pronouns(words: Words, spans: Spans, gold: Gold) -> NDArray:
    """The attached pronouns of documents that mark none, if that is the corpus's habit.

    They would teach that an attached pronoun is no mention.
    """
    attached, document = words.attached[spans.first], words.document[spans.first]
    marking = document[attached & (gold.chain_of(spans) >= 0)]
    unmarked = attached & ~np.isin(document, marking)
    return unmarked & (2 * unmarked.sum() > attached.sum())


def _neighbours_and_between(pairs: Pairs, truth: NDArray, mentions: int) -> NDArray:
    """The pairs that join neighbours in a chain, and those with a mention between the two."""
    nearest = np.full(mentions, -1)
    np.maximum.at(nearest, pairs.anaphor[truth], pairs.antecedent[truth])
    return (nearest[pairs.anaphor] >= 0) & (pairs.antecedent >= nearest[pairs.anaphor])
