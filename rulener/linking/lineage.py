"""The parts of a person's name, as sets: a short form fits a name that has all its parts."""

from functools import lru_cache
from typing import NamedTuple

from rulener.linking.headwords import REMEMBERED, Headwords
from rulener.linking.settings import LinkingSettings

# A role and a word. The role of an ancestor is the generation: 1 for the father.
Part = tuple[str | int, str]


class Parts(NamedTuple):
    """`has` is all that a name says. It may stand for one that has all of a set in `needs`."""

    has: frozenset[Part]
    needs: tuple[frozenset[Part], ...]


class Lineages:
    def __init__(
        self, settings: LinkingSettings, equivalents: list[list[str]], headwords: Headwords
    ) -> None:
        self._fold = fold = headwords.fold
        self._standard = {fold(word): fold(words[0]) for words in equivalents for word in words}
        self._child_of = set(self._words(" ".join(settings.child_of)))
        self._parent_of = tuple(self._words(" ".join(settings.parent_of)))
        self._openers = {*self._words(" ".join(settings.openers)), *self._parent_of}
        self._closers = set(self._words(" ".join(settings.closers)))
        self._articles = tuple(map(fold, settings.articles))
        self.parts = lru_cache(REMEMBERED)(self._parts)

    def father(self, name: str) -> str | None:
        """What follows the first "son of"."""
        words = name.split()
        for at in range(len(words) - 1):
            if self.is_patronymic(words[at]):
                return " ".join(words[at + 1 :])
        return None

    def is_patronymic(self, name: str) -> bool:
        return not self._child_of.isdisjoint(self._words(name)[:1])

    def _words(self, name: str) -> list[str]:
        return [self._standard.get(word, word) for word in self._fold(name).split()]

    def _units(self, name: str) -> list[str]:
        """Words, with compounds such as عبد الله and صلاح الدين as one."""
        units: list[str] = []
        last = ""
        for word in self._words(name):
            joined = last in self._openers or (last and word in self._closers)
            if joined and word not in self._child_of and last not in self._child_of:
                units[-1] += f" {word}" if last in self._parent_of else word
            else:
                units.append(word)
            last = word
        return units

    def _parts(self, name: str) -> Parts:
        units = self._units(name)
        given, kunya, ancestors, bynames = "", "", [], []
        for before, unit, after in zip(["", *units], units, [*units[1:], ""], strict=False):
            if unit in self._child_of:
                continue
            if before in self._child_of:
                ancestors.append(unit)
            elif " " in unit and not kunya:
                kunya = unit
            elif not (given or ancestors) and (
                not kunya or after in self._child_of or not unit.startswith(self._articles)
            ):
                given = unit
            elif ancestors and after in self._child_of and not unit.startswith(self._articles):
                # Two people's names, run together.
                return Parts(frozenset(), ())
            else:
                bynames.append(unit)
        own: set[Part] = {("byname", word) for word in bynames}
        if given:
            own.add(("given", given))
        if kunya:
            own.add(("kunya", kunya))
        # In "the son of X" alone, X may be any ancestor.
        lineage = set[Part](enumerate(ancestors, 1))
        anywhere: set[Part] = {("ancestor", word) for word in ancestors}
        needs = [own | (lineage if given or kunya else anywhere)]
        has = own | lineage | anywhere
        if bynames:
            has.update(("surname", word) for word in bynames if word.startswith(self._articles))
            has.add(("surname", bynames[-1]))
        if given and not kunya and not ancestors:
            needs.append({("surname", units[-1]), *(("byname", word) for word in units)})
        return Parts(frozenset(has), tuple(map(frozenset, filter(None, needs))))
