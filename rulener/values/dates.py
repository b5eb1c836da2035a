"""From a date's fields to its value: the ISO day if there is just one, and its first and last."""

from datetime import date
from typing import Any

from rulener.values import calendars
from rulener.values.calendars import LUNAR
from rulener.values.times import clock_value
from rulener.values.written import LAST_DAY, When

Value = dict[str, Any]

# A month that begins by sighting can be this many days off the computed one.
_SIGHTING_ERROR = 2


def date_value(when: When) -> Value:
    if when.duration:
        return {"duration": {"unit": when.unit, "count": when.duration}}
    days, exact = days_of(when)
    day = when.day
    if day == LAST_DAY:
        month = days_of(when._replace(day=None))[0] if when.month else None
        day = len(month) if month else None
    fields = (
        ("calendar", when.calendar),
        ("reign", when.reign and when.reign.words[0]),
        ("century", when.century),
        ("decade", when.decade),
        ("year", when.year),
        ("month", when.month),
        ("leap", when.leap or None),
        ("day", day),
        ("weekday", when.weekday),
        ("part", when.part),
        ("period", when.period),
    )
    value: Value = {key: field for key, field in fields if field is not None}
    if when.unit:
        value["relative"] = {"unit": when.unit, "offset": when.offset}
    elif when.offset is not None:
        value["relative"] = {"unit": "occurrence", "offset": when.offset}
    iso = _iso(days.start) if days and exact else None
    if when.clock:
        value |= clock_value(when.clock, when.period, iso)
    elif iso:
        value["iso"] = iso
    if days:
        value["earliest"], value["latest"] = iso or _iso(days.start), iso or _iso(days[-1])
    if when.inferred:
        value["inferred"] = list(when.inferred)
    return value


def range_value(start: Value, end: Value, listed: bool) -> Value:
    """`listed` dates are two dates, not the time from one to the other."""
    value: Value = {"dates": [start, end]} if listed else {"start": start, "end": end}
    if "earliest" in start and "earliest" in end:
        value["earliest"] = min(start["earliest"], end["earliest"])
        value["latest"] = max(start["latest"], end["latest"])
    return value


def days_of(when: When) -> tuple[range | None, bool]:
    """The days on which a date may fall, and whether it names exactly one."""
    if when.week:
        return when.week, False
    if when.doubtful or when.base is None:
        return None, False
    calendar = _own_calendar(when)
    if when.year is None:
        return _years_of(when, calendar, when.base), False
    year = when.year + when.base
    if when.month is None:
        first, last = when.months or (1, 12)
        if when.months:
            return _join(*(calendars.month_days(calendar, year, m) for m in (first, last))), False
        return calendars.year_days(calendar, year), False
    month = -when.month if when.leap else when.month
    days = calendars.month_days(calendar, year, month)
    if days is None or when.day is None:
        return days, False
    day = len(days) if when.day == LAST_DAY else when.day
    number = calendars.day_number(calendar, year, month, day)
    if number is None:
        return days, False
    if calendar == "gregorian" and number < calendars.GREGORIAN_REFORM:
        # So early a date is most often Julian.
        return range(number, number + max(calendars.julian_lag(year), 0) + 1), False
    if when.weekday:
        gap = (when.weekday - number + 3) % 7 - 3
        if abs(gap) > (_SIGHTING_ERROR if calendar == "hijri" else 0):
            return days, False
        number += gap
    return range(number, number + 1), True


def _own_calendar(when: When) -> str | None:
    if when.reign is None:
        return when.calendar
    year = when.reign.first + (when.year or 1) - 1
    return "gregorian" if year >= when.reign.gregorian_from else LUNAR


def _years_of(when: When, calendar: str | None, base: int) -> range | None:
    """A decade or a century."""
    if when.decade is not None:
        first = when.decade + base + (100 * (when.century - 1) if when.century else 0)
        last = first + 9
    elif when.century:
        first, last = 100 * when.century - 99, 100 * when.century
    else:
        return None
    return _join(calendars.year_days(calendar, first), calendars.year_days(calendar, last))


def _join(first: range | None, last: range | None) -> range | None:
    return range(first.start, last.stop) if first and last else None


def _iso(number: int) -> str:
    return date.fromordinal(min(max(number, 1), calendars.LAST_DAY)).isoformat()
