"""The shape of `values.yaml`: each table lists, under a meaning, the words that have it."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Words = list[str]
Unit = Literal["second", "minute", "hour", "day", "week", "month", "year", "decade", "century"]
Period = Literal["morning", "noon", "afternoon", "evening", "night"]
NumberRole = Literal["and", "point", "minus", "to", "between", "vague", "percent"]
DateRole = Literal[
    "gone",
    "left",
    "leap",
    "less",
    "until",
    "colon",
    "separator",
    "pause",
    "annal",
    "anchor",
    "zone",
]
DayRole = Literal["first", "middle", "last"]
Direction = Literal[
    "last", "this", "next", "ago", "later", "same", "following", "before-last", "after-next"
]
Part = Literal["start", "middle", "end", "half", "spring", "summer", "autumn", "winter"]
MonthNumber = Annotated[int, Meta(ge=1, le=12)]
Weekday = Annotated[int, Meta(ge=1, le=7)]


class Currency(Struct, forbid_unknown_fields=True, frozen=True):
    name: str
    words: Words = []
    code: str | None = None
    # Words that make any currency of this name this one: "Saudi" after "rial".
    qualifiers: Words = []
    # How many digits a price has after its point.
    decimals: int = 2
    # Whether a bare digit after it counts tenths: 三块五.
    tenths: bool = False
    # For a coin: how many of it make one of each currency.
    per: dict[str, Annotated[int, Meta(ge=2)]] = {}


class NamedDay(Struct, forbid_unknown_fields=True, frozen=True):
    words: Words
    calendar: str
    year: int | None = None
    month: MonthNumber | None = None
    day: Annotated[int, Meta(ge=1, le=31)] | None = None
    # The last day of the year before the one that is written with it.
    eve: bool = False


class Reign(Struct, forbid_unknown_fields=True, frozen=True):
    """An era name, with the Western years of its first and its last year."""

    words: Annotated[tuple[str, ...], Meta(min_length=1)]
    first: int
    last: int
    # From this year on its months are Gregorian, not lunar.
    gregorian_from: int = 10_000


class YearRange(Struct, forbid_unknown_fields=True, frozen=True):
    """The calendar of a year that comes with neither an era nor a month's name."""

    first: int
    last: int
    calendar: str | None = None


class ValuesFile(Struct, forbid_unknown_fields=True):
    calendar: str | None = None
    years: list[YearRange] = []
    week_starts: list[Weekday] | None = None
    weekdays_by_week: bool | None = None
    short_last_place: bool | None = None
    slash_is_decimal: bool | None = None
    point_groups: bool | None = None
    fillers: Words = []
    short_for: dict[str, Words] = {}
    numbers: dict[Annotated[int, Meta(ge=0)], Words] = {}
    scales: dict[Annotated[int, Meta(ge=10)], Words] = {}
    duals: Words = []
    fractions: dict[Annotated[int, Meta(ge=2)], Words] = {}
    number_words: dict[NumberRole, Words] = {}
    date_words: dict[DateRole, Words] = {}
    eras: dict[str, Words] = {}
    reigns: list[Reign] = []
    months: dict[str, dict[MonthNumber, Words]] = {}
    days: dict[DayRole, Words] = {}
    weekdays: dict[Weekday, Words] = {}
    named_days: list[NamedDay] = []
    units: dict[Unit, Words] = {}
    marks: dict[Unit, Words] = {}
    parts: dict[Part, Words] = {}
    directions: dict[Direction, Words] = {}
    relative: dict[Unit, dict[int, Words]] = {}
    periods: dict[Period, Words] = {}
    minutes: dict[int, Words] = {}
    currencies: list[Currency] = []
