"""Layers as the objects that users see."""

import numpy as np
from numpy.typing import NDArray

from rulener.annotate.layers import Layers
from rulener.document import Analysis, Chunk, Span, Token


def analyses(layers: Layers, shifts: NDArray) -> list[Analysis]:
    """One for each text of the batch. `shifts` is where each text starts in its document."""
    annotator, words, chunks = layers.annotator, layers.words, layers.chunks
    letters = words.letters
    animacy = annotator.animacy.names
    tags = [tag.partition(" ") for tag in annotator.tags]
    features = [_with_animacy(own, name) for _, _, own in tags for name in animacy]
    tokens = list(
        map(
            Token,
            *letters.spans(words.starts, words.ends, shifts),
            _names(annotator.pos_names, layers.tags),
            _names(features, layers.tags * len(animacy) + layers.animacy),
            _names(annotator.concepts, layers.concepts),
            layers.is_clitic.tolist(),
        )
    )
    edges = words.sentence_bounds
    sentences = list(map(Span, *letters.spans(edges[:-1], edges[1:], shifts)))
    word_cuts = words.bounds.searchsorted(letters.bounds)
    chunk_starts = words.bounds[chunks.first]
    phrases = list(
        map(
            Chunk,
            *letters.spans(chunk_starts, words.bounds[chunks.stop], shifts),
            _names(annotator.chunker.labels, chunks.label),
            (chunks.head - word_cuts[letters.text_of(chunk_starts)]).tolist(),
        )
    )
    return list(
        map(
            Analysis,
            letters.by_text(sentences, edges[:-1]),
            letters.by_text(tokens, words.starts),
            letters.by_text(phrases, chunk_starts),
        )
    )


def _with_animacy(features: str, listed: str) -> str:
    """A lexicon's word on animacy replaces the tagger's guess."""
    if not listed:
        return features
    others = [each for each in features.split("|") if each and not each.startswith("Animacy=")]
    return "|".join(sorted([*others, f"Animacy={listed}"]))


def _names(names: list[str], numbers: NDArray) -> list[str]:
    return np.array(names, object)[numbers].tolist()
