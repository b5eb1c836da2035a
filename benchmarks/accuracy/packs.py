"""The built-in packs' entities, words and parts of speech: python -m benchmarks.accuracy.packs"""

import argparse
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import jieba
import jieba.posseg

import rulener
from benchmarks.accuracy._tables import markdown
from benchmarks.peers import PlainCrf
from recipes import arabic_corpora as arabic
from recipes import chinese_corpora as chinese
from recipes import persian_corpora as persian
from rulener.document import Analysis, Document, Entity, Token
from rulener.evaluation.entities import EntityScores, score_entities
from rulener.evaluation.words import score_pos, score_words
from rulener.formats import read_corpus

NAMES = ("PER", "LOC", "ORG")
VALUES = ("DATE", "TIME", "MONEY", "PERCENT")
JIEBA_LABELS = {"nr": "PER", "nrfg": "PER", "nrt": "PER", "ns": "LOC", "nt": "ORG"}
WORD_TESTS = {
    "People's Daily test": "peoples-daily-1998-01/test.pku",
    "AS test (Taiwan)": "sighan2005-as/test.seg",
    "CityU test (Hong Kong)": "sighan2005-cityu/test.seg",
    "GSD test (Traditional Wikipedia)": "ud-chinese-gsd/test.seg",
}
# Other systems' F1, as recorded. `--plain-crf` measures the first again; the second was reported
# with the silver text that it labelled.
PLAIN_CRF = {
    "CANERCorpus test": 0.957,
    "ANERcorp test": 0.603,
    "Wojood sample test": 0.351,
    "People's Daily test": 0.859,
    "NSURL-2019 test": 0.756,
    "Waq'at Siffin sample": 0.680,
    "UNER GSD dev": 0.265,
}
TRANSFORMER = {"ANERcorp test": 0.848, "People's Daily test": 0.932, "NSURL-2019 test": 0.921}

load = cache(rulener.load)


@dataclass
class Corpus:
    pack: str
    name: str
    gold: list[Document]
    labels: Sequence[str] = NAMES

    def score(self, found: Iterable[Document]) -> EntityScores:
        return score_entities(self.gold, found, self.labels)

    @property
    def texts(self) -> list[str]:
        return [document.text for document in self.gold]


def test_sets(corpora: Path) -> list[Corpus]:
    news = chinese.read(corpora, "peoples-daily-1998-01/test.conll")
    return [
        Corpus("arabic-classical", "CANERCorpus test", arabic.canercorpus(corpora, "test")),
        Corpus("arabic", "ANERcorp test", arabic.anercorp(corpora, "test")),
        Corpus("arabic", "Wojood sample test", arabic.wojood(corpora, "test")),
        Corpus("chinese", "People's Daily test", news),
        Corpus("persian", "NSURL-2019 test", persian.nsurl(corpora, "test"), NAMES + VALUES),
    ]


def dev_sets(corpora: Path) -> list[Corpus]:
    def dev(folder: str) -> list[Document]:
        return read_corpus(corpora / folder / "dev.conll")

    siffin = arabic.siffin(corpora)
    return [
        Corpus("arabic-classical", "Waq'at Siffin sample", siffin, (*NAMES, "DATE")),
        Corpus("arabic-classical", "`later-classical` dev", dev("arabic/later-classical")),
        Corpus("arabic", "`varied` dev", dev("arabic/varied")),
        Corpus("chinese", "`varied` dev", dev("chinese/varied")),
        Corpus("chinese", "UNER GSD dev", dev("chinese/uner-chinese-gsd")),
        Corpus("persian", "`varied` dev", dev("persian/varied")),
    ]


@cache
def plain_crf(pack: str, corpora: Path) -> PlainCrf:
    if pack == "chinese":
        return PlainCrf(chinese.read(corpora, "peoples-daily-1998-01/train.conll"), True)
    if pack == "persian":
        return PlainCrf(persian.nsurl(corpora, "train"))
    read = arabic.anercorp if pack == "arabic" else arabic.canercorpus
    return PlainCrf(arabic.names_only(read(corpora, "train")))


