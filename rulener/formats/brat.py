"""brat standoff: NAME.txt holds a text, and NAME.ann its spans."""

import os
import re
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from rulener.document import Document, Entity
from rulener.errors import RulenerError
from rulener.files import PathLike, display_name, read_lines, read_text
from rulener.formats.folder import new_folder
from rulener.formats.notes import read_note, write_note
from rulener.formats.spans import check_quote, checked_entity, keep_outermost

_TEXT_BOUND = re.compile(r"(T\S*)\s+(\S+) (\d{1,12} \d{1,12}(?:;\d{1,12} \d{1,12})*)(?:\t(.*))?")
_NORMALISATION = re.compile(r"N\S*\s+\S+ (T\S*) [^:\s]+:(\S+)")
_NOTE = re.compile(r"#\S*\s+AnnotatorNotes (T\S*)\t(.*)")
_LINE = re.compile(r"\S(?:[^\t\n-\r\x1c-\x1e\x85\u2028\u2029]*\S)?")


def read_brat(path: PathLike, encoding: str | None = None) -> Document:
    text_path = Path(path).with_suffix(".txt")
    lines = read_lines(Path(path).with_suffix(".ann"), encoding)
    text = read_text(text_path, encoding)
    try:
        entities = _read_entities(text, lines, path)
    except RulenerError:
        if "\r\n" not in text:
            raise
        # Git and editors on Windows add carriage returns after the offsets were counted.
        text = text.replace("\r\n", "\n")
        entities = _read_entities(text, lines, path)
    return keep_outermost([Document(text, entities, display_name(text_path))], path)[0]


def _read_entities(text: str, lines: list[str], path: PathLike) -> list[Entity]:
    entities, ids, notes = [], {}, {}
    for number, line in enumerate(map(str.strip, lines), 1):
        if reference := _NORMALISATION.match(line):
            ids[reference[1]] = reference[2]
        if note := _NOTE.match(line):
            notes[note[1]] = note[2]
        if not line.startswith("T"):
            continue
        if not (match := _TEXT_BOUND.fullmatch(line)):
            raise RulenerError("Expected a line such as `T1<tab>LOC 0 5<tab>Paris`.", path, number)
        key, label, offsets, quote = match.groups()
        edges = [int(edge) for edge in re.split("[ ;]", offsets)]
        try:
            # A span in fragments is read from its first to its last character.
            entity = checked_entity(text, min(edges), max(edges), label, None)
            fragments = [
                text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)
            ]
            check_quote(" ".join(fragments), quote, offsets.replace(" ", "-"))
            entities.append((key, entity))
        except RulenerError as error:
            raise RulenerError(error.message, path, number) from None
    for key, entity in entities:
        entity.id = ids.get(key)
        read_note(entity, notes.get(key))
    return [entity for _, entity in entities]


def write_brat(documents: Iterable[Document], path: PathLike) -> None:
    """Write a pair of files for each document, and annotation.conf, into a new or empty folder."""
    labels: set[str] = set()
    with new_folder(path) as folder:

        def save(name: str, text: str) -> None:
            with open(os.path.join(folder.path, name), "wb") as file:
                file.write(text.encode(errors="replace"))

        for document in documents:
            stem = folder.free_name(folder.stem(document))
            labels.update([entity.label for entity in document.entities])
            save(f"{stem}.txt", document.text)
            save(f"{stem}.ann", "".join(_annotations(document)))
        types = "".join(f"{label}\n" for label in sorted(set(map(_type_name, labels))))
        save("annotation.conf", f"[entities]\n{types}\n[relations]\n\n[events]\n\n[attributes]\n")


def _annotations(document: Document) -> Iterable[str]:
    for number, entity in enumerate(document.entities, 1):
        offsets, quote = f"{entity.start} {entity.end}", entity.text
        if not quote.isprintable():
            # An annotation is one line, so a name that crosses a line break is given in fragments.
            fragments = list(_LINE.finditer(document.text, entity.start, entity.end))
            offsets = ";".join(f"{fragment.start()} {fragment.end()}" for fragment in fragments)
            quote = " ".join(fragment[0] for fragment in fragments)
        yield f"T{number}\t{_type_name(entity.label)} {offsets}\t{quote}\n"
        if entity.id:
            yield f"N{number}\tReference T{number} lexicon:{'_'.join(entity.id.split())}\t{quote}\n"
        if note := write_note(entity):
            yield f"#{number}\tAnnotatorNotes T{number}\t{note}\n"


@lru_cache(1024)
def _type_name(label: str) -> str:
    return re.sub(r"[^\w-]", "_", label)
