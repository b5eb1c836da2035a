"""How far a rule got: its own steps, advanced one at a time over the board that it ran on."""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, field
from itertools import chain, islice, product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rulener.authoring.obstacles import Written, obstacle
from rulener.authoring.trial import Trial, leftmost_longest, short_path
from rulener.document import Span
from rulener.grammar.edges import Board, pair, unpair
from rulener.grammar.rule import Context, Rule
from rulener.grammar.schema import StepSpec
from rulener.grammar.steps import Capture, OneOf, Sequence, Step
from rulener.text.constants import PLAUSIBLE

_ATTEMPTS_KEPT = 3
_MOST_VARIANTS = 24


@dataclass
class StepResult:
    """`state` is `matched`, `skipped` (it is optional), `failed` or `untried`."""

    step: str
    line: int
    state: str
    text: str = ""


@dataclass
class Attempt:
    """A place where part of a rule fits. `token` is where the step at `line` failed."""

    matched: Span | None
    steps: list[StepResult]
    line: int
    token: Span | None
    reason: str
    progress: int = 0


@dataclass
class RuleMatch:
    span: Span
    outcome: str
    reason: str


@dataclass
class RuleTrace:
    """`notice` says why a rule did not run at all."""

    rule: str
    path: str
    line: int
    matches: list[RuleMatch] = field(default_factory=list)
    attempts: list[Attempt] = field(default_factory=list)
    notice: str = ""


@dataclass(frozen=True)
class _Run:
    """The steps `first:stop` of a variant match the letters `start:end`."""

    progress: int
    variant: int
    first: int
    stop: int
    start: int
    end: int


