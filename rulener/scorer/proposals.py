"""Proposed candidates, merged so that each span of tokens is scored once for each label."""

from dataclasses import dataclass

import numpy as np

from rulener.arrays import Array, Table, run_starts
from rulener.lexicon.ambiguity import CUT
from rulener.lexicon.scanner import Scan
from rulener.scorer.candidates import Candidates, Sources


@dataclass
class Proposals(Table):
    """Sorted by tokens, then label. `candidate` is the one that gives each its span and source."""

    first: Array
    last: Array
    label: Array
    start: Array
    end: Array
    chance: Array
    candidate: Array


def merge(
    candidates: Candidates, rows: Array, scan: Scan, sources: Sources
) -> tuple[Proposals, Array]:
    """The proposals that the candidates in `rows` make, and which of them each one backs."""
    start, end, source = candidates.start[rows], candidates.end[rows], candidates.source[rows]
    first, last = scan.tokens.at[start], scan.tokens.at[end - 1]
    label = candidates.label[rows]
    # The span without its clitics comes first, then a lexicon before a rule before the tagger.
    misfit = (start != scan.cuts.heads[first]) | (end != scan.cuts.tails[last])
    doubtful = candidates.doubt[rows] >= CUT
    rank = misfit * 4 + doubtful * 2 + (sources.depths[source] > 1) * (source < sources.tagger)
    key = (first << 12 | last - first) << 16 | label
    order = (key << 4 | rank + (source >= sources.tagger)).argsort(kind="stable")
    leads = run_starts(key[order])
    backs = np.empty(len(rows), np.intp)
    backs[order] = leads.cumsum() - 1
    lead = order[leads]
    chance = np.bincount(backs, candidates.chance[rows], len(lead))
    return Proposals(first, last, label, start, end, chance[backs], rows)[lead], backs
