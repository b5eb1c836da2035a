"""Which of several places with one name a mention means."""

import math
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property, lru_cache
from operator import itemgetter
from typing import NamedTuple

from rulener.linking.headwords import Headwords
from rulener.linking.names import ODDS, Choice, Choices, Name
from rulener.linking.rows import Point, Row, Rows, coordinates, weight

# How many places on each side of a mention are heard, and from how many characters away.
_NEIGHBOURS = 6
_REACH = 1500
# Their rough lengths in characters.
_PHRASE, _SENTENCE, _PASSAGE = 30, 80, 500
# With this many located mentions, a document is expected to name each place's neighbours.
_MANY_PLACES = 10
# Of more namesakes than this, only the weightiest are measured.
_MOST_NAMESAKES = 50
_SAME_SPOT_KM = 25
# The odds for the namesake that the pack lists too: not enough on their own.
_BEST_KNOWN = 3
# Distances under this are all "near", so that neighbouring villages are not told apart by it.
_NEAR_KM = 60
_REMOTE_KM = 600
_FAR_KM = 2500
_ELSEWHERE = "the document means that one elsewhere"
_Anchor = tuple[int, Point, Name]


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
        names = {self._mentions[at].name for at in open_ones}
        nested = {x for x in names if any(row.get("parent") for row in x.namesakes.values())}
        for at in open_ones:
            if self._mentions[at].name in nested and (choice := self._by_container(at)):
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
            choice = choices.get((start, end))
            if choice and choice.row and choice.row not in senses.get(name, ()):
                senses.setdefault(name, []).append(choice.row)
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
    def _anchors(self) -> list[_Anchor]:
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

    def _near(self, start: int, name: Name) -> list[_Anchor]:
        """The anchors around a mention, each with how far away it stands in the text."""
        middle = bisect_left(self._anchors, start, key=itemgetter(0))
        window = self._anchors[max(middle - _NEIGHBOURS, 0) : middle + _NEIGHBOURS + 1]
        near = [(abs(at - start), point, other) for at, point, other in window if other is not name]
        return [anchor for anchor in near if anchor[0] <= _REACH]

    def _out_of_place(self, point: Point, near: list[_Anchor], enough: int, rivalled: bool) -> bool:
        """An obscure name with none of its region around it is more often a word, or unlisted."""
        # Against a well-known namesake, only the same sentence counts.
        reach = _SENTENCE if rivalled else _PASSAGE
        distances = [_km(point, other) for gap, other, _ in near if gap <= reach]
        heard = rivalled or len(distances) >= enough or len(self._anchors) >= _MANY_PLACES
        return heard and all(km > _REMOTE_KM for km in distances)

    def _by_position(self, at: int) -> tuple[Row | None, Choice]:
        """The likeliest namesake by weight and distance, and the choice if it is likely enough."""
        start, _, name = self._mentions[at]
        rows, points, prior = self._distinct(name)
        near = self._near(start, name) if points else []
        by_distance = [_nearness(point, near) for point in points] if near else [0.0] * len(rows)
        scores = [a + b for a, b in zip(prior, by_distance, strict=True)]
        best, *others = sorted(range(len(rows)), key=scores.__getitem__, reverse=True)
        obscure = points and weight(rows[best]) is None and not prior[best]
        if obscure and self._out_of_place(points[best], near, 1 if others else 2, any(prior)):
            return None, Choice(None, "no row of this name lies near the places around it")
        if not others:
            return rows[0], Choice(rows[0], "all rows of this name lie at one spot")
        if scores[best] - scores[second := others[0]] < math.log(ODDS):
            reason = f"nothing nearby tells its {len(name.namesakes)} namesakes apart"
            return rows[best], Choice(None, reason)
        most, next_most = weight(rows[best]), weight(rows[second])
        heavier = prior[best] - prior[second] >= by_distance[best] - by_distance[second]
        if heavier and most is not None and next_most is not None:
            reason = f"its weight is {most:,.10g}, against {next_most:,.10g}"
        else:
            _, point, other = min(near, key=lambda anchor: _km(points[best], anchor[1]))
            own, rival = (f"{_km(points[each], point):,.0f} km" for each in (best, second))
            reason = f"it lies {own} from {other.headword}, named nearby, and the next one {rival}"
        return rows[best], Choice(rows[best], reason)


def _spots(name: Name) -> _Spots:
    """One row for each spot, the weightiest: a gazetteer lists a town and its district."""
    spots: list[tuple[Point | None, Row]] = []
    ranked = sorted(name.namesakes.values(), key=lambda row: -(weight(row) or 0))
    if len(ranked) > _MOST_NAMESAKES and not weight(ranked[0]):
        return _Spots(ranked[:2], [], [0.0, 0.0])
    for row in ranked[:_MOST_NAMESAKES]:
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
    known = {point: weight(row) for row in others if (point := coordinates(row))}
    # A country has no weight, and goes before a town.
    known = {point: None for point, people in known.items() if people is None} or known
    if points and len(known) == 1:
        away = [_km(point, *known) for point in points]
        there = [km == min(away) and km <= _REMOTE_KM for km in away]
        return _Spots(rows, points, [math.log(_BEST_KNOWN) * each for each in there])
    return _Spots(rows, points, [0.0] * len(rows))


def _nearness(point: Point, near: list[_Anchor]) -> float:
    """The log of a density that falls with distance on the ground, squared, and in the text."""
    return math.log(
        sum((_NEAR_KM + min(_km(point, p), _FAR_KM)) ** -2 / (_PHRASE + gap) for gap, p, _ in near)
    )


@lru_cache(1 << 16)
def _km(one: Point, other: Point) -> float:
    """The haversine formula."""
    lat1, lon1, lat2, lon2 = map(math.radians, (*one, *other))
    across = math.cos(lat1) * math.cos(lat2) * math.sin((lon2 - lon1) / 2) ** 2
    return 12742 * math.asin(min(1, math.sqrt(math.sin((lat2 - lat1) / 2) ** 2 + across)))
