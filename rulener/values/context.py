"""What a date takes from outside its span: the reference date, and the dates before it."""

from collections.abc import Iterable

from rulener.values import calendars
from rulener.values.calendars import LUNAR
from rulener.values.dates import Value, date_value, days_of, range_value
from rulener.values.words import Vocabulary
from rulener.values.written import When

_YEARS_IN = {"year": 1, "decade": 10, "century": 100}
# How far ahead a year without its century may lie.
_YEARS_AHEAD, _YEARS_AHEAD_OF_ANNAL = 20, 10
# A day with no month is taken for one of the reference date's month if it is this near.
_NEAR_DAYS = 15
_NEAR_DAYS_ACROSS_MONTHS = 3


def settle(
    ends: tuple[When, ...],
    listed: bool,
    today: int | None,
    annal: int | None,
    earlier: When | None,
    vocabulary: Vocabulary,
) -> tuple[When, Value]:
    """The last end of a span, and the span's value.

    `today` is the reference day, `annal` the chronicle's year, and `earlier` a date just before.
    """
    if len(ends) == 1 and ends[0].stretch:
        then, now = ends[0]._replace(stretch=False), When(unit="day", offset=0)
        ends = (then, now) if (then.offset or 0) < 0 else (now, then)
    end = _resolve(ends[-1], today, annal, earlier, vocabulary)
    if len(ends) == 1:
        return end, date_value(end)
    start = _resolve(ends[0], today, annal, earlier, vocabulary)
    return end, range_value(date_value(start), date_value(end), listed)


def _resolve(
    when: When, today: int | None, annal: int | None, earlier: When | None, vocabulary: Vocabulary
) -> When:
    if when.doubtful or when.duration:
        return when
    if when.anchor == "earlier":
        return _from_earlier(when, annal, earlier)
    if annal and when.calendar in ("hijri", None) and when.offset is None:
        return _in_annal(when, annal, earlier)
    if annal and (when.unit, when.offset) == ("year", 0):
        return _from_earlier(when, annal, None)
    if today is None:
        return _without_today(when)
    if when.base is None:
        return _with_century(when, today)
    if when.year is not None:
        return when
    if when.offset is not None and not (when.anchor == "either" and earlier):
        if moved := _from_today(when, today, vocabulary):
            return moved
        when = _without_today(when)
    if when.day and when.offset is None and not when.reign:
        return _nearest(when, today, earlier, vocabulary)
    return when


def _without_today(when: When) -> When:
    """In "today, 5 May", the date that is written out says more."""
    if when.unit == "day" and when.month and when.day:
        return when._replace(unit=None, offset=None)
    return when


def _from_earlier(when: When, annal: int | None, earlier: When | None) -> When:
    """ "In that year", "the next year"."""
    if annal and when.offset == 0:
        earlier = When("hijri", annal)
    if earlier is None or earlier.year is None or when.unit != "year":
        return when
    if when.calendar not in (None, earlier.calendar):
        return when
    return when._replace(
        unit=None,
        offset=None,
        calendar=earlier.calendar,
        year=earlier.year + (when.offset or 0),
        reign=earlier.reign,
        base=earlier.base,
        inferred=("year",),
    )


def _in_annal(when: When, annal: int, earlier: When | None) -> When:
    if when.year is None:
        other_year = earlier is not None and earlier.year != annal
        if when.calendar is None or when.month is None or other_year:
            return when
        return when._replace(year=annal, inferred=("year",))
    if when.year < 100 <= annal and not when.era_named:
        year = _latest_with_ending(annal + _YEARS_AHEAD_OF_ANNAL, when.year)
        return when._replace(calendar="hijri", year=year, base=0, inferred=("year",))
    return when


def _with_century(when: When, today: int) -> When:
    now = calendars.from_day_number(when.calendar, today)
    year = when.decade if when.year is None else when.year
    if now is None or year is None:
        return when
    full = _latest_with_ending(now[0] + (0 if when.year is None else _YEARS_AHEAD), year)
    return when._replace(base=full - year, inferred=("century",))


def _latest_with_ending(limit: int, ending: int) -> int:
    return limit - (limit - ending) % 100


