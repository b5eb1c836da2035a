"""Why the engine answered as it did. Everything here is read off one real run of the pipeline."""

import re
from dataclasses import dataclass, field
from itertools import islice, pairwise

import numpy as np

from rulener.authoring.candidates import Candidate, CandidateMaker
from rulener.authoring.remedy import Remedy, remedy_for
from rulener.authoring.run import Run
from rulener.authoring.trace import RuleTrace, Tracer
from rulener.document import Span
from rulener.engine import Engine
from rulener.errors import RulenerError, suggestion
from rulener.text.passages import PASSAGE

# A longer text is matched in pieces, so no one run would explain it.
MAX_CHARACTERS = PASSAGE

_MOST_OCCURRENCES = 50
_CONTEXT = 8


@dataclass(slots=True)
class CutToken(Span):
    """A token as rules see it. `pieces` are its clitics and its bare word, in order."""

    folded: str
    pieces: list[str]


@dataclass(slots=True)
class SpanAnswer(Span):
    """`label` is the one that was asked for. `near_miss` is a rule that got part of the way."""

    label: str | None
    is_entity: bool
    reason: str
    remedy: Remedy | None = None
    near_miss: RuleTrace | None = None


@dataclass
class Explanation:
    text: str
    tokens: list[CutToken] = field(default_factory=list)
    candidates: list[Candidate] = field(default_factory=list)
    rule: RuleTrace | None = None
    span: SpanAnswer | None = None


def explain(
    engine: Engine,
    text: str,
    rule: str | None = None,
    span: str | tuple[int, int] | None = None,
    label: str | None = None,
    remedy: bool = True,
    links: bool = True,
) -> Explanation:
    """Every candidate of a text, or with `span` (words, or offsets) those that overlap it.

    `rule` adds how far that rule got. `label` is the one that the span should have. Finding the
    span's `remedy` loads the engine again, and so takes most of the time. Finding `links`
    links the whole text.
    """
    if len(text) > MAX_CHARACTERS:
        raise RulenerError(
            f"The text is over the limit of {MAX_CHARACTERS:,} characters for an explanation. "
            "Give the passage that puzzles you."
        )
    rules = engine.stages.compiler.rules
    if rule is not None and (rule := rule.removeprefix("rule:")) not in rules:
        raise RulenerError(f"No rule is called `{rule}`. {suggestion(rule, rules)}")
    run = Run(engine, [text])
    within = None if span is None else _locate(run, span)
    start, end = within or (0, len(run.letters))
    found, explanation = run.found, Explanation(text, _tokens(run, start, end))
    rows = ((found.start < end) & (found.end > start)).nonzero()[0]
    explanation.candidates = CandidateMaker(run)(rows.tolist())
    if links:
        _add_links(run, explanation.candidates)
    if rule is not None:
        explanation.rule = Tracer(run, rules[rule])(within)
    if within:
        explanation.span = _answer(run, start, end, explanation, label, remedy)
    return explanation


def _add_links(run: Run, candidates: list[Candidate]) -> None:
    (document,) = run.engine.documents(run.reading)
    spans = [(entity.start, entity.end) for entity in document.entities]
    reasons = dict(zip(spans, run.engine.linker.reasons(document), strict=True))
    for each in candidates:
        if each.outcome == "won":
            each.link = reasons.get((each.start, each.end), "")


def _tokens(run: Run, left: int, right: int) -> list[CutToken]:
    tokens, cuts = run.reading.scan.tokens, run.reading.scan.cuts
    made = []
    table = np.stack([tokens.starts, cuts.heads, cuts.tails, tokens.ends], axis=1)
    for edges in table[max(tokens.at[left] - _CONTEXT, 0) : tokens.at[right] + _CONTEXT].tolist():
        start, end = edges[0], edges[-1]
        pieces = [run.span(a, b).text for a, b in pairwise(edges) if a < b]
        span = run.span(start, end)
        made.append(
            CutToken(span.start, span.end, span.text, run.letters.folded[start:end], pieces)
        )
    return made


