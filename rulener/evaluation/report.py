"""Entity scores as a table or a record. Both give percentages."""

from typing import Any

from rulener.document import Entity
from rulener.evaluation.entities import Counts, EntityScores, Mistake
from rulener.formats.terminal import format_table


def format_scores(scores: EntityScores) -> str:
    named = [*scores.labels.items(), ("all", scores.total)]
    named += [("unseen", scores.unseen)] if scores.unseen else []
    rows = [[name, *figures(counts).values()] for name, counts in named]
    return format_table([["label", "precision", "recall", "F1", "gold", "found", "correct"], *rows])


def format_mistakes(scores: EntityScores) -> str:
    rows = [list(_describe(mistake).values()) for mistake in scores.mistakes]
    heading = ["mistake", "document", "gold", "found", "context"]
    return format_table([heading, *rows]) + "\n" if rows else ""


def scores_record(scores: EntityScores, with_mistakes: bool = False) -> dict[str, Any]:
    record: dict[str, Any] = figures(scores.total)
    record["labels"] = {label: figures(counts) for label, counts in scores.labels.items()}
    if scores.unseen:
        record["unseen"] = figures(scores.unseen)
    if with_mistakes:
        record["mistakes"] = [_describe(mistake) for mistake in scores.mistakes]
    return record


def figures(counts: Counts) -> dict[str, float]:
    rates = {"precision": counts.precision, "recall": counts.recall, "f1": counts.f1}
    tallies = {"gold": counts.gold, "found": counts.found, "correct": counts.correct}
    return {name: round(100 * rate, 2) for name, rate in rates.items()} | tallies


def _describe(mistake: Mistake) -> dict[str, str]:
    return {
        "kind": mistake.kind,
        "document": (mistake.document or "").rpartition("/")[2],
        "gold": _name(mistake.gold),
        "found": _name(mistake.found),
        "context": " ".join(f"{mistake.before}⟦{mistake.text}⟧{mistake.after}".split()),
    }


def _name(entity: Entity | None) -> str:
    return f"{entity.label} {entity.text}" if entity else "-"
