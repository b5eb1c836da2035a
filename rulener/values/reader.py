"""The one entry point: gives the dates, times and amounts of a document their values."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from rulener.document import Document, Entity
from rulener.files import PathLike
from rulener.files.yaml_file import load_yaml
from rulener.values.amounts import read_amount, read_captured_amount
from rulener.values.context import resolve
from rulener.values.dates import date_value, range_value
from rulener.values.neighbours import Neighbours
from rulener.values.phrases import Phrases
from rulener.values.ranges import read_dates, share
from rulener.values.reference import reference_day
from rulener.values.schema import ValuesFile
from rulener.values.words import Fold, Vocabulary, Word
from rulener.values.written import When, read_when

Value = dict[str, Any]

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
# The kind of value that each label's text is read for.
KINDS = {"DATE": "date", "TIME": "time", "MONEY": "money", "PERCENT": "percent"}

_AMOUNTS = ("money", "percent")
_LONGEST_TEXT = 200
_CACHED = 1 << 15
# How many characters back a date with a month, and a bare year, still bear on the next date.
_REACH_OF_MONTH, _REACH_OF_YEAR = 200, 40
_LONGEST_JOINT = 14
# The keys that a neighbour must not change.
_NUMBERS = (
    "amount",
    "min",
    "max",
    "year",
    "month",
    "day",
    "hour",
    "minute",
    "relative",
    "code",
    "calendar",
)
_NUMERIC = {"digits", "number", "scale", "fraction", "and", "direction", "unit"}


class Reading(NamedTuple):
    """A span by itself: its value, and for a date or time the fields of its one or two ends."""

    value: Value | None
    ends: tuple[When, ...] = ()
    listed: bool = False


class ValueReader:
    """Reads values by `tables`, each of which extends those before it. Threads may share it.

    `kinds` names the sources whose values come from captures. Other spans are read from their text.
    """

    def __init__(
        self,
        tables: Iterable[PathLike],
        fold: Fold,
        kinds: Mapping[str, str],
        reference_date: date | str | None = None,
    ) -> None:
        self._tables = list(tables)
        self._fold = fold
        self._kinds = kinds
        self._today = _day_number(reference_date)
        self._read = lru_cache(_CACHED)(self._read_text)
        self._settled = lru_cache(_CACHED)(self._settle)

    def fill(self, document: Document, entities: Sequence[Entity] | None = None) -> None:
        """Set the `value` of the document's entities, or of `entities`, such as one's parts."""
        text, kinds = document.text, self._kinds
        entities = document.entities if entities is None else entities
        wanted = [e for e in entities if e.label in KINDS or (kinds and e.source in kinds)]
        dates: list[tuple[Entity, Reading]] = []
        free = 0
        for at, entity in enumerate(wanted, 1):
            reading = self._read_captures(entity) if kinds and entity.source in kinds else None
            if reading is None:
                limit = wanted[at].start if at < len(wanted) else len(text)
                reading = self._read_in_place(entity, text, free, limit)
            if reading.ends:
                dates.append((entity, reading))
            else:
                entity.value = reading.value and reading.value.copy()
            free = entity.end
        if dates:
            today = document.reference_date
            self._fill_dates(dates, text, _day_number(today) if today else self._today)

    def _read_in_place(self, entity: Entity, text: str, free: int, limit: int) -> Reading:
        """No value if the words beside the span, from `free` to `limit`, would change it."""
        kind = KINDS.get(entity.label)
        if kind is None:
            return _NO_VALUE
        reading = self._read(kind, entity.text)
        for before, after in self._neighbours.around(text, free, entity.start, entity.end, limit):
            wider = self._read(kind, before + entity.text + after)
            if self._neighbours.means_between(before):
                reading = wider if wider.value else reading
            elif _contradicts(wider, reading, bool(before)):
                return _NO_VALUE
        if (
            reading.ends
            and reading.ends[0].counts_back
            and self._neighbours.anchored(text, entity.end)
        ):
            return _NO_VALUE
        return reading

    def _fill_dates(
        self, dates: list[tuple[Entity, Reading]], text: str, today: int | None
    ) -> None:
        annal = None
        last: When | None = None
        reach = 0
        for at, (entity, reading) in enumerate(dates, 1):
            ends = reading.ends
            if at < len(dates) and dates[at][0].start - entity.end <= _LONGEST_JOINT:
                following, other = dates[at]
                joint = text[entity.end : following.start]
                if len(ends) == len(other.ends) == 1 and self._neighbours.means_to(joint):
                    start, end = share(ends[0], other.ends[0])
                    ends, dates[at] = (start,), (following, Reading(None, (end,)))
                    reading = Reading(None, ends)
            when, value = ends[-1], reading.value
            if today or annal or value is None or when.anchor == "earlier":
                earlier = last if entity.start <= reach else None
                when, value = self._settled(ends, reading.listed, today, annal, earlier)
            entity.value = _copy(value) if value else None
            if when.year is not None and reading.ends[-1].offset is None:
                last = when
                reach = entity.end + (_REACH_OF_MONTH if when.month else _REACH_OF_YEAR)
                if when.calendar in ("hijri", None) and self._neighbours.opens_annal(
                    text, entity.start
                ):
                    annal = when.year

    def _settle(
        self,
        ends: tuple[When, ...],
        listed: bool,
        today: int | None,
        annal: int | None,
        earlier: When | None,
    ) -> tuple[When, Value]:
        """The last end, and the value, once the context has had its say."""
        if len(ends) == 1 and ends[0].stretch:
            then, now = ends[0]._replace(stretch=False), When(unit="day", offset=0)
            ends = (then, now) if (then.offset or 0) < 0 else (now, then)
        ends = tuple(resolve(end, today, annal, earlier, self._vocabulary) for end in ends)
        values = [date_value(end) for end in ends]
        return ends[-1], range_value(values[0], values[1], listed) if values[1:] else values[0]

    def _read_text(self, kind: str, text: str) -> Reading:
        if len(text) > _LONGEST_TEXT:
            return _NO_VALUE
        words = self._vocabulary.words(text, amount=kind in _AMOUNTS)
        words = _trimmed(words, kind in _AMOUNTS)
        if words and words[0].meanings.keys() & {"and", "until"}:
            del words[0]
        if kind in _AMOUNTS:
            return Reading(read_amount(words, self._vocabulary))
        return self._dated(*read_dates(words, kind == "time", self._phrases, self._vocabulary))

    def _read_captures(self, entity: Entity) -> Reading | None:
        """None if the entity has no captures to read."""
        kind = self._kinds[entity.source]
        captures: dict[str, list[Word]] = {}
        for part in entity.parts:
            if part.label in CAPTURES[kind]:
                if len(part.text) > _LONGEST_TEXT:
                    return _NO_VALUE
                # Of two captures with one name the first counts, but 民國…農曆 needs both.
                if part.label not in captures or part.label in ("era", "currency"):
                    words = self._vocabulary.words(part.text, amount=kind in _AMOUNTS)
                    captures.setdefault(part.label, []).extend(words)
        if not captures:
            return None
        if kind in _AMOUNTS:
            return Reading(read_captured_amount(captures, self._vocabulary))
        when = read_when(captures, self._vocabulary, strict=False)
        return self._dated((when,) if when else (), False)

    def _dated(self, ends: tuple[When, ...], listed: bool) -> Reading:
        if not ends:
            return _NO_VALUE
        return Reading(self._settle(ends, listed, None, None, None)[1] or None, ends, listed)

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        files = [load_yaml(Path(path), ValuesFile).data for path in self._tables]
        return Vocabulary(files, self._fold)

    @cached_property
    def _phrases(self) -> Phrases:
        return Phrases(self._vocabulary)

    @cached_property
    def _neighbours(self) -> Neighbours:
        return Neighbours(self._vocabulary)


_NO_VALUE = Reading(None)


def _contradicts(wider: Reading, own: Reading, leftward: bool) -> bool:
    if not wider.value or not own.value or wider.listed:
        return False
    other = wider.value
    if len(wider.ends) > len(own.ends):
        other = other["end" if leftward else "start"]
    elif "min" in other and not leftward:
        return False  # "Rose by 5% to 4,596": the first end is whole, since it has its unit.
    for key in own.value.keys() & _NUMBERS:
        # 2025年前 is still that year, but 前6月 is six months and not June.
        kept = key in ("year", "calendar") or (not leftward and key in ("month", "day"))
        if own.value[key] != other.get(key, own.value[key] if kept else None):
            return True
    return False


def _trimmed(words: list[Word], amount: bool) -> list[Word]:
    """Without a stray word at either end, unless that may be a misspelt piece of a number."""
    if (zone := next((at for at, w in enumerate(words) if "zone" in w.meanings), None)) is not None:
        words = words[:zone]
    known = [at for at, word in enumerate(words) if "unknown" not in word.meanings]
    if not known or len(known) == len(words):
        return words
    first, last = words[known[0]].meanings, words[known[-1]].meanings
    start = known[0] if "digits" in first or not (amount or first.keys() & _NUMERIC) else 0
    whole = last.keys() & {"currency", "percent"} if amount else not last.keys() & _NUMERIC
    return words[start : known[-1] + 1 if whole else None]


def _copy(value: Any) -> Any:
    """Values are cached, so each entity gets its own."""
    value = value.copy()
    for key in ("relative", "inferred", "duration", "start", "end"):
        if key in value:
            value[key] = _copy(value[key])
    if "dates" in value:
        value["dates"] = [_copy(each) for each in value["dates"]]
    return value


def _day_number(reference: object) -> int | None:
    return None if reference is None else reference_day(reference).toordinal()
