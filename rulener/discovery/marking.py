"""Unknown words in running text."""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from rulener.arrays.intervals import first_come
from rulener.discovery.known import KnownStrings
from rulener.document import Document, Span
from rulener.engine import Engine
from rulener.pipeline.reading import Reading
from rulener.text.passages import batches, regroup

OPEN, CLOSE = "⟦", "⟧"
_SHORT_NAMES = ("PER", "LOC")
_LONGEST_NAME = 4
# A missed word costs as much as a wrong mark, which puts the best threshold below a half.
_LEAST_PROBABILITY = 0.3


def mark_unknown(engine: Engine, texts: Iterable[str | Document]) -> Iterator[list[str]]:
    """What `engine.segment` gives, with each unknown word between ⟦ and ⟧."""
    known = KnownStrings(engine)

    def marked(batch: list[str]) -> list[list[str]]:
        reading = engine.read(batch)
        words = reading.layers.words
        strings = words.letters.strings(words.starts, words.ends)
        start, end = _unknown(engine, known, reading)
        for first, last in zip(words.at[start].tolist(), words.at[end - 1].tolist(), strict=True):
            strings[first] = OPEN + strings[first]
            strings[last] += CLOSE
        return words.letters.by_text(strings, words.starts)

    for _, pieces in regroup((batch, marked(batch.texts)) for batch in batches(texts)):
        yield [word for words in pieces for word in words]


def locate_unknown(engine: Engine, texts: Iterable[str | Document]) -> Iterator[list[Span]]:
    """For each text, where the words that `mark_unknown` marks stand."""
    known = KnownStrings(engine)

    def located(batch: list[str], shifts: NDArray) -> list[list[Span]]:
        reading = engine.read(batch)
        letters, (start, end) = reading.scan.tokens.letters, _unknown(engine, known, reading)
        return letters.by_text(list(map(Span, *letters.spans(start, end, shifts))), start)

    for _, pieces in regroup(
        (batch, located(batch.texts, batch.shifts)) for batch in batches(texts)
    ):
        yield [span for found in pieces for span in found]


def _unknown(engine: Engine, known: KnownStrings, reading: Reading) -> tuple[NDArray, NDArray]:
    """Unknown words in order. One that the segmenter has cut up covers all of its pieces."""
    layers, names = reading.layers, known.names(reading)
    words = layers.words
    start, end = words.starts[~layers.is_clitic], words.ends[~layers.is_clitic]
    if not layers.annotator.segments:
        new = known.is_new(reading, start, end, np.zeros(len(start), bool))
        return start[new], end[new]

    short = np.isin(names.label, [engine.stages.labels.number(label) for label in _SHORT_NAMES])
    names = names[short & (names.end - names.start <= _LONGEST_NAME)]
    likely_start, likely_end, _ = layers.likely_words(_LEAST_PROBABILITY)
    start = np.concatenate([names.start, likely_start, start])
    end = np.concatenate([names.end, likely_end, end])
    named = np.arange(len(start)) < len(names)
    new = known.is_new(reading, start, end, named)
    on_edge = np.zeros(len(words.letters) + 1, bool)
    on_edge[words.bounds] = True
    # A known name takes its place too, so that its given name is not marked.
    rows = ((new | named) & on_edge[start] & on_edge[end]).nonzero()[0]
    start, end, new = start[rows], end[rows], new[rows]
    kept = first_come(start, end, np.lexsort((start, start - end, ~named[rows]))) & new
    return np.sort(start[kept]), np.sort(end[kept])
