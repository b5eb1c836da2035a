"""The spaCy component: `nlp.add_pipe("rulener", config={"pack": "arabic"})`."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.scorer import get_ner_prf
from spacy.tokens import Doc, Span, Token
from spacy.tokens.underscore import Underscore
from spacy.training import Example
from spacy.util import filter_spans, minibatch

import rulener
from rulener.document import Entity

_ANNOTATIONS = ("tag", "pos", "morph", "lemma")


@Language.factory(
    "rulener",
    assigns=["doc.ents", "doc.spans", "token.ent_type", "token.ent_iob"],
    default_score_weights={"ents_f": 1.0, "ents_p": 0.0, "ents_r": 0.0, "ents_per_type": None},
)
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

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(self.engine.labels)

    def score(self, examples: Iterable[Example], **_: Any) -> dict[str, Any]:
        """What `nlp.evaluate` reports: precision, recall and F1 of `doc.ents`."""
        return get_ner_prf(examples)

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
            _split(doc, entities)
        spans = [
            _span(doc, entity.start, entity.end, entity.label, entity.id or "", entity.id or "")
            for entity in entities
        ]
        doc.spans[self.spans_key] = spans
        # As plain values, the details survive `Doc.to_bytes` and `n_process`.
        doc.spans[self.spans_key].attrs["entities"] = [entity.to_dict() for entity in entities]
        doc.spans[self.spans_key].attrs["scores"] = [entity.score for entity in entities]
        ours, theirs = filter_spans(spans), list(doc.ents)
        first, second = (ours, theirs) if self.overwrite_ents else (theirs, ours)
        taken = {index for span in first for index in range(span.start, span.end)}
        doc.ents = first + [s for s in second if taken.isdisjoint(range(s.start, s.end))]


def _span(doc: Doc, start: int, end: int, label: str, kb_id: str, span_id: str) -> Span:
    """The tokens that the characters touch."""
    span = doc.char_span(start, end, label, kb_id, alignment_mode="expand", span_id=span_id)
    assert span is not None
    return span


def _split(doc: Doc, entities: list[Entity]) -> None:
    """Cut the tokens that hold an entity's edge, such as a name with a clitic before it."""
    cuts: dict[int, list[int]] = {}
    openings, closings = {e.start for e in entities}, {e.end for e in entities}
    for edge in sorted(openings | closings):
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
    annotations = []
    with doc.retokenize() as retokenizer:
        for index, inside in cuts.items():
            token = doc[index]
            bounds = list(pairwise(token.idx + at for at in (0, *inside, len(token))))
            pieces = [token.text[start - token.idx : end - token.idx] for start, end in bounds]
            # The name takes the token's place, however long its clitics are.
            ranks = [(start in openings or end in closings, end - start) for start, end in bounds]
            main = ranks.index(max(ranks))
            heads: list[Any] = [(token, number) for number in range(len(pieces))]
            attrs: dict[str | int, list[Any]] = {}
            if parsed:
                heads = [(token, main)] * len(pieces)
                heads[main] = (token, main) if token.head == token else token.head
                attrs["DEP"] = [token.dep_ if n == main else "dep" for n in range(len(pieces))]
            retokenizer.split(token, pieces, heads, attrs)
            annotations.append((token.idx, token.idx + len(token), main, _take_annotations(token)))
    for start, end, main, values in annotations:
        _give_annotations(_span(doc, start, end, "", "", ""), main, values)
    if starts:
        inner = 0 if 0 in starts.values() else -1  # 0 is unknown, and -1 is no start.
        flags: Any = np.array([starts.get(token.idx, inner) for token in doc], np.int64)
        doc.from_array(["SENT_START"], flags.view(np.uint64))
    doc.ents = [_span(doc, *place) for place in ents]
    for key, places in groups.items():
        attrs = doc.spans[key].attrs
        doc.spans[key] = [_span(doc, *place) for place in places]
        doc.spans[key].attrs = attrs


def _take_annotations(token: Token) -> dict[Any, Any]:
    """spaCy would leave them on the first piece, and give the others those of later tokens."""
    values: dict[Any, Any] = {name: getattr(token, name) for name in _ANNOTATIONS}
    if token.lemma == token.orth:  # Such a lemma says nothing, and would keep the clitic.
        values["lemma"] = None
    if len(token.doc.tensor):
        values["tensor"] = token.doc.tensor[token.i].copy()
    stored: Any = token.doc.user_data
    keys = (("._.", name, token.idx, None) for name in Underscore.token_extensions)
    return values | {"_": {key[1]: stored.pop(key) for key in keys if key in stored}}


def _give_annotations(pieces: Span, main: int, values: dict[Any, Any]) -> None:
    doc: Any = pieces.doc
    for piece in doc[pieces.start : pieces.end]:
        piece.tag, piece.pos, piece.lemma = 0, 0, 0 if values["lemma"] == 0 else piece.orth
        piece.set_morph(None)
    host = pieces[main]
    for name in _ANNOTATIONS:
        if values[name]:
            setattr(host, name, values[name])
    if "tensor" in values:
        doc.tensor[host.i] = values["tensor"]
    doc.user_data.update({("._.", n, host.idx, None): v for n, v in values["_"].items()})


def _places(spans: Iterable[Span]) -> list[tuple[int, int, str, str, str]]:
    return [(s.start_char, s.end_char, s.label_, s.kb_id_, s.id_) for s in spans]
