"""Times of day, on the 24-hour clock."""

import re
from collections.abc import Mapping
from typing import Any

from rulener.values.numbers import NumberReader
from rulener.values.vocabulary import Vocabulary

# The hours of the 12-hour clock that fall after noon in each part of the day.
_AFTER_NOON = {
    "morning": range(0),
    "noon": range(1, 7),
    "afternoon": range(1, 12),
    "evening": range(1, 12),
    "night": range(6, 12),
}
_DAY = 24 * 60


def read_time(
    captures: Mapping[str, str], day: dict[str, Any], words: Vocabulary, numbers: NumberReader
) -> dict[str, Any]:
    """`day` is the value of the date that the same rule captured, if it captured one."""
    value = {key: field for key, field in day.items() if key != "iso"}
    period = words.periods.get(captures.get("period"))
    if period:
        value["period"] = period
    clock = _read_clock(captures, words, numbers)
    if clock is None:
        return value | day if captures.keys().isdisjoint(("clock", "hour")) else value
    hour, minute, *second = clock
    if hour > 24 or abs(minute) > 59 or max(second, default=0) > 59 or (hour == 24 and minute > 0):
        return value | {"hour": hour, "minute": minute}
    if period and hour in _AFTER_NOON[period]:
        hour += 12
    elif hour == 12 and period in ("morning", "night"):
        hour = 0
    # Midnight and the small hours of "Friday night" may belong to Friday or to Saturday.
    same_day = hour < 24 and not (period == "night" and hour < 6) and 60 * hour + minute >= 0
    clock[:2] = divmod((60 * hour + minute) % _DAY, 60)
    value.update(zip(("hour", "minute", "second"), clock, strict=False))
    if "clock" not in captures and not period and 1 <= hour <= 12:
        return value  # "At five" may be before noon or after it.
    iso = ":".join(f"{number:02}" for number in clock)
    return value | {"iso": f"{day['iso']}T{iso}" if same_day and "iso" in day else iso}


def _read_clock(
    captures: Mapping[str, str], words: Vocabulary, numbers: NumberReader
) -> list[int] | None:
    """The hour, the minutes (negative before the hour) and any seconds."""
    if "clock" in captures:
        clock = [int(digits) for digits in re.findall(r"\d+", captures["clock"])]
        return [*clock, 0][: max(len(clock), 2)] if 1 <= len(clock) <= 3 else None
    minutes = captures.get("minutes-to") or captures.get("minute", "0")
    fields = [numbers.whole(captures.get("hour"))]
    fields.append(words.minutes.get(minutes) or numbers.whole(minutes))
    if "second" in captures:
        fields.append(numbers.whole(captures["second"]))
    clock = [field for field in fields if field is not None]
    if len(clock) < len(fields):
        return None
    if "minutes-to" in captures:
        clock[1] = -clock[1]
    return clock
