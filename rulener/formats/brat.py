"""brat standoff: NAME.txt holds a text, and NAME.ann its spans."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from rulener.document import Document, Entity
from rulener.errors import RulenerError
from rulener.files import PathLike, atomic_write, display_name, read_lines, read_text
from rulener.formats.spans import checked_entity, keep_outermost

_TEXT_BOUND = re.compile(r"(T\S*)\s+(\S+) (\d{1,12} \d{1,12}(?:;\d{1,12} \d{1,12})*)(?:\t(.*))?")
_NORMALISATION = re.compile(r"N\S*\s+\S+ (T\S*) [^:\s]+:(\S+)")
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
    entities, ids = [], {}
    for number, line in enumerate(map(str.strip, lines), 1):
        if reference := _NORMALISATION.match(line):
            ids[reference[1]] = reference[2]
        if not line.startswith("T"):
            continue
        if not (match := _TEXT_BOUND.fullmatch(line)):
            raise RulenerError("Expected a line such as `T1<tab>LOC 0 5<tab>Paris`.", path, number)
        key, label, offsets, quote = match.groups()
        edges = [int(edge) for edge in re.split("[ ;]", offsets)]
        # A span in fragments is read from its first to its last character.
        quote = quote if len(edges) == 2 else None
        try:
            entities.append((key, checked_entity(text, min(edges), max(edges), label, quote)))
        except RulenerError as error:
            raise RulenerError(error.message, path, number) from None
    for key, entity in entities:
        entity.id = ids.get(key)
    return [entity for _, entity in entities]


def write_brat(documents: Iterable[Document], folder: PathLike) -> None:
    """Write a pair of files for each document, and annotation.conf, into a new or empty folder."""
    # The folder may hold the inputs, or someone's corrections.
    if os.path.exists(folder) and (not os.path.isdir(folder) or os.listdir(folder)):
        raise RulenerError("brat output needs a new or empty folder. Choose another.", folder)
    labels: set[str] = set()
    stems: set[str] = set()
    for number, document in enumerate(documents, 1):
        name = os.path.basename(str(document.id or number)).replace(".txt", "")
        stem = re.sub(r"[^\w-]+", "-", name).strip("-")[-50:] or "document"
        while stem.lower() in stems:
            stem += f"-{number}"
        stems.add(stem.lower())
        labels.update(_type_name(entity.label) for entity in document.entities)
        _save(Path(folder, f"{stem}.txt"), document.text)
        _save(Path(folder, f"{stem}.ann"), "".join(_annotations(document)))
    types = "".join(f"{label}\n" for label in sorted(labels))
    sections = f"[entities]\n{types}\n[relations]\n\n[events]\n\n[attributes]\n"
    _save(Path(folder, "annotation.conf"), sections)


def _annotations(document: Document) -> Iterable[str]:
    for number, entity in enumerate(document.entities, 1):
        # An annotation is one line, so a name that crosses a line break is given in fragments.
        fragments = list(_LINE.finditer(document.text, entity.start, entity.end))
        offsets = ";".join(f"{fragment.start()} {fragment.end()}" for fragment in fragments)
        quote = " ".join(fragment[0] for fragment in fragments)
        yield f"T{number}\t{_type_name(entity.label)} {offsets}\t{quote}\n"
        if entity.id:
            yield f"N{number}\tReference T{number} lexicon:{'_'.join(entity.id.split())}\t{quote}\n"


def _type_name(label: str) -> str:
    return re.sub(r"[^\w-]", "_", label)


def _save(path: Path, text: str) -> None:
    with atomic_write(path) as file:
        file.write(text.encode(errors="replace"))
