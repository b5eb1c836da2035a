"""A document's dates in their order, so that each can take what it leaves out from the others."""

from collections.abc import Iterator

from rulener.document import Entity
from rulener.values.context import settle
from rulener.values.dates import Value
from rulener.values.neighbours import Neighbours, follows_first_word
from rulener.values.ranges import share
from rulener.values.spans import Reading
from rulener.values.words import Memo, Vocabulary
from rulener.values.written import When

Dates = list[tuple[Entity, Reading]]

# For how many characters a date bears on those after it.
_REACH_OF_YEAR = 40
_REACH_OF_MONTH = 200
_REACH_OF_LONE_ANNAL = 2_000
_REACH_OF_ANNAL = 200_000
# Annals are a chronicle's if each is at most so many years after the last.
_MOST_YEARS_SKIPPED = 5
_LONGEST_JOINT = 10
_PAUSE = frozenset(("filler", "anchor", "pause", "colon"))
_JOINT = _PAUSE | {"to", "and", "minus", "separator"}
# Within so many dates of a Hijri year this late, "the year 67" may be 267 or 867.
_NEAR_DATES = 10
_LATE_YEAR = 250


class Timeline:
    def __init__(self, vocabulary: Vocabulary, neighbours: Neighbours) -> None:
        self._settled = Memo(lambda key: settle(*key, vocabulary))  # type: ignore[call-arg]
        self._neighbours = neighbours

    def values(self, dates: Dates, text: str, today: int | None) -> Iterator[tuple[Entity, Value]]:
        self._join(dates, text)
        annals = self._annals(dates, text)
        annal: int | None = None
        earlier: When | None = None
        reach = annal_reach = 0
        for at, (entity, (value, ends, listed, _, _)) in enumerate(dates):
            when = ends[-1]
            if entity.start > annal_reach:
                annal = None
            short = when.calendar == "hijri" and 0 < (when.year or 0) < 100 and not when.era_named
            if short and not annal and at not in annals and _any_late(dates, at):
                value, ends = None, tuple(end._replace(base=None) for end in ends)
            if today or annal or value is None or when.anchor == "earlier":
                near = earlier if entity.start <= reach else None
                when, value = self._settled[ends, listed, today, annal, near]
            yield entity, value
            if when.year is not None and ends[-1].offset is None:
                earlier = when
                reach = entity.end + (_REACH_OF_MONTH if when.month else _REACH_OF_YEAR)
            if at in annals:
                annal, annal_reach = when.year, entity.end + annals[at]
            elif annal and when.year == annal + 1 and follows_first_word(text, entity.start):
                annal += 1  # A paragraph that begins "In the year …" opens the next one too.

    def _join(self, dates: Dates, text: str) -> None:
        """Two spans with only "to" between them share what one of them leaves out, and a clock
        time takes the part of the day from the span just before it.
        """
        for at in range(1, len(dates)):
            (first, one), (second, other) = dates[at - 1], dates[at]
            if second.start - first.end > _LONGEST_JOINT or len(one.ends) + len(other.ends) > 2:
                continue
            (start,), (end,) = one.ends, other.ends
            roles = self._neighbours.roles[text[first.end : second.start]]
            if roles <= _PAUSE:
                if start.period and not start.clock and end.clock and not end.period:
                    dates[at] = second, Reading(ends=(end._replace(period=start.period),))
            elif roles <= _JOINT and roles & {"to", "and"} and None in (start.year, end.year):
                start, end = share(start, end)
                dates[at - 1] = first, Reading(ends=(start,))
                dates[at] = second, Reading(ends=(end,))

    def _annals(self, dates: Dates, text: str) -> dict[int, int]:
        """The dates that open a year, each with its reach. A book that is no chronicle may say
        "then came the year 132" once, and go back to the year 21 on the next page.
        """
        reaches: dict[int, int] = {}
        last, last_year = -1, 0
        for at, (entity, reading) in enumerate(dates):
            when = reading.ends[-1]
            if (
                when.calendar in ("hijri", None)
                and when.year
                and self._neighbours.opens_annal(text, entity.start, entity.end)
            ):
                reaches[at] = _REACH_OF_LONE_ANNAL
                if last >= 0 and (when.year - last_year) % 100 <= _MOST_YEARS_SKIPPED:
                    reaches[last] = reaches[at] = _REACH_OF_ANNAL
                last, last_year = at, when.year
        return reaches


def _any_late(dates: Dates, at: int) -> bool:
    near = dates[max(0, at - _NEAR_DATES) : at + _NEAR_DATES]
    ends = (end for _, reading in near for end in reading.ends)
    return any(end.calendar == "hijri" and (end.year or 0) >= _LATE_YEAR for end in ends)
