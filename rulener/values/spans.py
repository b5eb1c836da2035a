"""The value of one span by itself, from its text or from a rule's captures."""

from collections.abc import Iterable, Set
from typing import Any, NamedTuple

from rulener.values.amounts import read_amount, read_captured_amount
from rulener.values.context import settle
from rulener.values.phrases import Phrases
from rulener.values.ranges import read_dates
from rulener.values.words import Vocabulary, Word
from rulener.values.written import When, read_when

_AMOUNTS = ("money", "percent")
_LONGEST_TEXT = 200

_NONE: Set[str] = frozenset()
_NUMBER = frozenset(("digits", "number", "scale", "fraction", "vague"))
_BEFORE_AMOUNT = _NUMBER | {"minus", "between", "currency"}
_AFTER_AMOUNT = frozenset(("scale", "fraction", "currency"))
_AFTER_CLOCK = frozenset(("period", "minutes", "less", "mark"))
_STRAY = frozenset(("and", "until", "colon"))
_UNFINISHED = _NUMBER | {"and", "direction", "unit"}


class Reading(NamedTuple):
    value: dict[str, Any] | None = None
    # The fields of a date or a time: two for a range, or for a `listed` pair.
    ends: tuple[When, ...] = ()
    listed: bool = False
    # The roles of the words that could change the value, if they stood before or after the span.
    before: Set[str] = _NONE
    after: Set[str] = _NONE


NO_VALUE = Reading()


class SpanReader:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._phrases = Phrases(vocabulary)

    def from_text(self, kind: str, text: str) -> Reading:
        amount = kind in _AMOUNTS
        words = self._vocabulary.words(text, amount) if len(text) <= _LONGEST_TEXT else []
        if not (words := _trimmed(words, amount)):
            return NO_VALUE
        if amount:
            value = read_amount(words, self._vocabulary)
            return Reading(value, (), False, _BEFORE_AMOUNT, _AFTER_AMOUNT)
        ends, listed = read_dates(words, kind == "time", self._phrases, self._vocabulary)
        if not ends:
            return NO_VALUE
        value = settle(ends, listed, None, None, None, self._vocabulary)[1]
        return Reading(value, ends, listed, _before(ends[0], words[0]), _after(ends[-1], words[-1]))

    def from_captures(self, kind: str, texts: Iterable[tuple[str, str]]) -> Reading:
        """Of two captures with one name the first counts, but 民國…農曆 needs both."""
        captures: dict[str, list[Word]] = {}
        for name, text in texts:
            if len(text) > _LONGEST_TEXT:
                return NO_VALUE
            if name not in captures or name in ("era", "currency"):
                captures.setdefault(name, []).extend(self._vocabulary.words(text, kind in _AMOUNTS))
        if kind in _AMOUNTS:
            return Reading(read_captured_amount(captures, self._vocabulary))
        if when := read_when(captures, self._vocabulary, strict=False):
            return Reading(settle((when,), False, None, None, None, self._vocabulary)[1], (when,))
        return NO_VALUE


def _trimmed(words: list[Word], amount: bool) -> list[Word]:
    """Without stray words at either end, unless one may be a misspelt piece of the number."""
    known = []
    for at, word in enumerate(words):
        if "zone" in word.meanings:
            words = words[:at]
            break
        if "unknown" not in word.meanings:
            known.append(at)
    if not known:
        return []
    if len(known) < len(words):
        first, last = words[known[0]].meanings.keys(), words[known[-1]].meanings.keys()
        begun = "digits" in first or not (amount or first & _UNFINISHED)
        ended = last & {"currency", "percent"} if amount else not last & _UNFINISHED
        words = words[known[0] if begun else 0 : known[-1] + 1 if ended else None]
    return words if _STRAY.isdisjoint(words[0].meanings) else words[1:]


def _before(when: When, first: Word) -> Set[str]:
    roles = _NONE
    if when.offset is not None:
        roles = _NUMBER | {"piece"} if "unit" in first.meanings or when.counts_back else {"piece"}
    elif not _NUMBER.isdisjoint(first.meanings):
        roles = {"number", "scale", "era", "reign", "leap"}
        if when.year is None:
            roles |= {"digits"} if when.day or when.clock else {"digits", "direction"}
    return roles | {"period"} if when.clock and not when.period else roles


def _after(when: When, last: Word) -> Set[str]:
    if when.clock:
        return _AFTER_CLOCK
    if when.counts_back:
        return {"anchor", "fraction"}
    return _NONE if _NUMBER.isdisjoint(last.meanings) else {"number", "scale", "era"}
