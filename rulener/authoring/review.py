"""Active learning: the sentences whose correction would teach the model most.

A word is the more doubtful, the nearer to a half the spans over it score. Sentences are taken
greedily by the doubt of their words. A word counts for more if it is doubted all over the text,
and for less once a chosen sentence has it.
"""

import heapq
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from rulener.arrays import ranges
from rulener.document import Document, Entity
from rulener.engine import Engine
from rulener.errors import RulenerError
from rulener.pipeline.reading import Reading
from rulener.pipeline.runner import BATCH_SIZE
from rulener.text.passages import Batch, batches

MAX_COUNT = 10_000
# Characters. No one corrects a longer sentence, and a spreadsheet's cell would not hold it.
MAX_SENTENCE = 3000

_POOL = 20_000
_AGAIN = 0.5
# A long sentence teaches more, but takes longer to correct.
_LENGTH_COST = 0.5
_WORTH_NAMING = 0.15
# A sentence with this share of its word pairs in one chosen sentence repeats it.
_REPEAT_SHARE = 0.6


@dataclass
class _Sentence:
    """`doubts` go by the hashes of its words."""

    number: int
    document: Document
    words: NDArray
    doubts: dict[int, float]


def review(engine: Engine, texts: Iterable[str | Document], count: int = 100) -> list[Document]:
    """Up to `count` sentences with the engine's entities, the most useful first.

    `fields["doubtful"]` names the spans to look at.
    """
    if not engine.stages.model:
        raise RulenerError(
            "This pack has no model that could be unsure. Label some text, and train one with "
            "`rulener train entities`."
        )
    if not 1 <= count <= MAX_COUNT:
        raise RulenerError(f"The count must be from 1 to {MAX_COUNT:,}, not {count:,}.")
    pool: dict[bytes, _Sentence] = {}
    totals: Counter[int] = Counter()
    number = 0
    for batch in batches(texts, size=BATCH_SIZE):
        for document, words, doubts in _doubted(engine.read(batch.texts), batch):
            totals.update(doubts)
            pool.setdefault(
                words.tobytes(), _Sentence(number := number + 1, document, words, doubts)
            )
        if len(pool) > 2 * _POOL:
            pool = dict(heapq.nlargest(_POOL, pool.items(), lambda x: sum(x[1].doubts.values())))
    return [sentence.document for sentence in _choose(list(pool.values()), totals, count)]


def _doubted(
    reading: Reading, batch: Batch
) -> Iterator[tuple[Document, NDArray, dict[int, float]]]:
    """Each sentence that has a doubt."""
    tokens, stems, stages = reading.scan.tokens, reading.scan.cuts.stems, reading.workspace.stages
    letters, winners, proposals = tokens.letters, reading.winners, reading.proposals
    # What a lexicon, a rule or a correction has settled is not the model's to learn.
    settled = np.zeros(len(letters) + 1, bool)
    settled[ranges(reading.accepted.start, reading.accepted.end - reading.accepted.start)[1]] = True
    proposals = proposals[
        proposals.judged & ~(settled[proposals.start] & settled[proposals.end - 1])
    ]
    doubt, sizes = (
        np.minimum(proposals.score, 1 - proposals.score),
        proposals.last - proposals.first + 1,
    )
    owner, inside = ranges(proposals.first, sizes)
    of_token = np.bincount(inside, (np.sqrt(doubt) / sizes)[owner], len(tokens))

    # The pack's rules go on finding their labels, such as dates, whatever is trained.
    sources = [stages.sources.all[n] for n in reading.candidates.source[winners.candidate].tolist()]
    shown = stages.modelled[winners.label] | np.array([not x.built_in for x in sources], bool)
    winners, named = winners[shown], proposals[doubt >= _WORTH_NAMING]
    spans = list(
        zip(*(x.tolist() for x in letters.locate(winners.start, winners.end)[1:]), strict=True)
    )
    bounds = tokens.sentence_bounds
    # A rule's match may run over the end of a sentence.
    bounds = bounds[bounds >= np.append(0, winners.end)[winners.start.searchsorted(bounds)]]
    places = zip(*(x.tolist() for x in letters.locate(bounds[:-1], bounds[1:])), strict=True)
    edges = (
        tokens.at[bounds],
        winners.start.searchsorted(bounds),
        named.first.searchsorted(tokens.at[bounds]),
    )
    names = letters.strings(named.start, named.end)
    for (text, start, end), *parts in zip(
        places, *(pairwise(x.tolist()) for x in edges), strict=True
    ):
        words, won, unsure = (slice(*part) for part in parts)
        if end - start > MAX_SENTENCE or not len(at := of_token[words].nonzero()[0]):
            continue
        piece, whole = batch.pieces[text], letters.texts[text]
        document = Document(
            whole[start:end], id=f"{piece.document.id or 'text'}@{piece.shift + start}"
        )
        document.fields["doubtful"] = " · ".join(
            dict.fromkeys(" ".join(x.split()) for x in names[unsure])
        )
        for row, (left, right) in enumerate(spans[won], won.start):
            label, score = stages.labels.names[winners.label[row]], float(winners.score[row])
            document.entities.append(
                Entity(left - start, right - start, whole[left:right], label, score)
            )
        own = stems[words].copy()
        yield document, own, dict(zip(own[at].tolist(), of_token[words][at].tolist(), strict=True))


def _choose(pool: list[_Sentence], totals: Counter[int], count: int) -> Iterator[_Sentence]:
    """Gains only fall as sentences are chosen, so each is worked out again only at the top."""
    taken: Counter[int] = Counter()
    holders: dict[tuple[int, int], list[int]] = {}

    def gain(sentence: _Sentence) -> float:
        shares = (
            d * (1 + totals[w]) ** 0.5 * _AGAIN ** taken[w] for w, d in sentence.doubts.items()
        )
        return sum(shares) / len(sentence.words) ** _LENGTH_COST

    heap = [(-gain(sentence), sentence.number, sentence) for sentence in pool]
    heapq.heapify(heap)
    while heap and count:
        known, number, sentence = heapq.heappop(heap)
        if (now := -gain(sentence)) > known:
            heapq.heappush(heap, (now, number, sentence))
            continue
        pairs = set(pairwise(sentence.words.tolist()))
        shared = Counter(other for pair in pairs for other in holders.get(pair, ()))
        if max(shared.values(), default=-1) < _REPEAT_SHARE * len(pairs):
            for pair in pairs:
                holders.setdefault(pair, []).append(number)
            taken.update(sentence.doubts.keys())
            count -= 1
            yield sentence
