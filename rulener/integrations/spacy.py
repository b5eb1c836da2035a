"""The spaCy component: `nlp.add_pipe("rulener", config={"pack": "arabic"})`."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

import msgspec
import numpy as np
from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.util import filter_spans, minibatch

import rulener
from rulener.document import Entity


@Language.factory("rulener", assigns=["doc.ents", "doc.spans", "token.ent_type", "token.ent_iob"])
def make_component(
    nlp: Language,
    name: str,
    pack: str | None = None,
    lexicons: list[str] | None = None,
    grammars: list[str] | None = None,
    rules_only: bool = False,
    min_score: float | None = None,
    reference_date: str | None = None,
    split_tokens: bool = True,
    overwrite_ents: bool = False,
    spans_key: str = "rulener",
) -> "Component":
    """Without `pack`, the pipeline's language chooses one."""
    pack = pack or {"ar": "arabic", "fa": "persian", "zh": "chinese"}.get(nlp.lang or "", "blank")
    engine = rulener.load(
        pack, lexicons or (), grammars or (), rules_only, min_score, reference_date
    )
    return Component(engine, split_tokens, overwrite_ents, spans_key)


class Component:
    def __init__(
        self, engine: "rulener.Engine", split_tokens: bool, overwrite_ents: bool, spans_key: str
    ) -> None:
        self.engine = engine
        self.split_tokens = split_tokens
        self.overwrite_ents = overwrite_ents
        self.spans_key = spans_key

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 1000) -> Iterator[Doc]:
        for batch in minibatch(docs, batch_size):
            found = self.engine.pipe([doc.text for doc in batch])
            for doc, document in zip(batch, found, strict=True):
                self._annotate(doc, document.entities)
                yield doc

    def _annotate(self, doc: Doc, entities: list[Entity]) -> None:
        if self.split_tokens:
            _split(doc, {edge for entity in entities for edge in (entity.start, entity.end)})
        spans = [
            _span(doc, entity.start, entity.end, entity.label, entity.id or "", entity.id or "")
            for entity in entities
        ]
        doc.spans[self.spans_key] = spans
        # As plain values, the details survive `Doc.to_bytes` and `n_process`.
        doc.spans[self.spans_key].attrs["entities"] = msgspec.to_builtins(entities)
        ours, theirs = filter_spans(spans), list(doc.ents)
        first, second = (ours, theirs) if self.overwrite_ents else (theirs, ours)
        taken = {index for span in first for index in range(span.start, span.end)}
        doc.ents = first + [s for s in second if taken.isdisjoint(range(s.start, s.end))]


def _span(doc: Doc, start: int, end: int, label: str, kb_id: str, span_id: str) -> Span:
    """The tokens that the characters touch."""
    span = doc.char_span(start, end, label, kb_id, alignment_mode="expand", span_id=span_id)
    assert span is not None
    return span


def _split(doc: Doc, edges: set[int]) -> None:
    """Cut the tokens that hold an entity's edge, such as a name with a clitic before it."""
    cuts: dict[int, list[int]] = {}
    for edge in sorted(edges):
        around = doc.char_span(edge, edge + 1, alignment_mode="expand") if edge else None
        if around and around.start_char < edge < around[0].idx + len(around[0]):
            cuts.setdefault(around.start, []).append(edge - around.start_char)
    if not cuts:
        return
    # spaCy's retokeniser forgets sentences that no parse implies, and leaves spans where they were.
    parsed = doc.has_annotation("DEP")
    starts = {} if parsed else dict(doc.to_array(["IDX", "SENT_START"]).astype(np.int64).tolist())
    groups = {key: _places(group) for key, group in doc.spans.items()}
    ents = _places(doc.ents)
    with doc.retokenize() as retokenizer:
        for index, inside in cuts.items():
            token = doc[index]
            pieces = [token.text[start:end] for start, end in pairwise([0, *inside, len(token)])]
            heads: list[Any] = [(token, number) for number in range(len(pieces))]
            attrs: dict[str | int, list[Any]] = {}
            if parsed:  # The longest piece takes the token's place in the tree.
                main = pieces.index(max(pieces, key=len))
                heads = [(token, main)] * len(pieces)
                heads[main] = (token, main) if token.head == token else token.head
                attrs["DEP"] = [token.dep_ if n == main else "dep" for n in range(len(pieces))]
            retokenizer.split(token, pieces, heads, attrs)
    if starts:
        inner = 0 if 0 in starts.values() else -1  # 0 is unknown, and -1 is no start.
        flags: Any = np.array([starts.get(token.idx, inner) for token in doc], np.int64)
        doc.from_array(["SENT_START"], flags.view(np.uint64))
    doc.ents = [_span(doc, *place) for place in ents]
    for key, places in groups.items():
        attrs = doc.spans[key].attrs
        doc.spans[key] = [_span(doc, *place) for place in places]
        doc.spans[key].attrs = attrs


def _places(spans: Iterable[Span]) -> list[tuple[int, int, str, str, str]]:
    return [(s.start_char, s.end_char, s.label_, s.kb_id_, s.id_) for s in spans]
