"""MUC, B³, CEAF and the CoNLL score, as the CoNLL-2012 reference scorer defines them."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from rulener.document import Document, Span
from rulener.errors import RulenerError

METRICS = ("mentions", "muc", "bcub", "ceafm", "ceafe")
Extent = tuple[int, int]
# The chain that each mention is in.
Partition = dict[Extent, int]


@dataclass(frozen=True, slots=True)
class Measure:
    """Recall, precision and F1, as fractions of 1."""

    recall: float
    precision: float

    @property
    def f1(self) -> float:
        total = self.recall + self.precision
        return 2 * self.recall * self.precision / total if total else 0.0


@dataclass(frozen=True, slots=True)
class CorefScores:
    mentions: Measure
    muc: Measure
    bcub: Measure
    ceafm: Measure
    ceafe: Measure

    @property
    def conll(self) -> float:
        return (self.muc.f1 + self.bcub.f1 + self.ceafe.f1) / 3


def score_coref(
    gold: Iterable[Document], found: Iterable[Document], singletons: bool = False
) -> CorefScores:
    """Score chains against gold ones. One-mention chains count only if `singletons` is set."""
    totals = np.zeros((len(METRICS), 4))
    for key, response in paired_documents(list(gold), list(found)):
        totals += _counts(*partitions(key, response, singletons))
    ratios = np.divide(
        totals[:, ::2], totals[:, 1::2], out=np.zeros((len(METRICS), 2)), where=totals[:, 1::2] > 0
    )
    return CorefScores(*(Measure(*pair) for pair in ratios.tolist()))


def paired_documents(
    first: Sequence[Document], second: Sequence[Document]
) -> list[tuple[Document, Document]]:
    """Pair two versions of a corpus: by id when both use the same ids, otherwise in order."""
    if len(first) != len(second):
        raise RulenerError(
            f"One side has {len(first):,} documents and the other {len(second):,}. "
            "Give the same documents on both sides."
        )
    by_id = {document.id: document for document in second}
    if len(by_id) == len(second) and by_id.keys() == {document.id for document in first}:
        return [(document, by_id[document.id]) for document in first]
    return list(zip(first, second, strict=True))


def partitions(key: Document, response: Document, singletons: bool) -> tuple[Partition, Partition]:
    """Both documents' chains, with the response's mentions widened to the key's tokens."""
    if key.chains is None:
        raise RulenerError(f"Document `{key.id}` has no `chains`. Give a file that marks them.")
    grid = TokenGrid(key, response)
    return (
        _partition([map(grid.own, chain) for chain in key.chains], singletons),
        _partition([map(grid.other, chain) for chain in response.chains or []], singletons),
    )


class TokenGrid:
    """Puts the spans of two versions of a text onto the first one's tokens.

    The versions may be spaced differently. Without tokens, each character is one.
    """

    def __init__(self, own: Document, other: Document) -> None:
        self._own, letters = _visible(own.text)
        self._other, other_letters = _visible(other.text)
        if own.tokens:
            self._starts = [self._own[token.start] for token in own.tokens]
            self._ends = [self._own[token.end] for token in own.tokens]
        else:
            self._starts, self._ends = list(range(len(letters))), list(range(1, len(letters) + 1))
        if letters == other_letters:
            return
        # A CoNLL response may leave out or change the words: its lines still correspond.
        if own.id != other.id or not own.tokens or len(own.tokens) != len(other.tokens):
            raise RulenerError(
                f"Documents `{own.id}` and `{other.id}` have different text. "
                "Give the same documents, in the same order or with the same ids."
            )
        for index, token in enumerate(other.tokens):
            self._other[token.start] = self._starts[index]
            self._other[token.end] = self._ends[index]

    def __len__(self) -> int:
        return len(self._starts)

    def own(self, span: Span) -> Extent:
        return self._extent(self._own[span.start], self._own[span.end])

    def other(self, span: Span) -> Extent:
        return self._extent(self._other[span.start], self._other[span.end])

    def _extent(self, start: int, end: int) -> Extent:
        return bisect_right(self._ends, start), bisect_left(self._starts, end)


def _visible(text: str) -> tuple[list[int], str]:
    """How many visible characters precede each offset, and those characters."""
    shown = [character.isprintable() and character != " " for character in text]
    letters = "".join(character for character, keep in zip(text, shown, strict=True) if keep)
    return [0, *np.cumsum(shown, dtype=int).tolist()], letters


def _partition(chains: Sequence[Iterable[Extent]], singletons: bool) -> Partition:
    partition: Partition = {}
    for number, chain in enumerate(chains):
        for extent in chain:
            partition.setdefault(extent, number)  # A repeated span stays in its first chain.
    sizes = Counter(partition.values())
    return {extent: chain for extent, chain in partition.items() if singletons or sizes[chain] > 1}


def _counts(key: Partition, response: Partition) -> list[tuple[float, int, float, int]]:
    """For each metric: recall's numerator and denominator, then precision's."""
    keys, responses = Counter(key.values()), Counter(response.values())
    shared = Counter((chain, response[span]) for span, chain in key.items() if span in response)
    mentions = shared.total()
    links = mentions - len(shared)
    b3_recall = sum(count**2 / keys[k] for (k, _), count in shared.items())
    b3_precision = sum(count**2 / responses[r] for (_, r), count in shared.items())
    ceafm = _best_alignment(dict(shared))
    ceafe = _best_alignment(
        {(k, r): 2 * count / (keys[k] + responses[r]) for (k, r), count in shared.items()}
    )
    return [
        (mentions, len(key), mentions, len(response)),
        (links, len(key) - len(keys), links, len(response) - len(responses)),
        (b3_recall, len(key), b3_precision, len(response)),
        (ceafm, len(key), ceafm, len(response)),
        (ceafe, len(keys), ceafe, len(responses)),
    ]


def _best_alignment(similarity: dict[tuple[int, int], float]) -> float:
    """The largest total of a one-to-one pairing of chains. Sparse, so that a book fits."""
    if not similarity:
        return 0.0
    from scipy.sparse import coo_array, eye_array, hstack
    from scipy.sparse.csgraph import min_weight_full_bipartite_matching

    rows, columns = np.array(list(similarity), dtype=np.int32).T
    # Every chain gets a spare partner worth 1, and real partners are worth 1 more than they are.
    weights = coo_array((np.array(list(similarity.values())) + 1.0, (rows, columns)))
    graph = hstack([weights, eye_array(weights.shape[0])]).tocsr()
    chosen = zip(*min_weight_full_bipartite_matching(graph, maximize=True), strict=True)
    return sum(similarity.get((int(row), int(column)), 0.0) for row, column in chosen)
