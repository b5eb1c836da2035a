"""A labelled corpus as one list of folded words, cut as a pack cuts text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from rulener.document import Document
from rulener.engine import Engine
from rulener.text.letters import Tokens
from rulener.text.passages import BATCH_CHARACTERS


@dataclass
class LabelledWords:
    """An empty word stands at both ends of every sentence. `names` maps spans of words to labels.

    `places` holds each word's document and its offsets there, clitics left out.
    """

    documents: Sequence[Document]
    words: list[str] = field(default_factory=lambda: [""])
    places: list[tuple[int, int, int]] = field(default_factory=lambda: [(0, 0, 0)])
    names: dict[tuple[int, int], str] = field(default_factory=dict)

    def text(self, start: int, end: int) -> str:
        """A span of words as it is written, on one line."""
        document, left, _ = self.places[start]
        return " ".join(self.documents[document].text[left : self.places[end - 1][2]].split())


def document_batches(documents: Sequence[Document]) -> Iterator[tuple[int, Sequence[Document]]]:
    """Whole documents, so that offsets need no mending, with the number of the first."""
    first = filled = 0
    for number, document in enumerate(documents, 1):
        filled += len(document.text) + 1
        if filled >= BATCH_CHARACTERS or number == len(documents):
            yield first, documents[first:number]
            first, filled = number, 0


def gold_tokens(tokens: Tokens, documents: Sequence[Document]) -> dict[tuple[int, int], str]:
    """The label of each gold name, under its first and its last token."""
    gold = [(number, name) for number, each in enumerate(documents) for name in each.entities]
    table = np.array([(number, name.start, name.end) for number, name in gold], np.intp)
    text, starts, ends = table.reshape(-1, 3).T
    starts, ends = tokens.letters.positions(text, starts), tokens.letters.positions(text, ends)
    spans = token_spans(tokens, starts, ends)
    return {
        span: name.label
        for span, (_, name), real in zip(spans, gold, starts < ends, strict=True)
        if real
    }


def token_spans(tokens: Tokens, starts: NDArray, ends: NDArray) -> list[tuple[int, int]]:
    """Spans of letters, widened to the first and the last token that they touch."""
    return list(zip(tokens.at[starts].tolist(), tokens.at[ends - 1].tolist(), strict=True))


def labelled_words(engine: Engine, documents: Sequence[Document]) -> LabelledWords:
    corpus = LabelledWords(documents)
    for first, batch in document_batches(documents):
        scan = engine.stages.scanner([document.text for document in batch])
        tokens, heads, tails = scan.tokens, scan.cuts.heads, scan.cuts.tails
        text, starts, ends = tokens.letters.locate(heads, tails)
        places = list(zip((text + first).tolist(), starts.tolist(), ends.tolist(), strict=True))
        words = [tokens.letters.folded[cut] for cut in map(slice, heads.tolist(), tails.tolist())]
        sentences = tokens.sentences.tolist()
        numbers: list[int] = []
        for start, end in pairwise(sentences):
            numbers += range(len(corpus.words), len(corpus.words) + end - start)
            corpus.words += [*words[start:end], ""]
            corpus.places += [*places[start:end], (0, 0, 0)]
        for (start, last), label in gold_tokens(tokens, batch).items():
            corpus.names[numbers[start], numbers[last] + 1] = label
    return corpus
