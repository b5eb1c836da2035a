"""What the words between two names say of them, in a chain of transmission."""

from functools import lru_cache

import regex

from rulener.document import Entity
from rulener.linking.headwords import REMEMBERED, Headwords
from rulener.linking.settings import LinkingSettings

NOTHING, THAT_IS, TRANSMITS = range(3)
_LONGEST_GAP = 60
_WORD = regex.compile(r"\w+")


class Gaps:
    def __init__(self, settings: LinkingSettings, headwords: Headwords) -> None:
        self._headwords = headwords
        self._that_is = set(map(headwords.fold, settings.that_is))
        self._transmits = set(map(headwords.fold, settings.transmits))
        self._read = lru_cache(REMEMBERED)(self._read_words)

    def between(self, text: str, one: Entity, other: Entity) -> int:
        if other.start - one.end > _LONGEST_GAP or not (self._transmits or self._that_is):
            return NOTHING
        return self._read(text[one.end : other.start])

    def _read_words(self, gap: str) -> int:
        if "\n" in self._headwords.without_markup(gap):
            return NOTHING
        words = _WORD.findall(self._headwords.fold(self._headwords.plain(gap)))
        if len(words) == 1 and words[0] in self._that_is:
            return THAT_IS
        return TRANSMITS if 0 < len(words) <= 3 and words[-1] in self._transmits else NOTHING
