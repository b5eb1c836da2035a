"""Unknown words in Traditional Chinese, beside jieba."""

import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, pairwise
from pathlib import Path

import jieba
import regex

import rulener
from benchmarks.accuracy._tables import markdown
from recipes import chinese_corpora
from rulener import discovery, training
from rulener.discovery.known import KnownStrings
from rulener.document import Analysis, Document, Token
from rulener.engine import Engine
from rulener.evaluation.words import score_words

TEST_SETS = {
    "AS": ("sighan2005-as/test.seg", "sighan2005-as/train-words.txt"),
    "CityU": ("sighan2005-cityu/test.seg", "sighan2005-cityu/train-words.txt"),
    "GSD": ("ud-chinese-gsd/test.conllu", "ud-chinese-gsd/train.seg"),
    "GSD dev": ("ud-chinese-gsd/dev.conllu", "ud-chinese-gsd/train.seg"),
}
# Only this set has gold names as well as gold words. No model learns from it.
GOLD_NAMES = {"GSD dev": "uner-chinese-gsd/dev.conll"}
NEWS = "chinese/taiwan-presidential-news/all.txt.xz"
SHEET_ROWS = 200
# What counts as a word for a lexicon: two or more characters, and not a number or a date.
LEXICAL = regex.compile(
    r"(?!第?[〇○零一二三四五六七八九十百千萬億兩多餘點]+[年月日時分]?$)[\p{Han}·‧．•]{2,}"
)


class TestSet:
    def __init__(self, corpora: Path, name: str, engine: Engine) -> None:
        test, train = TEST_SETS[name]
        self.gold = chinese_corpora.read(corpora, test)
        self.texts = [document.text for document in self.gold]
        self.trained_on = (corpora / "chinese" / train).read_text(encoding="utf-8").split()
        if name in GOLD_NAMES:
            labelled = chinese_corpora.read(corpora, GOLD_NAMES[name])
            self.names = {entity.text for document in labelled for entity in document.entities}
        else:
            self.names = {name for document in self.gold for name in proper_names(document)}
        self._engine, self._known = engine, KnownStrings(engine)

    def recall(self, found: list[Document]) -> float:
        """Of the gold words that are not among the set's own training words."""
        return score_words(self.gold, found, self.trained_on).unknown.recall

    def f1(self, found: list[Document]) -> float:
        """Of the words that none of the pack's lexicons has, wherever they stand."""
        words = {word.text for document in self.gold + found for word in document.tokens}
        return score_words(self.gold, found, words - self.unlisted(words)).unknown.f1

    def unlisted(self, words: set[str]) -> set[str]:
        lexical = [word for word in words if LEXICAL.fullmatch(word)]
        listed = self._known.lists(self._engine.stages.alphabet.hashes(lexical))
        return {word for word, known in zip(lexical, listed, strict=True) if not known}

    def real_share(self, sheet: list[str]) -> float:
        """A name of several words counts as a mistake unless the gold labels show it."""
        words = {word.text for document in self.gold for word in document.tokens}
        words.update(self.names)
        return sum(name in words for name in sheet[:SHEET_ROWS]) / SHEET_ROWS


def proper_names(document: Document) -> Iterator[str]:
    """Whole runs of gold proper nouns, with or without one suffix: 周/駿彥, 紫霞/湖."""
    words = document.tokens
    codes = {"PROPN": "N", "PART": "s"}
    tags = "".join("." if word.text == "·" else codes.get(word.pos, " ") for word in words)
    for run in regex.finditer(r"(N(?:\.?N)*)s?", tags):
        for stop in run.end(1), run.end():
            yield document.text[words[run.start()].start : words[stop - 1].end]


def cut_at(text: str, cuts: set[int]) -> Document:
    spans = pairwise(sorted(cuts | {0, len(text)}))
    words = [Token(start, end, text[start:end]) for start, end in spans]
    return Document(text, layers=Analysis(tokens=[word for word in words if word.text.strip()]))


