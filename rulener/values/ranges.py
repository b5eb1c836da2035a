"""The two ends of a range of dates or times, each with what the text says only once."""

from rulener.values.phrases import Phrases
from rulener.values.times import in_period_of, minute_of_day
from rulener.values.words import Vocabulary, Words
from rulener.values.written import Captures, When, read_when

_COUNTS = ("count", "stretch", "duration")
_NUMBERED = ("hour", "clock", "day", "month", "year", "decade", "century", *_COUNTS)


def read_dates(
    words: Words, time: bool, phrases: Phrases, vocabulary: Vocabulary
) -> tuple[tuple[When, ...], bool]:
    """One date or two, or none if the words are not understood; and whether the two are a list."""
    between = bool(words) and "between" in words[0].meanings
    words = words[between:]
    captures = phrases.captures(words, time)
    if captures and "number" in captures:
        captures = None if len(captures) > 1 else {"hour" if time else "year": captures["number"]}
    if captures and (when := read_when(captures, vocabulary)):
        return (when,), False
    found = []
    for at in range(1, len(words) - 1):
        roles = words[at].meanings
        if "to" in roles or "and" in roles:
            left = phrases.captures(words[:at], time)
            right = phrases.captures(words[at + 1 :], time)
            # A number in words that ends after "and" is one misspelt number, not two dates.
            torn = "and" in roles and right and "number" in right and not words[-1].text.isdecimal()
            if left and right and not torn:
                start = read_when(_with_role(left, right, 0, time), vocabulary)
                end = read_when(_with_role(right, left, -1, time), vocabulary)
                if start and end:
                    found.append((share(start, end), "and" in roles and not between))
    return found[0] if len(found) == 1 else ((), False)


def _with_role(own: Captures, other: Captures, nearest: int, time: bool) -> Captures:
    """A bare number is what the number next to it, at the other end, is: 13 to 17 May."""
    if "number" not in own:
        return own
    name = ([name for name in other if name in _NUMBERED] or ["year"])[nearest]
    if name in _COUNTS:
        return {**other, name: own["number"]}
    clock = name == "clock" or (time and "number" in other)
    return {**own, "hour" if clock else name: own["number"]}


def share(start: When, end: When) -> tuple[When, When]:
    if start.clock and end.clock:
        first, last = start.clock, end.clock
        if start.period and not end.period:
            last = in_period_of(last, first, start.period, later=True)
        elif end.period and not start.period:
            first = in_period_of(first, last, end.period, later=False)
        start, end = start._replace(clock=first), end._replace(clock=last)
        if minute_of_day(first, start.period) >= minute_of_day(last, end.period):
            return start, end  # The range passes midnight, so its ends have different days.
    return _completed(start, end, -1), _completed(end, start, 1)


def _completed(own: When, other: When, side: int) -> When:
    """`own` with the larger units that only `other` has. `side` is -1 for the start."""
    if own.duration or other.duration:
        return own
    if own.year is not None or own.decade is not None or own.century:
        return _with_era(own, other)
    if own.offset is not None or (own.weekday and not own.day):
        return own
    if own.month and own.calendar not in (None, other.calendar) and not other.reign:
        return own
    month, day, year = own.month or other.month, own.day, other.year
    if own.month is None and day is None:
        if not (own.clock or own.period or own.part):
            return own
        if not own.part:
            return other._replace(clock=own.clock, period=own.period)
        month = None
    # The 28th to the 3rd of May starts in April, and December to January 2020 in 2019.
    step = 0
    if month and other.month:
        mine, theirs = (month, (day or 0) % 32), (other.month, (other.day or 0) % 32)
        if not (day and other.day):
            mine, theirs = (month, 0), (other.month, 0)
        if (mine > theirs) - (mine < theirs) == -side:
            step, month = (side, month) if own.month else divmod(month - 1 + side, 12)
            month += own.month is None
    unit, offset = other.unit, other.offset
    if unit in ("day", "week") or (unit == "month" and own.month) or other.stretch:
        return own
    if offset is not None and (unit == "month" and (day or 0) * side < (other.day or 0) * side):
        offset += side
    if offset is not None and unit == "year":
        offset += step
    return own._replace(
        calendar=other.calendar or own.calendar,
        year=None if year is None else year + step,
        month=month,
        leap=own.leap if own.month else other.leap,
        reign=other.reign,
        base=other.base,
        unit=unit,
        offset=offset,
        anchor=other.anchor,
        doubtful=other.doubtful,
    )


def _with_era(own: When, other: When) -> When:
    """1990–95, and 1380 to 1385 of the Hijra."""
    year, theirs = own.year, other.year
    if own.reign or (own.month and own.calendar not in (None, other.calendar)) or own.era_named:
        return own
    if year and theirs and year < 10 < theirs and not other.reign and not own.month:
        year = _nearest_with_ending(theirs, year, 10)
    elif year is not None and theirs is not None and year < 100 <= theirs and not other.reign:
        year = _nearest_with_ending(theirs, year)
    elif not other.era_named:
        return own
    return own._replace(calendar=other.calendar, year=year, reign=other.reign, base=other.base)


def _nearest_with_ending(year: int, ending: int, cycle: int = 100) -> int:
    return year + (ending - year + cycle // 2) % cycle - cycle // 2
