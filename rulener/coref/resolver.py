"""Texts in, documents with chains out."""

import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from rulener.arrays import sorted_unique
from rulener.coref.columns import Groups
from rulener.coref.language import load_language
from rulener.coref.links import Links
from rulener.coref.mentions import Kind, given_mentions
from rulener.coref.model import MODEL, Model
from rulener.coref.reading import WordReader, marked_spans
from rulener.coref.words import Words
from rulener.document import Document, Span
from rulener.engine import Engine
from rulener.errors import RulenerError, RulenerWarning
from rulener.files.array_file import ArrayFile
from rulener.files.memory import collector_paused

# Word classes are numbered from here for a model whose own were others.
_UNSEEN_CLASS = 100_003
_KINDS = [kind.name.lower() for kind in Kind]


@dataclass(slots=True)
class Mention(Span):
    """One mention of a chain.

    All but the first name their `antecedent` by its index in the chain, with the link's
    probability as `score` and its most telling evidence as `reason`.
    """

    kind: str = ""
    antecedent: int | None = None
    score: float | None = None
    reason: str | None = None


class Resolver:
    """Finds chains with an engine's layers and its pack's model. Threads can share it.

    `min_score` is the least probability of a link; by default the model's own. `model` takes the
    place of the pack's.
    """

    def __init__(
        self, engine: Engine, min_score: float | None = None, model: ArrayFile | None = None
    ) -> None:
        if min_score is not None and not 0 <= min_score <= 1:
            raise RulenerError(f"The least score must be from 0 to 1, not {min_score}.")
        if model:
            self.model = Model(model)
        elif path := engine.pack.find(MODEL):
            self.model = Model.load(path)
        else:
            raise RulenerError(
                f"The pack `{engine.pack.name}` has no coreference model. "
                "Use the pack `persian`, or train one with `rulener train coref`."
            )
        if engine.options.rules_only:
            raise RulenerError("Coreference needs models. Load the engine without `rules_only`.")
        self.language = load_language(engine)
        self._read = WordReader(engine, self.language)
        self._min_score = min_score
        if self.model.vocabulary != self._read.vocabulary.fingerprint:
            self._read.first_class = _UNSEEN_CLASS
            notice = "The coreference model was trained with another vocabulary, which costs about "
            notice += "two points of the CoNLL score. Run `rulener train coref` again."
            warnings.warn(RulenerWarning(notice), stacklevel=2)

    def __call__(self, text: str | Document) -> Document:
        return next(self.pipe([text]))

    def pipe(
        self, texts: Iterable[str | Document], given_mentions: bool = False
    ) -> Iterator[Document]:
        """Lazy and in order. With `given_mentions`, the spans in each document's `chains` are
        linked anew instead of being found.
        """
        for words, documents in self._read(texts):
            with collector_paused():
                chains = _chains(self._link(words, documents, given_mentions), documents)
            for document, own in zip(documents, chains, strict=True):
                document.chains = own
                yield document

    def _link(self, words: Words, documents: list[Document], given: bool) -> Links:
        if not given:
            mentions = self.model.detector(self.language, words)
            return self.model.for_found.link(mentions, self._min_score, self.model.detector.nested)
        keys = sorted_unique(marked_spans(words, documents)[0])
        mentions = given_mentions(self.language, words, keys)
        return self.model.for_given.link(mentions, self._min_score, nested=None)


def _chains(links: Links, documents: list[Document]) -> list[list[list[Span]]]:
    m, root = links.mentions, links.chain_of()
    link = np.full(len(m), -1)
    link[links.pairs.anaphor] = np.arange(len(links.probability))
    rows = np.flatnonzero(np.bincount(root)[root] > 1)
    place = Groups(root).rank()
    antecedents = [*place[links.pairs.antecedent].tolist(), None]
    scores = [*links.probability.astype(float).round(3).tolist(), None]
    reasons = [*links.reasons(), None]
    found: list[dict[int, list[Span]]] = [{} for _ in documents]
    columns = (m.document, root, m.words.start[m.first], m.words.end[m.last], m.kind, link)
    for number, chain, start, end, kind, at in zip(
        *(c[rows].tolist() for c in columns), strict=True
    ):
        text = documents[number].text[start:end]
        mention = Mention(start, end, text, _KINDS[kind], antecedents[at], scores[at], reasons[at])
        found[number].setdefault(chain, []).append(mention)
    return [list(chains.values()) for chains in found]
