"""What the text of a date or a time says by itself, before any context."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from rulener.values.calendars import LUNAR, MINGUO_OFFSET, year_days, year_within
from rulener.values.numbers import whole
from rulener.values.schema import Reign
from rulener.values.times import Clock, read_clock
from rulener.values.words import Vocabulary, Words, meaning

Captures = Mapping[str, Words]

LAST_DAY = -1
_NAMED_DAYS = {"first": 1, "middle": 15, "last": LAST_DAY}
_SIGNS = {"last": -1, "ago": -1, "this": 0, "same": 0, "next": 1, "later": 1, "following": 1}
_SIGNS |= {"before-last": -2, "after-next": 2}
# Nights left are counted as if the month had 30, since its length is not known until it ends.
_FULL_MONTH = 30
_MONTHS_OF_SEASON = {"spring": (1, 3), "summer": (4, 6), "autumn": (7, 9), "winter": (10, 12)}


class When(NamedTuple):
    calendar: str | None = None
    year: int | None = None
    month: int | None = None
    day: int | None = None
    leap: bool = False
    weekday: int | None = None
    reign: Reign | None = None
    # What to add to `year` for the calendar's own count. None if the century is missing.
    base: int | None = 0
    decade: int | None = None
    century: int | None = None
    part: str | None = None
    # The first and last month, when `part` is just so many months of the year.
    months: tuple[int, int] | None = None
    # "Three days ago" is -3 days. With no unit, it is the last or next such month or weekday.
    unit: str | None = None
    offset: int | None = None
    # "today", "earlier" for the date last named, or "either" when the words allow both.
    anchor: str = "today"
    # All the time between then and today: "the past three days".
    stretch: bool = False
    duration: int | None = None
    clock: Clock | None = None
    period: str | None = None
    # The fields contradict each other, so the date cannot be converted.
    doubtful: bool = False
    era_named: bool = False
    # Counted with "before" or "after", so that an event may follow as the anchor.
    counts_back: bool = False
    # The days of "last week", once the reference date is known.
    week: range | None = None
    inferred: tuple[str, ...] = ()


_NOTHING = When()


def read_when(captures: Captures, vocabulary: Vocabulary, strict: bool = True) -> When | None:
    """None if a capture cannot be read. Unless `strict`, such a capture is left out instead."""
    fields = _split_digits(captures["date"]) if "date" in captures else {}
    for name, words in captures.items():
        if name in ("year", "decade", "century"):
            fields[name] = whole(words)
        elif name == "month":
            fields |= _month(words)
        elif name == "day":
            role = meaning(words, "day")
            fields["day"] = _NAMED_DAYS[role] if role else _count(words)
        elif name == "remaining":
            left = _count(words) or _FULL_MONTH
            fields["day"] = _FULL_MONTH - left if left < _FULL_MONTH else None
        elif name in ("weekday", "period"):
            fields[name] = meaning(words[::-1], name)
        elif name == "duration":
            fields |= {"duration": whole(words), "unit": meaning(captures["unit"], "unit")}
        elif name == "leap":
            fields |= {"leap": True, "calendar": LUNAR}
    if "clock" in captures or "hour" in captures:
        fields["clock"] = read_clock(captures)
    if "relative" in captures and "year" not in fields:
        fields |= _shift(captures, vocabulary)
    if strict and ((fields.get("month") or 0) > 12 or (fields.get("day") or 0) > 31):
        return None
    if None in fields.values():
        if strict:
            return None
        fields = {name: field for name, field in fields.items() if field is not None}
    if named := meaning(captures.get("name", ()), "name"):
        own = {"calendar": named.calendar, "year": named.year, "month": named.month}
        fields = own | {"day": named.day} | fields
        if named.eve:
            fields |= {"day": LAST_DAY, "base": -1}
    _choose_calendar(fields, captures, vocabulary)
    if captures.keys() & {"part", "months"} and not _add_part(fields, captures, vocabulary):
        return None
    when = When(**fields)
    if when.offset is not None and not (when.unit or when.month or when.weekday or when.part):
        return None
    return when if when != _NOTHING else None


def _count(words: Words) -> int | None:
    """A unit alone is one of it: لليلة خلت."""
    return 1 if all("unit" in word.meanings for word in words) else whole(words)


def _month(words: Words) -> dict[str, Any]:
    """A month may stand under two names, which must agree."""
    named = {word.meanings["month"] for word in words if "month" in word.meanings}
    if len(named) == 1:
        return dict(zip(("calendar", "month"), named.pop(), strict=True))
    return {"month": None if named else whole(words)}


def _split_digits(words: Words) -> dict[str, Any]:
    """Year first or day first. Month first only where the numbers allow nothing else."""
    numbers = [whole([word]) or 0 for word in words if "digits" in word.meanings]
    if len(numbers) != 3:
        return {"year": None}
    first, month, last = numbers
    if first > 31 >= last:
        return {"year": first, "month": month, "day": last}
    if last > 31 >= first:
        month, first = (first, month) if month > 12 >= first else (month, first)
        return {"year": last, "month": month, "day": first}
    return {"month": month if month <= 12 >= max(first, last) else None, "doubtful": True}


def _shift(captures: Captures, vocabulary: Vocabulary) -> dict[str, Any]:
    """The unit and the offset of "yesterday", "last year" and "three days ago"."""
    words = captures["relative"]
    fields: dict[str, Any] = {}
    if "period" not in captures and (period := meaning(words[1:], "period")):
        fields["period"] = period
    if fixed := meaning(words, "relative"):
        return fields | {"unit": fixed[0], "offset": fixed[1]}
    direction = meaning(words, "direction")
    counted = captures.get("count") or captures.get("stretch")
    count = _count(counted) if counted else 1
    if direction is None or count is None:
        return {"offset": None}
    fields["offset"] = _SIGNS[direction] * count
    if unit := meaning(captures.get("unit", ()), "unit"):
        fields["unit"] = unit
        if "period" not in captures and not counted:
            period = meaning(captures["unit"], "period")
            fields |= {"period": period} if period else {}
    elif "weekday" in captures and "month" not in captures:
        if vocabulary.weekdays_by_week or direction == "this":
            fields["unit"] = "week"
    elif "period" in captures and "month" not in captures:
        fields["unit"] = "day"
    if direction in ("same", "following"):
        fields["anchor"] = "earlier"
    elif direction == "later" or (direction == "ago" and not counted):
        fields["anchor"] = "either"
    return fields | {"stretch": "stretch" in captures, "counts_back": direction in ("ago", "later")}


def _choose_calendar(fields: dict[str, Any], captures: Captures, vocabulary: Vocabulary) -> None:
    """By the month's name, else by the era, else by the size of the year."""
    words = [word for name in ("era", "era2", "era3") for word in captures.get(name, ())]
    eras = [word.meanings["era"] for word in words if "era" in word.meanings]
    calendar, year = fields.get("calendar"), fields.get("year") or fields.get("decade")
    # The year of an event comes from the tables, and is whole.
    fields["era_named"] = bool(words or (year and "name" in captures and "year" not in captures))
    if reign := meaning(words, "reign"):
        return _count_in_reign(fields, reign)
    by_size = _by_size(year, vocabulary)
    if century := fields.get("century"):
        # The 14th century may be Jalali, Hijri or Western.
        western = _by_size(100 * century, vocabulary) == "gregorian"
        year, by_size = None, "gregorian" if western else None
    if calendar == LUNAR or {LUNAR} in eras:
        # A lunar year is named by the Western or Minguo year in which it starts.
        calendar = "regnal" if {"regnal"} in eras else LUNAR
        if {"minguo"} in eras or by_size == "minguo":
            fields["base"] = fields.get("base", 0) + MINGUO_OFFSET
    elif eras:
        named = eras[-1]
        # Minguo years, and those before Christ, have the Gregorian months.
        if calendar is None or (calendar == "gregorian" and named & {"minguo", "bce"}):
            calendar = next(iter(named)) if len(named) == 1 else None
        elif calendar not in named:
            calendar, fields["doubtful"] = None, True
    elif calendar is None or (calendar, by_size) == ("gregorian", "minguo"):
        calendar = by_size
    elif calendar == "hijri" and by_size == "gregorian" and year:
        # رمضان 2015 is the Ramadan that fell in that year.
        found = year_within(year_days(by_size, year), calendar, fields.get("month") or 1)
        fields |= {"year": found, "doubtful": not found, "inferred": ("year",) if found else ()}
    elif calendar == "hijri" and by_size == "jalali" and (year or 0) < 100:
        fields["doubtful"] = True
    fields["calendar"] = calendar
    if year is not None and year < 100 and calendar != "minguo" and not fields.get("base"):
        western = calendar in ("gregorian", "jalali", LUNAR) and not (eras and year < 32)
        fields["base"] = None if western or "date" in captures else 0


