"""What a user's name list does to the results: a gazetteer, and the text's own names."""

import csv
import tempfile
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

import rulener
from benchmarks.accuracy._tables import markdown
from recipes import arabic_corpora as data
from rulener.document import Document, Entity
from rulener.engine import Engine
from rulener.errors import RulenerWarning
from rulener.evaluation.entities import score_entities
from rulener.formats import read_corpus

LONGEST_NAME = 200
GAZETTEERS = {
    "al-Thurayya": ("gaz-althurayya/places.tsv", "LOC"),
    "narrators": ("gaz-narrators/narrators.tsv", "PER"),
}
DEV_SETS = {
    "arabic-classical": "arabic/later-classical/dev.jsonl",
    "arabic": "arabic/varied/dev.jsonl",
    "chinese": "chinese/varied/dev.jsonl",
    "persian": "persian/varied/dev.jsonl",
}


def with_list(pack: str, rows: Iterable[tuple[str, str]]) -> Engine:
    with (
        tempfile.TemporaryDirectory() as folder,
        warnings.catch_warnings(action="ignore", category=RulenerWarning),
    ):
        path = Path(folder, "names.csv")
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("name", "label"), *rows])
        return rulener.load(pack, lexicons=[path])


def gazetteer_table(corpora: Path) -> str:
    texts = {
        "`later-classical` dev": read_corpus(corpora / "arabic/later-classical/dev.conll"),
        "Waq'at Siffin sample": data.siffin(corpora),
        "CANERCorpus dev": data.canercorpus(corpora, "dev"),
    }
    engines = [rulener.load("arabic-classical")]
    for file, label in GAZETTEERS.values():
        names = (row["name"] for row in data.gazetteer(corpora, file))
        rows = [(name, label) for name in names if len(name) <= LONGEST_NAME]
        engines.append(with_list("arabic-classical", rows))

    def f1(engine: Engine, gold: list[Document]) -> float:
        return score_entities(gold, engine.pipe(each.text for each in gold), data.NAMES).total.f1

    scores = [[name, *(f1(engine, gold) for engine in engines)] for name, gold in texts.items()]
    return markdown([["Text", "No list", *GAZETTEERS], *scores])


def _with_parts(entities: Iterable[Entity]) -> Iterator[Entity]:
    for entity in entities:
        yield entity
        yield from _with_parts(entity.parts)


def own_names_table(corpora: Path) -> str:
    """Each name is listed once, with its commonest label. A mention counts with any label."""
    rows = []
    for pack, file in DEV_SETS.items():
        gold, labels = read_corpus(corpora / file), defaultdict(Counter)
        mentions = [[e for e in each.entities if e.label in data.NAMES] for each in gold]
        for entity in (entity for own in mentions for entity in own):
            labels[entity.text][entity.label] += 1
        engine = with_list(pack, ((name, own.most_common(1)[0][0]) for name, own in labels.items()))
        found = 0
        for own, result in zip(mentions, engine.pipe(each.text for each in gold), strict=True):
            spans = {(entity.start, entity.end) for entity in _with_parts(result.entities)}
            found += sum((entity.start, entity.end) in spans for entity in own)
        rows.append([f"`{pack}`", str(len(labels)), found / sum(map(len, mentions))])
    return markdown([["Pack", "Names listed", "Mentions found, whole or as a part"], *rows])


def tables(corpora: Path) -> str:
    return f"{gazetteer_table(corpora)}\n{own_names_table(corpora)}"