def _locate(run: Run, span: str | tuple[int, int]) -> tuple[int, int]:
    """As letters. Of words that recur, the first whole occurrence that is no entity is meant."""
    letters, cuts, winners = run.letters, run.reading.scan.cuts, run.reading.winners
    if not isinstance(span, str):
        start, end = letters.positions(np.zeros(2, np.intp), np.array(span)).tolist()
        if start >= end or min(span) < 0:
            raise RulenerError(f"There are no letters from {span[0]} to {span[1]} in the text.")
        return start, end
    wanted = "".join(run.engine.fold(span).split())
    places = islice(re.finditer(re.escape(wanted), letters.folded), _MOST_OCCURRENCES)
    entities = set(zip(winners.start.tolist(), winners.end.tolist(), strict=True))

    def unlikeliness(place: tuple[int, int]) -> tuple[bool, bool]:
        return not (cuts.opens[place[0]] and cuts.closes[place[1]]), place in entities

    if not wanted or not (spans := [place.span() for place in places]):
        raise RulenerError(f"`{span}` is not in the text. Copy the span from it.")
    return min(spans, key=unlikeliness)


def _answer(
    run: Run, start: int, end: int, explanation: Explanation, label: str | None, remedy: bool
) -> SpanAnswer:
    span, near = run.span(start, end), explanation.candidates
    labelled = [each for each in near if each.outcome != "blocks"]
    own = [each for each in labelled if (each.start, each.end) == (span.start, span.end)]
    wanted = [each for each in own if not label or each.label.casefold() == label.casefold()]
    for each in own:
        each.faint = False
    answer = SpanAnswer(span.start, span.end, span.text, label, False, "")
    if wanted and wanted[0].outcome == "won":
        answer.is_entity, answer.reason = True, f"It is {_scored(wanted[0])}: {wanted[0].reason}."
        return answer
    cuts = run.reading.scan.cuts
    if not (cuts.opens[start] and cuts.closes[end]):
        tokens = run.reading.scan.tokens
        whole = run.span(tokens.starts[tokens.at[start]], tokens.ends[tokens.at[end - 1]])
        answer.reason = f"It is only a piece of `{whole.text}`, and entities are whole words."
        return answer
    if wanted:
        answer.reason = f"It is a candidate for {_scored(wanted[0])}, but {wanted[0].reason}."
    else:
        answer.reason = f"No lexicon, rule or model puts it forward{f' as {label}' * bool(label)}."
        for each in near:
            if each.outcome == "won":
                answer.reason += f" `{each.text}` is marked as {each.label} instead."
                break
    guesses = [each.label for each in (*own, *labelled)]
    label = label or next(iter(guesses or run.stages.pack.settings.labels), "NAME")
    if remedy:
        answer.remedy = remedy_for(run.engine, explanation.text, span.start, span.end, label)
    if remedy and not answer.remedy:
        blocks = [each.sources[0].origin for each in near if each.outcome == "blocks"]
        answer.reason += " No plain lexicon row would change that"
        answer.reason += f" while {blocks[0]} blocks it." if blocks else "; a correction would."
    if explanation.rule is None:
        answer.near_miss = _near_miss(run, start, end)
    return answer


def _scored(candidate: Candidate) -> str:
    return candidate.label + ("" if candidate.score is None else f" ({candidate.score:.2f})")


def _near_miss(run: Run, start: int, end: int) -> RuleTrace | None:
    """The user's own rule that got furthest at the span."""
    traces = [
        Tracer(run, rule)((start, end))
        for rule in run.stages.program.rules
        if not rule.file.built_in and rule.label >= 0 and rule.spec.action != "block"
    ]
    traces = [trace for trace in traces if trace.attempts and trace.attempts[0].progress]
    return max(traces, key=lambda trace: trace.attempts[0].progress, default=None)
