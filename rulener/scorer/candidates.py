"""Every span that a lexicon, a rule or the tagger puts forward."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from rulener.arrays import Array, Table
from rulener.grammar.rule import Rule
from rulener.intervals import greatest_within, longest_over
from rulener.labels import EVERY_LABEL
from rulener.lexicon.ambiguity import COMMON, SURE
from rulener.lexicon.compiled import Lexicon
from rulener.lexicon.entries import ACCEPT, ACTIONS, BLOCK, PROPOSE
from rulener.lexicon.gazetteer import Gazetteer, Matches
from rulener.lexicon.scanner import Scan
from rulener.tagger.spans import Guesses

# The action of a match that is too doubtful to stand and that no model can judge.
DROP = len(ACTIONS)

_SHORT_NAME = 3


@dataclass(frozen=True)
class Source:
    """Where candidates come from. The lower `depth` is, the nearer it is to the user."""

    name: str
    depth: int = 0
    path: Path | None = None
    lexicon: Lexicon | None = None
    rule: Rule | None = None


class Sources:
    """Lexicons first, then rules, then the three statistical sources."""

    def __init__(self, lexicons: list[Lexicon], rules: list[Rule]) -> None:
        self.all = [
            *(Source(f"lexicon:{x.name}", x.file.depth, x.file.path, lexicon=x) for x in lexicons),
            *(Source(f"rule:{rule.name}", rule.file.depth, rule.path, rule=rule) for rule in rules),
            *map(Source, ("tagger", "window", "document")),
        ]
        self.first_rule = len(lexicons)
        self.tagger, self.window, self.document = range(len(self.all) - 3, len(self.all))
        self.names = np.array([source.name for source in self.all], object)
        self.depths = np.array([source.depth for source in self.all])


@dataclass
class Candidates(Table):
    """`sense` is -1 unless a lexicon matched; `chance` is 0 unless the tagger found the span."""

    start: Array
    end: Array
    label: Array
    action: Array
    priority: Array
    source: Array
    sense: Array
    doubt: Array
    chance: Array

    @classmethod
    def of(
        cls,
        start: Array,
        end: Array,
        label: Array | int,
        source: Array | int,
        action: Array | int = PROPOSE,
        priority: Array | int = 0,
        chance: Array | float = 0.0,
    ) -> "Candidates":
        zeros = np.zeros(len(start), np.intp)
        whole = (zeros + value for value in (label, action, priority, source, -1, SURE))
        return cls(start, end, *whole, zeros + chance)  # type: ignore[call-arg]


def from_lexicons(
    matches: Matches, gazetteer: Gazetteer, modelled: Array, scoring: bool
) -> Candidates:
    """`modelled` marks the labels that the pack's model knows; `scoring` is whether it runs."""
    senses = gazetteer.senses
    matches = matches[senses.label[matches.sense] >= 0]
    sense, doubt = matches.sense, matches.doubt
    label, action = senses.label[sense].astype(np.intp), gazetteer.actions(sense)
    known = modelled[label]
    stands = (doubt == SURE) | (senses.action[sense] == ACCEPT)
    stands |= (doubt == COMMON) & (~known | (action == BLOCK))
    unjudged = np.where(known & scoring & (action != BLOCK), PROPOSE, DROP)
    action = np.where(stands, action, unjudged)
    if scoring:
        action[(action == PROPOSE) & ~known] = DROP
    return Candidates(
        *(matches.start, matches.end, label, action, senses.priority[sense].astype(np.intp)),
        *(senses.source[sense].astype(np.intp), sense, doubt, np.zeros(len(sense))),
    )


def from_tagger(spans: Guesses, scan: Scan, labels: Array, sources: Sources) -> Candidates:
    """The tagger marks whole tokens, so their clitics come off here."""
    starts, ends = scan.cuts.heads[spans.first], scan.cuts.tails[spans.last]
    # A very short name would be in a lexicon. If it is not, its "clitic" is its first letter.
    listed = np.zeros(len(scan.tokens.letters), bool)
    listed[scan.matches.start] = True
    too_short = (ends - starts <= _SHORT_NAME) & ~listed[starts]
    starts = np.where(too_short, scan.tokens.starts[spans.first], starts)
    return Candidates.of(starts, ends, labels[spans.label], sources.tagger, chance=spans.chance)


def blocked(candidates: Candidates, blocks: Candidates) -> Array:
    """A block removes what overlaps it with its label, except longer accepted matches."""
    removed = np.zeros(len(candidates), bool)
    if not len(blocks) or not len(candidates):
        return removed
    size = max(candidates.end.max(), blocks.end.max()) + 1
    for label in set(blocks.label.tolist()):
        own = blocks[blocks.label == label]
        longest = longest_over(own.start, own.end, size)
        rows = ((candidates.label == label) | (label == EVERY_LABEL)).nonzero()[0]
        start, end = candidates.start[rows], candidates.end[rows]
        needed = np.where(candidates.action[rows] == ACCEPT, end - start, 1)
        removed[rows] |= greatest_within(longest, start, end) >= needed
    return removed & (candidates.action != BLOCK)
