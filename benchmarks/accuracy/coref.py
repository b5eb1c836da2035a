"""Persian coreference and its layers. Trains four models, which takes about four minutes."""

import csv
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import rulener
from benchmarks.accuracy import persian_layers
from recipes.persian_coref import chains, written
from recipes.persian_corpora import raw_news
from rulener.coref import Resolver
from rulener.coref.training import train_coref
from rulener.document import Document, Span
from rulener.evaluation.coref import score_coref
from rulener.formats.conll2012 import read_conll2012

_HEADING = ("Corpus", "Mentions", "System", "Mention F1", "MUC", "B³", "CEAF-m", "CEAF-e", "CoNLL")
_TIMED_ARTICLES = 400


def tables(corpora: Path) -> str:
    engine = rulener.load("persian")
    shipped = Resolver(engine)
    mehr, rcdat = chains(corpora, "mehr-coref", "dev"), chains(corpora, "rcdat-coref", "test")
    training = chains(corpora, "mehr-coref", "train") + written()
    mehr_only = _trained(training)
    rows = [
        _row("Mehr dev", "gold", "same string", mehr, map(_same_string, mehr)),
        *_rows("Mehr dev", "SVM alone", mehr, _trained(training, ranking=False, joint=False)),
        _rows("Mehr dev", "mentions first", mehr, _trained(training, joint=False))[0],
        *_rows("Mehr dev", "Mehr only", mehr, mehr_only),
        *_rows("Mehr dev", "shipped", mehr, shipped),
        _row("RCDAT test", "gold", "same string", rcdat, map(_same_string, rcdat)),
        *_rows("RCDAT test", "Mehr only", rcdat, mehr_only),
        *_rows("RCDAT test", "shipped", rcdat, shipped),
        *_rows(
            "RCDAT test", "RCDAT only", rcdat, _trained(chains(corpora, "rcdat-coref", "train"))
        ),
    ]
    return "\n\n".join(
        [
            _markdown(("Layer", "Measure", "Score"), persian_layers.rows(corpora, engine)),
            _markdown(_HEADING, rows),
            _scorer_cases(corpora / "persian" / "coref-scorer-cases"),
            _speed(engine, shipped, raw_news(corpora)),
        ]
    )


def _trained(documents: list[Document], ranking: bool = True, joint: bool = True) -> Resolver:
    with TemporaryDirectory() as folder:
        train_coref("persian", documents, folder, ranking, joint, progress=False, from_scratch=True)
        return Resolver(rulener.load(folder))


def _rows(corpus: str, system: str, gold: list[Document], resolver: Resolver) -> list[tuple]:
    return [
        _row(corpus, "found", system, gold, resolver.pipe(gold)),
        _row(corpus, "gold", system, gold, resolver.pipe(gold, given_mentions=True)),
    ]


def _row(
    corpus: str, mentions: str, system: str, gold: list[Document], found: Iterable[Document]
) -> tuple:
    scores = score_coref(gold, found)
    measures = (scores.mentions, scores.muc, scores.bcub, scores.ceafm, scores.ceafe)
    return corpus, mentions, system, *(100 * each.f1 for each in measures), 100 * scores.conll


def _same_string(document: Document) -> Document:
    by_text: dict[str, list[Span]] = defaultdict(list)
    for chain in document.chains or ():
        for mention in chain:
            by_text[mention.text].append(mention)
    return replace(document, chains=list(by_text.values()))


def _scorer_cases(folder: Path) -> str:
    with (folder / "expected.tsv").open(encoding="utf-8") as file:
        cases = [case for case in csv.DictReader(file, delimiter="\t") if case["metric"] != "blanc"]
    agreed = 0
    for case in cases:
        key, response = (read_conll2012(folder / case[side]) for side in ("key", "response"))
        measure = getattr(score_coref(key, response, singletons=True), case["metric"])
        rates = ("recall", "precision", "f1")
        agreed += all(abs(getattr(measure, rate) - float(case[rate])) < 1e-4 for rate in rates)
    return f"The scorer gives {agreed} of the reference scorer's {len(cases)} stated results."


def _speed(engine: rulener.Engine, resolver: Resolver, articles: list[str]) -> str:
    def seconds(pipe: Callable[[list[str]], Iterable[Document]], texts: list[str]) -> float:
        list(pipe(articles[-20:]))
        start = time.process_time()
        for _ in pipe(texts):
            pass
        return time.process_time() - start

    some = articles[:_TIMED_ARTICLES]
    rows = []
    for name, texts in (
        (f"{len(some)} articles", some),
        ("The same as one text", ["\n".join(some)]),
    ):
        matching, resolving = seconds(engine.pipe, texts), seconds(resolver.pipe, texts)
        size = sum(map(len, texts))
        rows.append((name, f"{size:,}", f"{size / resolving:,.0f}", resolving / matching))
    return _markdown(("Text", "Characters", "Characters a second", "Times `match`"), rows)


def _markdown(heading: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    cells = [[f"{c:.1f}" if isinstance(c, float) else str(c) for c in row] for row in rows]
    return "\n".join(f"| {' | '.join(row)} |" for row in (heading, ["---"] * len(heading), *cells))
