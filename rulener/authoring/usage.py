"""Each rule on a corpus: how often it matches, wins, and agrees with the gold labels."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from rulener.authoring.findings import WARNING, Finding, Report, RuleUse
from rulener.authoring.run import Run, short_path
from rulener.document import Document
from rulener.engine import Engine
from rulener.grammar.rule import Rule
from rulener.pipeline.runner import BATCH_SIZE
from rulener.text.passages import Batch, batches

_Key = tuple[int, int, int]


def measure_rules(
    engine: Engine, rules: list[Rule], corpus: Iterable[Document], report: Report
) -> None:
    """Spans are compared as tokens, since gold spans may keep their clitics."""
    uses = [
        RuleUse(
            rule.name, rule.spec.label or "", rule.spec.action, short_path(rule.path), rule.line
        )
        for rule in rules
    ]
    correct, gold_labels = [0] * len(rules), set()
    for batch in batches(corpus, size=BATCH_SIZE):
        run = Run(engine, batch.texts)
        winners, gold = run.reading.winners, _gold(run, batch)
        won = set(_keys(run, winners.start, winners.end, winners.label))
        gold_labels |= {label for _, _, label in gold}
        for number, (rule, use) in enumerate(zip(rules, uses, strict=True)):
            starts, ends = np.array(run.matches(rule.name), np.intp).reshape(-1, 2).T
            hits = _keys(run, starts, ends, np.full(len(starts), rule.label))
            use.hits += len(hits)
            use.won += len(won.intersection(hits))
            correct[number] += len(gold.intersection(hits))
    for rule, use, agreed in zip(rules, uses, correct, strict=True):
        if rule.label in gold_labels and use.action != "block":
            use.correct = agreed
        if use.hits and not use.won and use.label and use.action != "block":
            message = (
                f"`{rule.name}` never wins in this corpus, though its hits are {use.hits:,}. "
                f"`rulener explain --rule {rule.name}` says what beats it."
            )
            report.findings.append(Finding.at(WARNING, message, rule.path, rule.line))
    report.uses = uses


def _keys(run: Run, starts: NDArray, ends: NDArray, labels: NDArray) -> list[_Key]:
    at = run.reading.scan.tokens.at
    return list(zip(at[starts].tolist(), at[ends - 1].tolist(), labels.tolist(), strict=True))


def _gold(run: Run, batch: Batch) -> set[_Key]:
    labels = run.stages.labels
    rows = [
        (number, entity.start - piece.shift, entity.end - piece.shift, labels.number(entity.label))
        for number, piece in enumerate(batch.pieces)
        for entity in piece.document.entities
        if piece.start <= entity.start and entity.end <= piece.end and entity.label in labels
    ]
    text, start, end, label = np.array(rows, np.intp).reshape(-1, 4).T
    positions = run.letters.positions
    return set(_keys(run, positions(text, start), positions(text, end), label))
