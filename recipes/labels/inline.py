"""Sentences with their labels in place: `[name|LABEL]`, one sentence a line."""

from collections.abc import Iterator
from pathlib import Path

import regex

from rulener.document import Document, Entity

_LABELLED = regex.compile(r"\[(?P<name>[^|\]]+)\|(?P<label>[A-Z]+)\]")


def read_inline(path: Path) -> Iterator[Document]:
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        entities, markup = [], 0
        for found in _LABELLED.finditer(line):
            start, name = found.start() - markup, found["name"]
            entities.append(Entity(start, start + len(name), name, found["label"]))
            markup += len(found[0]) - len(name)
        yield Document(_LABELLED.sub(r"\g<name>", line), entities, id=f"{path.name}:{number}")
