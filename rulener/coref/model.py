"""The trained stages as they are stored, and the path of a batch through them."""

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from rulener.coref.clustering import best_links
from rulener.coref.language import Language
from rulener.coref.links import Links
from rulener.coref.mentions import Mentions, is_declared
from rulener.coref.pairs import Pairs, candidate_pairs, pair_templates
from rulener.coref.ranking import shortlist
from rulener.coref.spans import Spans, candidate_spans, span_templates
from rulener.coref.words import Words
from rulener.files.array_file import ArrayFile
from rulener.scorer.linear import Linear, logistic
from rulener.scorer.trees import Trees

MODEL = "models/coref.npz"
# Weights mean nothing for other features, so new ones go after the rest, or this is raised.
FEATURES = 1
BITS = 19
# Log-odds below which the linear filter drops a span.
FILTER_CUT = -4.2
# Log-odds from which the later trees never bring a mention or a pair back.
_HOPELESS_MENTION, _HOPELESS_PAIR = -5.0, -4.0
# Log-odds of a link that the user's data states.
_DECLARED = 3.0
_MIXER = np.uint64(0xD6E8FEB86659FD93)


def slots(templates: Iterable[NDArray]) -> Iterator[NDArray]:
    for number, keys in enumerate(templates, 1):
        mixed = np.add(keys, np.uint64(number << 40), dtype=np.uint64, casting="unsafe")
        mixed *= _MIXER
        mixed >>= np.uint64(64 - BITS)
        yield mixed.view(np.int64)


def feature_matrix(features: dict[str, NDArray]) -> NDArray:
    return np.stack(list(features.values()), dtype=np.uint8, casting="unsafe")


class Stage:
    """A linear model makes a shortlist, and trees, if there are any, have the last word on it."""

    def __init__(self, file: ArrayFile, templates: int) -> None:
        self.header, self.linear = file.header, Linear(file, BITS)
        self.templates = int(file.header.get("templates", templates))
        arrays = file.arrays
        self.trees = Trees(arrays["tests"], arrays["leaves"]) if "tests" in arrays else None

    def margins(self, templates: Iterable[NDArray]) -> NDArray:
        return self.linear.score(slots(islice(templates, self.templates)))


class MentionDetector(Stage):
    """A low `cut` leaves the last word on the mentions to the links."""

    def __init__(self, file: ArrayFile) -> None:
        super().__init__(file, 28)
        self.cut, self.nested = float(file.header["cut"]), bool(file.header["nested"])

    def __call__(self, language: Language, words: Words) -> Mentions:
        assert self.trees
        spans = candidate_spans(words)
        margins = self.margins(span_templates(words, spans))
        rough = kept_mentions(language, words, spans, margins, FILTER_CUT)
        scores = self.trees.score(feature_matrix(rough.filter_features()), _HOPELESS_MENTION)
        return kept_mentions(language, words, rough.spans, scores.astype(np.float32), self.cut)


def kept_mentions(
    language: Language, words: Words, spans: Spans, scores: NDArray, cut: float
) -> Mentions:
    rows = np.flatnonzero((scores > cut) | is_declared(language, words, spans.first, spans.stop))
    return Mentions(language, words, spans[rows], scores[rows])


class PairScorer(Stage):
    def __init__(self, file: ArrayFile) -> None:
        super().__init__(file, 27)
        self.threshold = float(file.header["threshold"])

    def link(self, mentions: Mentions, threshold: float | None, nested: bool | None) -> Links:
        pairs, probability = self(mentions)
        least = self.threshold if threshold is None else threshold
        rows = best_links(mentions, pairs, probability, least, nested)
        return Links(mentions, pairs.take(rows), probability[rows])

    def __call__(self, mentions: Mentions) -> tuple[Pairs, NDArray]:
        pairs = candidate_pairs(mentions)
        margins = self.margins(pair_templates(mentions, pairs))
        margins[pairs.declared(mentions)] = _DECLARED
        if self.trees:
            pairs = shortlist(mentions, pairs, margins)
            margins = self.trees.score(feature_matrix(pairs.features), _HOPELESS_PAIR)
        return pairs, logistic(np.where(pairs.declared(mentions), _DECLARED, margins))


class Model:
    """Found mentions are mostly doubtful and given ones are sure, so each has its own scorer."""

    def __init__(self, file: ArrayFile) -> None:
        if file.header["coref_features"] != FEATURES:
            raise ValueError("its features are those of another version")
        self.vocabulary: str = file.header["vocabulary"]
        self.detector = MentionDetector(file.part("finder"))
        self.for_found, self.for_given = map(PairScorer, map(file.part, ("found", "given")))

    @classmethod
    def load(cls, path: Path) -> "Model":
        file = ArrayFile.load(path)
        with file.checked(path):
            return cls(file)
