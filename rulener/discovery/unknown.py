"""The words of a corpus that no lexicon has, likeliest first."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from rulener.arrays import ranges, sorted_unique
from rulener.discovery.merging import merge
from rulener.discovery.ranker import Ranker, describe
from rulener.discovery.search import rejected_names
from rulener.discovery.sheet import UnknownWord
from rulener.discovery.survey import LABELS, Forms, Survey
from rulener.document import Document
from rulener.engine import Engine

MIN_SCORE = 0.1
_HIGHEST_SCORE = 0.99
_NAME_TAG = "PROPN"
_CONTEXTS_AT_ONCE = 1000


def find_unknown(
    engine: Engine,
    texts: Iterable[str | Document],
    *,
    min_score: float = MIN_SCORE,
    min_count: int = 1,
    top: int | None = None,
) -> list[UnknownWord]:
    """Read the texts once, and rank the words that are neither in a lexicon nor rejected."""
    ranker, rejected = Ranker(engine), rejected_names(engine)
    survey = Survey(engine, texts)
    if not len(survey.forms):
        return []
    forms, totals = merge(survey, rejected)
    # Among words that are about as likely, a reviewer's time is best spent on the common ones.
    scores = ranker(describe(survey, forms, totals)).round(2).clip(0, _HIGHEST_SCORE)
    rows = ((scores >= min_score) & (totals.count >= min_count)).nonzero()[0]
    rows = rows[np.lexsort((forms.key[rows], -totals.count[rows], -scores[rows]))][:top]
    totals, forms = totals[rows], forms[rows]

    votes = totals.sums[:, LABELS + 1 :]
    # An entry with a label is an entity wherever it stands, so most of its uses must be one.
    label = (votes.argmax(axis=1) + 1) * (2 * votes.sum(axis=1) >= totals.count)
    labels = np.array(["", *engine.stages.labels.names[1:]], object)[label]
    tags = [
        tag
        for first in range(0, len(forms), _CONTEXTS_AT_ONCE)
        for tag in _parts_of_speech(engine, forms[first : first + _CONTEXTS_AT_ONCE])
    ]
    if _NAME_TAG in engine.stages.annotator.pos_names:
        tags = [_NAME_TAG if label else tag for label, tag in zip(labels, tags, strict=True)]
    counts, shown = totals.count.astype(int).tolist(), scores[rows].tolist()
    contexts = (" ".join(context.split()) for context in forms.context)
    return list(map(UnknownWord, totals.name, labels, tags, counts, shown, contexts))


def _parts_of_speech(engine: Engine, forms: Forms) -> NDArray:
    """Tag each word in its context, as the one word that it will be once a lexicon has it."""
    annotator = engine.stages.annotator
    if not annotator.tags_pos:
        return np.full(len(forms), "", object)
    layers = engine.layers(forms.context.tolist())
    words, text = layers.words, np.arange(len(forms))
    start = words.letters.positions(text, forms.place[:, 0])
    if annotator.segments:
        end = words.letters.positions(text, forms.place[:, 1])
        outer = np.setdiff1d(words.bounds, ranges(start, end - start)[1])
        words = words.recut(sorted_unique(np.concatenate([outer, start, end])))
    return np.array(annotator.pos_names, object)[layers.tag(words)[words.at[start]]]
