"""Cohen's kappa between two people's annotations of the same documents."""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from math import comb

import regex

from rulener.document import Analysis, Document, Token
from rulener.errors import RulenerError
from rulener.evaluation.coref import Measure, TokenGrid, paired_documents, partitions

_WORD = regex.compile(r"(?:(?!\p{Han})\w)+|\S")


@dataclass(frozen=True, slots=True)
class Agreement:
    """`kappa` is None when both put every item in one class, where it is not defined."""

    kappa: float | None
    observed: float
    expected: float
    items: int
    span_f1: float


def entity_agreement(first: Iterable[Document], second: Iterable[Document]) -> Agreement:
    """Agreement on each token's IOB2 tag. `span_f1` compares whole entities."""
    table: Counter[tuple[Hashable, Hashable]] = Counter()
    spans = [0, 0, 0]
    for one, other in paired_documents(list(first), list(second)):
        grid = TokenGrid(_with_tokens(one), other)
        ones = {(*grid.own(entity), entity.label) for entity in one.entities}
        others = {(*grid.other(entity), entity.label) for entity in other.entities}
        table.update(zip(_tags(ones, len(grid)), _tags(others, len(grid)), strict=True))
        spans = [spans[0] + len(ones & others), spans[1] + len(ones), spans[2] + len(others)]
    return _kappa(table, spans, nothing="The files hold no tokens.")


def link_agreement(first: Iterable[Document], second: Iterable[Document]) -> Agreement:
    """Agreement on whether two mentions corefer, over the mentions that both people marked.

    `span_f1` compares the mentions themselves.
    """
    table: Counter[tuple[Hashable, Hashable]] = Counter()
    spans = [0, 0, 0]
    for one, other in paired_documents(list(first), list(second)):
        ones, others = partitions(one, other, singletons=True)
        shared = [(chain, others[span]) for span, chain in ones.items() if span in others]
        both = _pairs(shared)
        only_first = _pairs(chain for chain, _ in shared) - both
        only_second = _pairs(chain for _, chain in shared) - both
        table[True, True] += both
        table[True, False] += only_first
        table[False, True] += only_second
        table[False, False] += comb(len(shared), 2) - both - only_first - only_second
        spans = [spans[0] + len(shared), spans[1] + len(ones), spans[2] + len(others)]
    return _kappa(table, spans, nothing="No document has two mentions that both files mark.")


def _with_tokens(document: Document) -> Document:
    if document.tokens:
        return document
    tokens = [Token(*word.span(), word[0]) for word in _WORD.finditer(document.text)]
    return replace(document, layers=Analysis(tokens=tokens))


def _tags(entities: set[tuple[int, int, str]], length: int) -> list[str]:
    tags = ["O"] * length
    for first, stop, label in sorted(entities):
        for index in range(first, stop):
            tags[index] = ("B-" if index == first else "I-") + label
    return tags


def _pairs(chains: Iterable[Hashable]) -> int:
    return sum(comb(size, 2) for size in Counter(chains).values())


def _kappa(table: Counter[tuple[Hashable, Hashable]], spans: list[int], nothing: str) -> Agreement:
    shared, ones, others = spans
    items = table.total()
    if not items:
        raise RulenerError(f"{nothing} Give two annotations of the same text.")
    rows: Counter[Hashable] = Counter()
    columns: Counter[Hashable] = Counter()
    for (row, column), count in table.items():
        rows[row] += count
        columns[column] += count
    observed = sum(table[tag, tag] for tag in rows) / items
    expected = sum(rows[tag] * columns[tag] for tag in rows) / items**2
    kappa = (observed - expected) / (1 - expected) if expected < 1 else None
    span_f1 = Measure(shared / max(ones, 1), shared / max(others, 1)).f1
    return Agreement(kappa, observed, expected, items, span_f1)
