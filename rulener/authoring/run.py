"""What became of each candidate, read off the arrays that the pipeline left behind."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from rulener.document import Span
from rulener.engine import Engine
from rulener.grammar.rule import Rule
from rulener.lexicon.constants import ACCEPT, BLOCK, DOUBTS, DROP, ENTRY
from rulener.pipeline.reading import Winners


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


class Run:
    """One run of an engine over some texts. Positions count letters, as in the `Reading`."""

    def __init__(self, engine: Engine, texts: Sequence[str]) -> None:
        self.engine, self.stages = engine, engine.stages
        self.reading = engine.read(texts)
        self.found = self.reading.candidates
        self.letters = self.reading.scan.tokens.letters

    def span(self, start: int, end: int) -> Span:
        text, left, right = map(int, self.letters.locate(np.intp(start), np.intp(end)))  # type: ignore[arg-type]
        return Span(left, right, self.letters.texts[text][left:right])

    def edges(self, row: int) -> tuple[int, int]:
        """A proposed candidate competes with the span of its proposal, which has no clitics."""
        if (number := self.found.proposal[row]) >= 0:
            row = self.reading.proposals.candidate[number]
        return int(self.found.start[row]), int(self.found.end[row])

    def label(self, row: int) -> str:
        return self.stages.labels.names[self.found.label[row]]

    def score(self, row: int) -> float | None:
        number = self.found.proposal[row]
        return float(self.reading.proposals.score[number]) if number >= 0 else None

    def origin(self, row: int) -> Origin:
        source = self.stages.sources.all[self.found.source[row]]
        if source.rule:
            return Origin(source.name, short_path(source.rule.path), source.rule.line)
        if source.lexicon:
            entry = self.stages.scanner.gazetteer.senses[self.found.sense[row], ENTRY]
            line = int(source.lexicon.lines[entry])
            return Origin(source.name, short_path(source.lexicon.file.path), line)
        if source.correction and source.path:
            return Origin(source.name, short_path(source.path), source.correction.line)
        return Origin(source.name)

    def is_the_users(self, row: int) -> bool:
        source = self.stages.sources.all[self.found.source[row]]
        return source.path is not None and not source.built_in

    def is_correction(self, row: int) -> bool:
        return bool(self.found.source[row] >= self.stages.sources.first_correction)

    def describe(self, row: int) -> str:
        text = " ".join(self.span(*self.edges(row)).text.split())
        return f"`{text}` as {self.label(row)}, from {self.origin(row)}"

    def matches(self, rule: str) -> list[tuple[int, int]]:
        """Of a rule's matches, those that a reader would mark: leftmost, longest, and apart."""
        starts, ends = self.reading.matches(rule, self.stages.compiler.rules[rule].label >= 0)
        chosen: list[tuple[int, int]] = []
        for start, end in dict(sorted(zip(starts.tolist(), ends.tolist(), strict=True))).items():
            if not chosen or chosen[-1][1] <= start:
                chosen.append((start, end))
        return chosen

    def row_of(self, rule: Rule, start: int, end: int) -> int | None:
        """The candidate that a rule's match became. A building block makes none."""
        return self._rule_rows.get((f"rule:{rule.name}", start, end))

    @cached_property
    def _rule_rows(self) -> dict[tuple[str, int, int], int]:
        sources, found = self.stages.sources, self.found
        rows = ((found.source >= sources.first_rule) & (found.source < sources.tagger)).nonzero()[0]
        columns = (column[rows].tolist() for column in (found.source, found.start, found.end))
        return {
            (sources.names[source], start, end): row
            for row, source, start, end in zip(rows.tolist(), *columns, strict=True)
        }

    def verdict(self, row: int) -> Verdict:
        action, (start, end) = self.found.action[row], self.edges(row)
        if action == BLOCK:
            label = self.label(row)
            kind = "every candidate" if label == "*" else f"each {label}"
            if self.is_correction(row):
                return Verdict("blocks", "a correction says that it is no name")
            if doubt := DOUBTS[self.found.doubt[row]]:
                reach = "that the model judges, and that begins or ends with it"
                return Verdict("blocks", f"{doubt}, so it removes only {kind} {reach}")
            return Verdict("blocks", f"it removes {kind} that it overlaps")
        if action == DROP:
            doubt = DOUBTS[self.found.doubt[row]] or "it is only proposed"
            return Verdict("lost", f"{doubt}, and no model judges it; `accept` would keep it")
        if self.found.blocked[row]:
            return self._blocked(row)
        winners = _overlapping(self.reading.winners, start, end)
        same = (winners.start == start) & (winners.end == end)
        if (same & (winners.label == self.found.label[row])).any():
            return Verdict("won", self._why_won(row, int(winners.candidate[0])))
        if action == ACCEPT:
            return self._outranked(row, winners)
        return self._outscored(row, winners)

    def _why_won(self, row: int, winner: int) -> str:
        if self.is_correction(winner):
            return "a correction says so"
        if self.found.action[winner] == ACCEPT:
            return f"accepted by {self.origin(winner).name}"
        if not self.stages.model:
            return "it is in a lexicon, and no model runs"
        return f"its score reaches the threshold of {self.stages.min_score:g}"

    def _blocked(self, row: int) -> Verdict:
        found = self.found
        near = (found.start < found.end[row]) & (found.end > found.start[row])
        rows = near.nonzero()[0].tolist()
        if corrections := [other for other in rows if self.is_correction(other)]:
            return Verdict("blocked", f"{self.origin(corrections[0])} overrules it", corrections[0])
        for block in rows:
            if found.action[block] == BLOCK and self._removes(block, row):
                return Verdict("blocked", f"{self.origin(block)} blocks it", block)
        return Verdict("lost", "it would split one written character")

    def _removes(self, block: int, row: int) -> bool:
        """Which of several blocks to name. Whether the row is blocked is the engine's word."""
        found = self.found
        if found.label[block] not in (0, found.label[row]):
            return False
        if found.action[row] == ACCEPT:
            longer = found.end[row] - found.start[row] > found.end[block] - found.start[block]
            return not (longer or found.doubt[block])
        shares_edge = found.start[block] == found.start[row] or found.end[block] == found.end[row]
        return bool(shares_edge or not found.doubt[block])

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
        score, least = self.score(row) or 0.0, self.stages.min_score
        proposal = int(self.found.proposal[row])
        if not self.reading.proposals.judged[proposal]:
            backing = "a built-in rule or an ambiguous built-in entry"
            return Verdict("lost", f"only {backing} backs it, and the tagger gives it no chance")
        if self.stages.model and score < least:
            return Verdict("lost", f"its score is under the threshold of {least:g}")
        if (rival := self.reading.workspace.resolver.obstacle_to(proposal)) >= 0:
            return Verdict("lost", self._against_accepted(row, rival), rival)
        scored = winners[self.found.action[winners.candidate] != ACCEPT]
        if not len(scored):
            return Verdict("lost", "it overlaps a proposal of higher rank")
        rival = int(scored.candidate[scored.score.argmax()])
        if not self.stages.model:
            return Verdict("lost", f"{self.describe(rival)}, ranks higher", rival)
        others = " with its neighbours" if scored.score.max() < score else ""
        return Verdict("lost", f"{self.describe(rival)}, scores more{others}", rival)

    def _against_accepted(self, row: int, rival: int) -> str:
        (start, end), (left, right) = self.edges(row), self.edges(rival)
        token = self.reading.scan.tokens.at
        added = token[left] - token[start] + token[end - 1] - token[right - 1]
        if start <= left and right <= end and added == 1 and self.found.priority[rival] <= 0:
            return f"it only adds a character to {self.describe(rival)}, and is not near certain"
        return f"{self.describe(rival)}, is accepted"


def _overlapping(winners: Winners, start: int, end: int) -> Winners:
    return winners[winners.end.searchsorted(start, "right") : winners.start.searchsorted(end)]
