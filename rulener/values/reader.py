"""The one entry point: gives the dates, times and amounts of a document their values."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from rulener.document import Document, Entity
from rulener.files import PathLike
from rulener.files.yaml_file import load_yaml
from rulener.values.neighbours import Neighbours
from rulener.values.reference import reference_day
from rulener.values.schema import ValuesFile
from rulener.values.spans import NO_VALUE, Reading, SpanReader
from rulener.values.timeline import Dates, Timeline
from rulener.values.words import Fold, Memo, Vocabulary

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

_NESTED = frozenset(("relative", "inferred", "duration", "start", "end", "dates"))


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
        self._today = None if reference_date is None else reference_day(reference_date).toordinal()

    def fill(self, document: Document, entities: Sequence[Entity] | None = None) -> None:
        """Set the `value` of the document's entities, or of `entities`, such as one's parts."""
        kinds = self._kinds
        entities = document.entities if entities is None else entities
        if wanted := [e for e in entities if e.label in KINDS or (kinds and e.source in kinds)]:
            own = document.reference_date
            today = reference_day(own).toordinal() if own else self._today
            self._loaded.fill(wanted, document.text, kinds, today)

    @cached_property
    def _loaded(self) -> "_Loaded":
        files = [load_yaml(Path(path), ValuesFile).data for path in self._tables]
        return _Loaded(Vocabulary(files, self._fold))


class _Loaded:
    """Everything that needs the tables, and so is made only when a value is first asked for."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        spans = SpanReader(vocabulary)
        self._by_text = {name: Memo(partial(spans.from_text, kind)) for name, kind in KINDS.items()}
        self._by_captures = Memo(lambda key: spans.from_captures(*key))
        self._neighbours = Neighbours(vocabulary)
        self._timeline = Timeline(vocabulary, self._neighbours)

    def fill(
        self, entities: list[Entity], text: str, kinds: Mapping[str, str], today: int | None
    ) -> None:
        dates: Dates = []
        free, count = 0, len(entities)
        for at, entity in enumerate(entities, 1):
            reading = (
                self._captured(entity, kinds[entity.source]) if entity.source in kinds else None
            )
            if reading is None and entity.label in KINDS:
                readings = self._by_text[entity.label]
                reading = readings[entity.text]
                if reading.before or reading.after:
                    limit = entities[at].start if at < count else len(text)
                    edges = free, entity.start, entity.end, limit
                    reading = self._neighbours.checked(reading, readings.__getitem__, text, edges)
            reading, free = reading or NO_VALUE, entity.end
            if reading.ends and reading.value:
                dates.append((entity, reading))
            else:
                entity.value = reading.value and reading.value.copy()
        if dates:
            for entity, value in self._timeline.values(dates, text, today):
                entity.value = value.copy() if _NESTED.isdisjoint(value) else _copy(value)

    def _captured(self, entity: Entity, kind: str) -> Reading | None:
        names = CAPTURES[kind]
        if not (parts := [part for part in entity.parts if part.label in names]):
            return None
        if "amount" in names:
            # A built-in rule inside this one does not capture all of 12元5角.
            rest = entity.text[min(part.start for part in parts) - entity.start :]
            if len("".join(rest.split())) > sum(len("".join(p.text.split())) for p in parts):
                whole = self._by_text[kind.upper()][rest]
                if whole.value and not whole.value.keys().isdisjoint(("amount", "min")):
                    return whole
        return self._by_captures[kind, tuple((part.label, part.text) for part in parts)]


def _copy(value: Any) -> Any:
    """Values are cached, so each entity gets its own."""
    if isinstance(value, dict):
        return {key: _copy(each) if key in _NESTED else each for key, each in value.items()}
    return [_copy(each) for each in value] if isinstance(value, list) else value
