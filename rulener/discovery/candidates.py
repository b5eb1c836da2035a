"""One pass over a corpus that keeps the evidence for each candidate, and never the text."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rulener.arrays import Columns
from rulener.arrays.hashing import combined
from rulener.discovery.known import KnownStrings, is_numeral
from rulener.discovery.occurrences import (
    Occurrences,
    Units,
    find_occurrences,
    inside_longer,
    is_lettered,
)
from rulener.discovery.spelling import SurfaceForms, contexts
from rulener.discovery.statistics import StringTable
from rulener.document import Document
from rulener.engine import Engine
from rulener.files.memory import collector_paused
from rulener.pipeline.reading import Reading
from rulener.text.constants import CHARACTER
from rulener.text.letters import Tokens
from rulener.text.passages import batches

MAX_CANDIDATES = 300_000
# The columns of `CandidateTable.sums`. One for each label follows them.
SEEN, UNIT, CUT, NAME, INSIDE, INSIDE_PERSON, LABELS = range(7)

# A run of words that no model proposed needs this count, and this share of its rarer part's.
_LEAST_COUNT = 3
_LEAST_SHARE = 0.04


@dataclass
class Forms(Columns):
    """What each candidate looked like when it was first seen.

    `parts` holds the hashes of its first unit, the rest, all but its last unit, and that unit.
    `trimmed` holds the hashes without the first letter and without the last, and of both halves.
    `place` is its start and end in `context`.
    """

    key: NDArray
    size: NDArray
    units: NDArray
    in_characters: NDArray
    numerals: NDArray
    ends: NDArray
    parts: NDArray
    trimmed: NDArray
    context: NDArray
    place: NDArray


class CandidateTable:
    """Memory follows the number of distinct candidates, and the weakest go past `capacity`."""

    def __init__(
        self, engine: Engine, texts: Iterable[str | Document], capacity: int = MAX_CANDIDATES
    ) -> None:
        self.engine, self.known = engine, KnownStrings(engine)
        self.strings = StringTable(10 * capacity)
        self.total_units = self._total_tokens = 0
        self.sums = np.zeros((0, LABELS + len(engine.stages.labels)), np.float32)
        self.spellings: Counter[tuple[int, str]] = Counter()
        self._forms: list[Forms] = []
        self._rows: dict[int, int] = {}
        self._surface_forms = SurfaceForms(engine)
        for batch in batches(texts):
            with collector_paused():
                self._add(engine.read(batch.texts))
            if len(self._rows) > capacity:
                self._keep_strongest(capacity * 2 // 3)
        self.sums = self.sums[: len(self._rows)]
        self.forms = Forms.join(self._forms)

    def _add(self, reading: Reading) -> None:
        if not len(reading.scan.tokens):
            return
        units, names = Units.of(reading), self.known.names(reading)
        seen = find_occurrences(reading, units, names)
        keys = units.words.letters.hash(seen.start, seen.end)
        totals = self.strings.add(keys, *self._neighbours(reading.scan.tokens, seen))
        self.total_units += len(units.words)

        wanted = seen.proposed | (totals >= _LEAST_COUNT)
        rows = np.flatnonzero(wanted & (seen.end - seen.start > 1))
        seen = seen[rows]
        new = self.known.is_new(reading, seen.start, seen.end, seen.name > 0)
        seen, keys, totals = seen[new], keys[rows][new], totals[rows][new]
        parts = _parts(units, seen)
        counts = self.strings.counts(parts.ravel()).reshape(-1, 2, 2)
        wanted = seen.proposed | (totals >= _LEAST_SHARE * counts.min(axis=2).max(axis=1))
        seen, keys, parts = seen[wanted], keys[wanted], parts[wanted]

        distinct, firsts, which = np.unique(keys, return_index=True, return_inverse=True)
        before, numbers = len(self._rows), self._rows
        rows = np.array([numbers.setdefault(key, len(numbers)) for key in distinct.tolist()], int)
        fresh = firsts[rows >= before]
        self._forms.append(self._describe(units, seen[fresh], keys[fresh], parts[fresh]))
        self._count(rows[which], seen, inside_longer(names, seen.start, seen.end))

        voting = seen.proposed
        voting[fresh] = True
        spelt = self._surface_forms.names(reading.scan, seen.start[voting], seen.end[voting])
        self.spellings.update(zip(keys[voting].tolist(), spelt, strict=True))

    def _neighbours(self, tokens: Tokens, seen: Occurrences) -> tuple[NDArray, NDArray]:
        """The token on each side. A sign or an edge is a new neighbour every time."""
        places = np.arange(len(tokens)) + self._total_tokens
        self._total_tokens += len(tokens)
        lettered, edges = np.append(is_lettered(tokens), False), combined(places, places)
        left, right = (
            np.where(lettered[beside], tokens.hashes[beside], edges)
            for beside in (tokens.neighbours(-1), tokens.neighbours(1))
        )
        return left[tokens.at[seen.start]], right[tokens.at[seen.end - 1]]

    def _count(self, rows: NDArray, seen: Occurrences, holders: NDArray) -> None:
        if len(self._rows) > len(self.sums):
            self.sums = np.pad(self.sums, ((0, 2 * len(self._rows) - len(self.sums)), (0, 0)))
        person = self.engine.stages.labels.number("PER")
        ones = np.ones(len(rows))
        columns = (ones, seen.unit, seen.cut, seen.name, holders > 0, holders == person)
        for column, values in enumerate(columns):
            np.add.at(self.sums[:, column], rows, values.astype(np.float32))
        np.add.at(self.sums, (rows, LABELS + seen.label.astype(int)), 1)

    def _describe(self, units: Units, seen: Occurrences, keys: NDArray, parts: NDArray) -> Forms:
        words, start, end = units.words, seen.start, seen.end
        letters, middle = words.letters, (start + end) // 2
        ends = np.stack([letters.codes[start], letters.codes[end - 1]], axis=1)
        pieces = (start + 1, end), (start, end - 1), (start, middle), (middle, end)
        context, place = contexts(words, start, end)
        return Forms(
            key=keys,
            size=end - start,
            units=words.at[end - 1] - words.at[start] + 1,
            in_characters=letters.kinds[start] == CHARACTER,
            numerals=is_numeral(ends),
            ends=ends,
            parts=parts,
            trimmed=np.stack([letters.hash(*piece) for piece in pieces], axis=1),
            context=context,
            place=place,
        )

    def _keep_strongest(self, count: int) -> None:
        forms, sums = Forms.join(self._forms), self.sums[: len(self._rows)]
        strength = sums[:, [UNIT, CUT, NAME]].sum(axis=1) + sums[:, SEEN] / (2 * _LEAST_COUNT)
        kept = np.sort((-strength).argsort(kind="stable")[:count])
        self._forms, self.sums = [forms[kept]], sums[kept]
        self._rows = {key: row for row, key in enumerate(forms.key[kept].tolist())}
        for vote in [vote for vote in self.spellings if vote[0] not in self._rows]:
            del self.spellings[vote]


def _parts(units: Units, seen: Occurrences) -> NDArray:
    """A span's two outermost splits into units. A span within one unit is its own part."""
    words, start, end = units.words, seen.start, seen.end
    first, last = words.at[start], words.at[end - 1]
    second, last_but_one = np.minimum(first + 1, last), np.maximum(last - 1, first)
    starts = start, units.heads[second], start, units.heads[last]
    ends = units.tails[first], end, units.tails[last_but_one], end
    return words.letters.hash(
        np.stack([np.clip(each, start, end) for each in starts], axis=1),
        np.stack([np.clip(each, start, end) for each in ends], axis=1),
    )
