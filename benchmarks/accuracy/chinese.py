"""Chinese names, words and parts of speech, beside jieba: python -m benchmarks.accuracy.chinese"""

import argparse
import tempfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import jieba
import jieba.posseg

import rulener
from benchmarks.peers import PlainCrf
from recipes import chinese_corpora, chinese_experiment
from rulener import training
from rulener.document import Analysis, Document, Entity, Token
from rulener.engine import Engine
from rulener.evaluation.entities import score_entities
from rulener.evaluation.words import score_pos, score_words

LABELS = ("PER", "LOC", "ORG")
JIEBA_LABELS = {"nr": "PER", "nrfg": "PER", "nrt": "PER", "ns": "LOC", "nt": "ORG"}
NAME_TEST = "peoples-daily-1998-01/test.conll"
WORD_TESTS = {
    "People's Daily test": "peoples-daily-1998-01/test.pku",
    "AS test (Taiwan)": "sighan2005-as/test.seg",
    "CityU test (Hong Kong)": "sighan2005-cityu/test.seg",
    "GSD test (Traditional Wikipedia)": "ud-chinese-gsd/test.seg",
}

System = Callable[[list[str]], Iterable[Document]]


def jieba_names(texts: list[str]) -> Iterator[Document]:
    for text in texts:
        entities, start = [], 0
        for word, tag in jieba.posseg.cut(text):
            if tag in JIEBA_LABELS:
                entities.append(Entity(start, start + len(word), word, JIEBA_LABELS[tag]))
            start += len(word)
        yield Document(text, entities)


def jieba_words(texts: list[str]) -> Iterator[Document]:
    for text in texts:
        words = [Token(start, end, w) for w, start, end in jieba.tokenize(text) if w.strip()]
        yield Document(text, layers=Analysis(tokens=words))


def analysed(engine: Engine) -> System:
    return lambda texts: (
        Document(text, layers=layers)
        for text, layers in zip(texts, engine.analyze(texts), strict=True)
    )


def texts_of(gold: list[Document]) -> list[str]:
    return [document.text for document in gold]


def markdown(rows: list[list[object]]) -> str:
    cells = [[f"{100 * c:.1f}" if isinstance(c, float) else str(c) for c in row] for row in rows]
    cells.insert(1, ["---"] * len(rows[0]))
    return "".join(f"| {' | '.join(row)} |\n" for row in cells)


def name_table(corpora: Path, engine: Engine) -> str:
    uner = chinese_corpora.read(corpora, "uner-chinese-gsd/dev.conll")
    tests = {
        "People's Daily test": chinese_corpora.read(corpora, NAME_TEST),
        "UNER GSD dev (Traditional)": uner,
        "The same in the pack's conventions": [chinese_corpora.reconciled(d, True) for d in uner],
        "Taiwan press releases, dev (model-labelled)": chinese_corpora.taiwan(corpora)[1],
        "Model-written sentences, dev": chinese_corpora.written("dev"),
    }
    plain = PlainCrf(chinese_corpora.read(corpora, "peoples-daily-1998-01/train.conll"), True)
    systems = [jieba_names, plain.pipe, rulener.load("chinese", rules_only=True).pipe, engine.pipe]
    rows: list[list[object]] = [
        ["Names, F1", "jieba", "Plain CRF", "Rules only", "rulener", *LABELS]
    ]
    for name, gold in tests.items():
        scores = [score_entities(gold, system(texts_of(gold)), LABELS) for system in systems]
        by_label = [scores[-1].labels[label].f1 for label in LABELS]
        rows.append([name, *(each.total.f1 for each in scores), *by_label])
    return markdown(rows)


def word_table(corpora: Path, engine: Engine) -> str:
    rows: list[list[object]] = [["Words, F1", "jieba", "rulener", "With parts of speech"]]
    for name, path in WORD_TESTS.items():
        gold = chinese_corpora.read(corpora, path)
        theirs, ours = (list(system(texts_of(gold))) for system in (jieba_words, analysed(engine)))
        tagged = score_pos(gold, ours).total.f1 if gold[0].tokens[0].pos else ""
        rows.append([name, *(score_words(gold, own).total.f1 for own in (theirs, ours)), tagged])
    return markdown(rows)


def dictionary_table(corpora: Path) -> str:
    """jieba's dictionary was partly made from the test text, so measure what that is worth."""
    train = chinese_corpora.peoples_daily(corpora, "train")
    names = chinese_corpora.read(corpora, NAME_TEST)
    words = chinese_corpora.peoples_daily(corpora, "test")
    rows: list[list[object]] = [["Trained on People's Daily alone, test F1", "Names", "Words"]]
    for name, with_jieba in (("With jieba's dictionary", True), ("Without it", False)):
        with tempfile.TemporaryDirectory() as work:
            pack = chinese_experiment.base_pack(Path(work, "pack"), train, with_jieba)
            training.train_entities(pack, train, pack)
            training.train_segment(pack, train, pack)
            found = analysed(rulener.load(pack))(texts_of(words))
            name_scores = chinese_experiment.score(pack, names, LABELS)
            rows.append([name, name_scores.f1, score_words(words, found).total.f1])
    return markdown(rows)


def tables(corpora: Path) -> str:
    engine = rulener.load("chinese")
    return "\n".join([name_table(corpora, engine), word_table(corpora, engine)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpora", type=Path, default=Path("../shared/corpora"))
    parser.add_argument(
        "--dictionary", action="store_true", help="retrain with and without jieba's dictionary"
    )
    arguments = parser.parse_args()
    print((dictionary_table if arguments.dictionary else tables)(arguments.corpora))


if __name__ == "__main__":
    main()
