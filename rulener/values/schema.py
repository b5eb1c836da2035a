"""The shape of `values.yaml`: each table lists, under a meaning, the words that have it."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Words = list[str]
Unit = Literal["day", "week", "month", "year"]
Period = Literal["morning", "noon", "afternoon", "evening", "night"]
NumberRole = Literal["and", "point", "minus"]
DayRole = Literal["first", "middle", "last"]
MonthNumber = Annotated[int, Meta(ge=1, le=12)]


class Currency(Struct, forbid_unknown_fields=True, frozen=True):
    name: str
    words: Words
    code: str | None = None


class NamedDay(Struct, forbid_unknown_fields=True, frozen=True):
    words: Words
    calendar: str
    month: MonthNumber
    day: Annotated[int, Meta(ge=1, le=31)]


class YearRange(Struct, forbid_unknown_fields=True, frozen=True):
    """The calendar of a year that comes with neither an era nor a month's name."""

    calendar: str
    first: int
    last: int


class ValuesFile(Struct, forbid_unknown_fields=True):
    calendar: str | None = None
    years: list[YearRange] = []
    short_last_place: bool | None = None
    slash_is_decimal: bool | None = None
    fillers: Words = []
    numbers: dict[Annotated[int, Meta(ge=0)], Words] = {}
    scales: dict[Annotated[int, Meta(ge=10)], Words] = {}
    fractions: dict[Annotated[int, Meta(ge=2)], Words] = {}
    number_words: dict[NumberRole, Words] = {}
    eras: dict[str, Words] = {}
    months: dict[str, dict[MonthNumber, Words]] = {}
    days: dict[DayRole, Words] = {}
    weekdays: dict[Annotated[int, Meta(ge=1, le=7)], Words] = {}
    named_days: list[NamedDay] = []
    units: dict[Unit, Words] = {}
    directions: dict[Literal["last", "this", "next"], Words] = {}
    relative: dict[Unit, dict[int, Words]] = {}
    periods: dict[Period, Words] = {}
    minutes: dict[int, Words] = {}
    currencies: list[Currency] = []
