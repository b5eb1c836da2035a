"""The place-name experiment of Li Nuo and Zhang Quan, on People's Daily of January 1998.

    python -m recipes.chinese_experiment --corpora ../shared/corpora

Every model learns from days 1 to 20 alone, and is scored on the `ns` words of days 21 to 31.
"""

import argparse
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import Any

import yaml

import rulener
from recipes import chinese_corpora, chinese_window
from recipes.lexicons import chinese as lexicons
from rulener import training
from rulener.document import Document, Entity
from rulener.evaluation.entities import Counts, score_entities

AROUND = ("before", "first", "last", "after")
WORD_FEATURES = [
    *("size", "string", "word@last", "segment@inside", "pos@inside", "pos@before pos@after"),
    *(f"{column}@{place}" for column in ("segment", "pos") for place in AROUND),
]
CONCEPT_FEATURES = [
    *(f"concept@{place}" for place in (*AROUND, "inside")),
    *("concept@before concept@after", "concept@before pos@first", "pos@last concept@after"),
]
CUES = ["division-suffix", "road-suffix", "nature-suffix", "site-suffix"]
CUTOFF = 5


def place_words(document: Document) -> Document:
    places = [Entity(w.start, w.end, w.text, "LOC") for w in document.tokens if w.pos == "ns"]
    return replace(document, entities=places)


def new_pack(folder: Path, extends: Path | str, **settings: Any) -> Path:
    folder.mkdir()
    content = yaml.safe_dump({"format": 1, "extends": str(extends), **settings})
    (folder / "pack.yaml").write_text(content, encoding="utf-8")
    return folder


def base_pack(folder: Path, documents: list[Document], jieba: bool = True) -> Path:
    """The Chinese pack with no name rules, and a vocabulary learned from `documents` alone."""
    grammar = (chinese_corpora.ROOT / "grammars/chinese/20-names.yaml").read_text(encoding="utf-8")
    rules = [rule["name"] for rule in yaml.safe_load(grammar)["rules"]]
    new_pack(folder, "chinese", disable=rules if jieba else [*rules, "words"])
    if not jieba:
        words = lexicons.general_words(str.maketrans(lexicons.simplified_table()), jieba=False)
        lexicons.write_rows(folder / "words.tsv", [("name", "count", "pos"), *words])
    return training.train_vocabulary(folder, documents, folder)


def score(pack: Path, gold: list[Document], labels: tuple[str, ...] = ("LOC",)) -> Counts:
    found = rulener.load(pack).pipe(document.text for document in gold)
    return score_entities(gold, found, labels).total


def experiment(corpora: Path, work: Path) -> Iterator[tuple[str, Counts]]:
    days = {p: chinese_corpora.peoples_daily(corpora, p) for p in ("train", "dev", "test")}
    train = [place_words(document) for document in days["train"] + days["dev"]]
    test = [place_words(document) for document in days["test"]]
    base = base_pack(work / "base", train)

    # The scorer must see the segmenter and the POS tagger err, so they learn from other days.
    earlier, later = train[: len(train) * 3 // 4], train[len(train) * 3 // 4 :]
    training.train_segment(base, earlier, base, from_scratch=True)
    training.train_pos(base, earlier, base, from_scratch=True)
    yield from chinese_window.rows(base, later, test)
    for longest, concepts in product((1, 7), (False, True)):
        pack = new_pack(
            work / f"window-{longest}-{concepts}",
            base,
            windows=[{"label": "LOC", "cues": CUES, "longest": longest}],
            # This tagger only passes on the words whose part of speech may be that of a place.
            tagger={"features": ["pos segment_place"], "epochs": 1},
            scorer={
                "features": WORD_FEATURES + CONCEPT_FEATURES * concepts,
                "cutoff": CUTOFF,
                "folds": 2,
                "strength": 0.5,
            },
        )
        training.train_entities(pack, later, pack, from_scratch=True)
        window = "one word" if longest == 1 else f"1 to {longest} words"
        yield (
            f"Our scorer, candidates of {window}{', concept classes' * concepts}",
            score(pack, test),
        )

    training.train_entities(base, train, base, from_scratch=True)
    yield "The pack's tagger and scorer", score(base, test)
    plain = base_pack(work / "without-jieba", train, jieba=False)
    training.train_entities(plain, train, plain, from_scratch=True)
    yield "The same without jieba's dictionary", score(plain, test)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpora", type=Path, default=Path("../shared/corpora"))
    print("| Model | Places | Precision | Recall | F1 |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as work:
        for name, counts in experiment(parser.parse_args().corpora, Path(work)):
            rates = (f"{100 * rate:.2f}" for rate in (counts.precision, counts.recall, counts.f1))
            print(f"| {name} | {counts.gold:,} | {' | '.join(rates)} |", flush=True)


if __name__ == "__main__":
    main()
