"""Precision, recall and F1 of entities, on exact span and label."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field

from rulener.document import Analysis, Document, Entity, Span
from rulener.errors import RulenerError
from rulener.formats.words import cut_words

_CONTEXT = 30
_Key = tuple[int, int, str]


@dataclass(slots=True)
class Counts:
    """Precision, recall and F1 run from 0 to 1."""

    gold: int = 0
    found: int = 0
    correct: int = 0

    @property
    def precision(self) -> float:
        return self.correct / self.found if self.found else 0.0

    @property
    def recall(self) -> float:
        return self.correct / self.gold if self.gold else 0.0

    @property
    def f1(self) -> float:
        return 2 * self.correct / (self.gold + self.found) if self.correct else 0.0


@dataclass(slots=True)
class Mistake:
    """`kind` is `missed`, `spurious`, `label` (the right span) or `boundary` (an overlap)."""

    kind: str
    document: str | None
    gold: Entity | None
    found: Entity | None
    before: str
    text: str
    after: str


@dataclass(slots=True)
class EntityScores:
    """`total` is the micro-average. `unseen` counts only names that are not known ones."""

    total: Counts = field(default_factory=Counts)
    labels: dict[str, Counts] = field(default_factory=dict)
    unseen: Counts | None = None
    mistakes: list[Mistake] = field(default_factory=list)


def score_entities(
    gold: Iterable[Document],
    found: Iterable[Document],
    labels: Collection[str] | None = None,
    known: Iterable[str] | None = None,
    fold: Callable[[str], str] = str,
) -> EntityScores:
    """Score documents against the gold documents with the same texts, in the same order.

    Found spans are widened to the gold tokens that they touch. Gold without tokens is cut into
    words as for CoNLL. Only `labels` count, if given.
    `known` are the names of the training data, which are compared after `fold`.
    """
    scores = EntityScores(unseen=None if known is None else Counts())
    by_label: dict[str, Counts] = defaultdict(Counts)
    seen = {fold(name) for name in set(known or ())}
    answers = iter(found)
    for document in gold:
        answer = next(answers, None)
        if answer is None or answer.text != document.text:
            raise RulenerError(f"The results do not have the text of gold document {document.id}.")
        tokens = document.layers.tokens if isinstance(document.layers, Analysis) else []
        wanted = _by_key(document.entities, [], labels)
        given = _by_key(answer.entities, tokens or cut_words(document), labels)
        for key in wanted.keys() | given.keys():
            tallies = [scores.total, by_label[key[2]]]
            if scores.unseen and fold(document.text[key[0] : key[1]]) not in seen:
                tallies.append(scores.unseen)
            for counts in tallies:
                counts.gold += key in wanted
                counts.found += key in given
                counts.correct += key in wanted and key in given
        scores.mistakes += _mistakes(document, wanted, given)
    if next(answers, None) is not None:
        raise RulenerError("The results have more documents than the gold corpus.")
    scores.labels = dict(sorted(by_label.items()))
    return scores


def _by_key(
    entities: list[Entity], tokens: Sequence[Span], labels: Collection[str] | None
) -> dict[_Key, Entity]:
    keyed = {}
    for entity in entities:
        if labels is None or entity.label in labels:
            start, end = entity.start, entity.end
            first = bisect_right(tokens, start, key=lambda token: token.end)
            last = bisect_left(tokens, end, key=lambda token: token.start) - 1
            if first <= last:
                start, end = tokens[first].start, tokens[last].end
            keyed[start, end, entity.label] = entity
    return keyed


def _mistakes(
    document: Document, wanted: dict[_Key, Entity], given: dict[_Key, Entity]
) -> list[Mistake]:
    missed = sorted(wanted.keys() - given.keys())
    extra = sorted(given.keys() - wanted.keys())
    pairs: list[tuple[_Key | None, _Key | None]] = []
    for key in missed:
        first = bisect_right(extra, key[0], key=lambda other: other[1])
        last = bisect_left(extra, key[1], key=lambda other: other[0])
        pairs += [(key, other) for other in extra[first:last]] or [(key, None)]
    paired = {other for _, other in pairs}
    pairs += [(None, other) for other in extra if other not in paired]
    mistakes, text = [], document.text
    for right, wrong in sorted(pairs, key=lambda pair: pair[0] or pair[1] or ()):
        if right and wrong:
            kind = "label" if right[:2] == wrong[:2] else "boundary"
        else:
            kind = "missed" if right else "spurious"
        keys = [key for key in (right, wrong) if key]
        start, end = min(key[0] for key in keys), max(key[1] for key in keys)
        context = (
            text[max(start - _CONTEXT, 0) : start],
            text[start:end],
            text[end : end + _CONTEXT],
        )
        entities = wanted[right] if right else None, given[wrong] if wrong else None
        mistakes.append(Mistake(kind, document.id, *entities, *context))
    return mistakes
