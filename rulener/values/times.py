"""Times of day, on the 24-hour clock."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from rulener.values.numbers import whole
from rulener.values.words import Words, meaning

# The hours of the 12-hour clock that fall after noon in each part of the day.
_AFTER_NOON = {
    "morning": range(0),
    "noon": range(1, 7),
    "afternoon": range(12),
    "evening": range(1, 12),
    "night": range(6, 12),
}
_DAY = 24 * 60


class Clock(NamedTuple):
    hour: int
    # Negative before the hour.
    minute: int = 0
    second: int | None = None
    # Written as 8:30, which is taken for the 24-hour clock unless a part of the day is named.
    digital: bool = False


def read_clock(captures: Mapping[str, Words]) -> Clock | None:
    if "clock" in captures:
        text = " ".join(word.text for word in captures["clock"])
        fields: list[Any] = [int(digits) for digits in re.findall(r"\d+", text)]
        return Clock(*fields)._replace(digital=True) if 1 <= len(fields) <= 3 else None
    minutes = captures.get("minutes-to") or captures.get("minute")
    fields = [whole(captures["hour"]), 0]
    if minutes:
        fields[1] = meaning(minutes, "minutes") or whole(minutes)
    if "second" in captures:
        fields.append(whole(captures["second"]))
    if None in fields:
        return None
    if "minutes-to" in captures:
        fields[1] = -fields[1]
    return Clock(*fields)


def minute_of_day(clock: Clock, period: str | None) -> int:
    hour = clock.hour
    if period and hour in _AFTER_NOON[period]:
        hour += 12
    elif hour == 12 and period in ("morning", "night"):
        hour = 0
    return 60 * hour + clock.minute


def in_period_of(clock: Clock, other: Clock, period: str, later: bool) -> Clock:
    """One end of a range, as the nearest such time after or before the end with the period."""
    if not 1 <= clock.hour <= 12:
        return clock
    known = minute_of_day(other, period)

    def distance(hour: int) -> int:
        gap = 60 * hour + clock.minute - known
        return (gap if later else -gap) % _DAY or _DAY

    return clock._replace(
        hour=min(clock.hour % 12, clock.hour % 12 + 12, key=distance), digital=True
    )


def clock_value(clock: Clock, period: str | None, day: str | None) -> dict[str, Any]:
    """`day` is the ISO date that the same span names, if any."""
    hour, minute, second, digital = clock
    if hour > 24 or abs(minute) > 59 or (second or 0) > 59 or (hour == 24 and minute > 0):
        return {"hour": hour, "minute": minute}
    minutes = minute_of_day(clock, period)
    fields = [*divmod(minutes % _DAY, 60), *(() if second is None else (second,))]
    value: dict[str, Any] = dict(zip(("hour", "minute", "second"), fields, strict=False))
    if digital or period or not 1 <= hour <= 12:  # "At five" may be before noon or after it.
        iso = ":".join(f"{number:02}" for number in fields)
        # Midnight and the small hours of "Friday night" may belong to Friday or to Saturday.
        same_day = (360 if period == "night" else 0) <= minutes < _DAY
        value["iso"] = f"{day}T{iso}" if day and same_day else iso
    return value
