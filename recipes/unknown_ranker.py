"""Train the rankers of `rulener unknown`: python -m recipes.unknown_ranker [PACK...]

A ranker learns how far to trust the segmenter and the tagger on text that is new to them, so it
is trained on the dev sets, after those models. Words that a segmenter always splits are too rare
there to learn from, so some common words are replaced by invented ones.
"""

import argparse
import random
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import regex
from scipy.sparse import csr_array, hstack, vstack
from sklearn.linear_model import LogisticRegression

import rulener
from recipes import chinese_segment
from rulener.discovery.candidates import CandidateTable
from rulener.discovery.merging import Identities, merge
from rulener.discovery.ranker import BITS, MODEL, RUN, SOURCES, Features, describe
from rulener.document import Document
from rulener.engine import Engine
from rulener.files.array_file import ArrayFile
from rulener.formats import read_corpus
from rulener.scorer.linear import slot_matrix, sparse_arrays

PACKS = Path(__file__).resolve().parents[1] / "rulener" / "packs"
PEOPLES_DAILY = "chinese/peoples-daily-1998-01/dev.pku"
# The models have seen this text, so it only teaches about runs of words that none proposes.
LARGE = "chinese/peoples-daily-1998-01/train.pku"
# Of this, the part that the segmenter has not seen.
SILVER = "chinese/silver"
ANERCORP = "arabic/anercorp/dev.conll"
# For each ranker, the packs that it serves and the corpora that they read.
SOURCES_OF = {
    "chinese": [("chinese", PEOPLES_DAILY), ("chinese", LARGE), ("chinese", SILVER)],
    "arabic-common": [
        ("arabic", ANERCORP),
        ("arabic", "arabic/wojood-sample/dev.conll"),
        ("arabic-classical", "arabic/canercorpus/dev.conll"),
    ],
    "persian": [("persian", "persian/nsurl-2019/dev.conll")],
    "blank": [("blank", PEOPLES_DAILY), ("blank", ANERCORP)],
}
# A corpus is read whole and in parts, since users' texts come in all sizes.
PARTS = (1, 1, 4, 24)
OWN_PARTS = {LARGE: (1,), SILVER: (4,)}
WORDS_FOR_EACH_INVENTED = 1500
# The smaller value penalises the hashed features more.
SPARSE_VALUE = 0.4
NUMBER_TAGS = ("m", "t")
NUMBER = regex.compile(r"第?[\d〇零一二三四五六七八九十百千万萬亿億两兩]{2}|\d")
HAN = regex.compile(r"\p{Han}+")
NAME_LABELS = regex.compile(
    "PERS?|LOC|ORG|MISC|GPE|FAC|EVENT|PRODUCT|CLAN|BOOK|PROPHET", regex.IGNORECASE
)


@dataclass
class Sample:
    features: Features
    rows: np.ndarray
    truth: np.ndarray
    names: np.ndarray
    invented: list[str]


def real_words(documents: list[Document]) -> set[str]:
    """The gold names, and the Chinese gold words but for numbers, dates and halves of names."""
    real = set()
    for document in documents:
        real.update(e.text for e in document.entities if NAME_LABELS.fullmatch(e.label))
        people = (entity for entity in document.entities if entity.label == "PER")
        in_people = {at for person in people for at in range(person.start, person.end)}
        for word in document.tokens:
            is_number = word.pos in NUMBER_TAGS if word.pos else NUMBER.match(word.text)
            if HAN.search(word.text) and not is_number and word.start not in in_people:
                real.add(word.text)
    return real


