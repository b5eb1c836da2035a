"""Unknown words in running text."""

from collections.abc import Iterable, Iterator

import numpy as np

from rulener.annotate.analysis import by_text, spans
from rulener.arrays import Array
from rulener.batches import batches, regroup
from rulener.discovery.known import Knowledge
from rulener.document import Document, Span
from rulener.engine import Engine
from rulener.intervals import holder
from rulener.pipeline import Reading
from rulener.text.letters import Kind

OPEN, CLOSE = "⟦", "⟧"
_LONGEST_FULL_NAME = 4


def mark_unknown(engine: Engine, texts: Iterable[str | Document]) -> Iterator[list[str]]:
    """What `engine.segment` gives, with each unknown word between ⟦ and ⟧."""
    knowledge = Knowledge(engine)

    def marked(batch: list[str]) -> list[list[str]]:
        reading = engine.read(batch)
        words = reading.layers.words
        strings = spans(words.letters, words.starts, words.ends, words.letters.offsets * 0)[2]
        start, end = _unknown(engine, knowledge, reading)
        for first, last in zip(words.at[start].tolist(), words.at[end - 1].tolist(), strict=True):
            strings[first] = OPEN + strings[first]
            strings[last] += CLOSE
        return by_text(strings, words.starts, words.letters)

    for pieces in regroup((batch, marked(batch.texts)) for batch in batches(texts)):
        yield [word for _, words in pieces for word in words]


def locate_unknown(engine: Engine, texts: Iterable[str | Document]) -> Iterator[list[Span]]:
    """For each text, where the words that `mark_unknown` marks stand."""
    knowledge = Knowledge(engine)

    def located(batch: list[str], shifts: Array) -> list[list[Span]]:
        reading = engine.read(batch)
        letters, (start, end) = reading.scan.tokens.letters, _unknown(engine, knowledge, reading)
        return by_text(list(map(Span, *spans(letters, start, end, shifts))), start, letters)

    for pieces in regroup((batch, located(batch.texts, batch.shifts)) for batch in batches(texts)):
        yield [span for _, found in pieces for span in found]


def _unknown(engine: Engine, knowledge: Knowledge, reading: Reading) -> tuple[Array, Array]:
    """Unknown words in order. A family name and a given name in characters count as one."""
    words, names = reading.layers.words, knowledge.names(reading)
    people = names[
        (names.label == engine.stages.labels.number("PER"))
        & (names.end - names.start <= _LONGEST_FULL_NAME)
        & (words.letters.kinds[names.start] == Kind.CHARACTER)
        & np.isin(names.start, words.bounds)
        & np.isin(names.end, words.bounds)
    ]
    free = (holder(people.start, people.end, words.starts) < 0) & ~reading.layers.is_clitic
    start, end = (
        np.append(people.start, words.starts[free]),
        np.append(people.end, words.ends[free]),
    )
    new = knowledge.is_new(reading, start, end, np.arange(len(start)) < len(people))
    return np.sort(start[new]), np.sort(end[new])
