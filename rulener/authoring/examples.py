"""Running the examples that rules carry."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise

from rulener.authoring.findings import ERROR, NOTE, WARNING, Example, Finding, Report
from rulener.authoring.run import Run, Verdict, short_path
from rulener.engine import Engine
from rulener.grammar.rule import Rule


def run_examples(engine: Engine, rules: list[Rule], report: Report) -> None:
    rules = [rule for rule in rules if rule.spec.examples]
    run = Run(engine, [example.text for rule in rules for example in rule.spec.examples])
    first = 0
    for rule in rules:
        stop = first + len(rule.spec.examples)
        spans = run.matches(rule.name)
        edges = [bisect_left(spans, (at,)) for at in run.letters.bounds[first : stop + 1].tolist()]
        matches = [spans[a:b] for a, b in pairwise(edges)]
        report.findings += _judge(run, rule, matches, report.examples)
        first = stop


def _judge(
    run: Run, rule: Rule, matches: list[list[tuple[int, int]]], results: list[Example]
) -> Iterator[Finding]:
    fold, kept = run.engine.fold, False
    losses: list[tuple[int, str, Verdict]] = []
    for example, line, spans in zip(rule.spec.examples, rule.example_lines, matches, strict=True):
        wanted = [example.finds] if isinstance(example.finds, str) else example.finds
        found = [run.span(*span).text for span in spans]
        passed = list(map(fold, wanted)) == list(map(fold, found))
        path = short_path(rule.path)
        results.append(Example(rule.name, path, line, example.text, wanted, found, passed))
        if not passed:
            message = (
                f"`{rule.name}` should find {_listed(wanted)} in `{example.text}`, "
                f"and finds {_listed(found)}."
            )
            yield Finding(ERROR, message, path, line)
            continue
        for span, text in zip(spans, found, strict=True):
            if (row := run.row_of(rule, *span)) is not None:
                verdict = run.verdict(row)
                if verdict.outcome in ("won", "blocks"):
                    kept = True
                else:
                    losses.append((line, text, verdict))
    # A proposal is meant to lose at times, and a part is still in the output.
    always = not kept and rule.spec.action == "accept"
    for line, text, verdict in losses:
        serious = always and verdict.outcome != "part"
        how = "loses in all its examples. It matches" if serious else "matches"
        message = f"`{rule.name}` {how} `{text}`, which then loses: {verdict.reason}."
        yield Finding.at(WARNING if serious else NOTE, message, rule.path, line)


def _listed(texts: list[str]) -> str:
    return ", ".join(f"`{text}`" for text in texts) or "nothing"
