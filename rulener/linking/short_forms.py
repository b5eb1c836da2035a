"""Which short forms stand for a longer name of the same document."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from operator import attrgetter

import regex

from rulener.document import Document
from rulener.linking.chains import TRANSMITS, Gaps
from rulener.linking.headwords import REMEMBERED, Headwords
from rulener.linking.lineage import Lineages, Part
from rulener.linking.names import Name
from rulener.linking.settings import LinkingSettings, ShortForm, any_of

_LONGEST_GLOSS = 12
_NEAR = 3000
_FEW = 60
_LATIN = regex.compile(r"\p{Latin}")


class ShortForms:
    def __init__(
        self, settings: LinkingSettings, headwords: Headwords, lineages: Lineages, gaps: Gaps
    ) -> None:
        self._headwords, self._lineages, self._gaps = headwords, lineages, gaps
        self._people = set(settings.people)
        self._patterns = _by_label(settings.short_forms)
        self._abbreviations = _by_label(settings.abbreviations)
        self._labels = {*self._people, *self._patterns, *self._abbreviations}
        self._gloss = any_of(settings.glosses)
        self._forms = lru_cache(REMEMBERED)(self._find_forms)

    def join(self, document: Document, names: list[Name]) -> dict[Name, Name]:
        """Each short form that fits exactly one longer name, with that name."""
        by_label: dict[str, list[Name]] = {}
        for name in names:
            if name.label in self._labels:
                by_label.setdefault(name.label, []).append(name)
        joined: dict[Name, Name] = {}
        brackets = "(" in document.text or "（" in document.text
        for label, alike in by_label.items():
            if len(alike) > 1:
                glossed = self._glossed(document, label, alike) if brackets else {}
                if not glossed and len(alike) <= _FEW and label not in self._abbreviations:
                    alike = self._overlapping(alike)
                if alike:
                    self._join(document, alike, glossed, joined)
        return joined

    def _overlapping(self, names: list[Name]) -> list[Name]:
        """A short form ends in a word of its longer name. Most short texts have no such pair."""
        fold, keys = self._headwords.fold, "\n".join([name.key for name in names])
        shared = [
            end for name in names if keys.count(end := fold(name.headword).rpartition(" ")[2]) > 1
        ]
        overlapping = {name for end in shared for name in names if end in name.key}
        return [name for name in names if name in overlapping] if overlapping else []

    def _join(
        self,
        document: Document,
        names: list[Name],
        glossed: dict[Name, Name],
        joined: dict[Name, Name],
    ) -> None:
        label = names[0].label
        by_form: dict[str, list[Name]] = {}
        by_part: dict[Part, list[Name]] = {}
        by_initial: dict[str, list[Name]] = {}
        person, abbreviated = label in self._people, self._abbreviations.get(label)
        # Longest first, so that two long forms of one name count once.
        for name in sorted(names, key=lambda name: (name in glossed, -len(name.key))):
            fitting: Iterable[Name] = by_form.get(name.key, ())
            if name in glossed:
                fitting = [glossed[name]]
            elif by_part:
                fitting = self._with_parts(name, by_part, fitting)
            elif abbreviated and any(each.fullmatch(name.key) for each in abbreviated):
                longer = by_initial.get(name.key[:1], ())
                fitting = [*fitting, *(x for x in longer if _abbreviates(name.key, x.key))]
            long = _only(fitting, joined)
            if (
                long
                and _may_be(name, long)
                and (not person or self._one_person(document, name, long))
            ):
                joined[name] = long
            if label in self._patterns:
                for form in self._forms(name.headword, label):
                    by_form.setdefault(form, []).append(name)
            if person and " " in name.headword:
                for part in self._lineages.parts(name.headword).has:
                    by_part.setdefault(part, []).append(name)
            if abbreviated:
                by_initial.setdefault(name.key[:1], []).append(name)

    def _one_person(self, document: Document, short: Name, long: Name) -> bool:
        """In a book, the only full name that fits may be a stranger's, met once and far away."""
        first, starts = min(m.start for m in short.mentions), {m.start for m in long.mentions}
        entities = document.entities
        here = bisect_left(entities, first, key=attrgetter("start"))
        # Nobody stands twice in one chain of transmission.
        for step in (-1, 1):
            at = here
            while 0 <= (to := at + step) < len(entities):
                one, other = entities[min(at, to)], entities[max(at, to)]
                if not (gap := self._gaps.between(document.text, one, other)):
                    break
                if entities[at := to].start in starts and gap == TRANSMITS:
                    return False
        if short.namesakes:
            last = max(mention.start for mention in short.mentions)
            return min(starts) - _NEAR <= first and last <= min(starts) + _NEAR
        if any(abs(first - start) <= _NEAR for start in starts):
            return True
        balanced = len(short.mentions) <= 2 * len(starts)
        parts = self._lineages.parts
        own = parts(short.headword).has
        # A given name or a kunya alone is borne by many.
        if len(own) == 1 and own <= parts(long.headword).has:
            return balanced and len(starts) > 1
        return balanced or min(starts) < first

    def _with_parts(
        self, name: Name, by_part: dict[Part, list[Name]], others: Iterable[Name]
    ) -> Iterator[Name]:
        yield from others
        parts = self._lineages.parts
        for needs in parts(name.headword).needs:
            for long in min((by_part.get(part, ()) for part in needs), key=len):
                if needs <= parts(long.headword).has:
                    yield long

    def _find_forms(self, name: str, label: str) -> set[str]:
        found = (pattern.search(name) for pattern in self._patterns[label])
        forms = (form for match in found if match for form in match.groups() if form)
        return set(map(self._headwords.key, forms)) - {self._headwords.key(name)}

    def _glossed(self, document: Document, label: str, names: list[Name]) -> dict[Name, Name]:
        """Names that the text itself gives in brackets after another."""
        pairs = [
            (long, short)
            for long, short in pairwise(document.entities)
            if 0 < short.start - long.end <= _LONGEST_GLOSS
            and short.label == label == long.label
            and self._gloss.fullmatch(document.text, long.end, short.start)
            and document.text[short.end : short.end + 3]
            .lstrip("”»」』\"' ")
            .startswith((")", "）"))
            # After a place or a person, brackets more often hold a country or a role.
            and (_LATIN.match(short.text) or (label == "ORG" and len(short.text) < len(long.text)))
        ]
        if not pairs:
            return {}
        name_at = {mention.start: name for name in names for mention in name.mentions}
        longer: dict[Name, set[Name]] = {}
        for long, short in pairs:
            longer.setdefault(name_at[short.start], set()).add(name_at[long.start])
        return {
            short: next(iter(longs))
            for short, longs in longer.items()
            if len(longs) == 1 and longs.isdisjoint(longer)
        }


def _by_label(forms: list[ShortForm]) -> dict[str, list[regex.Pattern[str]]]:
    patterns: dict[str, list[regex.Pattern[str]]] = {}
    for form in forms:
        for label in form.labels:
            patterns.setdefault(label, []).append(regex.compile(form.find))
    return patterns


def _only(fitting: Iterable[Name], joined: dict[Name, Name]) -> Name | None:
    only = None
    for name in fitting:
        name = joined.get(name, name)
        if only is None:
            only = name
        elif name is not only and (name.id is None or name.id != only.id):
            return None
    return only


def _may_be(short: Name, long: Name) -> bool:
    """What a lexicon says of the short form goes first."""
    if short.id is not None:
        return short.id == long.id
    return not short.namesakes or long.id is None or long.id in short.namesakes


def _abbreviates(short: str, long: str) -> bool:
    """Letters picked from across the name, as 北大 from 北京大学, and not just its start."""
    letters = iter(long)
    return short not in long and all(letter in letters for letter in short)
