"""Which of several places with one name a mention means."""

import math
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from operator import itemgetter
from typing import NamedTuple

from rulener.linking.headwords import Headwords
from rulener.linking.names import ODDS, Choice, Choices, Name
from rulener.linking.rows import Point, Row, Rows, coordinates, weight

# How many places on each side of a mention are heard, and from how many characters away.
_NEIGHBOURS = 6
_REACH = 1500
_SAME_SPOT_KM = 25
_BEST_KNOWN = 3
# Distances under this are all "near", so that neighbouring villages are not told apart by it.
_NEAR_KM = 60
_FAR_KM = 2500
_ELSEWHERE = "the document means that one elsewhere"


class _Mention(NamedTuple):
    start: int
    end: int
    name: Name


class _Spots(NamedTuple):
    """Namesakes with their points, if all have one, and the log of how likely each is."""

    rows: list[Row]
    points: list[Point]
    prior: list[float]


class Places:
    """The places of one document, in the order of the text."""

    def __init__(self, names: list[Name], headwords: Headwords, rows: Rows) -> None:
        self._headwords, self._rows = headwords, rows
        self._mentions = [_Mention(m.start, m.end, name) for name in names for m in name.mentions]
        self._mentions.sort(key=lambda mention: mention.start)
        self._chosen: Choices = {}
        self._units: dict[int, list[str]] = {}
        self._spots: dict[Name, _Spots] = {}

    def choose(self) -> Choices:
        """A choice for each mention with namesakes."""
        open_ones = [at for at, mention in enumerate(self._mentions) if mention.name.namesakes]
        for at in open_ones:
            if choice := self._by_container(at):
                self._chosen[self._mentions[at][:2]] = choice
        # One sense for each document: what containers settled holds for its other mentions.
        contained = self._senses(self._chosen, open_ones)
        choices, likeliest = dict(self._chosen), {}
        for at in open_ones:
            start, end, name = self._mentions[at]
            if (start, end) not in choices:
                likeliest[at], choices[start, end] = self._by_position(at)
                if len(rows := contained.get(name, [])) == 1:
                    choices[start, end] = Choice(rows[0], _ELSEWHERE)
        settled = self._senses(choices, open_ones)
        for at, row in likeliest.items():
            start, end, name = self._mentions[at]
            rows = settled.get(name, [])
            if not choices[start, end].row and len(rows) == 1 and rows[0] is row:
                choices[start, end] = Choice(rows[0], _ELSEWHERE)
        return choices

    def _senses(self, choices: Choices, places: list[int]) -> dict[Name, list[Row]]:
        senses: dict[Name, list[Row]] = {}
        for start, end, name in map(self._mentions.__getitem__, places):
            if (
                row := (start, end) in choices and choices[start, end].row
            ) and row not in senses.get(name, ()):
                senses.setdefault(name, []).append(row)
        return senses

    def _around(self, at: int) -> Iterator[tuple[int, _Mention]]:
        """The neighbours with the gap to each. A larger unit mostly stands before a smaller."""
        start, end, _ = self._mentions[at]
        for other in self._mentions[max(at - _NEIGHBOURS, 0) : at + _NEIGHBOURS + 1]:
            gap = start - other.end if other.start < start else other.start - end + 1
            if 0 <= gap <= _REACH:
                yield gap, other

    def _containers(self, row: Row) -> list[str]:
        """The ids of the units above a row, or the keys of their names."""
        if (units := self._units.get(id(row))) is None:
            key = self._headwords.key
            units = [unit["id"] or key(unit["name"]) for unit in self._rows.above(row)]
            self._units[id(row)] = units
        return units

    def _by_container(self, at: int) -> Choice | None:
        """The nearest neighbours narrow the namesakes down to those in them or around them."""
        name = self._mentions[at].name
        left = list(name.namesakes.values())
        if not any(row.get("parent") for row in left):
            return None
        for _, (start, end, other) in sorted(self._around(at), key=lambda pair: pair[0]):
            if other is name:
                continue
            known = self._chosen[start, end].row if (start, end) in self._chosen else other.row
            rows = [known] if known else other.namesakes.values()
            ids = {other.key, *(row.get("id") for row in rows)}
            inside = [row for row in left if not ids.isdisjoint(self._containers(row))]
            if len(inside) == 1:
                return Choice(inside[0], f"it lies in {other.headword}, which is named nearby")
            left = inside or left
            if known:
                above = self._containers(known)
                around = [row for row in left if row["id"] in above]
                if len(around) == 1:
                    return Choice(around[0], f"it holds {other.headword}, which is named nearby")
        return None

    @cached_property
    def _anchors(self) -> list[tuple[int, Point, Name]]:
        """The mentions whose position is beyond doubt."""
        points: dict[Name, Point | None] = {}
        anchors = []
        for start, end, name in self._mentions:
            if name not in points:
                points[name] = self._position(name)
            choice = self._chosen.get((start, end))
            if point := coordinates(choice.row) if choice and choice.row else points[name]:
                anchors.append((start, point, name))
        return anchors

    def _position(self, name: Name) -> Point | None:
        if name.row and (point := coordinates(name.row)):
            return point
        rows = self._distinct(name).rows if name.namesakes else name.mentions[0].entries
        points = set(filter(None, map(coordinates, rows)))
        return points.pop() if len(points) == 1 and (len(rows) == 1 or not name.namesakes) else None

    def _distinct(self, name: Name) -> _Spots:
        if name not in self._spots:
            self._spots[name] = _spots(name)
        return self._spots[name]

    def _by_position(self, at: int) -> tuple[Row, Choice]:
        """The likeliest namesake by weight and distance, and the choice if it is likely enough."""
        start, _, name = self._mentions[at]
        rows, points, prior = self._distinct(name)
        if len(rows) == 1:
            return rows[0], Choice(rows[0], "all rows of this name lie at one spot")
        by_distance, near = [0.0] * len(rows), {}
        if points:
            middle = bisect_left(self._anchors, start, key=itemgetter(0))
            window = self._anchors[max(middle - _NEIGHBOURS, 0) : middle + _NEIGHBOURS]
            near = {point: other for s, point, other in window if abs(s - start) <= _REACH}
            if near:
                by_distance = [_nearness(point, near) for point in points]
        scores = [a + b for a, b in zip(prior, by_distance, strict=True)]
        best, second = sorted(range(len(rows)), key=scores.__getitem__, reverse=True)[:2]
        if scores[best] - scores[second] < math.log(ODDS):
            reason = f"nothing nearby tells its {len(rows)} namesakes apart"
            return rows[best], Choice(None, reason)
        most, next_most = weight(rows[best]), weight(rows[second])
        heavier = prior[best] - prior[second] >= by_distance[best] - by_distance[second]
        if heavier and most is not None and next_most is not None:
            reason = f"its weight is {most:,.10g}, against {next_most:,.10g}"
        else:
            point = min(near, key=lambda point: _km(points[best], point))
            reason = (
                f"it lies {_km(points[best], point):,.0f} km from {near[point].headword}, which"
            )
            reason += (
                f" is named nearby, and the next namesake {_km(points[second], point):,.0f} km"
            )
        return rows[best], Choice(rows[best], reason)


