"""The words beside a span, which may belong to its number or say where it counts from."""

import re
from functools import lru_cache

from rulener.values.words import Vocabulary

_WINDOW = 24
# A word, or in a script without spaces a character.
_UNSPACED = "\u2e80-\u9fff\uff00-\uffef"
_WORD = rf"(?:[{_UNSPACED}]|[^\s{_UNSPACED}]+)"
_FIRST = re.compile(rf"[^\S\n]?{_WORD}")
_MOST_WORDS = 3
# A neighbour is worth a second reading only if it has one of these roles,
_CHANGING = {"digits", "number", "scale", "fraction", "vague", "minus", "between", "currency"}
_CHANGING |= {"period", "minutes", "less", "era", "reign", "leap", "direction", "piece"}
# or if it has one of these and so may lead to such a word.
_LEADING = {"and", "to", "point", "colon", "separator", "mark", "until"}
_CACHED = 1 << 15


class Neighbours:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._roles = lru_cache(_CACHED)(self._find_roles)

    def around(
        self, text: str, free: int, start: int, end: int, limit: int
    ) -> list[tuple[str, str]]:
        """Pairs of a text before the span and one after it, each worth reading with the span."""
        found = []
        if free < start:
            # Reversed, so that one regex finds the nearest word on either side.
            for piece in self._pieces(text[max(free, start - _WINDOW) : start][::-1], -1):
                # Between two entities, a hyphen is no minus.
                if not (
                    free
                    and free == start - len(piece)
                    and len(piece.strip()) == 1
                    and "to" in self._roles(piece)
                ):
                    found.append((piece, ""))
        if end < limit:
            for piece in self._pieces(text[end : min(limit, end + _WINDOW)], 1):
                found.append(("", piece))
        return found

    def means_between(self, text: str) -> bool:
        return "between" in self._roles(text)

    def means_to(self, text: str) -> bool:
        roles = self._roles(text)
        return not roles.isdisjoint(("to", "and")) and roles.isdisjoint(("unknown", "digits"))

    def anchored(self, text: str, end: int) -> bool:
        """ "Two days before" is not "two days ago" when "the vote" follows."""
        word = _FIRST.match(text, end, end + _WINDOW)
        return word is not None and self._vocabulary.has_role(word[0], "anchor")

    def opens_annal(self, text: str, start: int) -> bool:
        before = text[max(0, start - _WINDOW) : start].split()
        return bool(before) and "annal" in self._roles(before[-1])

    def _pieces(self, text: str, step: int) -> list[str]:
        """The longer and longer starts of the text that hold only known words."""
        pieces, end = [], 0
        for _ in range(_MOST_WORDS):
            word = _FIRST.match(text, end)
            if word is None:
                break
            roles, end = self._roles(word[0][::step]), word.end()
            if "unknown" in roles:
                break
            if not roles.isdisjoint(_CHANGING):
                pieces.append(text[:end][::step])
            elif roles and roles.isdisjoint(_LEADING):
                break
        return pieces

    def _find_roles(self, text: str) -> frozenset[str]:
        words = self._vocabulary.words(text)
        return frozenset(role for word in words for role in word.meanings)
