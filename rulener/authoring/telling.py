"""An explanation as lines for a terminal. The answer to what was asked comes first."""

import re
from collections.abc import Iterator

from rulener.authoring.candidates import FAINT_SCORE, Candidate, Support
from rulener.authoring.explain import Explanation, SpanAnswer
from rulener.authoring.run import Origin, place
from rulener.authoring.trace import Attempt, RuleTrace
from rulener.formats.terminal import format_table, printable

_MARKS = {"won": "✓", "matched": "✓", "part": "⊂", "blocks": "⊘", "skipped": "-", "untried": "·"}
_KINDS = {
    **{"PER": "a person", "LOC": "a place", "ORG": "a group or an organisation"},
    **{"DATE": "a date", "TIME": "a time", "MONEY": "a sum of money", "PERCENT": "a percentage"},
}
_SOURCES = {
    "correction": "you corrected it here",
    "lexicon": "a lexicon lists it",
    "rule": "the rule `{}` matches it",
    "tagger": "it looks like such a name where it stands",
    "window": "it stands by a word that announces such names",
    "document": "the same word ends a name elsewhere in the text",
}
_SURENESS = ((0.9, "almost sure"), (0.7, "fairly sure"), (0.0, "unsure"))
_TELLING_WEIGHT = 0.2
_NEIGHBOUR = re.compile(r"`\w[^`]*` (?:before|after) it")


def tell(explanation: Explanation, everything: bool = False) -> str:
    """Unless `everything` is asked for, the faintest guesses are only counted."""
    sections = []
    if explanation.span:
        sections.append(list(_span(explanation.span, in_words(explanation))))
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


def in_words(explanation: Explanation) -> str:
    """What became of the span that was asked about, and why, with no number and no jargon."""
    if (span := explanation.span) is None:
        return ""
    near = [each for each in explanation.candidates if each.outcome != "blocks"]
    own = [each for each in near if (each.start, each.end) == (span.start, span.end)]
    winner = next((each for each in (*own, *near) if each.outcome == "won"), None)
    if winner and winner in own:
        sure = next(words for least, words in _SURENESS if (winner.score or 0) >= least)
        model = f" The model is {sure} of it." if winner.score is not None else ""
        return f"It is {_kind(winner)}, because {_grounds(winner)}.{model}{_neighbours(winner)}"
    if winner:
        holds = winner.start <= span.start and span.end <= winner.end
        relation = "is a part of" if holds else "is not marked as a whole. It overlaps"
        return f"It {relation} `{winner.text}`, {_kind(winner)}."
    if block := next((each for each in explanation.candidates if each.outcome == "blocks"), None):
        origin = block.sources[0].origin
        if origin.name == "correction":
            return f"It is not marked, because {_SOURCES[origin.name]}{_written_at(origin)}."
        return f"It is not marked, because `{block.text}` is blocked{_written_at(origin)}."
    if own and (best := max(own, key=lambda each: each.score or 0)).score is not None:
        doubt = next((f" and {each.doubt}" for each in best.sources if each.doubt), "")
        return f"It is not marked. It could be {_kind(best)}, but the model doubts it{doubt}."
    return span.reason


def _kind(candidate: Candidate) -> str:
    label = candidate.label
    return f"{_KINDS[label]} ({label})" if label in _KINDS else f"marked as {label}"


def _grounds(candidate: Candidate) -> str:
    """One clause for each kind of source. An accepted match needs no more than its first."""
    clauses: dict[str, str] = {}
    for support in candidate.sources[: 1 if candidate.score is None else None]:
        kind, _, name = support.origin.name.partition(":")
        words = _SOURCES.get(kind, f"the {kind} finds it").format(name)
        clauses.setdefault(kind, words + _written_at(support.origin))
    *others, last = clauses.values()
    return f"{', '.join(others)} and {last}" if others else last


def _written_at(origin: Origin) -> str:
    return f" ({place(origin.path, origin.line)})" if origin.path else ""


def _neighbours(candidate: Candidate) -> str:
    """The word beside it that weighs most, for or against."""
    totals: dict[str, float] = {}
    for each in candidate.weights:
        if found := _NEIGHBOUR.search(each.evidence):
            totals[found[0]] = totals.get(found[0], 0) + each.weight
    word = max(totals, key=lambda words: abs(totals[words]), default=None)
    if word is None or abs(totals[word]) < _TELLING_WEIGHT:
        return ""
    return f" The word {word} speaks {'for' if totals[word] > 0 else 'against'} that."


def _line(text: str) -> str:
    """The tabs of a lexicon row stay, so that it can be pasted."""
    return "\t".join(map(printable, text.replace("\r", "").replace("\n", " ").split("\t")))


def _mark(outcome: str) -> str:
    return _MARKS.get(outcome, "✗")


def _span(answer: SpanAnswer, words: str) -> Iterator[str]:
    mark, verb = ("✓", "is") if answer.is_entity else ("✗", "is not")
    kind = answer.label or "an entity"
    yield f"{mark} `{answer.text}` at {answer.start}-{answer.end} {verb} {kind}."
    yield f"  {words if answer.is_entity else answer.reason}"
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
    if candidate.link:
        yield f"  {'link:':8} {candidate.link}"
    for title, sign in (("for:", 1), ("against:", -1)):
        if own := [each for each in candidate.weights if each.weight * sign > 0]:
            yield f"  {title:8} {', '.join(f'{w.evidence} ({w.weight:+.1f})' for w in own)}"


def _support(support: Support) -> str:
    probability = "" if support.chance is None else f" ({support.chance:.2f})"
    return f"{support.origin}{probability}{f' though {support.doubt}' * bool(support.doubt)}"
