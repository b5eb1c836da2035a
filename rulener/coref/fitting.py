"""Fitting the stages in turn, each on the held-out scores of the one before."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rulener.arrays import find_sorted
from rulener.coref.language import Language
from rulener.coref.linear import FOLDS, fit_linear
from rulener.coref.mentions import Mentions, given_mentions
from rulener.coref.model import FILTER_CUT, Finder, Linker, Model, feature_matrix, kept_mentions
from rulener.coref.pairs import Pairs, candidate_pairs, pair_templates
from rulener.coref.ranking import shortlist
from rulener.coref.spans import Spans, candidate_spans, span_keys, span_templates
from rulener.coref.trees import fit_trees
from rulener.coref.words import Words

STEPS = 3
_LARGE_CORPUS = 400_000
_JOINT_CUT, _FIRST_CUT = -3.2, -0.5
_FOUND_THRESHOLD, _GIVEN_THRESHOLD = 0.22, 0.4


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


def fit_model(
    language: Language,
    words: Words,
    gold: Gold,
    ranking: bool,
    joint: bool,
    seed: int,
    step_done: Callable[[], object],
) -> Model:
    given = given_mentions(language, words, gold.keys)
    finder, found = fit_finder(given, language, gold, _JOINT_CUT if joint else _FIRST_CUT, seed)
    step_done()
    linkers = []
    for mentions, threshold in ((found, _FOUND_THRESHOLD), (given, _GIVEN_THRESHOLD)):
        linkers.append(fit_linker(mentions, gold, ranking, threshold, seed))
        step_done()
    return Model(finder, *linkers)


def fit_finder(
    given: Mentions, language: Language, gold: Gold, cut: float, seed: int
) -> tuple[Finder, Mentions]:
    """The finder, and the mentions that it would find in the corpus had it not seen it."""
    words = given.words
    spans = candidate_spans(words)
    spans = spans[~_unmarked_pronouns(words, spans, gold)]
    linear, scores = fit_linear(
        span_templates(words, spans),
        gold.chain_of(spans) >= 0,
        _fold(words, spans.first),
        "log_loss",
        1.5,
        seed,
    )
    rough = kept_mentions(language, words, spans, scores, FILTER_CUT)
    features, truth = feature_matrix(rough.filter_features()), gold.chain_of(rough.spans) >= 0
    half = _fold(words, rough.first) % 2 == 0
    scores = np.zeros(len(rough), np.float32)
    count = _tree_count(words)
    for part in (half, ~half):
        trees = fit_trees(features[:, part], truth[part], count // 2, seed)
        scores[~part] = trees.score(features[:, ~part])
    inside = given.first[1:] < np.maximum.accumulate(given.stop)[:-1]
    trees = fit_trees(features, truth, count, seed)
    finder = Finder(linear, trees, cut, nested=bool(inside.mean() > 0.01))
    return finder, kept_mentions(language, words, rough.spans, scores, cut)


def _unmarked_pronouns(words: Words, spans: Spans, gold: Gold) -> NDArray:
    """The attached pronouns of documents that mark none, if that is the corpus's habit.

    They would teach that an attached pronoun is no mention.
    """
    attached, document = words.attached[spans.first], words.document[spans.first]
    marking = document[attached & (gold.chain_of(spans) >= 0)]
    unmarked = attached & ~np.isin(document, marking)
    return unmarked & (2 * unmarked.sum() > attached.sum())


def fit_linker(m: Mentions, gold: Gold, ranking: bool, threshold: float, seed: int) -> Linker:
    chain = gold.chain_of(m.spans)

    def corefer(pairs: Pairs) -> NDArray:
        return (chain[pairs.anaphor] == chain[pairs.antecedent]) & (chain[pairs.anaphor] >= 0)

    pairs = candidate_pairs(m)
    truth = corefer(pairs)
    svm, margins = fit_linear(
        pair_templates(m, pairs),
        truth,
        _fold(m.words, m.first[pairs.anaphor]),
        "hinge",
        5.0,
        seed,
        sample=None if ranking else _neighbours_and_between(pairs, truth, len(m)),
    )
    if not ranking:
        return Linker(svm, None, 0.5)
    pairs = shortlist(m, pairs, margins)
    trees = fit_trees(feature_matrix(pairs.features), corefer(pairs), _tree_count(m.words), seed)
    return Linker(svm, trees, threshold)


def _neighbours_and_between(pairs: Pairs, truth: NDArray, mentions: int) -> NDArray:
    """The pairs that join neighbours in a chain, and those with a mention between the two."""
    nearest = np.full(mentions, -1)
    np.maximum.at(nearest, pairs.anaphor[truth], pairs.antecedent[truth])
    return (nearest[pairs.anaphor] >= 0) & (pairs.antecedent >= nearest[pairs.anaphor])


def _tree_count(words: Words) -> int:
    return 128 if len(words) < _LARGE_CORPUS else 256


def _fold(words: Words, tokens: NDArray) -> NDArray:
    """Folds are whole documents, or runs of sentences when there are too few of those."""
    if words.document[-1] >= 2 * FOLDS:
        return words.document[tokens] % FOLDS
    return words.sentence_first[tokens] * 2 * FOLDS // len(words) % FOLDS