def _by_size(year: int | None, vocabulary: Vocabulary) -> str | None:
    for span in vocabulary.years if year is not None else ():
        if span.first <= (year or 0) <= span.last:
            return span.calendar
    return None


def _count_in_reign(fields: dict[str, Any], reign: Reign) -> None:
    fields |= {"calendar": "regnal", "reign": reign, "base": reign.first - 1}
    fields["doubtful"] = reign.first + fields.get("year", 1) - 1 > reign.last


def _add_part(fields: dict[str, Any], captures: Captures, vocabulary: Vocabulary) -> bool:
    """A season, a half, the start, middle or end, or "the first seven months"."""
    words = captures.get("part", ())
    part, rank = meaning(words, "part"), meaning(words, "number")
    if "months" in captures:
        size, part = whole(captures["months"]), part if words else "start"
    elif part == "half" and len(words) > 1:
        size, part = 6, meaning(words[1:], "part")
        if fields.get("month") or fields.get("unit", "year") != "year" or "century" in fields:
            return True
    else:
        fields["part"] = "middle" if part == "half" else part
        if (fields.get("calendar") or vocabulary.calendar) == "jalali":
            fields["months"] = _MONTHS_OF_SEASON.get(part)
        return part is not None
    if not size or not (rank or part in ("start", "end")):
        return False
    last = size * (rank or 1) if rank or part == "start" else 12
    if last > 12:
        return False
    fields["part"] = "start" if last == size else "end" if last == 12 else "middle"
    fields["months"] = (last - size + 1, last)
    return True
