"""From the winning rows to `Entity` objects, with their lexicon rows and parts."""

import numpy as np

from rulener.annotate.analysis import by_text, spans
from rulener.arrays import Array, find_sorted, sorted_unique
from rulener.assembly import Stages
from rulener.captures import CaptureReader
from rulener.document import Entity
from rulener.grammar.edges import pair
from rulener.intervals import holder
from rulener.lexicon.ambiguity import SURE
from rulener.lexicon.entries import ACCEPT, BLOCK, PROPOSE
from rulener.pipeline import Reading
from rulener.scorer.candidates import DROP
from rulener.scorer.resolve import Winners, by_rank


class EntityMaker:
    def __init__(self, stages: Stages) -> None:
        self._stages = stages
        self._sources = sources = stages.sources
        self._label_names = np.array(stages.labels.names, object)
        rules = [source.rule for source in sources.all]
        self._captures = CaptureReader(stages)
        self._built_in = np.array([bool(rule and rule.file.built_in) for rule in rules])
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
        self._captures.fill(reading, winners, entities, shifts)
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
        # For an entity with built-in rows, how many of the user's come before them.
        own_rows: dict[int, int] = {}
        for number in sorted(set(source.tolist()), key=self._sources.depths.__getitem__):
            lexicon = self._stages.scanner.lexicons[number]
            keys = sorted_unique(pair(winner, entry)[source == number])
            for at, listed in zip(
                (keys >> 32).tolist(), lexicon.rows(keys & 0xFFFFFFFF), strict=True
            ):
                if lexicon.file.built_in:
                    own_rows.setdefault(at, len(entities[at].entries))
                if entities[at].entries:
                    # A row may match twice, by its name and by a variant.
                    entities[at].entries += [
                        row for row in listed if row not in entities[at].entries
                    ]
                else:
                    entities[at].entries = listed
        for at in sorted_unique(winner).tolist():
            entity = entities[at]
            if entity.id is None and len(entity.entries) == 1:
                entity.id = entity.entries[0].get("id") or None
            elif entity.id is None:
                ids = _ids(entity.entries[: own_rows.get(at)]) or _ids(entity.entries)
                entity.id = ids.pop() if len(ids) == 1 else None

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
        # A rule's shorter matches of the same name are not parts of it, nor is a date's year.
        outer_source = found.source[winners.candidate[outer]]
        inside &= (found.sense[rows] >= 0) | (source != outer_source)
        alike = found.label[rows] == winners.label[outer]
        # A range has no value of its own, so the dates at its ends stay, with theirs.
        alike &= self._captures.valued[outer_source] | ~self._captures.valued[source]
        inside &= ~(alike & self._built_in[source] & self._built_in[outer_source])
        asked = found.action[rows] == ACCEPT
        for label, parts in self._part_labels.items():
            asked |= (winners.label[outer] == label) & np.isin(found.label[rows], parts)
        rows = rows[inside & asked]
        return by_rank(found, rows, self._sources) if len(rows) else winners[:0]


def _ids(rows: list[dict[str, str]]) -> set[str]:
    return {row["id"] for row in rows if row.get("id")}
