"""A document's mentions, gathered under the distinct names that they spell."""

from dataclasses import dataclass

from rulener.document import Document, Entity
from rulener.linking.headwords import Headwords
from rulener.linking.rows import Row, Rows

# How many times likelier than the next a namesake must be.
ODDS = 4


@dataclass(slots=True, eq=False)
class Name:
    """`row` is its lexicon row if that is certain, and `namesakes` the rows to choose from."""

    headword: str
    key: str
    label: str
    id: str | None
    row: Row | None
    namesakes: dict[str, Row]
    mentions: list[Entity]


@dataclass(slots=True)
class Choice:
    """The row that one mention stands for, or None in a doubtful case, and why."""

    row: Row | None
    reason: str


# By the start and end of each mention.
Choices = dict[tuple[int, int], Choice]


def gather(document: Document, headwords: Headwords, rows: Rows) -> list[Name]:
    text, elisions, headword_of = document.text, headwords.elisions, headwords.of
    names: dict[tuple[str, str, str | None, int], Name] = {}
    others: dict[tuple[str, str, str | None, int, str], list[Entity]] = {}
    for entity in document.entities:
        label, id, entries, start = entity.label, entity.id, entity.entries, entity.start
        before = text[start - 1] if start and text[start - 1] in elisions else ""
        if before or len(entries) > 1:
            others.setdefault((entity.text, label, id, len(entries), before), []).append(entity)
            continue
        # Most mentions have at most one row, and this loop is most of the time that linking takes.
        row = entries[0] if entries else None
        headword, key = headword_of(row["name"] if row else entity.text, label)
        if name := names.get(same := (label, key, id, 0)):
            name.mentions.append(entity)
        else:
            own = row if row and id in (None, row.get("id")) else None
            names[same] = Name(row["name"] if row else headword, key, label, id, own, {}, [entity])

    for (written, label, id, _, before), mentions in others.items():
        entries = mentions[0].entries
        if before and (spellings := headwords.restored(written, before)):
            known = {headwords.key(row["name"]) for row in entries}
            keys = ((each, headword_of(each, label)[1]) for each in (*spellings, written))
            found = (each for each, key in keys if key in known or (label, key, None, 0) in names)
            written = next(found, spellings[0])
        name = _name(written, label, id, entries, headwords, rows)
        names.setdefault((label, name.key, id, len(name.namesakes)), name).mentions += mentions
    return list(names.values())


def _name(
    written: str, label: str, id: str | None, entries: list[Row], headwords: Headwords, rows: Rows
) -> Name:
    if not entries:
        return Name(*headwords.of(written, label), label, id, None, {}, [])
    row = next((row for row in entries if (row.get("id") or None) == id), None)
    row = row if id or len(entries) == 1 else None
    namesakes = {} if id or row else rows.namesakes(entries)
    listed = (row or entries[0])["name"]
    if any(other["name"] != listed for other in namesakes.values()):
        headword, key = headwords.of(written, label)
        spelt = (row["name"] for row in entries if headwords.key(row["name"]) == key)
        listed = next(spelt, headword)
    return Name(listed, headwords.of(listed, label)[1], label, id, row, namesakes, [])