def with_invented_words(documents: list[Document], rng: random.Random) -> tuple[list, list]:
    """The texts with a few recurring words replaced throughout, and the replacements."""
    words = [word.text for document in documents for word in document.tokens if word.text.isalpha()]
    named = " ".join({entity.text for document in documents for entity in document.entities})
    counts = Counter(words)
    letters = "".join(word for word in counts if len(word) > 1)
    shortest = 2 if HAN.match(letters) else 5
    choices = [
        w for w, n in counts.items() if 3 <= n <= 60 and len(w) >= shortest and w not in named
    ]
    long_words = [word for word in counts if len(word) >= shortest]

    def invent() -> str:
        if shortest == 2:
            return "".join(rng.choices(letters, k=rng.choice((2, 2, 3, 3, 4))))
        first, second = rng.choices(long_words, k=2)
        return f"{first} {second}" if rng.random() < 0.2 else first[:-1] + second[-3:]

    wanted = len(words) // WORDS_FOR_EACH_INVENTED + (rng.random() < 0.5)
    chosen = rng.choices(choices, [counts[word] for word in choices], k=wanted) if choices else []
    invented = {word: invent() for word in chosen}
    texts = []
    for document in documents:
        text = document.text
        for word in reversed(document.tokens):
            if word.text in invented:
                text = text[: word.start] + invented[word.text] + text[word.end :]
        texts.append(text)
    return texts, list(invented.values())


def samples(engine: Engine, documents: list[Document], corpus: str) -> Iterator[Sample]:
    rng, identify = random.Random(0), Identities(engine)
    # Arabic gold names keep their clitics, and لل hides the article's first letter.
    gold = sorted(real_words(documents))
    real = set(identify(gold + [regex.sub("^[وف]?لل", "ال", name) for name in gold]))
    real.update([stem for name in real for stem in identify.stems(name)])
    for parts in OWN_PARTS.get(corpus, PARTS):
        size = -(-len(documents) // parts)
        for first in range(0, len(documents), size):
            texts, invented = with_invented_words(documents[first : first + size], rng)
            table = CandidateTable(engine, texts)
            if not len(table.forms):
                continue
            forms, totals = merge(table, [])
            true = real.union(identify(invented))
            truth = np.array([name in true for name in identify(list(totals.name))])
            if not engine.stages.model:  # With no lexicon at all, every spaced word is a new one.
                truth |= ~forms.in_characters & (forms.units == 1)
            features = describe(table, forms, totals)
            rows = (features.source == RUN) | (corpus != LARGE)
            yield Sample(features, rows, truth, totals.name, invented)


def matrix(features: Features) -> csr_array:
    measures = np.array(list(features.measures.values()), float).T
    by_source = measures[:, :, None] * (features.source[:, None] == np.arange(SOURCES))[:, None]
    sparse = slot_matrix(features.slots.T, BITS) * SPARSE_VALUE
    return hstack([csr_array(by_source.reshape(len(measures), -1)), sparse], format="csr")


def fit(training: list[Sample]) -> ArrayFile:
    rows = vstack([matrix(sample.features)[sample.rows] for sample in training], format="csr")
    rows.indices, rows.indptr = rows.indices.astype(np.int32), rows.indptr.astype(np.int32)
    truth = np.concatenate([sample.truth[sample.rows] for sample in training])
    model = LogisticRegression(C=1 / len(PARTS), solver="liblinear", fit_intercept=False)
    measures, hashed = np.split(model.fit(rows, truth).coef_[0], [-(1 << BITS)])
    arrays = sparse_arrays(hashed * SPARSE_VALUE, 0, "traits")
    arrays["measures"] = measures.reshape(-1, SOURCES).astype(np.float32)
    return ArrayFile({"measures": list(training[0].features.measures)}, arrays)


def read(corpora: Path, name: str) -> list[Document]:
    if name != SILVER:
        return read_corpus(corpora / name)
    return list(chinese_segment.silver_part(corpora, held_out=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("packs", nargs="*", help=", ".join(SOURCES_OF))
    parser.add_argument("--corpora", type=Path, default=Path("../shared/corpora"))
    arguments = parser.parse_args()
    for name in arguments.packs or SOURCES_OF:
        began = time.process_time()
        training = [
            sample
            for pack, corpus in SOURCES_OF[name]
            for sample in samples(rulener.load(pack), read(arguments.corpora, corpus), corpus)
        ]
        fit(training).save(PACKS / name / MODEL)
        count = sum(sample.rows.sum() for sample in training)
        print(f"{name}: {count:,} candidates, {time.process_time() - began:.0f} s")


if __name__ == "__main__":
    main()
