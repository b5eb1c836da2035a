"""The built-in packs beside other taggers and segmenters."""

import logging
from collections.abc import Iterator
from functools import partial

import rulener
from benchmarks.peers import PlainCrf
from benchmarks.speed.inputs import Inputs
from benchmarks.speed.tables import Row, against
from benchmarks.speed.timing import rates
from rulener import Entity
from rulener.formats import read_corpus

_JIEBA_LABELS = {"nr": "PER", "nrt": "PER", "nrfg": "PER", "ns": "LOC", "nt": "ORG"}


def _against_crf(pack: str, task: str, corpus: str, inputs: Inputs) -> Iterator[Row]:
    crf = PlainCrf(read_corpus(inputs.corpora / corpus))
    ours, peer = rates(inputs.sentences(pack, 1_600_000), rulener.load(pack).pipe, crf.pipe)
    yield against(task, ours, "plain CRF", peer)


arabic = partial(_against_crf, "arabic", "Entities, Arabic", "arabic/anercorp/dev.conll")
classical = partial(
    _against_crf, "arabic-classical", "Entities, Classical Arabic", "arabic/siffin-sample/dev.conll"
)
persian = partial(_against_crf, "persian", "Entities, Persian", "persian/nsurl-2019/dev.conll")


def chinese(inputs: Inputs) -> Iterator[Row]:
    import rjieba

    training = read_corpus(inputs.corpora / "chinese/peoples-daily-1998-01/dev.conll")
    ours, crf, rust = rates(
        inputs.sentences("chinese", 800_000),
        rulener.load("chinese").pipe,
        PlainCrf(training, characters=True).pipe,
        partial(map, rjieba.tag),
    )
    yield against("Entities, Chinese", ours, "plain CRF", crf)
    yield against("Entities, Chinese, against Rust", ours, "`rjieba.tag`", rust)


def segment(inputs: Inputs) -> Iterator[Row]:
    import jieba
    import rjieba

    jieba.setLogLevel(logging.WARNING)
    ours, python, rust = rates(
        inputs.sentences("chinese", 800_000),
        rulener.load("chinese").segment,
        partial(map, jieba.lcut),
        partial(map, rjieba.cut),
    )
    yield against("Chinese words", ours, "`jieba.cut`", python)
    yield against("Chinese words, against Rust", ours, "`rjieba.cut`", rust)


def sentence(inputs: Inputs) -> Iterator[Row]:
    import jieba.posseg

    jieba.setLogLevel(logging.WARNING)
    ours, peer = rates(
        inputs.sentences("chinese", 240_000),
        partial(map, rulener.load("chinese")),
        lambda texts: (_names(jieba.posseg.lcut(text)) for text in texts),
    )
    yield against("Entities, Chinese, one call a sentence", ours, "`jieba.posseg`", peer)
    for pack in ("arabic", "arabic-classical", "chinese", "persian"):
        texts = inputs.sentences(pack, 800_000)
        one, piped = rates(texts, partial(map, rulener.load(pack)), rulener.load(pack).pipe)
        yield against(f"`{pack}`, one call a sentence", one, "our own `pipe`", piped)


def _names(tagged: list[tuple[str, str]]) -> list[Entity]:
    entities, start = [], 0
    for word, tag in tagged:
        if tag in _JIEBA_LABELS:
            entities.append(Entity(start, start + len(word), word, _JIEBA_LABELS[tag]))
        start += len(word)
    return entities
