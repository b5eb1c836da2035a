"""Best-first clustering: links are taken from the most probable down, while they fit together."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rulener.coref.columns import roots
from rulener.coref.mentions import Mentions
from rulener.coref.pairs import Pairs
from rulener.coref.words import Role


class _Person(NamedTuple):
    """A person's name: the hashes of its letters and its words, and what else stands for it."""

    letters: int
    words: frozenset[int]
    # The letters from each word on, since a surname is spaced in several ways.
    endings: frozenset[int]
    identity: int

    def fits(self, other: "_Person") -> bool:
        shortens = self.words <= other.words or self.letters in other.endings
        return shortens or self.identity == other.identity


class Chains:
    """A forest in which each mention has at most one antecedent.

    With `nested` as None, any mentions may overlap. Otherwise they never cross, and one may hold
    another only if `nested` is set and the two stand for different things.
    """

    def __init__(self, m: Mentions, nested: bool | None) -> None:
        self._mentions, self._nested = m, nested
        self._first, self._stop = m.first.tolist(), m.stop.tolist()
        self._head, self._core = m.head.tolist(), m.core.tolist()
        self._is_person = m.is_person.tolist()
        self.parent = list(range(len(m)))
        # By token, the linked mentions over it.
        self._over: dict[int, list[int]] = defaultdict(list)
        # By root, the names in its chain, and the mentions that overlap one of its own.
        self._people: dict[int, set[_Person]] = {}
        self._apart: dict[int, list[int]] = {}

    def join(self, anaphor: int, antecedent: int) -> None:
        """Link the two, unless that contradicts an earlier link."""
        if self.parent[anaphor] != anaphor:
            return
        root = self._root(antecedent)
        ours, theirs = self._overlapping(anaphor), self._overlapping(root)
        if ours is None or theirs is None:
            return
        few, other = (ours, root) if len(ours) <= len(theirs) else (theirs, anaphor)
        if any(self._root(mention) == other for mention in few):
            return
        names, others = self._names(anaphor), self._names(root)
        if not all(a.fits(b) or b.fits(a) for a in names for b in others):
            return
        for mention, overlapping in ((anaphor, ours), (root, theirs)):
            if mention not in self._apart:
                for token in range(self._first[mention], self._stop[mention]):
                    self._over[token].append(mention)
                for each in overlapping:
                    self._apart[self._root(each)].append(mention)
        self.parent[anaphor], self._people[root] = root, names | others
        self._apart[anaphor], self._apart[root] = [], ours if few is theirs else theirs
        self._apart[root] += few

    def _root(self, mention: int) -> int:
        parent = self.parent
        while parent[mention] != mention:
            parent[mention] = mention = parent[parent[mention]]
        return mention

    def _overlapping(self, root: int) -> list[int] | None:
        """The linked mentions that overlap a chain, or None if a new mention may not stand."""
        if root in self._apart or self._nested is None:
            return self._apart.get(root, [])
        first, stop = self._first[root], self._stop[root]
        found = {other for token in range(first, stop) for other in self._over.get(token, ())}
        for other in found:
            crosses = (self._first[other] - first) * (self._stop[other] - stop) > 0
            alike = self._head[other] == self._head[root] or self._core[other] == self._core[root]
            if crosses or alike or not self._nested:
                return None
        return list(found)

    def _names(self, root: int) -> set[_Person]:
        if root not in self._people:
            self._people[root] = {self._person(root)} if self._is_person[root] else set()
        return self._people[root]

    def _person(self, mention: int) -> _Person:
        m, words, head = self._mentions, self._mentions.words, self._head[mention]
        stop = min(words.entity_stop[head], self._stop[mention])
        tokens = np.arange(head, stop)
        endings = words.phrase(tokens, stop).tolist()
        own = words.spelling[tokens[words.role[tokens] != Role.TITLE]].tolist()
        identity = int(m.entity_id[mention]) or self._core[mention]
        return _Person(endings[0], frozenset(own), frozenset(endings), identity)


def best_links(
    m: Mentions, pairs: Pairs, probability: NDArray, least: float, nested: bool | None
) -> NDArray:
    """A row of `pairs` for each mention that has an antecedent. Ties go to the nearer."""
    rows = np.flatnonzero(probability >= least)
    rows = rows[(-probability[rows]).argsort(kind="stable")]
    j, i, chains = pairs.anaphor[rows], pairs.antecedent[rows], Chains(m, nested)
    for anaphor, antecedent in zip(j.tolist(), i.tolist(), strict=True):
        chains.join(anaphor, antecedent)
    # Within its chain, a phrase is better explained by another phrase than by a pronoun.
    root, pronoun = roots(np.array(chains.parent, np.intp)), m.pronoun > 0
    order = (pronoun[i] & ~pronoun[j]).argsort(kind="stable")
    order = order[(root[j] == root[i])[order]]
    return rows[order[np.unique(j[order], return_index=True)[1]]]
