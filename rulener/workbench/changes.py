"""What a fix did to the rest of the book."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import regex

from rulener.document import Entity
from rulener.workbench.book import Book, Range
from rulener.workbench.fixes import Applied, identity


@dataclass
class Change:
    """Places where the same names gave way to the same others. Each is `[text, label, id]`."""

    was: tuple[tuple[str, str, str], ...]
    now: tuple[tuple[str, str, str], ...]
    breaks_a_name: bool
    places: list[tuple[int, int]] = field(default_factory=list)


def changes_elsewhere(book: Book, applied: Applied) -> list[Change]:
    """Those that break another name come first, then the commonest."""
    fix = applied.fix
    changes: dict[object, Change] = {}
    name = applied.after.fold(applied.row["name"])

    def is_broken(entity: Entity, now: list[Entity]) -> bool:
        if any(each.start <= entity.start and entity.end <= each.end for each in now):
            return False
        return bool(now) or len(applied.after.fold(entity.text)) > len(name)

    for section in _sections_touched(book, applied):
        old, new = (book.read(each, section).entities for each in (applied.before, applied.after))
        for start, end, was, now in _differences(old, new):
            start, end = start + section[0], end + section[0]
            if end <= fix.start or fix.end <= start:
                if (key := (_listed(was), _listed(now))) not in changes:
                    changes[key] = Change(*key, any(is_broken(each, now) for each in was))
                changes[key].places.append((start, end))
    return sorted(changes.values(), key=lambda each: (not each.breaks_a_name, -len(each.places)))


def _sections_touched(book: Book, applied: Applied) -> Iterator[Range]:
    """Those that hold the letters of a name that was listed or unlisted: no other can change."""
    settings, fold = applied.after.pack.settings, applied.after.fold
    # Such parts of a word may be written otherwise in the text.
    varying = [clitic.stem for clitic in settings.clitics if clitic.written is not None]
    varying += [word for words in settings.tokens.equivalents for word in words]
    cut = regex.compile(r"\s|\L<varying>", varying=[fold(each) for each in varying] or [" "])
    names = [cut.split(fold(name)) for name in applied.names]
    for section in book.sections:
        letters = "".join(fold(book.text[slice(*section)]).split())
        if any(all(piece in letters for piece in name) for name in names):
            yield section


def _listed(entities: list[Entity]) -> tuple[tuple[str, str, str], ...]:
    return tuple((" ".join(each.text.split()), each.label, each.id or "") for each in entities)


def _differences(
    old: list[Entity], new: list[Entity]
) -> Iterator[tuple[int, int, list[Entity], list[Entity]]]:
    """Each stretch of text whose entities differ, with those that it had and those that it has."""
    same = set(map(identity, old)) & set(map(identity, new))
    sided = [
        (e, side) for side, own in enumerate((old, new)) for e in own if identity(e) not in same
    ]
    start = end = 0
    sides: tuple[list[Entity], list[Entity]] = ([], [])
    for entity, side in sorted(sided, key=lambda pair: pair[0].start):
        if entity.start >= end:
            if end:
                yield start, end, *sides
            start, sides = entity.start, ([], [])
        end = max(end, entity.end)
        sides[side].append(entity)
    if end:
        yield start, end, *sides
