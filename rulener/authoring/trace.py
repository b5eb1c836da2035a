"""How far a rule got: its own steps, advanced one at a time over the chart that it ran on."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, islice, pairwise, product
from typing import Any

import numpy as np

from rulener.authoring.obstacles import Written, obstacle
from rulener.authoring.run import Run, short_path
from rulener.document import Span
from rulener.grammar.constants import NO_ORIGIN
from rulener.grammar.rule import Context, Rule
from rulener.grammar.schema import StepSpec
from rulener.grammar.steps import Capture, OneOf, Series, Step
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
class _Stretch:
    """The steps `first:stop` of a variant match the letters `start:end`."""

    progress: int
    variant: int
    first: int
    stop: int
    start: int
    end: int


class Tracer:
    def __init__(self, run: Run, rule: Rule) -> None:
        self._run, self._rule = run, rule
        self._patterns: Any = run.reading.workspace.patterns
        specs = rule.spec.pattern or [StepSpec(regex=rule.spec.regex)]
        self._variants = _variants(rule.pattern.steps, specs)

    def __call__(self, within: tuple[int, int] | None = None) -> RuleTrace:
        """Only what overlaps `within`, a span of letters, if that is given."""
        run, rule = self._run, self._rule
        trace = RuleTrace(rule.name, short_path(rule.path), rule.line)
        if not any(rule is running for running in run.stages.program.rules):
            disabled = rule.name in run.stages.pack.settings.disable
            cause = "pack.yaml disables it" if disabled else "it needs a model that is not running"
            trace.notice = f"It did not run: {cause}."
            return trace
        # Only the entities that stood before this rule ran are seen.
        self._patterns.rule = run.stages.program.numbers[rule.name]
        self._within = within or (0, len(run.letters))
        self._taken = np.zeros(len(run.letters), bool)
        for start, end in run.matches(rule.name):
            if self._claim(start, end) and start < self._within[1] and end > self._within[0]:
                outcome, reason = "matched", "it is a building block, so it marks nothing itself"
                if (row := run.row_of(rule, start, end)) is not None:
                    verdict = run.verdict(row)
                    outcome, reason = verdict.outcome, verdict.reason
                trace.matches.append(RuleMatch(run.span(start, end), outcome, reason))
        stretches = sorted(self._stretches(), key=self._rank)
        free = (stretch for stretch in stretches if self._claim(stretch.start, stretch.end))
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

    def _touches(self, start: int, end: int) -> bool:
        """A stretch that stops just short of the span failed on it, so it counts too."""
        return start <= self._within[1] and end >= self._within[0]

    def _rank(self, stretch: _Stretch) -> tuple[int, ...]:
        whole = not stretch.first and stretch.stop == len(self._variants[stretch.variant])
        return -whole, -stretch.progress, stretch.first, -stretch.stop, stretch.start, -stretch.end

    def _stretches(self) -> Iterator[_Stretch]:
        """Every stretch of steps that fits somewhere, whichever step it begins with."""
        scan = self._run.reading.scan
        sentences = scan.tokens.sentence_bounds
        left = sentences[max(int(sentences.searchsorted(self._within[0])) - 1, 0)]
        opens = scan.cuts.opens[left : min(self._within[1] + 1, len(self._run.letters))]
        starts = ((opens >= PLAUSIBLE).nonzero()[0] + left).tolist()
        for number, steps in enumerate(self._variants):
            for first, start in product(range(len(steps)), starts):
                if first and steps[first - 1].step.can_be_empty:
                    continue
                ends, progress = [start], 0
                for stop, written in enumerate(steps[first:], first + 1):
                    if not (ends := self._advance(written, ends, start)):
                        break
                    progress += written.telling
                    for end in ends if progress else ():
                        if self._touches(start, end):
                            yield _Stretch(progress, number, first, stop, start, end)

    def _advance(
        self, written: Written, positions: list[int], origin: int, forward: bool = True
    ) -> list[int]:
        ends = self._patterns.ends
        return sorted({end for at in positions for end in ends(written.step, at, origin, forward)})

    def _bounds(self, stretch: _Stretch) -> list[int]:
        """The edges between its steps, of which the earlier ones take what they can."""
        steps = self._variants[stretch.variant][stretch.first : stretch.stop]
        reached = [[stretch.start]]
        for written in steps[:-1]:
            reached.append(self._advance(written, reached[-1], stretch.start))
        bounds = [stretch.end]
        for written, starts in zip(reversed(steps), reversed(reached), strict=True):
            fits = (at for at in starts if bounds[0] in self._advance(written, [at], stretch.start))
            bounds.insert(0, max(fits))
        return bounds

    def _attempt(self, stretch: _Stretch) -> Attempt:
        run, steps = self._run, self._variants[stretch.variant]
        results = [StepResult(str(each), each.step.line, "untried") for each in steps]
        for number, (start, end) in enumerate(pairwise(self._bounds(stretch)), stretch.first):
            results[number].state = "matched" if start < end else "skipped"
            results[number].text = run.span(start, end).text if start < end else ""
        if stretch.first or stretch.stop < len(steps):
            failed = stretch.first - 1 if stretch.first else stretch.stop
            at = stretch.start if stretch.first else stretch.end
            token, reason = obstacle(run, steps[failed], at, not stretch.first)
            culprit = results[failed]
        else:
            culprit, token, reason = self._refusal(stretch)
            results.append(culprit)
        culprit.state, culprit.text = "failed", token.text if token else ""
        matched = run.span(stretch.start, stretch.end)
        return Attempt(matched, results, culprit.line, token, reason, stretch.progress)

    def _refusal(self, stretch: _Stretch) -> tuple[StepResult, Span | None, str]:
        """The whole pattern fits, so a context or a word's edge turned it down."""
        for context in self._rule.contexts:
            if not self._patterns.allows(context, stretch.start, stretch.end):
                return self._context_refusal(context, stretch)
        reason = "the match would begin or end inside a word"
        return StepResult("whole words", self._rule.line, "failed"), None, reason

    def _context_refusal(
        self, context: Context, stretch: _Stretch
    ) -> tuple[StepResult, Span | None, str]:
        run, tokens = self._run, self._run.reading.scan.tokens
        steps = list(map(Written, context.steps.steps, getattr(self._rule.spec, context.key)))
        at = stretch.end if context.forward else tokens.starts[tokens.at[stretch.start]]
        state = [int(at)]
        for written in steps if context.forward else reversed(steps):
            if not context.wanted and not written.step.can_be_empty:
                break
            if not (moved := self._advance(written, state, NO_ORIGIN, context.forward)):
                break
            state = moved
        at = state[-1 if context.forward else 0]
        token, reason = obstacle(run, written, at, context.forward)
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
            seen = self._run.letters.spaced(self._rule.spec.exact)[0].strip()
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
                if isinstance(choice, Series) and isinstance(own, list)
                else _variants([choice], own if isinstance(own, list) else [own])
                for choice, own in zip(bare.steps, choices, strict=True)
            ]
            options.append([variant for variants in inner for variant in variants])
        else:
            options.append([[Written(step, spec)]])
    spelt = [[*chain(*parts)] for parts in islice(product(*options), _MOST_VARIANTS + 1)]
    return spelt if len(spelt) <= _MOST_VARIANTS else [list(map(Written, steps, specs))]