def entity_table(sets: list[Corpus], crf_corpora: Path | None) -> str:
    header = ["Pack", "Text", "Entities", "Precision", "Recall", "F1", *NAMES, "Rules only"]
    rows: list[list[object]] = [[*header, "Plain CRF", "Transformer"]]
    for corpus in sets:
        ours = corpus.score(load(corpus.pack).pipe(corpus.texts))
        with warnings.catch_warnings(action="ignore", category=rulener.RulenerWarning):
            rules = corpus.score(load(corpus.pack, rules_only=True).pipe(corpus.texts))
        plain = PLAIN_CRF.get(corpus.name, "")
        if crf_corpora:
            plain = corpus.score(plain_crf(corpus.pack, crf_corpora).pipe(corpus.texts)).total.f1
        total, by_label = ours.total, [ours.labels[label].f1 for label in NAMES]
        figures = [total.precision, total.recall, total.f1, *by_label, rules.total.f1, plain]
        described = [f"`{corpus.pack}`", corpus.name, f"{total.gold:,}"]
        rows.append([*described, *figures, TRANSFORMER.get(corpus.name, "")])
    return markdown(rows if any(row[-1] for row in rows[1:]) else [row[:-1] for row in rows])


def value_table(corpus: Corpus) -> str:
    scores = corpus.score(load(corpus.pack).pipe(corpus.texts)).labels
    return markdown([["F1", *VALUES], [corpus.name, *(scores[label].f1 for label in VALUES)]])


def jieba_names(texts: list[str]) -> Iterator[Document]:
    for text in texts:
        entities, start = [], 0
        for word, tag in jieba.posseg.cut(text):
            if tag in JIEBA_LABELS:
                entities.append(Entity(start, start + len(word), word, JIEBA_LABELS[tag]))
            start += len(word)
        yield Document(text, entities)


def jieba_words(gold: list[Document]) -> Iterator[Document]:
    for text in (document.text for document in gold):
        words = [Token(start, end, w) for w, start, end in jieba.tokenize(text) if w.strip()]
        yield Document(text, layers=Analysis(tokens=words))


def analysed(engine: rulener.Engine, gold: list[Document]) -> list[Document]:
    found = zip(gold, engine.analyze(gold), strict=True)
    return [Document(document.text, layers=layers) for document, layers in found]


def chinese_table(corpora: Path, sets: list[Corpus]) -> str:
    engine = load("chinese")
    rows: list[list[object]] = [["F1", "Text", "rulener", "jieba"]]
    for corpus in (each for each in sets if each.pack == "chinese"):
        found = engine.pipe(corpus.texts), jieba_names(corpus.texts)
        rows.append(["Names", corpus.name, *(corpus.score(each).total.f1 for each in found)])
    for name, path in WORD_TESTS.items():
        gold = chinese.read(corpora, path)
        both = analysed(engine, gold), list(jieba_words(gold))
        rows.append(["Words", name, *(score_words(gold, each).total.f1 for each in both)])
        if gold[0].tokens[0].pos:
            rows.append(["Words with parts of speech", name, score_pos(gold, both[0]).total.f1, ""])
    return markdown(rows)


def arabic_table(corpora: Path) -> str:
    padt = arabic.treebank(corpora, "ud-arabic-padt/test.conllu")
    pud = read_corpus(corpora / "arabic/ud-arabic-pud/test.conllu")
    rows: list[list[object]] = [["Pack", "Text", "Word F1", "Tags right, of the words cut right"]]
    for pack in ("arabic", "arabic-classical"):
        for name, gold in (("PADT test, clitics already apart", padt), ("PUD, running text", pud)):
            scores = score_pos(gold, analysed(load(pack), gold))
            rows.append([f"`{pack}`", name, scores.words.f1, scores.accuracy])
    return markdown(rows)


def tables(corpora: Path, train_crf: bool = False) -> str:
    test, dev = test_sets(corpora), dev_sets(corpora)
    crf_corpora = corpora if train_crf else None
    entities = (
        entity_table(test, crf_corpora),
        value_table(test[-1]),
        entity_table(dev, crf_corpora),
    )
    return "\n".join([*entities, chinese_table(corpora, test + dev), arabic_table(corpora)])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpora", type=Path, default=Path("../shared/corpora"))
    parser.add_argument("--plain-crf", action="store_true", help="train the plain CRF (slow)")
    options = parser.parse_args()
    print(tables(options.corpora, options.plain_crf))
