"""The words of a corpus that no lexicon has, likeliest first."""

from collections.abc import Iterable, Iterator

import numpy as np

from rulener.arrays import ranges, sorted_unique
from rulener.discovery.candidates import LABELS, CandidateTable, Forms
from rulener.discovery.merging import merge
from rulener.discovery.ranker import Ranker, describe
from rulener.discovery.search import rejected_names
from rulener.discovery.sheet import SCORE_DIGITS, UnknownWord
from rulener.document import Document
from rulener.engine import Engine
from rulener.text.passages import batches

MIN_SCORE = 0.1
_NAME_TAG = "PROPN"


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
    table = CandidateTable(engine, texts)
    if not len(table.forms):
        return []
    forms, totals = merge(table, rejected)
    scores = ranker(describe(table, forms, totals))
    rows = ((scores >= min_score) & (totals.count >= min_count)).nonzero()[0]
    rows = rows[np.lexsort((forms.key[rows], -totals.count[rows], -scores[rows]))][:top]
    totals, forms = totals[rows], forms[rows]

    votes = totals.sums[:, LABELS + 1 :]
    # An entry with a label is an entity wherever it stands, so most of its uses must be one.
    label = (votes.argmax(axis=1) + 1) * (2 * votes.sum(axis=1) >= totals.count)
    labels = np.array(["", *engine.stages.labels.names[1:]], object)[label]
    tags = list(_parts_of_speech(engine, forms)) or [""] * len(forms)
    if _NAME_TAG in engine.stages.annotator.pos_names:
        tags = [_NAME_TAG if label else tag for label, tag in zip(labels, tags, strict=True)]
    counts, shown = totals.count.astype(int).tolist(), scores[rows].round(SCORE_DIGITS).tolist()
    contexts = (" ".join(context.split()) for context in forms.context)
    return list(map(UnknownWord, totals.name, labels, tags, counts, shown, contexts))


def _parts_of_speech(engine: Engine, forms: Forms) -> Iterator[str]:
    """Tag each word in its context, as the one word that it will be once a lexicon has it."""
    annotator, places = engine.stages.annotator, forms.place
    for batch in batches(forms.context if annotator.tags_pos else ()):
        layers, (own, places) = engine.layers(batch.texts), np.split(places, [len(batch.texts)])
        words = layers.words
        start, end = (words.letters.positions(np.arange(len(own)), edge) for edge in own.T)
        if annotator.segments:
            outer = np.setdiff1d(words.bounds, ranges(start, end - start)[1])
            words = words.recut(sorted_unique(np.concatenate([outer, start, end])))
        yield from np.array(annotator.pos_names, object)[layers.tag(words)[words.at[start]]]
