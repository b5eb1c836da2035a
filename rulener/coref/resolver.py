"""Texts in, documents with chains out."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from rulener.arrays import sorted_unique
from rulener.coref.columns import Groups
from rulener.coref.language import load_language
from rulener.coref.links import Links
from rulener.coref.mentions import Kind, given_mentions
from rulener.coref.model import Model
from rulener.coref.reading import WordReader, marked_spans
from rulener.coref.storage import load_model
from rulener.coref.words import Words
from rulener.document import Document, Span
from rulener.engine import Engine
from rulener.errors import RulenerError
from rulener.files.memory import collector_paused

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

    `min_score` is the least probability of a link; by default the model's own.
    """

    def __init__(self, engine: Engine, min_score: float | None = None) -> None:
        if min_score is not None and not 0 <= min_score <= 1:
            raise RulenerError(f"The least score must be from 0 to 1, not {min_score}.")
        path = engine.pack.find("models/coref.npz")
        if path is None:
            raise RulenerError(
                f"The pack `{engine.pack.name}` has no coreference model. "
                "Use the pack `persian`, or train one with `rulener train coref`."
            )
        if engine.options.rules_only:
            raise RulenerError("Coreference needs models. Load the engine without `rules_only`.")
        self.language = load_language(engine)
        self._read = WordReader(engine, self.language)
        self.model: Model = load_model(path, self._read.vocabulary.fingerprint)
        self._min_score = min_score

    def __call__(self, text: str | Document) -> Document:
        return next(self.pipe([text]))

    def pipe(
        self, texts: Iterable[str | Document], given_mentions: bool = False
    ) -> Iterator[Document]:
        """Lazy and in order. With `given_mentions`, the spans in each document's `chains` are
        linked anew instead of being found.
        """
        for words, documents in self._read(texts):
            links = self._link(words, documents, given_mentions)
            with collector_paused():
                chains = _chains(links, documents)
            for document, own in zip(documents, chains, strict=True):
                document.chains = own
                yield document

    def _link(self, words: Words, documents: list[Document], given: bool) -> Links:
        if not given:
            return self.model.link_found(self.language, words, self._min_score)
        keys = sorted_unique(marked_spans(words, documents)[0])
        return self.model.link_given(given_mentions(self.language, words, keys), self._min_score)


def _chains(links: Links, documents: list[Document]) -> list[list[list[Span]]]:
    m, root = links.mentions, links.chain_of()
    link = np.full(len(m), -1)
    link[links.pairs.anaphor] = np.arange(len(links.chance))
    rows = np.flatnonzero(np.bincount(root)[root] > 1)
    place = Groups(root).rank()
    antecedents = [*place[links.pairs.antecedent].tolist(), None]
    scores = [*links.chance.astype(float).round(3).tolist(), None]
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
