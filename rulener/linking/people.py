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
# Whether it is the teacher or the pupil, its id or else its key, and its name.
_Neighbour = tuple[str, str, Name]
_MANY_FORMS = 4
_FREQUENT = 20


class People:
    def __init__(self, headwords: Headwords, lineages: Lineages, gaps: Gaps, rows: Rows) -> None:
        self._headwords, self._lineages, self._gaps, self._rows = headwords, lineages, gaps, rows
        self._forms = lru_cache(REMEMBERED)(self._find_forms)
        self._shares = lru_cache(1024)(self._find_shares)

    def choose(self, document: Document, names: list[Name], joined: dict[Name, Name]) -> Choices:
        """A choice for each mention with namesakes."""
        choices: Choices = {}
        for name in names:
            if name.id is None and (choice := self._by_lineage(name.headword, self._listed(name))):
                choices |= dict.fromkeys(map(_span, name.mentions), choice)
        if not any(name.namesakes for name in names):
            return choices
        shares = {
            name: self._shares(
                name.headword, tuple((id, tuple(row)) for id, row in name.namesakes.items())
            )
            for name in names
            if name.namesakes
        }
        for name, share in shares.items():
            if len(bearers := [id for id in share if share[id]]) == 1 and share[bearers[0]] >= 0.5:
                reason = (
                    f"the others listed as {name.headword} have it in none of their other names"
                )
                choice = Choice(name.namesakes[bearers[0]], reason)
                choices |= dict.fromkeys(map(_span, name.mentions), choice)
        mentions = [(mention, name) for name in names for mention in name.mentions]
        mentions.sort(key=lambda pair: pair[0].start)
        links: list[tuple[_Mention, _Mention]] = []
        narrator = mentions[0]
        for (one, name), after in pairwise(mentions):
            relation = self._gaps.between(document.text, one, after[0])
            if relation == THAT_IS:
                if choice := self._by_gloss(name, after[1]):
                    choices[_span(one)] = choices[_span(after[0])] = choice
                elif name.namesakes:
                    choices[_span(one)] = Choice(
                        None, f"none of its namesakes is {after[1].headword}"
                    )
                continue
            if relation == TRANSMITS:
                links.append((narrator, after))
            narrator = after
        self._by_chain(links, shares, choices)
        for name in names:
            if name.namesakes and not joined.get(name, name).id:
                choice = _by_weight(list(name.namesakes.values()))
                for mention in name.mentions:
                    choices.setdefault(_span(mention), choice)
        return choices

    def _listed(self, name: Name) -> dict[str, Row]:
        """The people that a lexicon gives for a piece of a name that it lacks as a whole."""
        if name.namesakes or self._lineages.is_patronymic(name.headword):
            return {}
        if not self._lineages.father(name.headword):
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

    def _find_shares(
        self, name: str, namesakes: tuple[tuple[str, tuple[str, ...]], ...]
    ) -> dict[str, float]:
        """How many of each namesake's listed names hold this one; 0 if it is a stray among many."""
        needs, shares = self._lineages.parts(name).needs, {}
        for id, columns in namesakes:
            forms = self._forms(id, columns)
            fitting = sum(any(each <= form.has for each in needs) for form in forms)
            stray = fitting <= 1 and len(forms) >= _MANY_FORMS
            shares[id] = 0 if stray else max(fitting, 1) / max(len(forms), 1)
        return shares

    def _by_chain(
        self,
        links: list[tuple[_Mention, _Mention]],
        shares: dict[Name, dict[str, float]],
        choices: Choices,
    ) -> None:
        """A namesake is known by a teacher or pupil, from its row or from the other chains."""

        def called(mention: Entity, name: Name) -> str:
            if choice := choices.get(_span(mention)):
                return choice.row["id"] if choice.row else name.key
            return name.id if name.id and name in firm else name.key

        firm = set(filter(self._is_firm, {name for link in links for _, name in link}))

        pairs = [(called(*pupil), called(*teacher)) for pupil, teacher in links]
        seen = Counter(pairs)
        named = Counter(each for pair in pairs for each in pair)
        beside: dict[tuple[int, int], tuple[Name, list[_Neighbour]]] = {}
        for (pupil, teacher), pair in zip(links, pairs, strict=True):
            sides = (*pupil, "teacher", pair[1], teacher[1]), (*teacher, "pupil", pair[0], pupil[1])
            for mention, name, role, key, other in sides:
                if name.namesakes and _span(mention) not in choices:
                    beside.setdefault(_span(mention), (name, []))[1].append((role, key, other))
        known: dict[tuple[Name, tuple[_Neighbour, ...]], Choice | None] = {}
        for span, (name, others) in beside.items():
            if (case := (name, tuple(others))) not in known:
                guess = _by_others(name, others, seen, named)
                sound = guess and guess.row and shares[name][guess.row["id"]]
                known[case] = self._by_lists(name, others) or (guess if sound else None)
            if choice := known[case]:
                choices[span] = choice

    def _is_firm(self, name: Name) -> bool:
        """A given name alone has its id only because the lexicon lists no other bearer."""
        if not name.id or not name.row:
            return False
        forms = self._forms(name.id, tuple(name.row))
        own = self._lineages.parts(name.headword).has
        bare = len(own) == 1 and next(iter(own))[0] == "given"
        return not bare or not any(own < form.has for form in forms)

    def _by_lists(self, name: Name, others: list[_Neighbour]) -> Choice | None:
        """By the columns `teachers` and `pupils`, which hold ids or names."""
        found: dict[str, list[str]] = {}
        for id, row in name.namesakes.items():
            for role, key, other in others:
                if cell := row.get(f"{role}s"):
                    listed = [each.strip() for each in cell.split("|")]
                    if (
                        key in listed
                        or other.id in listed
                        or other.key in map(self._headwords.key, listed)
                    ):
                        found.setdefault(id, []).append(f"the {role} {other.headword}")
        most = max(map(len, found.values()), default=0)
        if len(best := [id for id in found if len(found[id]) == most]) != 1:
            return None
        return Choice(name.namesakes[best[0]], f"its row lists {' and '.join(found[best[0]])}")