def _from_today(when: When, today: int, vocabulary: Vocabulary) -> When | None:
    calendar, offset = when.calendar or vocabulary.calendar, when.offset or 0
    now = calendars.from_day_number(calendar, today)
    if now is None:
        return None
    year, month, _ = now
    found = when._replace(calendar=calendar, unit=None, offset=None)
    if when.unit == "day":
        return _on_day(found, today + offset)
    if when.unit == "week":
        # Weeks begin on different days in different countries.
        firsts = [today - (today - start) % 7 + 7 * offset for start in vocabulary.week_starts]
        days = {first + ((when.weekday or 0) - first) % 7 for first in firsts}
        if when.weekday and len(days) == 1:
            return _on_day(found, days.pop())
        return when._replace(week=range(min(firsts), max(firsts) + 7)) if firsts else None
    if when.unit == "month":
        year, month = divmod(12 * year + abs(month) - 1 + offset, 12)
        return (
            found._replace(year=year, month=month + 1) if when.month in (None, month + 1) else None
        )
    if when.unit in _YEARS_IN:
        return _years_on(found, when, today, year, vocabulary)
    if when.unit is None and when.month:
        written, current = (when.month, (when.day or now[2]) % 32), (abs(month), now[2])
        this_year = written < current if offset < 0 else written > current
        return found._replace(year=year if this_year else year + offset)
    if when.unit is None and when.weekday and offset:
        return _on_day(found, today + offset * ((offset * (when.weekday - today) - 1) % 7 + 1))
    return None


def _years_on(
    found: When, when: When, today: int, year: int, vocabulary: Vocabulary
) -> When | None:
    offset = when.offset or 0
    if when.unit == "century" and abs(offset) <= 1:
        return found._replace(century=(year - 1) // 100 + 1 + offset, base=0)
    if when.unit != "year":
        return None
    common = calendars.from_day_number(vocabulary.calendar, today)
    if common and found.calendar == LUNAR:
        year = common[0]
    elif common and found.calendar == "hijri" != vocabulary.calendar and when.month:
        # "Ramadan this year" is the one that falls in this year of the everyday calendar.
        days = calendars.year_days(vocabulary.calendar, common[0] + offset)
        within = calendars.year_within(days, "hijri", when.month)
        return found._replace(year=within) if within else None
    return found._replace(year=year + offset) if year + offset > 0 else None


def _on_day(when: When, number: int) -> When | None:
    """None if the text says that it is another day."""
    found = calendars.from_day_number(when.calendar, number)
    if found is None or when.month not in (None, found[1]) or when.day not in (None, found[2]):
        return None
    return when._replace(year=found[0], month=abs(found[1]), day=found[2], leap=found[1] < 0)


def _nearest(when: When, today: int, earlier: When | None, vocabulary: Vocabulary) -> When:
    """A day without its year, or without its month, is the nearest such day."""
    calendar = when.calendar or vocabulary.calendar
    written, when = when, when._replace(calendar=calendar)
    found = _nearest_to(today, when)
    if found and found.month and when.month is None:
        gap = abs(_start(found) - today)
        same_month = (calendars.from_day_number(calendar, today) or (0, 0))[1] == found.month
        found = found if gap <= (_NEAR_DAYS if same_month else _NEAR_DAYS_ACROSS_MONTHS) else None
    # After "in May 1945", the 8th of June is not this year's.
    if found and earlier and earlier.year is not None and (earlier.month or when.month):
        days = days_of(earlier)[0]
        near = days and _nearest_to(min(max(today, days.start), days[-1]), when)
        found = found if near == found else None
    if found and days_of(found._replace(weekday=when.weekday))[1]:
        inferred = ("year",) if when.month else ("year", "month")
        return found._replace(weekday=when.weekday, inferred=inferred)
    return written


def _nearest_to(number: int, when: When) -> When | None:
    now = calendars.from_day_number(when.calendar, number)
    if now is None:
        return None
    months: Iterable[tuple[int, int]]
    if when.month:
        months = ((now[0] + step, when.month - 1) for step in (-1, 0, 1))
    else:
        months = (divmod(12 * now[0] + abs(now[1]) - 1 + step, 12) for step in (-1, 0, 1))
    dates = (when._replace(year=year, month=month + 1, weekday=None) for year, month in months)
    return min(filter(_start, dates), key=lambda each: abs(_start(each) - number), default=None)


def _start(when: When) -> int:
    days, exact = days_of(when)
    return days.start if days and exact else 0
