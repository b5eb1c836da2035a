"""Who wins: accepted matches by rank, then the best set of scored proposals around them."""

from dataclasses import dataclass

import numpy as np

from rulener.arrays import Array, Table
from rulener.intervals import first_come, heaviest, holder
from rulener.scorer.candidates import Candidates, Sources


@dataclass
class Winners(Table):
    """In the order of the text. `candidate` is the row that gave each its span and source."""

    start: Array
    end: Array
    label: Array
    score: Array
    candidate: Array


def by_rank(candidates: Candidates, rows: Array, sources: Sources) -> Winners:
    """The accepted matches in `rows` that no better-ranked one overlaps."""
    own = candidates[rows]
    depth = sources.depths[own.source]
    order = np.lexsort(
        (own.sense, own.source, own.start, depth, own.start - own.end, -own.priority)
    )
    kept = first_come(own.start, own.end, order).nonzero()[0]
    kept = kept[own.start[kept].argsort()]
    return Winners(own.start, own.end, own.label, np.ones(len(own)), rows)[kept]


def may_stand(scored: Winners, accepted: Winners, priorities: Array, token: Array) -> Array:
    """A scored span stands only if every accepted match that it overlaps can be a part of it.

    `token` is the token of each letter: a span that adds only a clitic is not a longer name.
    """
    low = accepted.end.searchsorted(scored.start, "right")
    high = accepted.start.searchsorted(scored.end)
    left, right = np.append(accepted.start, 0)[low], np.append(accepted.end, 0)[high - 1]
    firm = np.append(0, (priorities > 0).cumsum())
    same = (token[left] == token[scored.start]) & (token[right - 1] == token[scored.end - 1])
    same &= high - low == 1
    holds = (left >= scored.start) & (right <= scored.end) & ~same & (firm[high] == firm[low])
    return (low == high) | holds


def resolve(
    candidates: Candidates, accepted: Winners, scored: Winners, least: float, token: Array
) -> Winners:
    scored = scored[scored.score >= least]
    if len(accepted):
        scored = scored[may_stand(scored, accepted, candidates.priority[accepted.candidate], token)]
    if not len(scored):
        return accepted
    # The set with the most score above the threshold is the one with the best expected F1.
    weights = ((scored.score - least) * 1e6).round().astype(np.intp) + 1
    scored = scored[heaviest(scored.start, scored.end, weights)]
    winners = Winners.join([scored, accepted[holder(scored.start, scored.end, accepted.start) < 0]])
    return winners[winners.start.argsort()]