class Tracer:
    def __init__(self, trial: Trial, rule: Rule) -> None:
        self._trial, self._rule = trial, rule
        specs = rule.spec.pattern or [StepSpec(regex=rule.spec.regex)]
        self._variants = _variants(rule.pattern.steps, specs)

    def __call__(self, within: tuple[int, int] | None = None) -> RuleTrace:
        """Only what overlaps `within`, a span of letters, if that is given."""
        trial, rule = self._trial, self._rule
        trace = RuleTrace(rule.name, short_path(rule.path), rule.line)
        if not any(rule is running for running in trial.stages.program.rules):
            disabled = rule.name in trial.stages.pack.settings.disable
            cause = "pack.yaml disables it" if disabled else "it needs a model that is not running"
            trace.notice = f"It did not run: {cause}."
            return trace
        self._board = _board_before(trial, rule)
        self._within = within or (0, len(trial.letters))
        self._taken = np.zeros(len(trial.letters), bool)
        for start, end in leftmost_longest(trial.matches(rule)):
            if self._claim(start, end) and start < self._within[1] and end > self._within[0]:
                outcome, reason = "matched", "it is a building block, so it marks nothing itself"
                if (row := trial.row_of(rule, start, end)) is not None:
                    verdict = trial.verdict(row)
                    outcome, reason = verdict.outcome, verdict.reason
                trace.matches.append(RuleMatch(trial.span(start, end), outcome, reason))
        runs = sorted(self._runs(), key=self._rank)
        free = (run for run in runs if self._claim(run.start, run.end))
        for attempt in map(self._attempt, islice(free, _ATTEMPTS_KEPT)):
            repeats = any(attempt.reason == other.reason for other in trace.attempts)
            if not repeats and attempt.progress == (trace.attempts or [attempt])[0].progress:
                trace.attempts.append(attempt)
        if not (trace.matches or trace.attempts):
            trace.attempts = [self._nowhere()]
        return trace

    def _claim(self, start: int, end: int) -> bool:
        if not self._touches(start, end):
            return False
        if self._taken[start:end].any():
            return False
        self._taken[start:end] = True
        return True

    def _touches(self, start: Any, end: Any) -> Any:
        """A run that stops just short of the span failed on it, so it counts too."""
        return (start <= self._within[1]) & (end >= self._within[0])

    def _rank(self, run: _Run) -> tuple[int, ...]:
        whole = not run.first and run.stop == len(self._variants[run.variant])
        return -whole, -run.progress, run.first, -run.stop, run.start, -run.end

    def _runs(self) -> Iterator[_Run]:
        """Every stretch of steps that fits somewhere, whichever step it begins with."""
        cuts = self._board.cuts
        starts = (cuts.opens[:-1] >= PLAUSIBLE).nonzero()[0]
        for number, steps in enumerate(self._variants):
            for first in range(len(steps)):
                if first and steps[first - 1].step.can_be_empty:
                    continue
                state, progress = pair(starts, starts), 0
                for stop, written in enumerate(steps[first:], first + 1):
                    if not len(state := written.step.advance(self._board, state, True)):
                        break
                    progress += written.telling
                    for key in state[self._touches(*unpair(state))].tolist() if progress else ():
                        yield _Run(progress, number, first, stop, key >> 32, key & 0xFFFFFFFF)

    def _attempt(self, run: _Run) -> Attempt:
        trial, steps = self._trial, self._variants[run.variant]
        results = [StepResult(str(each), each.step.line, "untried") for each in steps]
        named = [Capture(str(n), steps[n].step) for n in range(run.first, run.stop)]
        for result in results[run.first : run.stop]:
            result.state = "skipped"
        spans = (np.array([value]) for value in (0, run.start, run.end))
        for name, _, starts, ends in Sequence(list(named)).captures(self._board, *spans):
            if name.isdecimal() and run.first <= int(name) < run.stop:
                result = results[int(name)]
                result.state, result.text = "matched", trial.span(starts[0], ends[0]).text
        if run.first or run.stop < len(steps):
            failed = run.first - 1 if run.first else run.stop
            at = run.start if run.first else run.end
            token, reason = obstacle(trial, self._board, steps[failed], at, not run.first)
            culprit = results[failed]
        else:
            culprit, token, reason = self._refusal(run)
            results.append(culprit)
        culprit.state, culprit.text = "failed", token.text if token else ""
        matched = trial.span(run.start, run.end)
        return Attempt(matched, results, culprit.line, token, reason, run.progress)

    def _refusal(self, run: _Run) -> tuple[StepResult, Span | None, str]:
        """The whole pattern fits, so a context or a word's edge turned it down."""
        for context in self._rule.contexts:
            if not context.holds(self._board, np.array([run.start]), np.array([run.end]))[0]:
                return self._context_refusal(context, run)
        reason = "the match would begin or end inside a word"
        return StepResult("whole words", self._rule.line, "failed"), None, reason

    def _context_refusal(self, context: Context, run: _Run) -> tuple[StepResult, Span | None, str]:
        trial, tokens = self._trial, self._board.tokens
        steps = list(map(Written, context.steps.steps, getattr(self._rule.spec, context.key)))
        at = run.end if context.forward else tokens.starts[tokens.at[run.start]]
        state = pair(np.array([at]), np.array([at]))
        for written in steps if context.forward else reversed(steps):
            if not context.wanted and not written.step.can_be_empty:
                break
            if not len(moved := written.step.advance(self._board, state, context.forward)):
                break
            state = moved
        at = int(unpair(state)[1][-1 if context.forward else 0])
        token, reason = obstacle(trial, self._board, written, at, context.forward)
        if not context.wanted:
            side = "follows" if context.forward else "precedes"
            reason = f"{f'`{token.text}`' if token else 'what it forbids'} {side} the match"
        return StepResult(f"{context.key}: {written}", written.step.line, "failed"), token, reason

    def _nowhere(self) -> Attempt:
        steps = self._variants[0] if len(self._variants) == 1 else self._top_steps()
        results = [StepResult(str(each), each.step.line, "untried") for each in steps]
        culprit = results[next((n for n, each in enumerate(steps) if each.telling), 0)]
        culprit.state = "failed"
        reason = "no step fits any word here"
        if self._rule.spec.regex:
            seen = self._trial.letters.spaced(self._rule.spec.exact)[0].strip()
            reason = f"it must fit whole tokens of the folded text, which reads `{seen[:200]}`"
        return Attempt(None, results, culprit.line, None, reason)

    def _top_steps(self) -> list[Written]:
        return list(map(Written, self._rule.pattern.steps, self._rule.spec.pattern))


def _variants(steps: list[Step], specs: list[StepSpec]) -> list[list[Written]]:
    """The pattern with each plain `one_of` spelt out, so that a step inside one can be blamed."""
    options = []
    for step, spec in zip(steps, specs, strict=True):
        bare = step.step if isinstance(step, Capture) else step
        choices = spec.one_of or []
        if isinstance(bare, OneOf) and any(isinstance(c, list) and c[1:] for c in choices):
            inner = [
                _variants(choice.steps, own)
                if isinstance(choice, Sequence) and isinstance(own, list)
                else _variants([choice], own if isinstance(own, list) else [own])
                for choice, own in zip(bare.choices, choices, strict=True)
            ]
            options.append([variant for variants in inner for variant in variants])
        else:
            options.append([[Written(step, spec)]])
    spelt = [[*chain(*parts)] for parts in islice(product(*options), _MOST_VARIANTS + 1)]
    return spelt if len(spelt) <= _MOST_VARIANTS else [list(map(Written, steps, specs))]


def _board_before(trial: Trial, rule: Rule) -> Board:
    """The board without the entities that this rule and the later ones added to it."""
    board, rules = copy(trial.reading.board), trial.stages.program.rules
    entities: dict[int, list[NDArray]] = {label: [*own] for label, own in board.entities.items()}
    for later in rules[[each.name for each in rules].index(rule.name) :]:
        if later.label >= 0 and later.spec.action != "block" and later.name in board.found:
            entities[later.label].pop()
    board.entities = entities
    return board
