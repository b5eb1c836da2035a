"""What the recipes share for making more training text from the same sentences."""

from collections.abc import Iterable
from pathlib import Path

from rulener.document import Document, Entity
from rulener.files import read_table

LEXICONS = Path(__file__).parents[1] / "lexicons"
_RUNS = 24


def listed(*files: str) -> list[str]:
    """The names of built-in lexicons, given as PACK/STEM."""
    return [row[0] for file in files for row in read_table(LEXICONS / f"{file}.tsv", ["name"]).rows]


def renamed(document: Document, names: Iterable[str]) -> Document:
    """A copy with one of `names` in the place of each entity."""
    text, entities, done = "", [], 0
    for entity, name in zip(document.entities, names, strict=True):
        text += document.text[done : entity.start]
        entities.append(Entity(len(text), len(text) + len(name), name, entity.label))
        text, done = text + name, entity.end
    return Document(text + document.text[done:], entities, fields=document.fields)


def dealt(*sources: list[Document]) -> list[Document]:
    """The sources cut into runs and dealt together, so that every fold gets some of each."""
    return [
        document
        for run in range(_RUNS)
        for source in sources
        for document in source[len(source) * run // _RUNS : len(source) * (run + 1) // _RUNS]
    ]
