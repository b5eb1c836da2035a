"""The words beside a span, which may belong to its number or say where it counts from."""

import re
from collections.abc import Callable, Set

from rulener.values.spans import NO_VALUE, Reading
from rulener.values.words import INNER, UNSPACED, Memo, Vocabulary

_WINDOW = 24
_MOST_WORDS = 3
# A word, or in a script without spaces a character.
_CHARACTERS = f"{UNSPACED}-\ufaff\uff00-\uffef"
_NEXT = re.compile(rf"[^\S\n]?(?:[{_CHARACTERS}]|[^\s{_CHARACTERS}]+)")
_FIRST_WORD = re.compile(r"\n[#|$ ]*\S{2,6} \Z")
_LINE_START = re.compile(r"\n[#|$ ]*\Z")
# Words that change nothing themselves, but may lead to one that does.
_LEADING = frozenset(("and", "to", "point", "colon", "separator", "until", "digits", "number"))
# The keys that a neighbour must not change.
_KEYS = {"amount", "min", "max", "code", "calendar", "year", "month", "day", "relative"}
_KEYS |= {"hour", "minute", "decade", "century"}


class Neighbours:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.roles = Memo(vocabulary.roles)
        # The text before a span is searched backwards, so its words come reversed.
        self._roles_reversed = Memo(lambda word: self.roles[word[::-1]])

    def checked(
        self,
        reading: Reading,
        read: Callable[[str], Reading],
        text: str,
        edges: tuple[int, int, int, int],
    ) -> Reading:
        """No value if reading the span with its neighbours gives another.

        `edges` are where the free text before the span starts, the span, and where that after ends.
        """
        free, start, end, limit = edges
        if reading.before and free < start:
            window = text[max(free, start - _WINDOW) : start][::-1]
            for size, roles in _reach(window, reading.before, self._roles_reversed):
                # Between two entities, a hyphen is no minus.
                if "minus" in roles and free and not text[free : start - size].strip():
                    continue
                wider = read(text[start - size : end])
                # "Between" and a part of the day say how to read the span, and add no number.
                if "between" in roles or ("period" in roles and wider.ends):
                    return wider if wider.value else reading
                if "vague" in roles or _contradicts(wider, reading, leftward=True):
                    return NO_VALUE
        if reading.after and end < limit:
            window = text[end : min(limit, end + _WINDOW)]
            for size, roles in _reach(window, reading.after, self.roles):
                # "Two days before" is not "two days ago" when "the vote" follows.
                if "anchor" in reading.after and ("anchor" in roles or "fraction" in roles):
                    return NO_VALUE
                if _contradicts(read(text[start : end + size]), reading, leftward=False):
                    return NO_VALUE
        return reading

    def opens_annal(self, text: str, start: int, end: int) -> bool:
        """Whether a year stands after ثم دخلت, or as a heading on a line of its own."""
        before = text[max(0, start - _WINDOW) : start]
        if text.startswith(("\n", "\r"), end) and _LINE_START.search(
            before if start > _WINDOW else f"\n{before}"
        ):
            return True
        word = _NEXT.match(before[::-1])
        return word is not None and "annal" in self._roles_reversed[word[0]]


def follows_first_word(text: str, start: int) -> bool:
    return _FIRST_WORD.search(text, max(0, start - _WINDOW), start) is not None


def _reach(text: str, wanted: Set[str], roles_of: Memo) -> list[tuple[int, Set[str]]]:
    """Where each of the first few words that has a wanted role ends, and its roles."""
    found, end = [], 0
    for _ in range(_MOST_WORDS):
        word = _NEXT.match(text, end)
        if word is None:
            break
        roles, end = roles_of[word[0]], word.end()
        if roles is INNER:
            roles, end = roles_of[text[word.start() : end + 1]], end + 1
        if not wanted.isdisjoint(roles):
            found.append((end, roles))
        elif _LEADING.isdisjoint(roles) and not ("filler" in roles and "period" in wanted):
            break
    return found


def _contradicts(wider: Reading, own: Reading, leftward: bool) -> bool:
    if not wider.value or not own.value or wider.listed:
        return False
    other = wider.value
    if len(wider.ends) > len(own.ends):
        other = other.get("end" if leftward else "start", other)
    elif "min" in other and not leftward:
        return False  # "Rose by 5% to 4,596": the first end is whole, since it has its unit.
    for key in own.value.keys() & _KEYS:
        # 2025年前 is still that year, but 前6月 is six months and not June.
        kept = key in ("year", "calendar") or (not leftward and key in ("month", "day"))
        if own.value[key] != other.get(key, own.value[key] if kept else None):
            return True
    return False
