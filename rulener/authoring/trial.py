"""What became of each candidate, read off the arrays that the pipeline left behind."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from rulener.arrays import NOTHING
from rulener.document import Span
from rulener.engine import Engine
from rulener.grammar.edges import pair
from rulener.grammar.rule import Rule, as_names
from rulener.lexicon.constants import ACCEPT, BLOCK, DOUBTS
from rulener.scorer.candidates import DROP, blocked
from rulener.scorer.resolve import Winners, may_stand


@dataclass(frozen=True)
class Origin:
    """A source of candidates, such as `rule:district`, and where it is written."""

    name: str
    path: str | None = None
    line: int | None = None

    def __str__(self) -> str:
        return f"{self.name} ({place(self.path, self.line)})" if self.path else self.name


@dataclass(frozen=True)
class Verdict:
    """`outcome` is `won`, `part`, `lost`, `blocked` or `blocks`. `rival` is a candidate's row."""

    outcome: str
    reason: str
    rival: int | None = None


def short_path(path: Path) -> str:
    """The path from the working folder, if it lies there."""
    here = Path.cwd()
    return str(path.relative_to(here) if path.is_relative_to(here) else path)


def place(path: str | None, line: int | None) -> str:
    return ":".join(str(part) for part in (path, line) if part)


def leftmost_longest(keys: NDArray) -> list[tuple[int, int]]:
    """Of a rule's matches, those that a reader would mark: no two overlap."""
    chosen: list[tuple[int, int]] = []
    longest = {key >> 32: key & 0xFFFFFFFF for key in np.sort(keys).tolist()}
    for start, end in longest.items():
        if not chosen or chosen[-1][1] <= start:
            chosen.append((start, end))
    return chosen


