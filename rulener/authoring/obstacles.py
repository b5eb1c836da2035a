"""Why one step does not fit at one place, in words that say what to change."""

from collections.abc import Iterator
from dataclasses import dataclass

import msgspec
import numpy as np

from rulener.authoring.run import Run
from rulener.document import Span
from rulener.grammar.constants import NO_ORIGIN
from rulener.grammar.schema import StepSpec
from rulener.grammar.steps import Filtered, Listed, Not, OfLabel, Repeat, Step
from rulener.lexicon.constants import BLOCK, CUT, DOUBTS
from rulener.text.constants import CHARACTER, PLAUSIBLE

_WORDS_SHOWN = 6


@dataclass
class Written:
    """A compiled step with the YAML that it came from."""

    step: Step
    spec: StepSpec

    @property
    def telling(self) -> int:
        """How much a match of it says. `any` and optional steps fit everywhere; a regex, often."""
        spec = self.spec
        if self.step.can_be_empty:
            return 0
        if spec.word or spec.listed or spec.entity or spec.rule or spec.one_of:
            return 2
        return any((spec.regex, spec.prefix, spec.suffix, spec.pos, spec.concept, spec.chunk))

    def __str__(self) -> str:
        return _written(self.spec)


def _written(value: object) -> str:
    if isinstance(value, StepSpec):
        given = [(f, getattr(value, f.name)) for f in msgspec.structs.fields(value)]
        keys = [(f.encode_name, own) for f, own in given if own and f.name != "capture"]
        return ", ".join(f"{key}: {_written(own)}" for key, own in keys)
    if isinstance(value, list):
        more = ["…"] * (len(value) > _WORDS_SHOWN)
        return f"[{', '.join([*map(_written, value[:_WORDS_SHOWN]), *more])}]"
    return "true" if value is True else str(value)


def obstacle(run: Run, written: Written, at: int, forward: bool) -> tuple[Span | None, str]:
    """The token beside the position `at`, and why the step does not take it."""
    tokens = run.reading.scan.tokens
    if at in tokens.sentence_bounds:
        return None, f"the sentence {'ends before' if forward else 'begins after'} this step"
    token = int(tokens.at[at if forward else at - 1])
    start, end = (at, int(tokens.ends[token])) if forward else (int(tokens.starts[token]), at)
    span = run.span(start, end)
    place = _Place(run, written, start, end, forward)
    causes = (*place.refused(), *place.clitics(), *place.doubts(), *place.unseen(), *place.skips())
    return span, next(iter(causes), None) or place.plain()


@dataclass
class _Place:
    run: Run
    written: Written
    start: int
    end: int
    forward: bool

    @property
    def _word(self) -> str:
        return self._quote(self.start, self.end)

    def _quote(self, start: int, end: int) -> str:
        return f"`{self.run.span(start, end).text}`"

    def _fits(self, step: Step, at: int) -> bool:
        return bool(self.run.reading.workspace.patterns.ends(step, at, NO_ORIGIN, self.forward))

    def _layers(self) -> Iterator[object]:
        """The step and those that it wraps."""
        step: object = self.written.step
        while step is not None:
            yield step
            step = getattr(step, "step", None)

    def refused(self) -> Iterator[str]:
        near = self.start if self.forward else self.end
        for step in self._layers():
            if isinstance(step, Filtered) and self._fits(step.step, near):
                passes = self.run.reading.workspace.patterns.passes
                for test in step.tests:
                    if isinstance(test, Not) and not passes(test, self.start, self.end):
                        yield f"`not` excludes {self._word}"

    def clitics(self) -> Iterator[str]:
        cuts = self.run.reading.scan.cuts
        if self.forward:
            for at in range(self.start + 1, self.end):
                if cuts.opens[at] >= PLAUSIBLE and self._fits(self.written.step, at):
                    yield self._stray("the clitic ", self.start, at)
        elif cuts.opens[self.end] == PLAUSIBLE and self._fits(self.written.step, self.start):
            yield self._stray("the clitic ", self.start, self.end)

    def skips(self) -> Iterator[str]:
        beyond = self.end if self.forward else self.start
        goes_on = (
            self.written.telling and beyond not in self.run.reading.scan.tokens.sentence_bounds
        )
        if goes_on and self._fits(self.written.step, beyond):
            yield self._stray("", self.start, self.end)

    def _stray(self, kind: str, start: int, end: int) -> str:
        word = self.run.span(start, end).text
        return (
            f"{kind}`{word}` stands in between; a step `word: {word}` with `optional: true` "
            "would let it through"
        )

    def doubts(self) -> Iterator[str]:
        matches = self.run.reading.scan.matches
        here = matches.start == self.start if self.forward else matches.end == self.end
        for step in self._layers():
            if isinstance(step, Listed):
                own = np.isin(matches.source, step.sources)
                for row in (here & own & (matches.doubt >= CUT)).nonzero()[0]:
                    word = self._quote(matches.start[row], matches.end[row])
                    yield f"{word} is listed, but {DOUBTS[matches.doubt[row]]}"

    def unseen(self) -> Iterator[str]:
        """Candidates of the wanted label that `entity` is not shown."""
        run, found = self.run, self.run.found
        here = found.start == self.start if self.forward else found.end == self.end
        for step in self._layers():
            if isinstance(step, OfLabel):
                own = here & np.isin(found.label, step.labels) & (found.action != BLOCK)
                rows = own.nonzero()[0]
                for row in rows[
                    np.lexsort((-found.probability[rows], found.source[rows]))
                ].tolist():
                    if cause := self._hidden(row):
                        yield f"`entity` does not see {run.describe(row)}: {cause}"

    def _hidden(self, row: int) -> str:
        run, found = self.run, self.run.found
        source = run.stages.sources.all[found.source[row]]
        if found.blocked[row]:
            return run.verdict(row).reason
        if source.rule:
            return "that rule does not come before this one"
        if found.doubt[row]:
            return f"{DOUBTS[found.doubt[row]]}; the action `accept` on its row would show it"
        if 0 < (probability := found.probability[row]) <= 0.5:
            return f"the tagger gives it only {probability:.2f}; a lexicon row would show it"
        return ""

    def plain(self) -> str:
        spec, word = self.written.spec, self._word
        if spec.regex and not (spec.word or spec.listed or spec.entity or spec.rule):
            folded = self.run.letters.folded[self.start : self.end]
            seen = "" if f"`{folded}`" == word else f", which it sees as `{folded}`"
            return f"the regex does not match the whole of {word}{seen}"
        if spec.prefix or spec.suffix or spec.regex:
            return f"{word} does not fit"
        if any(isinstance(step, Repeat) and step.least > 1 for step in self._layers()):
            return f"the step does not repeat often enough at {word}"
        verb = "begins" if self.forward else "ends"
        # In a script of single characters, a token is seldom the whole word.
        if (spec.listed or spec.word) and self.run.letters.kinds[self.start] == CHARACTER:
            return f"no word of {_written(spec.listed or spec.word)} {verb} at {word}"
        if spec.entity:
            return f"nothing marks {word} as {_written(spec.entity)}; a lexicon row would"
        if spec.listed:
            return f"{word} is not in {_written(spec.listed)}"
        if spec.word:
            return f"{word} is not {_written(spec.word)}"
        if spec.rule:
            return f"no match of {_written(spec.rule)} {verb} at {word}; trace that rule next"
        return f"{word} does not fit"
