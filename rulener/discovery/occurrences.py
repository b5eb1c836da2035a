"""Every span of a batch that could be a word, with what each stage thought of it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rulener.arrays import Columns, run_starts
from rulener.arrays.intervals import holder
from rulener.pipeline.reading import Reading, Winners
from rulener.text.constants import CHARACTER, DIGIT, SIGN, SPACE_GAP
from rulener.text.letters import Tokens

_LEAST_PROBABILITY = 0.03
_MOST_JOINED_WORDS = 3
_MOST_JOINED_PIECES = 4
_MOST_JOINED_CHARACTERS = 6


@dataclass
class Units:
    """The segmenter's words, or else the tokens. `heads` and `tails` leave their clitics out."""

    words: Tokens
    heads: NDArray
    tails: NDArray

    @classmethod
    def of(cls, reading: Reading) -> "Units":
        if reading.layers.annotator.segments:
            words = reading.layers.words
            return cls(words, words.starts, words.ends)
        tokens, winners = reading.scan.tokens, reading.winners
        heads, tails = reading.scan.cuts.heads.copy(), reading.scan.cuts.tails.copy()
        # An entity knows better than the word counts where its own clitics end.
        heads[tokens.at[winners.start]] = winners.start
        tails[tokens.at[winners.end - 1]] = winners.end
        return cls(tokens, heads, np.where(tails > heads, tails, tokens.ends))


@dataclass
class Occurrences(Columns):
    """Distinct spans of letters, in order.

    `unit` is 1 for a whole unit, `cut` is the segmenter's probability, `name` the best score as an
    entity, and `label` that of the entity that won there, or 0.
    """

    start: NDArray
    end: NDArray
    unit: NDArray
    cut: NDArray
    name: NDArray
    label: NDArray

    @property
    def proposed(self) -> NDArray:
        return self.unit + self.cut + self.name > 0


def find_occurrences(reading: Reading, units: Units, names: Winners) -> Occurrences:
    """Units, runs of units, the segmenter's other readings, and the proposed names."""
    proposals = reading.proposals[reading.proposals.score >= _LEAST_PROBABILITY]
    sources: list[tuple[NDArray, NDArray, str, NDArray | int]] = [
        (units.heads, units.tails, "unit", 1),
        (proposals.start, proposals.end, "name", proposals.score),
        (names.start, names.end, "name", names.score),
        (names.start, names.end, "label", names.label),
        (*_runs(units), "unit", 0),
    ]
    if reading.layers.annotator.segments:
        start, end, probability = reading.layers.likely_words(_LEAST_PROBABILITY)
        sources.append((start, end, "cut", probability))

    keys = [start.astype(np.int64) << 32 | end for start, end, _, _ in sources]
    spans = np.sort(np.concatenate(keys))
    spans = spans[run_starts(spans)]
    columns = {name: np.zeros(len(spans)) for name in ("unit", "cut", "name", "label")}
    for own, (_, _, name, values) in zip(keys, sources, strict=True):
        if np.any(values):
            np.maximum.at(columns[name], spans.searchsorted(own), values + np.zeros(len(own)))
    return Occurrences(spans >> 32, spans & 0xFFFFFFFF, **columns)


def is_lettered(words: Tokens) -> NDArray:
    return (words.kinds != DIGIT) & (words.kinds != SIGN)


def inside_longer(names: Winners, start: NDArray, end: NDArray) -> NDArray:
    """The label of the longer entity that holds each span, or 0."""
    own = holder(names.start, names.end, start)
    low, high = np.append(names.start, 0)[own], np.append(names.end, 0)[own]
    return np.append(names.label, 0)[own] * ((end <= high) & (high - low > end - start))


def _runs(units: Units) -> tuple[NDArray, NDArray]:
    """Runs of neighbouring units: what a word looks like when it is always split."""
    words = units.words
    lettered, character = is_lettered(words), words.kinds == CHARACTER
    goes_on = (words.neighbours(1) >= 0) & lettered
    # Where words are not spaced, a space means a break.
    goes_on[:-1] &= lettered[1:] & ~(character[1:] & (words.gaps[1:] == SPACE_GAP))
    starts, ends = [], []
    first = goes_on.nonzero()[0]
    for size in range(2, _MOST_JOINED_PIECES + 1):
        last = first + size - 1
        short = words.ends[last] - words.starts[first] <= _MOST_JOINED_CHARACTERS
        kept = np.where(character[first] | character[last], short, size <= _MOST_JOINED_WORDS)
        starts.append(units.heads[first[kept]])
        ends.append(units.tails[last[kept]])
        first = first[kept & goes_on[last]]
    return np.concatenate(starts), np.concatenate(ends)
