"""From the winning rows to `Entity` objects, with their lexicon rows, captures, values and parts."""

from functools import cached_property

import numpy as np

from rulener.annotate.analysis import by_text, spans
from rulener.arrays import Array, find_sorted, run_starts, sorted_unique
from rulener.assembly import Stages
from rulener.document import Entity
from rulener.grammar.edges import pair
from rulener.intervals import holder
from rulener.lexicon.ambiguity import SURE
from rulener.lexicon.entries import ACCEPT, BLOCK, PROPOSE
from rulener.pipeline import Reading
from rulener.scorer.candidates import DROP
from rulener.scorer.resolve import Winners, by_rank
from rulener.text.letters import Kind
from rulener.values import ValueReader


class EntityMaker:
    def __init__(self, stages: Stages) -> None:
        self._stages = stages
        self._sources = sources = stages.sources
        self._label_names = np.array(stages.labels.names, object)
        rules = [source.rule for source in sources.all]
        self._captures = np.array([bool(rule and rule.pattern.has_captures) for rule in rules])
        self._valued = np.array([bool(rule and rule.spec.value) for rule in rules])
        self._ids = np.array([rule and rule.spec.id for rule in rules], object)
        names = [name.casefold() for name in stages.labels.names]
        parts = {
            k.casefold(): {n.casefold() for n in v} for k, v in stages.pack.settings.parts.items()
        }
        self._part_labels = {
            outer: [number for number, name in enumerate(names) if name in parts[label]]
            for outer, label in enumerate(names)
            if label in parts
        }
        if stages.options.reference_date:
            self._values  # noqa: B018 - a bad date is refused now, not at the first match

    @cached_property
    def _values(self) -> ValueReader:
        pack, options = self._stages.pack, self._stages.options
        # The blank pack's table is for packs that bring none.
        tables = pack.find_all("values.yaml")
        inherited = any(layer.built_in for layer in pack.layers[1:])
        return ValueReader(tables[inherited:], self._stages.folder.fold, options.reference_date)

    def __call__(self, reading: Reading, shifts: Array) -> list[list[Entity]]:
        """The entities of each text. `shifts` is where each text starts in its document."""
        winners = reading.winners
        entities = self._make(reading, winners, shifts)
        if len(inner := self._inner(reading)):
            outer = holder(winners.start, winners.end, inner.start).tolist()
            for number, part in zip(outer, self._make(reading, inner, shifts), strict=True):
                entities[number].parts.append(part)
            for number in set(outer):
                entities[number].parts.sort(key=lambda part: part.start)
        return by_text(entities, winners.start, reading.scan.tokens.letters)

    def _make(self, reading: Reading, winners: Winners, shifts: Array) -> list[Entity]:
        if not len(winners):
            return []
        source = reading.candidates.source[winners.candidate]
        entities = list(
            map(
                Entity,
                *spans(reading.scan.tokens.letters, winners.start, winners.end, shifts),
                self._label_names[winners.label].tolist(),
                winners.score.tolist(),
                self._sources.names[source].tolist(),
                self._ids[source].tolist(),
            )
        )
        self._add_entries(reading, winners, entities)
        if self._captures.any():
            self._add_captures(reading, winners, entities, shifts)
        return entities

    def _add_entries(self, reading: Reading, winners: Winners, entities: list[Entity]) -> None:
        found, senses = reading.candidates, self._stages.scanner.gazetteer.senses
        rows = ((found.sense >= 0) & (found.action != BLOCK) & (found.action != DROP)).nonzero()[0]
        winner = find_sorted(
            pair(winners.start, winners.end), pair(found.start[rows], found.end[rows])
        )
        own = (winner >= 0) & (winners.label[winner] == found.label[rows])
        rows, winner = rows[own], winner[own]
        source, entry = found.source[rows], senses.entry[found.sense[rows]]
        for number in sorted(set(source.tolist()), key=self._sources.depths.__getitem__):
            lexicon = self._stages.scanner.lexicons[number]
            keys = sorted_unique(pair(winner, entry)[source == number])
            for at, listed in zip(
                (keys >> 32).tolist(), lexicon.rows(keys & 0xFFFFFFFF), strict=True
            ):
                if entities[at].entries:
                    # A row may match twice, by its name and by a variant.
                    entities[at].entries += [
                        row for row in listed if row not in entities[at].entries
                    ]
                else:
                    entities[at].entries = listed
        for entity in map(entities.__getitem__, sorted_unique(winner).tolist()):
            if entity.id is None and len(entity.entries) == 1:
                entity.id = entity.entries[0].get("id") or None
            elif entity.id is None:
                ids = {row["id"] for row in entity.entries if row.get("id")}
                entity.id = ids.pop() if len(ids) == 1 else None

    def _add_captures(
        self, reading: Reading, winners: Winners, entities: list[Entity], shifts: Array
    ) -> None:
        found, letters = reading.candidates, reading.scan.tokens.letters
        rows, winner = self._guides(reading, winners)
        for number in sorted_unique(found.source[rows]).tolist():
            source = self._sources.all[number]
            assert source.rule
            own = found.source[rows] == number
            start, end = found.start[rows[own]], found.end[rows[own]]
            captured = list(source.rule.pattern.captures(reading.board, winner[own], start, end))
            if not captured:
                continue
            names = np.array([name for name, *_ in captured], object).repeat(
                [len(c[1]) for c in captured]
            )
            owner, start, end = (np.concatenate([c[n] for c in captured]) for n in (1, 2, 3))
            order = np.lexsort((start, owner))
            names, owner, start, end = names[order], owner[order], start[order], end[order]
            inside = (start >= winners.start[owner]) & (end <= winners.end[owner])
            made = spans(letters, start[inside], end[inside], shifts)
            for at, *fields in zip(
                owner[inside].tolist(), *made, names[inside].tolist(), strict=True
            ):
                entities[at].parts.append(Entity(*fields, entities[at].score, source.name))
            if kind := source.rule.spec.value:
                spaced, index = reading.board.remember(("spaced", False), letters.spaced)
                texts: dict[int, list[tuple[str, str]]] = {}
                edges = index[start].tolist(), (index[end - 1] + 1).tolist()
                for at, name, left, right in zip(owner.tolist(), names, *edges, strict=True):
                    texts.setdefault(at, []).append((name, spaced[left:right]))
                for at, captures in texts.items():
                    entities[at].value = self._values.read(kind, captures)

    def _guides(self, reading: Reading, winners: Winners) -> tuple[Array, Array]:
        """For each winner, the rule match whose captures it takes: (candidate rows, winners).

        That is one with its span or, for a value, one that differs by a word that is no number.
        """
        found, tokens = reading.candidates, reading.scan.tokens
        rows = (self._captures[found.source] & (found.action != BLOCK)).nonzero()[0]
        start, end = found.start[rows], found.end[rows]
        winner = holder(winners.start, winners.end, (start + end) // 2)
        apart = np.zeros(len(rows), np.intp)
        for own, other in ((start, winners.start[winner]), (end - 1, winners.end[winner] - 1)):
            apart += abs(tokens.at[own] - tokens.at[other])
        digits = np.append(0, (tokens.kinds == Kind.DIGIT).cumsum())
        counts = [
            digits[tokens.at[b - 1] + 1] - digits[tokens.at[a]]
            for a, b in ((start, end), (winners.start[winner], winners.end[winner]))
        ]
        valued = self._valued[found.source[rows]]
        fits = (winner >= 0) & (winners.label[winner] == found.label[rows])
        fits &= (apart <= valued) & (counts[0] == counts[1])
        rows, winner, apart, valued = rows[fits], winner[fits], apart[fits], valued[fits]
        order = np.lexsort((rows != winners.candidate[winner], apart, ~valued, winner))
        best = order[run_starts(winner[order])]
        return rows[best], winner[best]

    def _inner(self, reading: Reading) -> Winners:
        """Accepted matches inside longer winners, and the sure entries that the pack asks for."""
        found, winners = reading.candidates, reading.winners
        wanted = found.action == ACCEPT
        if self._part_labels:
            wanted |= (found.action == PROPOSE) & (found.sense >= 0) & (found.doubt == SURE)
        rows = (wanted & ~reading.blocked).nonzero()[0]
        if not len(rows) or not len(winners):
            return winners[:0]
        outer = holder(winners.start, winners.end, found.start[rows])
        start, end, source = found.start[rows], found.end[rows], found.source[rows]
        inside = (outer >= 0) & (end <= winners.end[outer])
        inside &= end - start < winners.end[outer] - winners.start[outer]
        # A rule's shorter matches of the same name are not parts of it.
        inside &= (found.sense[rows] >= 0) | (source != found.source[winners.candidate[outer]])
        asked = found.action[rows] == ACCEPT
        for label, parts in self._part_labels.items():
            asked |= (winners.label[outer] == label) & np.isin(found.label[rows], parts)
        rows = rows[inside & asked]
        return by_rank(found, rows, self._sources) if len(rows) else winners[:0]
