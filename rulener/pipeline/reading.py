"""All that the stages found in a passage, as numpy arrays, for the tools built on the engine."""

from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from rulener.annotate.layers import Layers
from rulener.arrays import Columns
from rulener.pipeline.workspace import Workspace
from rulener.scorer.constants import SCORE_STEPS
from rulener.scorer.maxent import Evidence

T = TypeVar("T", bound=Columns)


@dataclass
class Candidates(Columns):
    """The columns that scorer/candidates.py describes. Each backs its `proposal`, or -1."""

    start: NDArray
    end: NDArray
    label: NDArray
    action: NDArray
    priority: NDArray
    source: NDArray
    sense: NDArray
    doubt: NDArray
    probability: NDArray
    blocked: NDArray
    proposal: NDArray


@dataclass
class Proposals(Columns):
    """The columns that scorer/proposals.py describes, with `score` from 0 to 1."""

    first: NDArray
    last: NDArray
    label: NDArray
    start: NDArray
    end: NDArray
    probability: NDArray
    candidate: NDArray
    judged: NDArray
    score: NDArray


@dataclass
class Winners(Columns):
    """In the order of the text. `candidate` is the row that gave each its span and source."""

    start: NDArray
    end: NDArray
    label: NDArray
    score: NDArray
    candidate: NDArray


class Reading:
    """Each table is copied out of the workspace on first use. Positions count letters."""

    def __init__(self, workspace: Workspace, layers: Layers) -> None:
        self.workspace, self.layers, self.scan = workspace, layers, layers.scan

    @cached_property
    def candidates(self) -> Candidates:
        table = _copy(Candidates, self.workspace.candidates)
        table.blocked = table.blocked > 0
        return table

    @cached_property
    def proposals(self) -> Proposals:
        table = _copy(Proposals, self.workspace.proposals)
        table.judged, table.score = table.judged > 0, table.score / SCORE_STEPS
        return table

    @cached_property
    def evidence(self) -> Evidence | None:
        """With a row for each proposal that was judged."""
        model = self.workspace.stages.model
        return model.evidence(self.workspace.scorer, self.workspace.proposals) if model else None

    @cached_property
    def accepted(self) -> Winners:
        """The accepted matches that won among themselves."""
        rows = self.workspace.resolver.accepted.column("items")
        return self._winners(rows, np.ones(len(rows)))

    @cached_property
    def winners(self) -> Winners:
        winners = self.workspace.resolver.winners
        return self._winners(winners.column("candidate"), winners.column("score") / SCORE_STEPS)

    def _winners(self, rows: NDArray, scores: NDArray) -> Winners:
        found = self.candidates
        return Winners(found.start[rows], found.end[rows], found.label[rows], scores, rows)

    def matches(self, rule: str, as_names: bool = True) -> tuple[NDArray, NDArray]:
        """The starts and ends of a rule's matches, or of those that became candidates."""
        start, end, kind, number = self._matches
        own = number == self.workspace.stages.program.numbers.get(rule, -1)
        own &= kind >= as_names
        return start[own], end[own]

    @cached_property
    def _matches(self) -> list[NDArray]:
        return [
            self.workspace.matcher.found.column(name) for name in ("start", "end", "kind", "rule")
        ]


def _copy(table: type[T], rows: Any) -> T:
    return table(*(rows.column(column.name) for column in fields(table)))
