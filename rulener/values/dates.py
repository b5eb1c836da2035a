"""Dates: the fields as written, their calendar, and the ISO day when there is only one."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from rulener.values import calendars
from rulener.values.numbers import NumberReader
from rulener.values.vocabulary import Vocabulary

_SIGNS = {"last": -1, "this": 0, "next": 1}
_DAYS_IN = {"day": 1, "week": 7}
_LAST_DAY = -1
_NAMED_DAYS = {"first": 1, "middle": 15, "last": _LAST_DAY}
# Nights left are counted as if the month had 30, since its length is not known until it ends.
_FULL_MONTH = 30
# A month that begins by sighting can be this many days off the computed one.
_SIGHTING_ERROR = 2


@dataclass
class Fields:
    calendar: str | None = None
    year: int | None = None
    month: int | None = None
    day: int | None = None
    # The year is written without its century.
    short_year: bool = False
    # The fields contradict each other, or one of them could not be read.
    doubtful: bool = False


class DateReader:
    def __init__(self, words: Vocabulary, numbers: NumberReader, reference: date | None) -> None:
        self._words = words
        self._numbers = numbers
        self._reference = reference
        self._today: dict[str | None, calendars.Day | None] = {}

    def read(self, captures: Mapping[str, str]) -> dict[str, Any]:
        fields = self._written(captures)
        weekday = self._words.weekdays.get(captures.get("weekday"))
        shift = self._shift(captures, fields)
        resolved = bool(shift and self._resolve(fields, *shift))
        if fields.day == _LAST_DAY:
            known = not fields.short_year and fields.year and fields.month
            year, month = fields.year or 0, fields.month or 0
            fields.day = calendars.last_day(fields.calendar, year, month) if known else None
        when = self._day(fields, weekday)
        value = {
            "calendar": fields.calendar,
            "year": fields.year,
            "month": fields.month,
            "day": fields.day,
            "weekday": weekday,
            "relative": {"unit": shift[0], "offset": shift[1]} if shift and not resolved else None,
            "iso": when and when.isoformat(),
        }
        return {key: field for key, field in value.items() if field is not None}

    def _written(self, captures: Mapping[str, str]) -> Fields:
        words, whole = self._words, self._numbers.whole
        fields = _split_digits(captures["date"]) if "date" in captures else Fields()
        if named := words.named_days.get(captures.get("name")):
            fields = Fields(named.calendar, month=named.month, day=named.day)
        if text := captures.get("month"):
            fields.calendar, fields.month = words.months.get(text) or (None, whole(text))
        if text := captures.get("year"):
            fields.year = whole(text)
        if text := captures.get("day"):
            role = None if text.isdecimal() else words.days.get(text)
            fields.day = _NAMED_DAYS[role] if role else whole(text)
        if left := whole(captures.get("remaining")):
            fields.day = _FULL_MONTH - left if left < _FULL_MONTH else None
        self._choose_calendar(fields, captures.get("era"))
        if fields.year is not None and fields.year < 100:
            fields.short_year |= fields.calendar in ("gregorian", "jalali")
            fields.short_year |= fields.calendar == "hijri" and "date" in captures
        return fields

    def _choose_calendar(self, fields: Fields, era: str | None) -> None:
        """By the month's name, else by the era, else by the size of the year."""
        if era:
            named = self._words.eras.get(era) or frozenset()
            # Minguo years have the Gregorian months and holidays.
            if fields.calendar is None or (fields.calendar, named) == ("gregorian", {"minguo"}):
                fields.calendar = next(iter(named)) if len(named) == 1 else None
            elif fields.calendar not in named:
                fields.calendar, fields.doubtful = None, True
        elif fields.calendar is None and fields.year is not None:
            spans = (span for span in self._words.years if span.first <= fields.year <= span.last)
            fields.calendar = next((span.calendar for span in spans), None)

    def _shift(self, captures: Mapping[str, str], fields: Fields) -> tuple[str, int] | None:
        """The unit and the offset of "yesterday", "last year" and "three days ago"."""
        if "relative" not in captures:
            return None
        if fixed := self._words.relative.get(captures.get("relative")):
            return fixed
        direction = self._words.directions.get(captures.get("relative"))
        count = self._numbers.whole(captures.get("count", "1"))
        if direction is None or count is None:
            return None
        # With no unit, "last May" is the nearest May before the reference date.
        unit = self._words.units.get(captures.get("unit")) or (fields.month and "occurrence")
        return (unit, _SIGNS[direction] * count) if unit else None

    def _resolve(self, fields: Fields, unit: str, offset: int) -> bool:
        """Fill the fields from the reference date. A date that is written out stays as it is."""
        calendar = fields.calendar or self._words.calendar
        today = self._reference_day(calendar)
        if self._reference is None or today is None or fields.year is not None or fields.doubtful:
            return False
        year, month, day = today
        if unit in _DAYS_IN:
            # Weeks begin on different days in different countries, so no one day is meant.
            if unit == "week":
                return False
            try:
                found = calendars.from_date(calendar, self._reference + timedelta(offset))
            except OverflowError:
                found = None
            if not found or fields.month not in (None, found[1]):
                return False
            if fields.day not in (None, found[2]):
                return False
            fields.year, fields.month, fields.day = found
        elif unit == "month":
            year, month = divmod(12 * year + month - 1 + offset, 12)
            fields.year, fields.month = year, month + 1
        elif unit == "year":
            fields.year = year + offset
        else:
            written = (fields.month or 0, fields.day or day)
            this_year = written < (month, day) if offset < 0 else written > (month, day)
            fields.year = year if this_year else year + offset
        fields.calendar = calendar
        return True

    def _day(self, fields: Fields, weekday: int | None) -> date | None:
        year = self._full_year(fields)
        if fields.doubtful or not (year and fields.month and fields.day):
            return None
        when = calendars.to_date(fields.calendar, year, fields.month, fields.day)
        if when is None or weekday is None:
            return when
        gap = (weekday - when.isoweekday() + 3) % 7 - 3
        allowed = _SIGHTING_ERROR if fields.calendar == "hijri" and when.year < date.max.year else 0
        return when + timedelta(gap) if abs(gap) <= allowed else None

    def _full_year(self, fields: Fields) -> int | None:
        """A year without its century is at most 20 years after the reference date."""
        if fields.year is None or not fields.short_year:
            return fields.year
        today = self._reference_day(fields.calendar)
        return today[0] + 20 - (today[0] + 20 - fields.year) % 100 if today else None

    def _reference_day(self, calendar: str | None) -> calendars.Day | None:
        if self._reference and calendar not in self._today:
            self._today[calendar] = calendars.from_date(calendar, self._reference)
        return self._today.get(calendar)


def _split_digits(text: str) -> Fields:
    """Year first or day first. Month first only where the numbers allow nothing else."""
    numbers = [int(digits) for digits in re.findall(r"\d+", text)]
    if len(numbers) != 3:
        return Fields()
    first, month, last = numbers
    if first > 31 >= last:
        return Fields(year=first, month=month, day=last)
    if last > 31 >= first:
        month, first = (first, month) if month > 12 >= first else (month, first)
        return Fields(year=last, month=month, day=first)
    return Fields(month=month if month <= 12 else None, doubtful=True)
