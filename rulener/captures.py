"""A rule's captures, recovered for winners only."""

import numpy as np

from rulener.annotate.analysis import spans
from rulener.arrays import Array, run_starts, sorted_unique
from rulener.assembly import Stages
from rulener.document import Entity
from rulener.grammar.steps import Captured
from rulener.intervals import holder
from rulener.lexicon.entries import BLOCK
from rulener.pipeline import Reading
from rulener.scorer.resolve import Winners
from rulener.text.letters import Kind


class CaptureReader:
    def __init__(self, stages: Stages) -> None:
        self._stages = stages
        rules = [source.rule for source in stages.sources.all]
        self._patterns = {number: rule.pattern for number, rule in enumerate(rules) if rule}
        self._captures = np.array([bool(rule and rule.pattern.has_captures) for rule in rules])
        self._kinds = np.array([rule and rule.spec.value for rule in rules], object)
        self.valued = self._kinds.astype(bool)

    def fill(
        self, reading: Reading, winners: Winners, entities: list[Entity], shifts: Array
    ) -> None:
        """Give each of the winners' entities its captures as `parts`."""
        found, letters = reading.candidates, reading.scan.tokens.letters
        rows, winner = self._guides(reading, winners)
        captured: list[Captured] = []
        for number in sorted_unique(found.source[rows]).tolist():
            own = found.source[rows] == number
            edges = found.start[rows[own]], found.end[rows[own]]
            captured += self._patterns[number].captures(reading.board, winner[own], *edges)
        if not captured:
            return
        listed, *columns = zip(*captured, strict=True)
        names = np.array(listed, object).repeat([len(own) for own in columns[0]])
        owner, start, end = map(np.concatenate, columns)
        order = np.lexsort((start, owner))
        names, owner, start, end = names[order], owner[order], start[order], end[order]
        source = found.source[rows][winner.searchsorted(owner)]

        inside = (start >= winners.start[owner]) & (end <= winners.end[owner])
        parts = map(
            Entity,
            *spans(letters, start[inside], end[inside], shifts),
            names[inside].tolist(),
            winners.score[owner[inside]].tolist(),
            self._stages.sources.names[source[inside]].tolist(),
        )
        for at, part in zip(owner[inside].tolist(), parts, strict=True):
            entities[at].parts.append(part)

    def _guides(self, reading: Reading, winners: Winners) -> tuple[Array, Array]:
        """For each winner, the rule match whose captures it takes: (candidate rows, winners).

        That is one with its span or, for a value, one that differs by a word that is no number.
        """
        found, tokens = reading.candidates, reading.scan.tokens
        rows = (self._captures[found.source] & (found.action != BLOCK)).nonzero()[0]
        if not len(rows):
            return rows, rows
        start, end = found.start[rows], found.end[rows]
        winner = holder(winners.start, winners.end, (start + end) // 2)
        first, last = tokens.at[start], tokens.at[end - 1]
        own_first, own_last = tokens.at[winners.start[winner]], tokens.at[winners.end[winner] - 1]
        apart = abs(first - own_first) + abs(last - own_last)
        odd_word = np.where(
            first != own_first, np.minimum(first, own_first), np.maximum(last, own_last)
        )
        valued = self.valued[found.source[rows]]
        near = (apart == 1) & valued & (tokens.kinds[odd_word] != Kind.DIGIT)
        fits = (winner >= 0) & (winners.label[winner] == found.label[rows]) & (near | (apart == 0))
        rows, winner, apart, valued = rows[fits], winner[fits], apart[fits], valued[fits]
        order = np.lexsort((rows != winners.candidate[winner], apart, ~valued, winner))
        best = order[run_starts(winner[order])]
        return rows[best], winner[best]
