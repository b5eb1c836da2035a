"""A document's own evidence: how the tagger read the same words elsewhere in it."""

import numpy as np

from rulener.arrays import Array, HashIndex, combine, run_starts
from rulener.lexicon.scanner import Scan
from rulener.scorer.candidates import Candidates
from rulener.text.letters import Kind

_CONFIDENT = 0.5
_SHORTEST_ECHO = 3


def string_keys(scan: Scan, start: Array, end: Array) -> Array:
    letters = scan.tokens.letters
    return combine(letters.hash(start, end), letters.text_of(start))


def best_elsewhere(keys: Array, chances: Array) -> Array:
    """For each row, the greatest chance among the other rows with its key, or -1."""
    order = keys.argsort()
    leads = run_starts(keys[order])
    starts, group, ranked = leads.nonzero()[0], leads.cumsum() - 1, chances[order]
    top = np.maximum.reduceat(ranked, starts)[group]
    alone_on_top = (ranked == top) & (np.bincount(group, ranked == top) == 1)[group]
    second = np.maximum.reduceat(np.where(alone_on_top, -1.0, ranked), starts)[group]
    best = np.empty(len(keys))
    best[order] = np.where(alone_on_top, second, top)
    return best


class Echoes:
    """The last word of each name that the tagger is confident of: a family name, say."""

    def __init__(self, scan: Scan, guesses: Candidates) -> None:
        tokens, cuts = scan.tokens, scan.cuts
        sure = guesses[guesses.chance > _CONFIDENT]
        last = tokens.at[sure.end - 1]
        longer = tokens.at[sure.start] < last
        # In a script of single characters, the given name is the last two.
        start = np.where(tokens.kinds[last] == Kind.CHARACTER, sure.end - 2, tokens.starts[last])
        self._scan = scan
        self._labels = sure.label
        self._words = string_keys(scan, np.maximum(start, sure.start), sure.end)
        self._parts = HashIndex(combine(self._words, sure.label)[longer & (start > sure.start)])
        self._long_enough = (cuts.tails - cuts.heads >= _SHORTEST_ECHO).nonzero()[0]

    def ends_a_name(self, keys: Array, label: Array) -> Array:
        return self._parts.has(combine(keys, label))

    def recurrences(self, source: int) -> Candidates:
        """Every other place where such a word stands, as a candidate with that name's label."""
        cuts, tokens = self._scan.cuts, self._long_enough
        start, end = cuts.heads[tokens], cuts.tails[tokens]
        name = HashIndex(self._words).find(string_keys(self._scan, start, end))
        again = (name >= 0).nonzero()[0]
        return Candidates.of(start[again], end[again], self._labels[name[again]], source)