def _spots(name: Name) -> _Spots:
    """One row for each spot, the weightiest: a gazetteer lists a town and its district."""
    spots: list[tuple[Point | None, Row]] = []
    for row in sorted(name.namesakes.values(), key=lambda row: -(weight(row) or 0)):
        point = coordinates(row)
        if not point or all(not p or _km(point, p) > _SAME_SPOT_KM for p, _ in spots):
            spots.append((point, row))
    rows, points = [row for _, row in spots], [point for point, _ in spots if point]
    points = points if len(points) == len(rows) else []
    weights = [each for each in map(weight, rows) if each is not None]
    if len(weights) == len(rows):
        return _Spots(rows, points, [math.log(each + 1e-9) for each in weights])
    # Where the pack itself puts the name is where its best-known bearer lies.
    others = (row for row in name.mentions[0].entries if row.get("id") not in name.namesakes)
    known = set(filter(None, map(coordinates, others)))
    if points and len(known) == 1:
        there = [_km(point, *known) <= 2 * _SAME_SPOT_KM for point in points]
        return _Spots(rows, points, [math.log(_BEST_KNOWN) * each for each in there])
    return _Spots(rows, points, [0.0] * len(rows))


def _nearness(point: Point, others: Iterable[Point]) -> float:
    """The log of a density that falls with the square of the distance to each other place."""
    return math.log(sum((_NEAR_KM + min(_km(point, p), _FAR_KM)) ** -2 for p in others))


@lru_cache(1 << 16)
def _km(one: Point, other: Point) -> float:
    """The haversine formula."""
    lat1, lon1, lat2, lon2 = map(math.radians, (*one, *other))
    across = math.cos(lat1) * math.cos(lat2) * math.sin((lon2 - lon1) / 2) ** 2
    return 12742 * math.asin(min(1, math.sqrt(math.sin((lat2 - lat1) / 2) ** 2 + across)))
