"""The one entry point: a kind of value and a rule's captures in, a `value` out."""

from collections.abc import Iterable, Mapping
from datetime import date
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from rulener.document import Document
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
        self,
        tables: Iterable[PathLike],
        fold: Fold,
        kinds: Mapping[str, str],
        reference_date: date | str | None = None,
    ) -> None:
        self._tables = list(tables)
        self._fold = fold
        self._fold_once = lru_cache(1 << 16)(fold)
        self._kinds = kinds
        self._reference = _as_date(reference_date)

    def fill(self, document: Document) -> None:
        """Set the `value` of the document's entities and of their parts."""
        reference = _as_date(document.reference_date) or self._reference
        for outer in document.entities:
            for entity in (outer, *outer.parts):
                kind = self._kinds.get(entity.source)
                if kind and entity.label not in CAPTURES[kind]:
                    captures = [(part.label, self._fold_once(part.text)) for part in entity.parts]
                    entity.value = self.read(kind, captures, reference)

    def read(
        self, kind: str, captures: Iterable[tuple[str, str]], reference: date | None = None
    ) -> dict[str, Any] | None:
        """`captures` are names and folded texts; of two with one name, mostly the first counts."""
        texts: dict[str, str] = {}
        for name, text in captures:
            if len(text) > _LONGEST_CAPTURE:
                return None
            # In 民國112年農曆八月, the era beside the month says how the months are counted.
            if text and (name not in texts or name == "era"):
                texts[name] = text
        dates = DateReader(self._words, self._numbers, reference or self._reference)
        match kind:
            case "date":
                value = dates.read(texts)
            case "time":
                value = read_time(texts, dates.read(texts), self._words, self._numbers)
            case "money":
                value = read_money(texts, self._words, self._numbers)
            case "percent":
                value = read_amount(texts, self._numbers)
            case _:
                raise RulenerError(f"`{kind}` is no kind of value. {suggestion(kind, CAPTURES)}")
        return value or None

    @cached_property
    def _words(self) -> Vocabulary:
        files = [load_yaml(Path(path), ValuesFile).data for path in self._tables]
        return Vocabulary(files, self._fold)

    @cached_property
    def _numbers(self) -> NumberReader:
        return NumberReader(self._words)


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
