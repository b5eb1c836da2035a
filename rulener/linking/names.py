"""A document's mentions, gathered under the distinct names that they spell."""

from dataclasses import dataclass
from operator import itemgetter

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
    text, elisions = document.text, headwords.elisions
    alike: dict[tuple[str, str, str | None, int, str], list[Entity]] = {}
    for entity in document.entities:
        before = text[entity.start - 1 : entity.start]
        before = before if before in elisions else ""
        way = entity.text, entity.label, entity.id, len(entity.entries), before
        if way in alike:
            alike[way].append(entity)
        else:
            alike[way] = [entity]

    names: dict[tuple[str, str, str | None, int], Name] = {}
    # A name after a clitic comes last, when the document's other spellings are known.
    for way in sorted(alike, key=itemgetter(4)) if elisions else alike:
        (written, label, id, _, before), mentions = way, alike[way]
        entries = mentions[0].entries
        if before and (spellings := headwords.restored(written, before)):
            known = {headwords.key(row["name"]) for row in entries}
            for spelling in (*spellings, written):
                key = headwords.of(spelling, label)[1]
                if key in known or (label, key, None, 0) in names:
                    break
            else:
                spelling = spellings[0]
            written = spelling
        name = _name(written, label, id, entries, headwords, rows)
        same = names.setdefault((label, name.key, id, len(name.namesakes)), name)
        same.mentions += mentions
    return list(names.values())


def _name(
    written: str, label: str, id: str | None, entries: list[Row], headwords: Headwords, rows: Rows
) -> Name:
    if not entries:
        return Name(*headwords.of(written, label), label, id, None, {}, [])
    if len(entries) == 1:
        listed, row = entries[0]["name"], entries[0] if id in (None, entries[0].get("id")) else None
        return Name(listed, headwords.of(listed, label)[1], label, id, row, {}, [])
    row = next((row for row in entries if row.get("id") == id), None) if id else None
    namesakes = {} if id else rows.namesakes(entries)
    listed = (row or entries[0])["name"]
    if any(other["name"] != listed for other in namesakes.values()):
        headword, key = headwords.of(written, label)
        spelt = (row["name"] for row in entries if headwords.key(row["name"]) == key)
        listed = next(spelt, headword)
    return Name(listed, headwords.of(listed, label)[1], label, id, row, namesakes, [])
