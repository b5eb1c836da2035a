"""Days of the Gregorian, Minguo, Jalali and Hijri calendars, to and from `datetime.date`."""

from datetime import date

Day = tuple[int, int, int]

_MINGUO_OFFSET = 1911
# An earlier date with a Western month's name is most often Julian, so it is not converted.
_GREGORIAN_REFORM = date(1582, 10, 15)
_HIJRI_EPOCH = date(622, 7, 19).toordinal()
_UMM_AL_QURA_YEARS = range(1343, 1501)


def to_date(calendar: str | None, year: int, month: int, day: int) -> date | None:
    """None for a day that does not exist, and for a calendar that cannot be converted."""
    if year < 1 or not 1 <= month <= 12 or not 1 <= day <= 31:
        return None
    try:
        match calendar:
            case "gregorian":
                found = date(year, month, day)
                return found if found >= _GREGORIAN_REFORM else None
            case "minguo":
                return date(year + _MINGUO_OFFSET, month, day)
            case "jalali":
                from persiantools.jdatetime import JalaliDate

                return JalaliDate(year, month, day).to_gregorian()
            case "hijri" if year in _UMM_AL_QURA_YEARS:
                from hijridate import Hijri

                return date(*Hijri(year, month, day).to_gregorian().datetuple())
            case "hijri":
                start = _days_before(year, month)
                length = _days_before(year + month // 12, month % 12 + 1) - start
                return date.fromordinal(_HIJRI_EPOCH + start + day - 1) if day <= length else None
    except (ValueError, OverflowError):
        pass
    return None


def from_date(calendar: str | None, when: date) -> Day | None:
    """None for a calendar that cannot be converted, or a day before it began."""
    # Near enough to the right year that a few steps back find it.
    guesses = {
        "gregorian": when.year,
        "minguo": when.year - _MINGUO_OFFSET,
        "jalali": when.year - 621,
        "hijri": (when.toordinal() - _HIJRI_EPOCH) // 354 + 1,
    }
    if calendar not in guesses:
        return None
    for year in range(guesses[calendar], guesses[calendar] - 12, -1):
        for month in range(12, 0, -1):
            first = to_date(calendar, year, month, 1)
            if first and first <= when:
                return year, month, (when - first).days + 1
    return None


def last_day(calendar: str | None, year: int, month: int) -> int | None:
    return next((day for day in (31, 30, 29, 28) if to_date(calendar, year, month, day)), None)


def _days_before(year: int, month: int) -> int:
    """The tabular Hijri calendar: months of 30 and 29 days, and 11 leap days in 30 years."""
    return 354 * (year - 1) + (11 * year + 3) // 30 + 29 * (month - 1) + month // 2