class Trial:
    """One run of an engine over some texts. Positions count letters, as in the `Reading`."""

    def __init__(self, engine: Engine, texts: Sequence[str]) -> None:
        self.engine, self.stages = engine, engine.stages
        self.reading = engine.read(texts)
        self.found = self.reading.candidates
        self.letters = self.reading.scan.tokens.letters
        self.proposal = np.full(len(self.found), -1)
        self.proposal[self.reading.proposed] = self.reading.backs

    def span(self, start: int, end: int) -> Span:
        text, left, right = map(int, self.letters.locate(np.intp(start), np.intp(end)))  # type: ignore[arg-type]
        return Span(left, right, self.letters.texts[text][left:right])

    def text_of(self, position: int) -> int:
        return int(self.letters.bounds.searchsorted(position, "right")) - 1

    def edges(self, row: int) -> tuple[int, int]:
        """A proposed candidate competes with the span of its proposal, which has no clitics."""
        if (number := self.proposal[row]) >= 0:
            row = self.reading.proposals.candidate[number]
        return int(self.found.start[row]), int(self.found.end[row])

    def label(self, row: int) -> str:
        return self.stages.labels.names[self.found.label[row]]

    def score(self, row: int) -> float | None:
        number = self.proposal[row]
        return float(self.reading.scores[number]) if number >= 0 else None

    def origin(self, row: int) -> Origin:
        source = self.stages.sources.all[self.found.source[row]]
        if source.rule:
            return Origin(source.name, short_path(source.rule.path), source.rule.line)
        if source.lexicon:
            entry = self.stages.scanner.gazetteer.senses.entry[self.found.sense[row]]
            line = int(source.lexicon.lines[entry])
            return Origin(source.name, short_path(source.lexicon.file.path), line)
        return Origin(source.name)

    def is_the_users(self, row: int) -> bool:
        source = self.stages.sources.all[self.found.source[row]]
        written = source.rule or source.lexicon
        return written is not None and not written.file.built_in

    def describe(self, row: int) -> str:
        text = " ".join(self.span(*self.edges(row)).text.split())
        return f"`{text}` as {self.label(row)}, from {self.origin(row)}"

    def matches(self, rule: Rule) -> NDArray:
        """All that a rule matched, as sorted pairs of positions."""
        keys = self.reading.board.found.get(rule.name, NOTHING)
        return as_names(self.reading.board, keys) if rule.label >= 0 and len(keys) else keys

    def row_of(self, rule: Rule, start: int, end: int) -> int | None:
        """The candidate that a rule's match became. A building block makes none."""
        return self._rule_rows.get((rule.name, start << 32 | end))

    @cached_property
    def _rule_rows(self) -> dict[tuple[str, int], int]:
        sources, found = self.stages.sources, self.found
        rows = ((found.source >= sources.first_rule) & (found.source < sources.tagger)).nonzero()[0]
        names = [name.removeprefix("rule:") for name in sources.names[found.source[rows]]]
        keys = pair(found.start[rows], found.end[rows]).tolist()
        return dict(zip(zip(names, keys, strict=True), rows.tolist(), strict=True))

    def verdict(self, row: int) -> Verdict:
        action, (start, end) = self.found.action[row], self.edges(row)
        if action == BLOCK:
            label = self.label(row)
            kind = "every candidate" if label == "*" else f"each {label}"
            return Verdict("blocks", f"it removes {kind} that it overlaps")
        if action == DROP:
            doubt = DOUBTS[self.found.doubt[row]] or "it is only proposed"
            return Verdict("lost", f"{doubt}, and no model judges it; `accept` would keep it")
        if self.reading.blocked[row]:
            return self._blocked(row)
        winners = _overlapping(self.reading.winners, start, end)
        same = (winners.start == start) & (winners.end == end)
        if (same & (winners.label == self.found.label[row])).any():
            return Verdict("won", self._why_won(row, int(winners.candidate[0])))
        if action == ACCEPT:
            return self._outranked(row, winners)
        return self._outscored(row, winners)

    def _why_won(self, row: int, winner: int) -> str:
        if self.found.action[winner] == ACCEPT:
            return f"accepted by {self.origin(winner).name}"
        if not self.stages.model:
            return "it is in a lexicon, and no model runs"
        return f"its score reaches the threshold of {self.stages.min_score:g}"

    def _blocked(self, row: int) -> Verdict:
        found = self.found
        near = (found.start < found.end[row]) & (found.end > found.start[row])
        for block in (near & (found.action == BLOCK)).nonzero()[0].tolist():
            if blocked(found[row : row + 1], found[block : block + 1])[0]:
                return Verdict("blocked", f"{self.origin(block)} blocks it", block)
        return Verdict("lost", "it would split one written character")

    def _outranked(self, row: int, winners: Winners) -> Verdict:
        found, (start, end) = self.found, self.edges(row)
        accepted = _overlapping(self.reading.accepted, start, end).candidate.tolist()
        stronger = [other for other in accepted if other != row]
        rival = min(stronger, key=self._rank) if stronger else int(winners.candidate[0])
        left, right = self.edges(rival)
        if left <= start and end <= right and right - left > end - start:
            advice = "; a `priority` above that one's would keep it apart"
            return Verdict("part", f"it lies inside {self.describe(rival)}{advice}", rival)
        if found.priority[rival] > found.priority[row]:
            cause = "has a higher priority"
        elif right - left > end - start:
            cause = "is longer"
        elif self._rank(rival)[2] < self._rank(row)[2]:
            cause = "is not inherited"
        else:
            cause = "starts earlier" if left < start else "comes first in the files"
        return Verdict("lost", f"{self.describe(rival)}, {cause}", rival)

    def _rank(self, row: int) -> tuple[int, ...]:
        found = self.found
        depth = self.stages.sources.depths[found.source[row]]
        return -found.priority[row], found.start[row] - found.end[row], depth, found.start[row]

    def _outscored(self, row: int, winners: Winners) -> Verdict:
        score, least, (start, end) = self.score(row) or 0.0, self.stages.min_score, self.edges(row)
        if score < least:
            return Verdict("lost", f"its score is under the threshold of {least:g}")
        accepted = _overlapping(self.reading.accepted, start, end)
        own = Winners(*(np.array([value]) for value in (start, end, 0, score, row)))
        token = self.reading.scan.tokens.at
        for number, rival in enumerate(accepted.candidate.tolist()):
            priority = self.found.priority[[rival]]
            if not may_stand(own, accepted[number : number + 1], priority, token)[0]:
                return Verdict("lost", f"{self.describe(rival)}, is accepted", rival)
        scored = winners[self.found.action[winners.candidate] != ACCEPT]
        if not len(scored):
            return Verdict("lost", "it overlaps a proposal of higher rank")
        rival = int(scored.candidate[scored.score.argmax()])
        if not self.stages.model:
            return Verdict("lost", f"{self.describe(rival)}, ranks higher", rival)
        others = " with its neighbours" if scored.score.max() < score else ""
        return Verdict("lost", f"{self.describe(rival)}, scores more{others}", rival)


def _overlapping(winners: Winners, start: int, end: int) -> Winners:
    return winners[winners.end.searchsorted(start, "right") : winners.start.searchsorted(end)]
