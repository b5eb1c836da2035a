"""The tables of a pack's `values.yaml` files, merged and turned from meaning to word."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Generic, TypeVar

from rulener.values.schema import ValuesFile

Meaning = TypeVar("Meaning")
Fold = Callable[[str], str]

_SEPARATOR = "\N{SYMBOL FOR RECORD SEPARATOR}"
_GAPS = re.compile(r"[\s\u200c]+")
# As in و + ل + ال before a word.
_MOST_FILLERS = 3


def squeeze(text: str) -> str:
    """Spaces and zero-width non-joiners do not tell one spelling of a word from another."""
    return _GAPS.sub("", text)


def _fold_all(words: list[str], fold: Fold) -> list[str]:
    """One call for all the words, since a call costs far more than a word does."""
    joined = _SEPARATOR.join(word.replace(_SEPARATOR, "") for word in words)
    return squeeze(fold(joined)).split(_SEPARATOR) if words else []


class Table(Generic[Meaning]):
    """Words and their meanings. A look-up passes over fillers at either end of the text."""

    def __init__(
        self, rows: Iterable[tuple[Meaning, Iterable[str]]], fold: Fold, fillers: Sequence[str]
    ) -> None:
        pairs = [(word, meaning) for meaning, words in rows for word in words]
        folded = _fold_all([word for word, _ in pairs], fold)
        self.meanings = {word: meaning for word, (_, meaning) in zip(folded, pairs, strict=True)}
        self._fillers = fillers

    def get(self, text: str | None) -> Meaning | None:
        if not text:
            return None
        forms = [squeeze(text)]
        for _ in range(_MOST_FILLERS + 1):
            for form in forms:
                if form in self.meanings:
                    return self.meanings[form]
            shorter = (
                rest
                for form in forms
                for filler in self._fillers
                for rest in (form.removeprefix(filler), form.removesuffix(filler))
                if rest != form
            )
            if not (forms := list(dict.fromkeys(shorter))):
                break
        return None


class Vocabulary:
    """Where two files give one word different meanings, the later file wins."""

    def __init__(self, files: Sequence[ValuesFile], fold: Fold) -> None:
        def table(rows: Iterable[tuple[Meaning, Iterable[str]]]) -> Table[Meaning]:
            return Table(rows, fold, self.fillers)

        def merged(tables: Iterable[Mapping[Meaning, list[str]]]) -> Table[Meaning]:
            return table(row for mapping in tables for row in mapping.items())

        self.calendar = _last((file.calendar for file in files), "gregorian")
        self.short_last_place = _last((file.short_last_place for file in files), False)
        self.slash_is_decimal = _last((file.slash_is_decimal for file in files), False)
        self.years = [span for file in reversed(files) for span in file.years]
        self.fillers = _fold_all([word for file in files for word in file.fillers], fold)

        # Later rows win: دهم is "tenth" here, and a fraction only after a count.
        self.number_words = table(
            ((role, amount), words) for file in files for role, amount, words in _number_rows(file)
        )
        self.fractions = merged(file.fractions for file in files)
        self.days = merged(file.days for file in files)
        self.weekdays = merged(file.weekdays for file in files)
        self.units = merged(file.units for file in files)
        self.directions = merged(file.directions for file in files)
        self.periods = merged(file.periods for file in files)
        self.minutes = merged(file.minutes for file in files)
        self.named_days = table((day, day.words) for file in files for day in file.named_days)
        self.currencies = table((each, each.words) for file in files for each in file.currencies)
        self.months = table(
            ((calendar, number), words)
            for file in files
            for calendar, months in file.months.items()
            for number, words in months.items()
        )
        self.relative = table(
            ((unit, offset), words)
            for file in files
            for unit, offsets in file.relative.items()
            for offset, words in offsets.items()
        )
        # One era word may stand for several calendars: هجری is lunar or solar.
        self.eras = table(
            (frozenset(name for name, others in file.eras.items() if word in others), [word])
            for file in files
            for words in file.eras.values()
            for word in words
        )


def _last(settings: Iterable[Meaning | None], default: Meaning) -> Meaning:
    return [default, *(setting for setting in settings if setting is not None)][-1]


def _number_rows(file: ValuesFile) -> Iterable[tuple[str, int, list[str]]]:
    yield "filler", 0, file.fillers
    yield from (("fraction", parts, words) for parts, words in file.fractions.items())
    yield from ((role, 0, words) for role, words in file.number_words.items())
    yield from (("number", amount, words) for amount, words in file.numbers.items())
    yield from (("scale", amount, words) for amount, words in file.scales.items())