def _by_others(
    name: Name, others: list[_Neighbour], seen: Counter[tuple[str, str]], named: Counter[str]
) -> Choice | None:
    """By the chains in which a namesake is named more fully beside the same teacher or pupil."""

    def count(who: str, role: str, key: str) -> int:
        return seen[(who, key) if role == "teacher" else (key, who)]

    counts = {id: [count(id, *other[:2]) for other in others] for id in name.namesakes if named[id]}
    ranked = sorted(counts, key=lambda id: sum(counts[id]), reverse=True)
    if not ranked or not any(best := counts[ranked[0]]):
        return None
    rival = max((sum(counts[id]) for id in ranked[1:]), default=0)
    both = len(best) > 1 and all(best)
    # A compiler spells out the less usual namesake, so a few full names among many bare ones
    # say little, unless the book knows no other bearer.
    typical = any(
        n * 2 >= count(name.key, *other[:2]) for n, other in zip(best, others, strict=True) if n
    )
    # A frequent neighbour who never stands beside a frequent full name knew another bearer.
    habits = (count(name.key, *other[:2]) for n, other in zip(best, others, strict=True) if not n)
    if named[ranked[0]] >= _FREQUENT and max(habits, default=0) > 2:
        return None
    alone = len(ranked) == 1
    if sum(best) < ODDS * rival or alone + typical + (both or sum(best) > 1) < 2:
        return None
    heard = (
        f"the {role} {other.headword}"
        for n, (role, _, other) in zip(best, others, strict=True)
        if n
    )
    return Choice(name.namesakes[ranked[0]], f"other chains give it {' and '.join(heard)}")


def _by_weight(rows: list[Row]) -> Choice:
    weights = [each for each in map(weight, rows) if each is not None]
    if len(weights) == len(rows):
        most, second = sorted(weights, reverse=True)[:2]
        if most and most >= ODDS * second:
            reason = f"its weight is {most:,.10g}, against {second:,.10g}"
            return Choice(rows[weights.index(most)], reason)
    return Choice(None, f"no lineage, teacher or pupil tells its {len(rows)} namesakes apart")
