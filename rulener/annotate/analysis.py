"""Layers as the objects that users see."""

from itertools import pairwise

import numpy as np

from rulener.annotate.layers import Layers
from rulener.arrays import Array
from rulener.document import Analysis, Chunk, Span, Token
from rulener.text.letters import Letters


def analyses(layers: Layers, shifts: Array) -> list[Analysis]:
    """One for each text of the batch. `shifts` is where each text starts in its document."""
    annotator, words, chunks = layers.annotator, layers.words, layers.chunks
    letters = words.letters
    animacy = annotator.animacy.names
    tags = [tag.partition(" ") for tag in annotator.tags]
    features = [_with_animacy(own, name) for _, _, own in tags for name in animacy]
    tokens = list(
        map(
            Token,
            *spans(letters, words.starts, words.ends, shifts),
            _names(annotator.pos_names, layers.tags),
            _names(features, layers.tags * len(animacy) + layers.animacy),
            _names(annotator.concepts, layers.concepts),
            layers.is_clitic.tolist(),
        )
    )
    edges = words.sentence_bounds
    sentences = list(map(Span, *spans(letters, edges[:-1], edges[1:], shifts)))
    word_cuts = words.bounds.searchsorted(letters.bounds)
    chunk_starts = words.bounds[chunks.first]
    phrases = list(
        map(
            Chunk,
            *spans(letters, chunk_starts, words.bounds[chunks.stop], shifts),
            _names(annotator.chunker.labels, chunks.label),
            (chunks.head - word_cuts[letters.text_of(chunk_starts)]).tolist(),
        )
    )
    return list(
        map(
            Analysis,
            by_text(sentences, edges[:-1], letters),
            by_text(tokens, words.starts, letters),
            by_text(phrases, chunk_starts, letters),
        )
    )


def _with_animacy(features: str, listed: str) -> str:
    """A lexicon's word on animacy replaces the tagger's guess."""
    if not listed:
        return features
    others = [each for each in features.split("|") if each and not each.startswith("Animacy=")]
    return "|".join(sorted([*others, f"Animacy={listed}"]))


def word_lists(layers: Layers) -> list[list[str]]:
    words = layers.words
    return by_text(strings(words.letters, words.starts, words.ends), words.starts, words.letters)


def strings(letters: Letters, starts: Array, ends: Array) -> list[str]:
    """Spans of letters as they are written in the texts."""
    joined, first, last = letters.joined, letters.origin[starts], letters.origin_end[ends - 1]
    return [joined[start:end] for start, end in zip(first.tolist(), last.tolist(), strict=True)]


def spans(
    letters: Letters, starts: Array, ends: Array, shifts: Array
) -> tuple[list[int], list[int], list[str]]:
    """Spans of letters as their offsets in their documents, and their text."""
    text = letters.text_of(starts)
    first, last = letters.origin[starts], letters.origin_end[ends - 1]
    shift = shifts[text] - letters.offsets[text]
    return (first + shift).tolist(), (last + shift).tolist(), strings(letters, starts, ends)


def by_text(items: list, starts: Array, letters: Letters) -> list[list]:
    """Part items, which are in the order of their first letters, into one list for each text."""
    return [items[a:b] for a, b in pairwise(starts.searchsorted(letters.bounds).tolist())]


def _names(names: list[str], numbers: Array) -> list[str]:
    return np.array(names, object)[numbers].tolist()
