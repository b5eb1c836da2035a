"""Days of the Gregorian, Minguo, Jalali, Hijri and Chinese calendars, as Python's day numbers."""

from calendar import monthrange
from datetime import date
from functools import lru_cache

Day = tuple[int, int, int]

LUNAR = "chinese-lunar"
MINGUO_OFFSET = 1911
GREGORIAN_REFORM = date(1582, 10, 15).toordinal()
LAST_DAY = date.max.toordinal()

_HIJRI_EPOCH = date(622, 7, 19).toordinal()
_UMM_AL_QURA_YEARS = range(1343, 1501)
_JULIAN_DAY_OFFSET = 1_721_425


@lru_cache(8192)
def month_days(calendar: str | None, year: int, month: int) -> range | None:
    """None for a month that does not exist or cannot be converted. A leap month is negative."""
    if not 1 <= year <= 9000 or not 1 <= (abs(month) if calendar == LUNAR else month) <= 12:
        return None
    match calendar:
        case "gregorian":
            first, length = date(year, month, 1).toordinal(), monthrange(year, month)[1]
        case "minguo":
            return month_days("gregorian", year + MINGUO_OFFSET, month)
        case "jalali":
            from persiantools.jdatetime import JalaliDate

            first = JalaliDate(year, month, 1).to_gregorian().toordinal()
            length = JalaliDate.days_in_month(month, year)
        case "hijri":
            first = _hijri_start(year, month)
            length = _hijri_start(year + month // 12, month % 12 + 1) - first
        case "chinese-lunar" if 1368 <= year <= 2200:
            from tyme4py.lunar import LunarMonth

            try:
                lunar = LunarMonth(year, month)
            except ValueError:
                return None
            first = round(lunar.get_first_julian_day().get_day()) - _JULIAN_DAY_OFFSET
            length = lunar.get_day_count()
        case _:
            return None
    return range(first, first + length)


def year_days(calendar: str | None, year: int) -> range | None:
    first, following = month_days(calendar, year, 1), month_days(calendar, year + 1, 1)
    return range(first.start, following.start) if first and following else None


def day_number(calendar: str | None, year: int, month: int, day: int) -> int | None:
    """A Hijri month begins by sighting, so any may have a day 30."""
    days = month_days(calendar, year, month)
    if days and (1 <= day <= len(days) or (day == 30 and calendar == "hijri")):
        return days.start + day - 1
    return None


@lru_cache(8192)
def from_day_number(calendar: str | None, number: int) -> Day | None:
    """None for a calendar that cannot be converted, or a day outside its years."""
    if not 1 <= number <= LAST_DAY:
        return None
    western = date.fromordinal(number).year
    # The year is this one, or one of the two before.
    latest = {
        "minguo": western - MINGUO_OFFSET,
        "jalali": western - 621,
        "hijri": int((number - _HIJRI_EPOCH) / 354.367) + 2,
    }.get(calendar or "", western)
    for year in range(latest, latest - 3, -1):
        if number in (year_days(calendar, year) or ()):
            for month in (*range(1, 13), *range(-12, 0)):
                if (days := month_days(calendar, year, month)) and number in days:
                    return year, month, number - days.start + 1
    return None


def year_within(days: range | None, calendar: str, month: int) -> int | None:
    """The year of a calendar whose month starts on one of these days, if only one does."""
    first = from_day_number(calendar, days.start) if days else None
    years = range(first[0], first[0] + 3) if first else ()
    found = [year for year in years if day_number(calendar, year, month, 1) in (days or ())]
    return found[0] if len(found) == 1 else None


def julian_lag(year: int) -> int:
    """How many days later a date falls if it was meant as Julian."""
    return year // 100 - year // 400 - 2


def _hijri_start(year: int, month: int) -> int:
    if year in _UMM_AL_QURA_YEARS:
        from hijridate import Hijri

        return Hijri(year, month, 1).to_gregorian().toordinal()
    # The tabular calendar: months of 30 and 29 days, and 11 leap days in 30 years.
    days = 354 * (year - 1) + (11 * year + 3) // 30 + 29 * (month - 1) + month // 2
    # It reaches 1343 a day after Umm al-Qura does, so its last month of 30 days gives one up.
    return _HIJRI_EPOCH + days - ((year, month) == (_UMM_AL_QURA_YEARS.start - 1, 12))
