"""The trained stages, and the path of a batch through them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rulener.coref.columns import probability
from rulener.coref.language import Language
from rulener.coref.linear import Linear
from rulener.coref.links import Links, best_links, outmatched, rival_names
from rulener.coref.mentions import Mentions, is_declared
from rulener.coref.pairs import Pairs, candidate_pairs, pair_templates
from rulener.coref.ranking import shortlist
from rulener.coref.spans import Spans, candidate_spans, span_templates
from rulener.coref.trees import Trees
from rulener.coref.words import Words

# Log-odds below which the linear filter drops a span.
FILTER_CUT = -4.2
# Log-odds of a link that the user's data states.
_DECLARED = 3.0


def feature_matrix(features: dict[str, NDArray]) -> NDArray:
    return np.stack(list(features.values()), dtype=np.uint8, casting="unsafe")


@dataclass(frozen=True)
class Finder:
    """Finds mentions. A low `cut` leaves the last word on them to the links."""

    filter: Linear
    trees: Trees
    cut: float
    nested: bool

    def find(self, language: Language, words: Words) -> Mentions:
        spans = candidate_spans(words)
        scores = self.filter.score(span_templates(words, spans))
        rough = kept_mentions(language, words, spans, scores, FILTER_CUT)
        scores = self.trees.score(feature_matrix(rough.filter_features()))
        return kept_mentions(language, words, rough.spans, scores, self.cut)


def kept_mentions(
    language: Language, words: Words, spans: Spans, scores: NDArray, cut: float
) -> Mentions:
    rows = np.flatnonzero((scores > cut) | is_declared(language, words, spans.first, spans.stop))
    return Mentions(language, words, spans[rows], scores[rows])


@dataclass(frozen=True)
class Linker:
    """Scores pairs. Without `trees`, the SVM decides alone."""

    svm: Linear
    trees: Trees | None
    threshold: float

    def link(self, mentions: Mentions, threshold: float | None, nested: bool | None) -> Links:
        """The best links that fit together. With `nested` as None, any mentions may overlap."""
        pairs, chance = self.score(mentions)
        allowed = chance >= (self.threshold if threshold is None else threshold)
        while True:
            links = best_links(mentions, pairs, chance, allowed)
            barred = rival_names(links, pairs)
            if nested is not None:
                losers = outmatched(links, nested)
                barred |= losers[pairs.anaphor] | losers[pairs.antecedent]
            if not (allowed & barred).any():
                return links
            allowed &= ~barred

    def score(self, mentions: Mentions) -> tuple[Pairs, NDArray]:
        pairs = candidate_pairs(mentions)
        margins = self.svm.score(pair_templates(mentions, pairs))
        margins[pairs.declared(mentions)] = _DECLARED
        if self.trees is not None:
            pairs = shortlist(mentions, pairs, margins)
            margins = self.trees.score(feature_matrix(pairs.features))
        return pairs, probability(np.where(pairs.declared(mentions), _DECLARED, margins))


@dataclass(frozen=True)
class Model:
    """Found mentions are mostly doubtful and given ones are sure, so each has its own linker."""

    finder: Finder
    for_found: Linker
    for_given: Linker

    def link_found(self, language: Language, words: Words, threshold: float | None) -> Links:
        mentions = self.finder.find(language, words)
        return self.for_found.link(mentions, threshold, self.finder.nested)

    def link_given(self, mentions: Mentions, threshold: float | None) -> Links:
        return self.for_given.link(mentions, threshold, nested=None)