def as_documents(lines: list[list[str]]) -> list[Document]:
    return [cut_at("".join(words), set(accumulate(map(len, words)))) for words in lines]


def as_marked(engine: Engine, texts: list[str]) -> list[Document]:
    """The words of `segment --mark-unknown`, where all that is in one pair of marks is a word."""
    lines = (" ".join(words) for words in discovery.mark_unknown(engine, texts))
    words = (regex.findall(r"⟦[^⟧]*⟧|\S+", line) for line in lines)
    return as_documents([[regex.sub("[⟦⟧ ]", "", word) for word in line] for line in words])


def accuracy_table(sets: dict[str, TestSet], engine: Engine) -> str:
    rows: dict[str, list[str]] = {}
    for test in sets.values():
        theirs = as_documents([jieba.lcut(text) for text in test.texts])
        plain = as_documents(list(engine.segment(test.texts)))
        marked = as_marked(engine, test.texts)
        counts = Counter(word.text for document in theirs for word in document.tokens)
        unlisted = test.unlisted(set(counts))
        their_sheet = [word for word, _ in counts.most_common() if word in unlisted]
        sheet = [word.name for word in discovery.find_unknown(engine, test.texts)]
        figures = {
            "Recall outside the training words: jieba": test.recall(theirs),
            "Recall outside the training words: `segment`": test.recall(plain),
            "Recall outside the training words: `segment --mark-unknown`": test.recall(marked),
            "F1 of unknown words: jieba": test.f1(theirs),
            "F1 of unknown words: `segment --mark-unknown`": test.f1(marked),
            f"Real words in the first {SHEET_ROWS} rows: jieba's, by count": test.real_share(
                their_sheet
            ),
            f"Real words in the first {SHEET_ROWS} rows: `unknown`": test.real_share(sheet),
        }
        for title, figure in figures.items():
            rows.setdefault(title, []).append(f"{100 * figure:.1f}")
    return markdown([["", *sets], *([title, *cells] for title, cells in rows.items())])


def learning_table(sets: dict[str, TestSet], corpora: Path) -> str:
    """The segmenter is trained again on every third paragraph, on two in three, and on all."""
    documents, rows = chinese_corpora.segment_training(corpora), []
    for thirds, title in enumerate(("A third", "Two thirds", "All"), 1):
        share = [document for number, document in enumerate(documents) if number % 3 < thirds]
        with tempfile.TemporaryDirectory() as folder:
            began = time.process_time()
            training.train_segment("chinese", share, folder, progress=False, from_scratch=True)
            seconds = time.process_time() - began
            engine = rulener.load(folder)
            scores = [test.f1(as_marked(engine, test.texts)) for test in sets.values()]
        words = sum(len(document.tokens) for document in share)
        rows.append([title, f"{words:,}", f"{seconds:.0f} s", *(f"{100 * f:.1f}" for f in scores)])
    return markdown(
        [["Training text", "Words", "CPU time", *(f"F1 {name}" for name in sets)], *rows]
    )


def speed_table(corpora: Path) -> str:
    rows = []
    for command in ("match", "unknown"):
        arguments = [command, corpora / NEWS, "--lines", "--pack", "chinese"]
        process = subprocess.Popen(
            [sys.executable, "-m", "rulener", *arguments], stdout=subprocess.DEVNULL
        )
        _, process.returncode, usage = os.wait4(process.pid, 0)
        if process.returncode:
            raise RuntimeError(f"`rulener {command}` failed")
        megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        seconds = usage.ru_utime + usage.ru_stime
        rows.append([f"`{command}`", f"{seconds:.1f} s", f"{megabytes:.0f} MB"])
    return markdown([["7 million characters", "CPU time", "Peak memory"], *rows])


def tables(corpora: Path) -> str:
    speed = speed_table(corpora)  # First: a child's peak memory starts from its parent's.
    engine = rulener.load("chinese")
    sets = {name: TestSet(corpora, name, engine) for name in TEST_SETS}
    return "\n".join([accuracy_table(sets, engine), learning_table(sets, corpora), speed])
