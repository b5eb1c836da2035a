"""The day from which a text's relative dates count, as users and their exports write it."""

import re
from contextlib import suppress
from datetime import date

from rulener.errors import RulenerError

_YEAR_FIRST = re.compile(
    r"(?:(\d{4}) ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d\d?)|(\d{4})(\d\d)(\d\d))(?:$|[Tt\s日号號])"
)
# 1403-01-05 is a valid ISO date, but whoever types it means the Jalali or Hijri year.
_FIRST_YEAR = 1583


def reference_day(cell: object) -> date:
    """The day as it is written: a time and its zone are dropped."""
    if isinstance(cell, date):
        with suppress(ValueError):  # pandas has a date that stands for none.
            return date.fromordinal(cell.toordinal())
    text = str(cell).strip().strip("\u200e\u200f")
    with suppress(ValueError, OverflowError):
        if match := _YEAR_FIRST.match(text):
            day = date(*(int(group) for group in match.groups() if group))
        else:
            from email.utils import parsedate_to_datetime

            day = parsedate_to_datetime(text if ":" in text else f"{text} 00:00").date()
        if day.year >= _FIRST_YEAR:
            return day
    raise RulenerError(
        f"The reference date `{text[:60]}` is not a Gregorian date with its year first. "
        "Write it as 2024-03-20."
    )
