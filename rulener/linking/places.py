"""Which of several places with one name a mention means."""

import math
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from rulener.linking.headwords import Headwords
from rulener.linking.names import ODDS, Choice, Name
from rulener.linking.rows import Point, Row, Rows, coordinates, weight

# How many places on each side of a mention are heard, and from how many characters away.
_NEIGHBOURS = 6
_REACH = 1500
_SAME_SPOT_KM = 10
# Distances under this are all "near", so that neighbouring villages are not told apart by it.
_NEAR_KM = 100
_FAR_KM = 2500


class _Mention(NamedTuple):
    start: int
    end: int
    name: Name


class Places:
    """The places of one document, in the order of the text."""

    def __init__(self, names: list[Name], headwords: Headwords, rows: Rows) -> None:
        self._headwords, self._rows = headwords, rows
        self._mentions = [_Mention(m.start, m.end, name) for name in names for m in name.mentions]
        self._mentions.sort(key=lambda mention: mention.start)
        self._chosen: dict[int, Choice] = {}
        self._units: dict[int, list[str]] = {}
        self._spots: dict[Name, list[Row]] = {}

    def choose(self) -> dict[int, Choice]:
        """A choice for each mention with namesakes, by its start."""
        open_ones = [at for at, mention in enumerate(self._mentions) if mention.name.namesakes]
        for at in open_ones:
            if choice := self._by_container(at):
                self._chosen[self._mentions[at].start] = choice
        settled: dict[Name, dict[str, Row]] = {}
        for start, _, name in map(self._mentions.__getitem__, open_ones):
            if start in self._chosen and (row := self._chosen[start].row):
                settled.setdefault(name, {})[row["id"]] = row
        choices = dict(self._chosen)
        for at in open_ones:
            start, _, name = self._mentions[at]
            if start in choices:
                continue
            if len(rows := settled.get(name, {})) == 1:
                choices[start] = Choice(
                    next(iter(rows.values())), "the document names it so elsewhere"
                )
            else:
                choices[start] = self._by_position(at)
        return choices

    def _around(self, at: int) -> Iterator[tuple[int, _Mention]]:
        """The neighbours with the gap to each. A larger unit mostly stands before a smaller."""
        start, end, _ = self._mentions[at]
        for other in self._mentions[max(at - _NEIGHBOURS, 0) : at + _NEIGHBOURS + 1]:
            gap = start - other.end if other.start < start else other.start - end + 1
            if other.start != start and gap <= _REACH:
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
        for _, (start, _, other) in sorted(self._around(at), key=lambda pair: pair[0]):
            if other is name:
                continue
            known = self._chosen[start].row if start in self._chosen else other.row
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
        for start, _, name in self._mentions:
            if name not in points:
                rows = self._distinct(name) if name.namesakes else name.mentions[0].entries
                row = name.row or (rows[0] if len(rows) == 1 else None)
                points[name] = coordinates(row) if row else None
            choice = self._chosen.get(start)
            if point := coordinates(choice.row) if choice and choice.row else points[name]:
                anchors.append((start, point, name))
        return anchors

    def _distinct(self, name: Name) -> list[Row]:
        """One row for each spot, the weightiest: a gazetteer lists a town and its district."""
        if name not in self._spots:
            spots: list[tuple[Point | None, Row]] = []
            for row in sorted(name.namesakes.values(), key=lambda row: -(weight(row) or 0)):
                point = coordinates(row)
                if not point or all(not p or _km(point, p) > _SAME_SPOT_KM for p, _ in spots):
                    spots.append((point, row))
            self._spots[name] = [row for _, row in spots]
        return self._spots[name]

    def _by_position(self, at: int) -> Choice:
        start, _, name = self._mentions[at]
        rows = self._distinct(name)
        if len(rows) == 1:
            return Choice(rows[0], "all rows of this name lie at one spot")
        points = list(filter(None, map(coordinates, rows)))
        weights = [each for each in map(weight, rows) if each is not None]
        by_weight = [math.log(each + 1e-9) for each in weights]
        if len(weights) < len(rows):
            by_weight = [0.0] * len(rows)
        by_distance, near = [0.0] * len(rows), []
        if len(points) == len(rows):
            middle = bisect_left(self._anchors, start, key=lambda anchor: anchor[0])
            window = self._anchors[max(middle - _NEIGHBOURS, 0) : middle + _NEIGHBOURS]
            near = list({p: n for s, p, n in window if abs(s - start) <= _REACH}.items())
            if near:
                by_distance = [_nearness(point, [p for p, _ in near]) for point in points]
        scores = [a + b for a, b in zip(by_weight, by_distance, strict=True)]
        best, second = sorted(range(len(rows)), key=scores.__getitem__, reverse=True)[:2]
        if scores[best] - scores[second] < math.log(ODDS):
            return Choice(None, f"nothing nearby tells its {len(rows)} namesakes apart")
        if by_weight[best] - by_weight[second] >= by_distance[best] - by_distance[second]:
            reason = f"its weight is {weights[best]:,.10g}, against {weights[second]:,.10g}"
            return Choice(rows[best], reason)
        point, other = min(near, key=lambda pair: _km(points[best], pair[0]))
        reason = f"it lies {_km(points[best], point):,.0f} km from {other.headword}, which is named"
        reason += f" nearby, and the next namesake {_km(points[second], point):,.0f} km"
        return Choice(rows[best], reason)


def _nearness(point: Point, others: list[Point]) -> float:
    """The log of a density that falls with the square of the distance to each other place."""
    return math.log(sum((_NEAR_KM + min(_km(point, p), _FAR_KM)) ** -2 for p in others))


@lru_cache(1 << 16)
def _km(one: Point, other: Point) -> float:
    """The haversine formula."""
    lat1, lon1, lat2, lon2 = map(math.radians, (*one, *other))
    across = math.cos(lat1) * math.cos(lat2) * math.sin((lon2 - lon1) / 2) ** 2
    return 12742 * math.asin(min(1, math.sqrt(math.sin((lat2 - lat1) / 2) ** 2 + across)))
