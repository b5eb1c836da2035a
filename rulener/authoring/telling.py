"""An explanation as lines for a terminal. The answer to what was asked comes first."""

from collections.abc import Iterator

from rulener.authoring.candidates import FAINT_SCORE, Candidate, Support
from rulener.authoring.explain import Explanation, SpanAnswer
from rulener.authoring.trace import Attempt, RuleTrace
from rulener.authoring.trial import place
from rulener.formats.terminal import format_table, printable

_MARKS = {"won": "✓", "matched": "✓", "part": "⊂", "blocks": "⊘", "skipped": "-", "untried": "·"}


def tell(explanation: Explanation, everything: bool = False) -> str:
    """Unless `everything` is asked for, the faintest guesses are only counted."""
    sections = []
    if explanation.span:
        sections.append(list(_span(explanation.span)))
    if explanation.rule:
        sections.append(list(_rule(explanation.rule)))
    words = " | ".join("+".join(token.pieces) for token in explanation.tokens)
    sections.append([f"Tokens: {words}"])
    shown = [each for each in explanation.candidates if everything or not each.faint]
    sections += [list(_candidate(each)) for each in shown]
    if hidden := len(explanation.candidates) - len(shown):
        sections.append([f"Guesses that score under {FAINT_SCORE}: {hidden}. --all shows them."])
    elif not shown:
        sections.append(["There are no candidates."])
    return "\n\n".join("\n".join(map(_line, lines)) for lines in sections)


def _line(text: str) -> str:
    """The tabs of a lexicon row stay, so that it can be pasted."""
    return "\t".join(map(printable, text.replace("\r", "").replace("\n", " ").split("\t")))


def _mark(outcome: str) -> str:
    return _MARKS.get(outcome, "✗")


def _span(answer: SpanAnswer) -> Iterator[str]:
    mark, verb = ("✓", "is") if answer.is_entity else ("✗", "is not")
    kind = answer.label or "an entity"
    yield f"{mark} `{answer.text}` at {answer.start}-{answer.end} {verb} {kind}."
    yield f"  {answer.reason}"
    if remedy := answer.remedy:
        home = remedy.path or "a file given with --lexicon"
        outer = remedy.inside
        part = f", as a part of the {outer.label} `{outer.text}`" if outer else ""
        yield f"  This row in {home} would make it {remedy.row['label']}{part}:"
        yield "\t".join(remedy.row)
        yield "\t".join(remedy.row.values())
    if trace := answer.near_miss:
        yield f"  The rule `{trace.rule}` comes close:"
        yield from _attempt(trace, trace.attempts[0])


def _rule(trace: RuleTrace) -> Iterator[str]:
    name = f"The rule `{trace.rule}` ({place(trace.path, trace.line)})"
    yield f"{name} {'matches' if trace.matches else 'does not match'}."
    if trace.notice:
        yield f"  {trace.notice}"
    for match in trace.matches:
        span = match.span
        yield f"  {_mark(match.outcome)} `{span.text}` at {span.start}-{span.end}: {match.reason}"
    for attempt in trace.attempts:
        yield from _attempt(trace, attempt)


def _attempt(trace: RuleTrace, attempt: Attempt) -> Iterator[str]:
    yield f"  {place(trace.path, attempt.line)}: {attempt.reason}."
    rows = [
        [_mark(each.state), f"line {each.line}", each.step, "→" * bool(each.text), each.text]
        for each in attempt.steps
    ]
    yield from (f"    {line}" for line in format_table(rows).splitlines())


def _candidate(candidate: Candidate) -> Iterator[str]:
    score = "" if candidate.score is None else f", score {candidate.score:.2f}"
    heading = f"{candidate.label} `{candidate.text}` at {candidate.start}-{candidate.end}{score}"
    yield f"{_mark(candidate.outcome)} {heading}"
    yield f"  {candidate.outcome + ':':8} {candidate.reason}"
    for number, support in enumerate(candidate.sources):
        yield f"  {'' if number else 'from:':8} {_support(support)}"
    for title, sign in (("for:", 1), ("against:", -1)):
        if own := [each for each in candidate.weights if each.weight * sign > 0]:
            yield f"  {title:8} {', '.join(f'{w.evidence} ({w.weight:+.1f})' for w in own)}"


def _support(support: Support) -> str:
    chance = "" if support.chance is None else f" ({support.chance:.2f})"
    return f"{support.origin}{chance}{f' though {support.doubt}' * bool(support.doubt)}"
