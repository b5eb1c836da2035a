"""Ids chosen among namesakes, and the edges of isnads, against model-labelled samples.

The label files hold offsets into the corpora and a verdict on what the product then gave.
"""

import csv
import tempfile
from collections.abc import Iterator
from itertools import pairwise, product
from pathlib import Path

import rulener
from rulener import Document, Engine, Entity
from rulener.files import read_lines
from rulener.reports.isnads import Isnads

LABELS = Path(__file__).parent
# The rules were written on other books, and on the hadiths before this line.
FIRST_TEST_HADITH = 1683


def table(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def hadiths(corpora: Path) -> list[str]:
    path = corpora / "arabic" / "raw-darimi-vocalised" / "darimi.txt"
    return path.read_text("utf-8").split("\n")[FIRST_TEST_HADITH:]


def places(corpora: Path) -> tuple[Engine, list[Document]]:
    engine = rulener.load("arabic-classical", [f"LOC={corpora}/arabic/gaz-althurayya/places.tsv"])
    lines = read_lines(corpora / "arabic" / "raw-openiti" / "ten-more-books.txt.xz")
    parts = (
        Document("\n".join(lines[n : n + 1000]), id=str(n)) for n in range(0, len(lines), 1000)
    )
    return engine, list(engine.pipe(parts))


def narrators(corpora: Path) -> tuple[Engine, list[Document]]:
    rows = table(corpora / "arabic" / "gaz-narrators" / "narrators.tsv")
    rows = [r for r in rows if r["kind"] in ("full", "variant", "shuhra") and '"' not in r["name"]]
    lines = [f"{r['name']}\tPER\t{r['narrator_id']}\n" for r in rows if len(r["name"]) < 200]
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "narrators.tsv")).write_text(
            "".join(["name\tlabel\tid\n", *lines]), "utf-8"
        )
        engine = rulener.load("arabic-classical", [path])
    return engine, [engine(Document("\n".join(hadiths(corpora)), id="darimi"))]


def with_namesakes(engine: Engine, documents: list[Document]) -> Iterator[tuple[Document, Entity]]:
    for document in documents:
        for entity in document.entities:
            if len(engine.linker.rows.namesakes(entity.entries)) > 1:
                yield document, entity


def score_ids(name: str, engine: Engine, documents: list[Document]) -> list[object]:
    """A labelled mention that now has another id is wrong if it was right, and else unjudged."""
    ids = {(d.id, entity.start): entity.id for d, entity in with_namesakes(engine, documents)}
    right = judged = words = 0
    for label in table(LABELS / f"{name}.tsv"):
        id = ids.get((label["document"], int(label["start"])))
        judged += bool(id) and (id == label["id"] or label["right"] == "yes")
        right += id == label["id"] and label["right"] == "yes"
        words += id == label["id"] and label["right"] == "no name"
    share = sum(map(bool, ids.values())) / len(ids)
    return [name.capitalize(), f"{len(ids):,}", f"{share:.0%}", f"{right} of {judged}", words]


def edges(texts: list[str]) -> Iterator[set[tuple[int, int]]]:
    """For each text, where the pupil and the teacher of each edge start."""
    engine = rulener.load("arabic-classical")
    for _, chains in Isnads(engine).read(engine.pipe(texts)):
        tiers = (pair for chain in chains for pair in pairwise(chain))
        yield {(a.start, b.start) for pair in tiers for a, b in product(*pair)}


def score_isnads(corpora: Path) -> list[object]:
    labels, lines = table(LABELS / "isnads.tsv"), hadiths(corpora)
    texts = [lines[int(label["line"]) - 1 - FIRST_TEST_HADITH] for label in labels]
    right = given = wanted = 0
    for label, found in zip(labels, edges(texts), strict=True):
        gold = {tuple(map(int, edge.split("-"))) for edge in label["edges"].split()}
        right, given = right + len(found & gold), given + len(found)
        wanted += len(gold) + int(label["others"])
    return [len(labels), f"{right} of {given}", f"{right} of {wanted}"]
