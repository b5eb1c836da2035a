"""Which of several people with one name a mention means."""

from collections import Counter
from functools import lru_cache
from itertools import pairwise
from operator import attrgetter

from rulener.document import Document, Entity
from rulener.linking.chains import THAT_IS, TRANSMITS, Gaps
from rulener.linking.headwords import REMEMBERED, Headwords
from rulener.linking.lineage import Lineages, Parts
from rulener.linking.names import ODDS, Choice, Choices, Name
from rulener.linking.rows import Row, Rows, weight

_span = attrgetter("start", "end")
_Mention = tuple[Entity, Name]


class People:
    def __init__(self, headwords: Headwords, lineages: Lineages, gaps: Gaps, rows: Rows) -> None:
        self._headwords, self._lineages, self._gaps, self._rows = headwords, lineages, gaps, rows
        self._forms = lru_cache(REMEMBERED)(self._find_forms)

    def choose(self, document: Document, names: list[Name]) -> Choices:
        """A choice for each mention with namesakes."""
        choices: Choices = {}
        for name in names:
            if name.id is None and (choice := self._by_lineage(name.headword, self._listed(name))):
                choices |= dict.fromkeys(map(_span, name.mentions), choice)
        if not any(name.namesakes for name in names):
            return choices
        mentions = [(mention, name) for name in names for mention in name.mentions]
        mentions.sort(key=lambda pair: pair[0].start)
        links: list[tuple[_Mention, _Mention]] = []
        narrator = mentions[0]
        for (one, name), after in pairwise(mentions):
            relation = self._gaps.between(document.text, one, after[0])
            if relation == THAT_IS:
                if choice := self._by_gloss(name, after[1]):
                    choices[_span(one)] = choices[_span(after[0])] = choice
                continue
            if relation == TRANSMITS:
                links.append((narrator, after))
            narrator = after
        self._by_chain(links, choices)
        for name in names:
            if name.namesakes:
                choice = _by_weight(list(name.namesakes.values()))
                for mention in name.mentions:
                    choices.setdefault(_span(mention), choice)
        return choices

    def _listed(self, name: Name) -> dict[str, Row]:
        """The people that a lexicon gives for a piece of a name that it lacks as a whole."""
        if name.namesakes or " " not in name.headword:
            return {}
        parts = (part for part in name.mentions[0].parts if part.label == name.label)
        return self._rows.namesakes([row for part in parts for row in part.entries])

    def _find_forms(self, id: str, columns: tuple[str, ...]) -> list[Parts]:
        rows = self._rows.with_id(id, columns)
        names = {n for row in rows for n in (row["name"], *row.get("variants", "").split("|")) if n}
        return [self._lineages.parts(self._headwords.plain(name)) for name in names]

    def _by_lineage(self, name: str, namesakes: dict[str, Row]) -> Choice | None:
        """The one person whose listed names, taken together, have all that this name says."""
        if not namesakes or not (needs := self._lineages.parts(name).needs):
            return None
        fitting = []
        for id, row in namesakes.items():
            forms = self._forms(id, tuple(row))
            if all(any(part in form.has for form in forms) for part in needs[0]):
                fitting.append(row)
        if len(fitting) != 1:
            return None
        return Choice(fitting[0], f"only that person's lineage fits {name}")

    def _by_gloss(self, name: Name, gloss: Name) -> Choice | None:
        """As in "Hammad, that is, the son of Zayd"."""
        if gloss.id in name.namesakes:
            return Choice(name.namesakes[gloss.id], f"the text adds that it is {gloss.headword}")
        namesakes = {name.id: name.row} if name.id and name.row else name.namesakes
        given = f"{name.mentions[0].text} {gloss.mentions[0].text}"
        return self._by_lineage(self._headwords.of(given, name.label)[0], namesakes)

    def _by_chain(self, links: list[tuple[_Mention, _Mention]], choices: Choices) -> None:
        """A namesake is known by a teacher or pupil, from its row or from the other chains."""

        def certain(mention: Entity, name: Name) -> Row | None:
            return choices[_span(mention)].row if _span(mention) in choices else name.row

        def called(mention: Entity, name: Name) -> str:
            return (certain(mention, name) or {}).get("id") or name.key

        seen = Counter((called(*pupil), called(*teacher)) for pupil, teacher in links)
        beside: dict[tuple[int, int], tuple[Name, list[tuple[str, str, Name]]]] = {}
        for pupil, teacher in links:
            for (mention, name), role, other in (
                (pupil, "teacher", teacher),
                (teacher, "pupil", pupil),
            ):
                if name.namesakes and _span(mention) not in choices:
                    beside.setdefault(_span(mention), (name, []))[1].append(
                        (role, called(*other), other[1])
                    )
        known: dict[tuple[Name, tuple[tuple[str, str, Name], ...]], Choice | None] = {}
        for span, (name, others) in beside.items():
            if (case := (name, tuple(others))) not in known:
                known[case] = self._by_neighbours(name, others, seen)
            if choice := known[case]:
                choices[span] = choice

    def _by_neighbours(
        self, name: Name, others: list[tuple[str, str, Name]], seen: Counter[tuple[str, str]]
    ) -> Choice | None:
        scores: Counter[str] = Counter()
        reasons: dict[str, list[str]] = {}
        for id, row in name.namesakes.items():
            for role, called, other in others:
                listed = {each.strip() for each in row.get(f"{role}s", "").split("|")} - {""}
                if listed and (called in listed or other.key in map(self._headwords.key, listed)):
                    count, source = ODDS**3, "its row lists"
                else:
                    count = seen[(id, called) if role == "teacher" else (called, id)]
                    source = "other chains give it"
                if count:
                    scores[id] = (scores[id] or 1) * ODDS * min(count, ODDS**3)
                    reasons.setdefault(id, []).append(f"{source} the {role} {other.headword}")
        (best, most), (_, second), *_ = [*scores.most_common(2), ("", 0), ("", 0)]
        if not most or most < ODDS * second:
            return None
        return Choice(name.namesakes[best], ", and ".join(reasons[best]))


def _by_weight(rows: list[Row]) -> Choice:
    weights = [each for each in map(weight, rows) if each is not None]
    if len(weights) == len(rows):
        most, second = sorted(weights, reverse=True)[:2]
        if most and most >= ODDS * second:
            reason = f"its weight is {most:,.10g}, against {second:,.10g}"
            return Choice(rows[weights.index(most)], reason)
    return Choice(None, f"no lineage, teacher or pupil tells its {len(rows)} namesakes apart")
