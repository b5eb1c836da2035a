"""The spans that might be mentions, and the evidence that the linear filter weighs."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rulener.arrays import Columns
from rulener.arrays.hashing import combined
from rulener.coref.columns import Groups, capped, running_total
from rulener.coref.words import Label, Pos, Role, Words

MAX_LENGTH = 10
_MAX_BREAKS = 2


@dataclass
class Spans(Columns):
    """Token ranges in text order, the longer first."""

    first: NDArray
    stop: NDArray
    # How often the document has these words, and these with one more before or after.
    count: NDArray
    count_before: NDArray
    count_after: NDArray
    # Places inside where nothing binds a word to the next.
    breaks: NDArray


def candidate_spans(words: Words) -> Spans:
    """Every name, pronoun and stretch of words that could be a noun phrase, nested ones too."""
    named = words.label != Label.NONE
    nominal = np.isin(words.pos, (Pos.NOUN, Pos.PRON, Pos.ADJ, Pos.NUM, Pos.X))
    nominal |= named | (words.pronoun > 0)
    closes = nominal | (words.pos == Pos.ADV)
    barriers = running_total(np.isin(words.pos, (Pos.VERB, Pos.SCONJ)) & ~named)
    breaks = _breaks(words)
    first = np.flatnonzero(nominal | (words.pos == Pos.DET))
    found = []
    for length in range(1, MAX_LENGTH + 1):
        first = first[first + length <= words.sentence_stop[first]]
        last = first + length - 1
        whole = (barriers[last + 1] == barriers[first]) & (
            breaks[last] - breaks[first] <= _MAX_BREAKS
        )
        first = first[whole]
        found.append(span_keys(first, first + length)[closes[first + length - 1]])
    names = np.flatnonzero(words.opens_entity)
    names = names[words.entity_stop[names] - names > MAX_LENGTH]
    return spans_from_keys(
        words, np.concatenate([*found, span_keys(names, words.entity_stop[names])])
    )


def span_keys(first: NDArray, stop: NDArray) -> NDArray:
    """One number for each span. They sort in text order, the longer span first."""
    return (first.astype(np.int64) << 31) + (0x7FFFFFFF - stop)


def spans_from_keys(words: Words, keys: NDArray) -> Spans:
    keys = np.sort(keys)
    first, stop = keys >> 31, 0x7FFFFFFF - (keys & 0x7FFFFFFF)
    counts, breaks = _repeats(words), _breaks(words)
    length = np.minimum(stop - first, MAX_LENGTH)
    return Spans(
        first,
        stop,
        counts[length - 1, first],
        counts[length, first - 1],
        counts[length, first],
        capped(breaks[stop - 1] - breaks[first]),
    )


def _breaks(words: Words) -> NDArray:
    joins = words.role == Role.JOINER
    binds_next = words.construct | joins | np.isin(words.pos, (Pos.DET, Pos.NUM, Pos.ADP))
    binds_next |= words.role == Role.TITLE
    return running_total(~(binds_next | np.roll(words.inside_entity | words.attached, -1)))


def _repeats(words: Words) -> NDArray:
    """`[n - 1, i]` is how often the n words from i occur in their document."""
    counts = np.ones((MAX_LENGTH + 1, len(words)), np.uint8)
    first = np.arange(len(words))
    for length in range(1, MAX_LENGTH + 2):
        first = first[first + length <= words.sentence_stop[first]]
        sizes = Groups(combined(words.phrase(first, first + length), words.scope[first])).size()
        counts[length - 1, first] = capped(sizes)
        first = first[sizes > 1]
    return counts


def span_templates(words: Words, spans: Spans) -> Iterator[NDArray]:
    first, stop, last = spans.first, spans.stop, spans.stop - 1
    length = capped(stop - first, 7).astype(np.int64)
    single = length == 1
    count = capped(spans.count, 4).astype(np.int64)
    repeated = count > 1
    extension = (spans.count_before >= spans.count) * 2 + (spans.count_after >= spans.count)
    recurrence = count * 4 + extension
    shape = words.shape.astype(np.int64)
    cluster, marks = words.cluster, running_total(words.pos == Pos.PUNCT)
    edge = words.label.astype(np.int64) * 2 + words.inside_entity
    opening, closing = words.word[first], words.word[last]
    before, after = words.word[first - 1], words.word[stop]
    left, right = shape[first - 1] * 32 + shape[first], shape[last] * 32 + shape[stop]
    entity_left, entity_right = edge[first], edge[last] * 16 + edge[stop]
    word_count = Groups(combined(words.word, words.scope))
    seen = capped(word_count.size(), 4) * np.int64(2) + (word_count.rank() > 0)
    pointed_at = word_count.highest(np.roll(words.role == Role.DEMONSTRATIVE, 1))

    yield np.where(single, opening, words.phrase(first, stop))
    yield combined(opening, single)
    yield combined(opening, repeated)
    yield combined(closing, single)
    yield combined(before, repeated)
    yield combined(after, repeated)
    yield combined(before, opening)
    yield combined(closing, after)
    yield combined(opening, right)
    yield combined(np.where(single, 0, words.word[first + 1]), words.role[first])
    yield (cluster[first] * 2 + single) * 2 + repeated
    yield (cluster[last] * 2 + single) * 2 + repeated
    yield cluster[first - 1] * 32 + shape[first]
    yield cluster[stop] * 32 + shape[last]
    yield (
        (words.rarity[first] // 2 * np.int64(16) + words.rarity[last] // 2) * 8 + count
    ) * 2 + single
    yield (capped(marks[stop] - marks[first], 3) * np.int64(8) + length) * 2 + repeated
    yield left * 2 + repeated
    yield (right * 2 + repeated) * 2 + single
    yield right * 32 + shape[np.minimum(stop + 1, words.sentence_stop[stop] - 1)]
    yield (length * 4 + capped(spans.breaks, 3)) * 32 + recurrence
    yield ((entity_left * 256 + entity_right) * 2 + single) * 2 + repeated
    yield (entity_left * 16 + edge[first - 1]) * 32 + recurrence
    yield (entity_right * 32 + shape[last]) * 32 + recurrence
    yield (shape[first] * 32 + shape[last]) * 8 + length
    yield ((words.role[first] * np.int64(8) + words.role[first - 1]) * 8 + length) * 32 + shape[
        last
    ]
    yield (seen[first] * 16 + seen[last]) * 256 + entity_right
    yield ((pointed_at[first] * 16 + seen[first]) * 32 + shape[last]) * 32 + shape[first - 1]
    yield (left * 4 + words.animacy[first]) * 8 + words.number[first] * 2 + words.construct[last]
    broad, ending = words.broad_cluster, words.ending
    yield combined(ending[first], shape[first], single, repeated)
    yield combined(ending[last], right)
    yield combined(ending[first - 1], left)
    yield combined(broad[first - 1], broad[first])
    yield combined(broad[last], broad[stop])
    yield combined(broad[first], broad[last], length.clip(0, 3), repeated)
    yield combined(after, words.word[np.minimum(stop + 1, len(words) - 1)])
    yield combined(words.word[first - 2], before)
    yield combined(np.where(single, 0, words.word[last - 1]), closing)
    yield combined(opening, np.where(single, 0, words.word[first + 1]))
    yield combined(opening, entity_right, recurrence)
    yield combined(closing, shape[stop], extension)
    yield combined(before, shape[first], extension)
