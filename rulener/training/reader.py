"""From labelled documents to examples, through the engine's own stages."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from rulener.annotate.layers import AnnotatorBuffers, Layers
from rulener.arrays import seed
from rulener.document import Document, Span
from rulener.lexicon.scanner import Scan, ScanBuffers
from rulener.pipeline.stages import Stages
from rulener.tagger.features import Features
from rulener.tagger.model import ChainModel, FeatureSpace, channel_names
from rulener.tagger.templates import Layout, Template
from rulener.text.letters import Letters, Tokens
from rulener.text.passage import Passage
from rulener.training.examples import SLOT_BITS, Examples
from rulener.training.sgd import token_slots

GROUP_CHARACTERS = 50_000


class ExampleReader:
    """`scan` reads some documents, and `examples` then gives their tokens' features.

    With `of_words`, the tokens are words that the documents give, and not the engine's.
    With a `model`, the features are numbered as it knows them.
    """

    def __init__(
        self,
        stages: Stages,
        templates: Sequence[Template],
        of_words: bool = False,
        model: ChainModel | None = None,
    ) -> None:
        self._stages, self._of_words, scanner = stages, of_words, stages.scanner
        layout, names = Layout(templates, by_word=False), channel_names(scanner)
        if model:
            old = model.file.header["channels"]
            names = {kind: list(dict.fromkeys([*old[kind], *new])) for kind, new in names.items()}
        self.space = FeatureSpace(layout, scanner, stages.labels, scanner.vocabulary, names)
        self.bits = model.index.bits if model else SLOT_BITS
        self.renew()

    def renew(self, capacity: int = 2 * GROUP_CHARACTERS) -> None:
        """Forget what was worked out for each word, as when the vocabulary has changed."""
        self._buffers = ScanBuffers(self._stages.scanner, Passage(self._stages.alphabet, capacity))
        self._annotator = AnnotatorBuffers(self._stages.annotator, self._buffers)
        self._features: Features | None = None

    def header(self, labels: list[str]) -> dict[str, object]:
        fingerprint = self.space.vocabulary.fingerprint
        return {"labels": labels, "channels": self.space.names, "vocabulary": fingerprint}

    def scan(self, documents: Sequence[Document]) -> Scan:
        self._documents, texts = documents, [str.__str__(each.text) for each in documents]
        while (needed := self._buffers.passage.load(texts)) > self._buffers.passage.capacity:
            self.renew(needed + GROUP_CHARACTERS)
        for stage in self._buffers.stages:
            stage()
        self._buffers.passage.check()
        return Scan(self._buffers)

    def examples(
        self, tokens: Tokens, tags: NDArray, unlabelled: NDArray | None = None
    ) -> Examples:
        """`tokens` may be cut into other sentences than the scan's. `unlabelled` is by document."""
        if self._features is None:
            self._features = (
                self._annotator.word_features(self.space)
                if self._of_words
                else self.space.features(self._buffers)
            )
        features = self._features
        features.tokens.recut(tokens)
        if self._of_words:
            self._annotator.words()
        np.asarray(features.styles)[: len(self._documents)] = styles(self._documents)
        features()
        if not self._of_words:
            Layers(self._annotator, Scan(self._buffers)).supply(features)
        text = tokens.letters.text_of(tokens.sentence_bounds[:-1])
        if unlabelled is None:
            unlabelled = np.ones((len(self._documents), 1), np.uint8)
        slots, weight = (
            token_slots(features, self.bits),
            weights(self._documents).astype(np.float32),
        )
        return Examples(
            slots, tags.astype(np.int16), np.diff(tokens.sentences), weight[text], unlabelled[text]
        )


def groups(documents: Iterable[Document]) -> Iterator[list[Document]]:
    """Whole documents, about a passage at a time."""
    group: list[Document] = []
    size = 0
    for document in documents:
        group.append(document)
        size += len(document.text) + 1
        if size >= GROUP_CHARACTERS:
            yield group
            group, size = [], 0
    if group:
        yield group


def letter_spans(letters: Letters, spans: Sequence[Sequence[Span]]) -> tuple[NDArray, NDArray]:
    """The spans of each text as positions. One that holds no letter comes out empty."""
    rows = [(text, span.start, span.end) for text, own in enumerate(spans) for span in own]
    text, start, end = np.array(rows, np.intp).reshape(-1, 3).T
    return letters.positions(text, start), letters.positions(text, end)


def styles(documents: Sequence[Document]) -> list[int]:
    """`fields["style"]` marks a corpus with habits that the model should not take on."""
    return [seed(str(name)) if (name := each.fields.get("style")) else 0 for each in documents]


def weights(documents: Sequence[Document]) -> NDArray:
    """`fields["weight"]` makes a document count more or less than the others."""
    given = [document.fields.get("weight") for document in documents]
    return np.array([w if isinstance(w, int | float) and w > 0 else 1 for w in given], float)


def whole_sentences(tokens: Tokens, starts: NDArray, ends: NDArray) -> Tokens:
    """The same tokens, with no sentence break inside these spans, which do not overlap."""
    bounds, order = tokens.sentence_bounds, starts.argsort()
    inside = bounds < np.append(0, ends[order])[starts[order].searchsorted(bounds)]
    return Tokens(tokens.letters, tokens.bounds, bounds[~inside])
