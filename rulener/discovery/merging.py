"""One candidate for all the spellings of a word, with or without its clitics."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from rulener.arrays import Columns
from rulener.discovery.candidates import NAME, SEEN, CandidateTable, Forms
from rulener.engine import Engine
from rulener.text.letters import to_text

_SHORTEST_STEM = 3
# A word of the vocabulary is offered only if this share of its uses look like a name.
_LEAST_NAMED = 0.3


@dataclass
class Totals(Columns):
    """Each candidate's commonest spelling, count, variety of neighbours and sums in the table."""

    name: NDArray
    count: NDArray
    left: NDArray
    right: NDArray
    sums: NDArray


class Identities:
    """Two names have one identity when a lexicon entry for either would match both."""

    def __init__(self, engine: Engine) -> None:
        self._scanner = engine.stages.scanner
        clitics = [clitic for clitic in engine.pack.settings.clitics if not clitic.stem]
        before = {engine.fold(form) for clitic in clitics for form in clitic.before}
        after = {engine.fold(form) for clitic in clitics for form in clitic.after}
        self._before, self._after = sorted(before, reverse=True), sorted(after, reverse=True)
        self.has_clitics = bool(before or after)

    def __call__(self, names: list[str]) -> list[str]:
        codes, keys = self._scanner.speller.keys(names)
        text, edges = to_text(codes), [0, *keys.length[: len(names)].cumsum().tolist()]
        return [text[start:end].strip() for start, end in pairwise(edges)]

    def stems(self, identity: str) -> Iterator[str]:
        """What is left when something that looks like a clitic comes off."""
        stems = [identity[len(form) :] for form in self._before if identity.startswith(form)]
        stems += [identity[: -len(form)] for form in self._after if identity.endswith(form)]
        return (stem for stem in stems if len(stem) >= _SHORTEST_STEM)


def merge(table: CandidateTable, rejected: list[str]) -> tuple[Forms, Totals]:
    """The table's candidates, merged, and without the rejected ones."""
    forms, identify = table.forms, Identities(table.engine)
    figures = table.strings.look_up(forms.key)
    count = np.maximum(figures.count, table.sums[:, SEEN])
    commonest = {key: name for (key, name), _ in reversed(table.spellings.most_common())}
    names = [commonest[key] for key in forms.key.tolist()]
    identities = identify(names)

    # The commonest form of a word speaks for the others. Row -1 takes what was rejected.
    leaders = {identities[row]: row for row in (-count).argsort(kind="stable")[::-1].tolist()}
    leaders |= dict.fromkeys(identify(rejected), -1)
    leader = np.array([*(leaders[identity] for identity in identities), -1])
    if identify.has_clitics:
        # The vocabulary cannot cut the clitics off a word that it lacks, but the corpus can.
        unseen = (table.known.frequency(forms.parts[:, 0]) == 0) & (leader[:-1] >= 0)
        for row in unseen.nonzero()[0].tolist():
            stems = (leaders[stem] for stem in identify.stems(identities[row]) if stem in leaders)
            leader[row] = next(stems, leader[row])
        while (leader != leader[leader]).any():
            leader = leader[leader]

    def total(values: NDArray) -> NDArray:
        totals = np.zeros((len(leader), *values.shape[1:]), values.dtype)
        np.add.at(totals, leader[:-1], values)
        return totals[:-1]

    summed = map(total, (count, figures.left, figures.right, table.sums))
    totals = Totals(np.array(names, object), *summed)
    ordinary = (table.known.frequency(forms.key) > 0) & ~forms.in_characters
    ordinary &= totals.sums[:, NAME] < _LEAST_NAMED * totals.count
    kept = (leader[:-1] == np.arange(len(forms))) & ~ordinary
    return forms[kept], totals[kept]
