"""What an edit gained and lost: two systems' results on one gold corpus."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from rulener.document import Document, Entity
from rulener.evaluation.entities import Counts, EntityScores, Mistake, score_entities
from rulener.evaluation.report import figures, scores_record
from rulener.formats.terminal import format_table

_KINDS = {
    "gained": "names that are now found",
    "lost": "names that are no longer found",
    "added": "new false finds",
    "removed": "false finds that are gone",
}


@dataclass
class Change:
    """`kind` is `gained` or `lost` for a gold name, `added` or `removed` for a false find.

    `source` is what made the find, or what now stands in a lost name's place.
    """

    kind: str
    document: str | None
    label: str
    text: str
    source: str
    context: str


@dataclass
class Comparison:
    before: EntityScores
    after: EntityScores
    changes: list[Change] = field(default_factory=list)


def compare(
    gold: Sequence[Document],
    before: Iterable[Document],
    after: Iterable[Document],
    labels: Collection[str] | None = None,
) -> Comparison:
    """`before` and `after` are results on the gold texts, in their order."""
    before, after = list(before), list(after)
    comparison = Comparison(
        score_entities(gold, before, labels), score_entities(gold, after, labels)
    )
    for document, old, new in zip(gold, before, after, strict=True):
        if _spans(old) != _spans(new):
            comparison.changes += _changes(document, old, new, labels)
    return comparison


def _spans(document: Document) -> list[tuple[int, int, str]]:
    return [(entity.start, entity.end, entity.label) for entity in document.entities]


def _changes(
    gold: Document, old: Document, new: Document, labels: Collection[str] | None
) -> list[Change]:
    was, now = (score_entities([gold], [found], labels).mistakes for found in (old, new))
    changes = []
    for side, kinds in (("gold", ("gained", "lost")), ("found", ("removed", "added"))):
        earlier, later = _by_span(was, side), _by_span(now, side)
        for kind, own, other in zip(kinds, (earlier, later), (later, earlier), strict=True):
            for key in sorted(own.keys() - other.keys()):
                entity, mistake = own[key]
                maker = _at(new, entity) if kind == "gained" else mistake.found
                context = " ".join(f"{mistake.before}⟦{mistake.text}⟧{mistake.after}".split())
                source = maker.source if maker else ""
                changes.append(Change(kind, gold.id, entity.label, entity.text, source, context))
    return changes


def _by_span(
    mistakes: list[Mistake], side: str
) -> dict[tuple[int, int, str], tuple[Entity, Mistake]]:
    entities = ((getattr(mistake, side), mistake) for mistake in mistakes)
    return {(e.start, e.end, e.label): (e, mistake) for e, mistake in entities if e}


def _at(document: Document, gold: Entity) -> Entity | None:
    near = (each for each in document.entities if each.start < gold.end and gold.start < each.end)
    return next(near, None)


def format_comparison(comparison: Comparison, examples: int | None = 10) -> str:
    """At most `examples` changes of each kind, then the scores side by side."""
    parts = []
    for kind, meaning in _KINDS.items():
        own = [change for change in comparison.changes if change.kind == kind]
        rows = [["", c.label, c.text, c.source or "-", c.context] for c in own[:examples]]
        more = f"  … and {len(own) - len(rows):,} more; --errors lists all\n" * (
            len(own) > len(rows)
        )
        parts.append(f"{kind.title()}, {meaning}: {len(own):,}\n{format_table(rows)}{more}")
    table: list[list[object]] = [
        ["label", "precision", "change", "recall", "change", "F1", "change"]
    ]
    for name, old, new in _pairs(comparison):
        was, now = figures(old), figures(new)
        table.append([name])
        for rate in ("precision", "recall", "f1"):
            table[-1] += [now[rate], f"{now[rate] - was[rate]:+7.2f}"]
    return "\n".join([*parts, format_table(table)])


def comparison_record(comparison: Comparison) -> dict[str, Any]:
    return {
        "before": scores_record(comparison.before),
        "after": scores_record(comparison.after),
        "changes": [asdict(change) for change in comparison.changes],
    }


def _pairs(comparison: Comparison) -> list[tuple[str, Counts, Counts]]:
    before, after = comparison.before, comparison.after
    names = sorted(before.labels.keys() | after.labels.keys())
    pairs = [(n, before.labels.get(n, Counts()), after.labels.get(n, Counts())) for n in names]
    return [*pairs, ("all", before.total, after.total)]
