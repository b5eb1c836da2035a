"""Candidates as people read them: one for each span and label, with sources and evidence."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from numpy.typing import NDArray

from rulener.authoring.run import Origin, Run, Verdict
from rulener.document import Span
from rulener.lexicon.constants import ACCEPT, DOUBTS
from rulener.lexicon.entries import ACTIONS

FAINT_SCORE = 0.05

_WEIGHTS_KEPT = 5
_LEAST_WEIGHT = 0.05
_TAGGER = "the tagger's view"
_FEATURES = {
    **dict.fromkeys(("tagger", "start", "end", "least inside", "chance"), _TAGGER),
    **dict.fromkeys(("source", "source kind", "backing"), "its sources"),
    **dict.fromkeys(("elsewhere", "ends a name", "echo"), "the same words elsewhere in the text"),
    "other label elsewhere": "another label elsewhere in the text",
    "prior": "how training text labelled these words",
    "rival": "a rival reading",
    "size": "its length",
    "string": "this very name",
}
_COLUMNS = {
    "word|stem|spelling": "{}",
    "coarse|fine": "the class of {}",
    r"(stem_)?prefix\d": "the start of {}",
    r"suffix\d": "the ending of {}",
    "lexicons?|listed|labels|longest": "lexicon hits or misses on {}",
    "cue.*": "list hits or misses on {}",
    r"pair_\w+|cohesion|variety": "how {} binds to its neighbour",
    r"(word|tag)_\w+": "the dictionary words at {}",
    "pos": "the part of speech of {}",
}


@dataclass
class Support:
    """One source of a candidate. `chance` is the tagger's probability."""

    origin: Origin
    action: str
    doubt: str = ""
    chance: float | None = None


@dataclass
class Weight:
    """What some evidence adds to the log odds. `features` are its names in `pack.yaml`."""

    evidence: str
    weight: float
    features: list[str]


@dataclass(slots=True)
class Candidate(Span):
    """`outcome` is `won`, `part`, `lost`, `blocked`, or `blocks` for a block itself.

    A `faint` one scores next to nothing, and none of the user's own files put it forward.
    `link` says how a winner came by its id, or by its longer name.
    """

    label: str
    outcome: str
    reason: str
    score: float | None = None
    sources: list[Support] = field(default_factory=list)
    weights: list[Weight] = field(default_factory=list)
    faint: bool = False
    link: str = ""


class CandidateMaker:
    def __init__(self, run: Run) -> None:
        self._run = run

    def __call__(self, rows: Iterable[int]) -> list[Candidate]:
        """In the order of the text, each winner before what it beat."""
        run = self._run
        groups: dict[tuple[int, int, str, Verdict], list[int]] = defaultdict(list)
        for row in rows:
            groups[*run.edges(row), run.label(row), run.verdict(row)].append(row)
        made = [self._make(own, key[-1]) for key, own in groups.items()]
        winners = sorted((each.end, each.start) for each in made if each.outcome == "won")

        def order(each: Candidate) -> tuple[int, bool, float, int]:
            next_winner = winners[(at := bisect_left(winners, (each.start + 1,))) : at + 1]
            over = (start for _, start in next_winner if start < each.end)
            score = 1.0 if each.score is None else each.score
            return next(over, each.start), each.outcome != "won", -score, each.start

        return sorted(made, key=order)

    def _make(self, rows: list[int], verdict: Verdict) -> Candidate:
        run, found = self._run, self._run.found
        span = run.span(*run.edges(rows[0]))
        candidate = Candidate(
            span.start, span.end, span.text, run.label(rows[0]), verdict.outcome, verdict.reason
        )
        for row in sorted(rows, key=lambda row: (found.action[row] != ACCEPT, found.source[row])):
            action = (*ACTIONS, "drop")[found.action[row]]
            probability = round(float(found.probability[row]), 4) or None
            support = Support(run.origin(row), action, DOUBTS[found.doubt[row]], probability)
            # Each name that the tagger is sure of is an echo of itself, which says nothing.
            echo = found.source[row] == run.stages.sources.document
            if support not in candidate.sources and not (echo and candidate.sources):
                candidate.sources.append(support)
        if run.stages.model and not (found.action[rows] == ACCEPT).any():
            candidate.score = run.score(rows[0])
            if candidate.score is not None:
                candidate.weights = self._weights(int(found.proposal[rows[0]]))
                low = verdict.outcome == "lost" and candidate.score < FAINT_SCORE
                candidate.faint = low and not any(map(run.is_the_users, rows))
        return candidate

    @cached_property
    def _contributions(self) -> dict[str, NDArray]:
        model, evidence = self._run.stages.model, self._run.reading.evidence
        return model.scorer.contributions(evidence) if model and model.scorer and evidence else {}

    @cached_property
    def _evidence_rows(self) -> NDArray:
        return self._run.reading.proposals.judged.cumsum() - 1

    def _weights(self, proposal: int) -> list[Weight]:
        judged = self._run.reading.proposals.judged
        if not judged[proposal]:
            return []
        weights: dict[str, Weight] = {}
        for name, column in self._contributions.items():
            if name not in ("bias", "label"):
                gloss = self._gloss(name, proposal)
                weight = weights.setdefault(gloss, Weight(gloss, 0.0, []))
                weight.weight = round(
                    weight.weight + float(column[self._evidence_rows[proposal]]), 3
                )
                weight.features.append(name)
        heaviest = sorted(weights.values(), key=lambda each: -abs(each.weight))
        return [each for each in heaviest[:_WEIGHTS_KEPT] if abs(each.weight) >= _LEAST_WEIGHT]

    def _gloss(self, feature: str, proposal: int) -> str:
        """`coarse@before size` in words."""
        if feature in _FEATURES:
            return _FEATURES[feature]
        phrases: dict[str, list[str]] = defaultdict(list)
        for column, _, at in (part.partition("@") for part in feature.split()):
            if at:
                known = (words for names, words in _COLUMNS.items() if re.fullmatch(names, column))
                phrases[next(known, f"the {column} of {{}}")].append(self._word(at, proposal))
        glosses = [words.format(" and ".join(dict.fromkeys(of))) for words, of in phrases.items()]
        return " with ".join(glosses or [_FEATURES.get(part, part) for part in feature.split()])

    def _word(self, at: str, proposal: int) -> str:
        run = self._run
        tokens, proposals = run.reading.scan.tokens, run.reading.proposals
        if at == "inside":
            return "its words"
        token = (proposals.first if at.startswith(("first", "before")) else proposals.last)[
            proposal
        ]
        side = at.removesuffix("2")
        if side in ("before", "after"):
            distance = (1 + (at != side)) * (1 if side == "after" else -1)
            if (token := tokens.neighbours(distance)[token]) < 0:
                return f"the sentence's edge {side} it"
        word = f"`{run.span(tokens.starts[token], tokens.ends[token]).text}`"
        return f"{word} {side} it" if side in ("before", "after") else word
