"""One document through the steps of linking: names, short forms, namesakes and pages."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any

from rulener.document import Document, Entity
from rulener.linking.chains import Gaps
from rulener.linking.headwords import Headwords
from rulener.linking.lineage import Lineages
from rulener.linking.names import Choices, Name, gather
from rulener.linking.pages import Pages
from rulener.linking.people import People
from rulener.linking.places import Places
from rulener.linking.rows import Row, Rows
from rulener.linking.settings import LinkingSettings, load_settings
from rulener.linking.short_forms import ShortForms
from rulener.pack import Pack


class Linker:
    """Reads its settings on first use, and keeps nothing of a document, so threads can share it."""

    def __init__(self, pack: Pack, fold: Callable[[str], str], lexicons: Iterable[Any]) -> None:
        self._pack, self._fold = pack, fold
        self.rows = Rows(lexicons)

    @cached_property
    def settings(self) -> LinkingSettings:
        return load_settings(self._pack)

    @cached_property
    def headwords(self) -> Headwords:
        return Headwords(self._pack, self.settings, self._fold)

    @cached_property
    def pages(self) -> Pages:
        return Pages(self.settings.page_marks)

    @cached_property
    def lineages(self) -> Lineages:
        return Lineages(self.settings, self._pack.settings.tokens.equivalents, self.headwords)

    @cached_property
    def _gaps(self) -> Gaps:
        return Gaps(self.settings, self.headwords)

    @cached_property
    def _short_forms(self) -> ShortForms:
        return ShortForms(self.settings, self.headwords, self.lineages, self._gaps)

    @cached_property
    def _people(self) -> People:
        return People(self.headwords, self.lineages, self._gaps, self.rows)

    def link(self, document: Document) -> None:
        """Set `name`, `page`, `within` and `id`. An id that an entity already has is kept."""
        if not document.entities:
            return
        self.pages.assign(document)
        names, joined, choices = self._decide(document)
        for name in names:
            full = joined.get(name, name)
            self._assign(name.mentions, full.headword, full.id, full.row)
        for name in names if choices else ():
            for mention in name.mentions if name.id is None else ():
                if (choice := choices.get((mention.start, mention.end))) and (row := choice.row):
                    self._assign([mention], row["name"], row["id"], row)
        for entity in document.entities:
            if entity.label == "LOC" and entity.parts and not entity.entries and entity.id is None:
                self._place_address(entity)

    def reasons(self, document: Document) -> list[str]:
        """For each entity of a linked document, a sentence on how it got its id or name, or ""."""
        undecided = list(map(self._undecided, document.entities))
        names, joined, choices = self._decide(Document(document.text, undecided))
        name_at = {(m.start, m.end): name for name in names for m in name.mentions}
        reasons = []
        for entity in document.entities:
            name, choice = name_at[span := (entity.start, entity.end)], choices.get(span)
            if choice and choice.row and choice.row["id"] == entity.id:
                reasons.append(f"It has the id {entity.id}: {choice.reason}.")
            elif name in joined:
                reasons.append(f"It stands for {entity.name}, the one longer name that it fits.")
            elif choice and entity.id is None:
                reasons.append(f"It has no id: {choice.reason}.")
            else:
                reasons.append("")
        return reasons

    def _undecided(self, entity: Entity) -> Entity:
        """A copy without the id that linking chose."""
        copy = Entity(entity.start, entity.end, entity.text, entity.label)
        copy.entries, copy.parts = entity.entries, entity.parts
        if entity.source == "correction" or len(self.rows.namesakes(entity.entries)) == 1:
            copy.id = entity.id
        return copy

    def _decide(self, document: Document) -> tuple[list[Name], dict[Name, Name], Choices]:
        names = gather(document, self.headwords, self.rows)
        joined = self._short_forms.join(document, names) if len(names) > 1 else {}
        people = self.settings.people
        inside = [
            p for e in document.entities if e.label not in people and e.parts for p in _units(e)
        ]
        if inside:
            names += gather(Document(document.text, inside), self.headwords, self.rows)
        choices: Choices = {}
        doubtful = {name.label for name in names if name.namesakes}
        if labels := doubtful.difference(people):
            places = [name for name in names if name.label in labels or name.label == "LOC"]
            choices |= Places(places, self.headwords, self.rows).choose()
        if self.rows.has_own:
            persons = [name for name in names if name.label in people]
            choices |= self._people.choose(document, persons, joined)
        return names, joined, choices

    def _place_address(self, entity: Entity) -> None:
        """An address that was found as one name is its last unit, or lies in it."""
        if len(units := _units(entity)) < 2 or units[0].start != entity.start:
            return
        before, last = units[-2:]
        row = next((row for row in last.entries if last.id and row.get("id") == last.id), None)
        if row and before.id in {unit["id"] for unit in self.rows.above(row)}:
            if last.end == entity.end:
                self._assign([entity], row["name"], last.id, row)
            else:
                entity.within = [
                    *map(dict, self.rows.above(row)),
                    {key: row[key] for key in ("name", "id")},
                ]

    def _assign(self, mentions: list[Entity], name: str, id: str | None, row: Row | None) -> None:
        above = self.rows.above(row) if row and "parent" in row else ()
        for mention in mentions:
            mention.name, mention.id = name, id
            mention.within = [unit.copy() for unit in above] if above else []


def _units(entity: Entity) -> list[Entity]:
    """The listed places inside a longer name."""
    return [part for part in entity.parts if part.entries and part.label == "LOC"]
