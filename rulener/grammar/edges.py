"""Sets of spans as sorted arrays of `start << 32 | end`, and the batch that they lie in."""

from collections.abc import Callable, Hashable
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from rulener.annotate.layers import Layers
from rulener.arrays import NOTHING, Array, HashIndex, find_sorted, ranges, sorted_unique
from rulener.crowding import claim_room
from rulener.lexicon.ambiguity import CUT
from rulener.lexicon.entries import BLOCK
from rulener.text.clitics import DOUBTFUL, PLAUSIBLE, WHOLE

T = TypeVar("T")

LOW = (1 << 32) - 1


def pair(first: Array, second: Array) -> Array:
    return first << 32 | second


def unpair(keys: Array) -> tuple[Array, Array]:
    return keys >> 32, keys & LOW


def flip(keys: Array) -> Array:
    flipped = keys << 32 | keys >> 32
    flipped.sort(kind="stable")
    return flipped


def union(sets: list[Array]) -> Array:
    sets = [keys for keys in sets if len(keys)] or [NOTHING]
    return sets[0] if len(sets) == 1 else sorted_unique(np.concatenate(sets))


def follow(keys: Array, at: Array) -> tuple[Array, Array]:
    """Every pair that begins at one of the positions, as (which position, its other end)."""
    low = keys.searchsorted(shifted := at << 32)
    which = (keys.take(low, mode="clip") >> 32 == at).nonzero()[0] if len(keys) else NOTHING
    row = low[which]
    counts = keys.searchsorted(shifted[which] + LOW) - row
    if np.count_nonzero(counts > 1):
        claim_room(counts.sum())
        owner, row = ranges(row, counts)
        which = which[owner]
    return which, keys[row] & LOW


def contains(keys: Array, wanted: Array) -> Array:
    return find_sorted(keys, wanted) >= 0


class Board:
    """What the rules see of a batch. `found` and `entities` grow as the rules run."""

    def __init__(self, layers: Layers, clitic_sets: tuple[HashIndex, list[list[int]]]) -> None:
        self.layers = layers
        self.tokens, self.cuts = layers.scan.tokens, layers.scan.cuts
        self.letters = self.tokens.letters
        self.found: dict[str, Array] = {}
        self.entities: dict[int, list[Array]] = {}
        self._clitic_sets = clitic_sets
        self.sizes: dict[object, float] = {}
        self._memory: dict[Hashable, Any] = {}

        scanner, matches = layers.annotator.scanner, layers.scan.matches
        senses = scanner.gazetteer.senses
        # A rule that spells out a clitic may take a listed word after it, however the counts fall.
        spelt_out = (self.cuts.opens[matches.start] == DOUBTFUL).nonzero()[0]
        spelt_out = spelt_out[senses.source[matches.sense[spelt_out]] >= len(scanner.lexicons)]
        usable = (matches.doubt < CUT) & (senses.action[matches.sense] != BLOCK)
        usable[spelt_out] = True
        sure = usable.nonzero()[0]
        source = senses.source[matches.sense[sure]]
        sources = len(scanner.lexicons) + len(scanner.word_sets)
        order = source.astype(np.min_scalar_type(sources)).argsort(kind="stable")
        self._listed = pair(matches.start, matches.end)[sure[order]]
        counts = np.bincount(source, minlength=sources)
        self._stops: list[int] = [0, *counts.cumsum().tolist()]
        self._clitics = self._attached_clitics(matches.start[spelt_out])
        self.counts: list[int] = counts.tolist()
        for number, keys in self._clitics.items():
            self.counts[number] += len(keys)

    def remember(self, key: Hashable, make: Callable[[], T]) -> T:
        if key not in self._memory:
            self._memory[key] = make()
        return self._memory[key]

    def listed(self, source: int) -> Array:
        """The matches of a lexicon or a word set."""

        def make() -> Array:
            keys = sorted_unique(self._listed[self._stops[source] : self._stops[source + 1]])
            return union([keys, self._clitics.get(source, NOTHING)])

        return self.remember(source, make)

    @cached_property
    def barriers(self) -> Array:
        """No match grows across the start of a sentence."""
        barriers = np.zeros(len(self.letters) + 1, bool)
        barriers[self.tokens.sentence_bounds] = True
        return barriers

    def _attached_clitics(self, doubtful: Array) -> dict[int, Array]:
        """For the word sets that hold a clitic (و), the places where it is attached to a word."""
        forms, sets_of = self._clitic_sets
        if not sets_of:
            return {}
        cuts = union([(self.cuts.opens == PLAUSIBLE).nonzero()[0], sorted_unique(doubtful)])
        first = self.tokens.starts[self.tokens.at[cuts]]
        # Of two clitics in a row, the second counts on its own too.
        second = (self.cuts.opens[cuts - 1] == PLAUSIBLE) & (self.cuts.opens[first] == WHOLE)
        starts, ends = np.append(first, cuts[second] - 1), np.append(cuts, cuts[second])
        form, keys = forms.find(self.letters.hash(starts, ends)), pair(starts, ends)
        found: dict[int, list[Array]] = {}
        for number in sorted_unique(form[form >= 0]).tolist():
            own = np.sort(keys[form == number])
            for source in sets_of[number]:
                found.setdefault(source, []).append(own)
        return {source: union(sets) for source, sets in found.items()}
