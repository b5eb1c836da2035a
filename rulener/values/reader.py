"""The one entry point: a kind of value and a rule's captures in, a `value` out."""

from collections.abc import Iterable
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import Any

from rulener.errors import RulenerError, suggestion
from rulener.files import PathLike
from rulener.files.yaml_file import load_yaml
from rulener.values.amounts import read_amount, read_money
from rulener.values.dates import DateReader
from rulener.values.numbers import NumberReader
from rulener.values.schema import ValuesFile
from rulener.values.times import read_time
from rulener.values.vocabulary import Fold, Vocabulary

_DATE = ("date", "year", "month", "day", "remaining", "era", "weekday", "name")
_RELATIVE = ("relative", "unit", "count")
_TIME = ("clock", "hour", "minute", "minutes-to", "second", "period")

# The names of the captures that each kind of value reads.
CAPTURES = {
    "date": (*_DATE, *_RELATIVE),
    "time": (*_TIME, *_DATE, *_RELATIVE),
    "money": ("amount", "sign", "from", "currency"),
    "percent": ("amount", "sign", "from"),
}
_LONGEST_CAPTURE = 200


class ValueReader:
    """Reads values by the tables in `paths`, each of which extends those before it."""

    def __init__(
        self, paths: Iterable[PathLike], fold: Fold, reference_date: date | str | None = None
    ) -> None:
        self._files = [load_yaml(Path(path), ValuesFile).data for path in paths]
        self._fold = fold
        self._reference = _as_date(reference_date)

    def read(self, kind: str, captures: Iterable[tuple[str, str]]) -> dict[str, Any] | None:
        """`captures` are names and folded texts; of two with one name, mostly the first counts."""
        texts: dict[str, str] = {}
        for name, text in captures:
            if len(text) > _LONGEST_CAPTURE:
                return None
            # In 民國112年農曆八月, the era beside the month says how the months are counted.
            if text and (name not in texts or name == "era"):
                texts[name] = text
        match kind:
            case "date":
                value = self._dates.read(texts)
            case "time":
                value = read_time(texts, self._dates.read(texts), self._words, self._numbers)
            case "money":
                value = read_money(texts, self._words, self._numbers)
            case "percent":
                value = read_amount(texts, self._numbers)
            case _:
                raise RulenerError(f"`{kind}` is no kind of value. {suggestion(kind, CAPTURES)}")
        return value or None

    @cached_property
    def _words(self) -> Vocabulary:
        return Vocabulary(self._files, self._fold)

    @cached_property
    def _numbers(self) -> NumberReader:
        return NumberReader(self._words)

    @cached_property
    def _dates(self) -> DateReader:
        return DateReader(self._words, self._numbers, self._reference)


def _as_date(reference: date | str | None) -> date | None:
    if isinstance(reference, date):
        # A datetime is a date too, but cannot be compared with one.
        return date.fromordinal(reference.toordinal())
    if reference is None:
        return None
    try:
        when = date.fromisoformat(reference)
    except ValueError:
        when = None
    # 1403-01-05 is a valid ISO date, but whoever types it means the Jalali or Hijri year.
    if when is None or when.year < 1583:
        raise RulenerError(
            f"The reference date `{reference}` is not a Gregorian date. Write it as 2024-03-20."
        )
    return when
