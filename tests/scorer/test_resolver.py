"""The resolver against a plain reading of "Who wins" in docs/lexicons.md."""

import itertools
from pathlib import Path
from typing import NamedTuple

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

import rulener
from rulener.scorer.constants import SCORE_STEPS

# Its model knows the label PORT, so rows may propose that.
PACK = Path(__file__).parents[1] / "fixtures" / "pack-format-1"
WORDS = ["aa", "bb", "cc"]
words = st.lists(st.sampled_from(WORDS), min_size=1, max_size=3).map(" ".join)
texts = st.lists(st.sampled_from(WORDS), min_size=4, max_size=10).map(" ".join)


class Match(NamedTuple):
    start: int
    end: int
    label: str
    action: str
    priority: int
    row: int

    def overlaps(self, other):
        return self.start < other.end and other.start < self.end


def rows_of(labels, actions):
    row = st.tuples(words, *map(st.sampled_from, (labels, actions, [0, 0, 0, 1, -1])))
    return st.lists(row, max_size=8, unique=True)


def load(folder, pack, rows):
    lines = ["name,label,action,priority", *(",".join(map(str, row)) for row in rows)]
    (folder / "rows.csv").write_text("\n".join(lines))
    return rulener.load(pack, [folder / "rows.csv"])


def accepted_winners(rows, text):
    matches = [
        Match(start, start + len(name), *rest, row)
        for row, (name, *rest) in enumerate(rows)
        for start in range(len(text))
        if text.startswith(name, start)
    ]
    winners = []
    for match in sorted(matches, key=lambda m: (-m.priority, m.start - m.end, m.start, m.row)):
        blocked = any(
            block.action == "block"
            and block.label in ("*", match.label)
            and block.overlaps(match)
            and block.end - block.start >= match.end - match.start
            for block in matches
        )
        if match.action == "accept" and not blocked and not any(map(match.overlaps, winners)):
            winners.append(match)
    return sorted(winners)


@settings(max_examples=100)
@given(
    accepted=rows_of("XY", ["accept"]),
    blocks=rows_of("XY*", ["block"]).map(lambda rows: rows[:2]),
    batch=st.lists(texts, min_size=3, max_size=3),
)
def test_accepted_matches_go_by_rank(tmp_path_factory, accepted, blocks, batch):
    rows = accepted + blocks
    for document in load(tmp_path_factory.getbasetemp(), "blank", rows).pipe(batch):
        assert [(entity.start, entity.end, entity.label) for entity in document.entities] == [
            match[:3] for match in accepted_winners(rows, document.text)
        ]


@settings(max_examples=100)
@given(
    accepted=rows_of("X", ["accept"]).map(lambda rows: rows[:2]),
    text=texts,
    seed=st.integers(0, 1 << 30),
)
def test_of_all_sets_of_proposals_the_one_with_the_most_score_wins(
    tmp_path_factory, accepted, text, seed
):
    names = (" ".join(name) for n in (1, 2, 3) for name in itertools.product(WORDS, repeat=n))
    rows = accepted + [(name, "PORT", "propose", 0) for name in names]
    engine = load(tmp_path_factory.getbasetemp(), PACK, rows)
    reading, least = engine.read([text]), engine.stages.min_score
    space, letters = reading.workspace, reading.scan.tokens.letters
    scores = np.random.default_rng(seed).integers(0, SCORE_STEPS + 1, space.proposals.size)
    np.asarray(space.proposals.score)[: len(scores)] = scores
    space.resolver()

    def spans(table):
        _, starts, ends = letters.locate(table.start, table.end)
        return [Match(start, end, "", "", 0, 0) for start, end in zip(starts, ends, strict=True)]

    def holds(span, match):
        inside = span.start <= match.start and match.end <= span.end
        return inside and span[:2] != match[:2] and match.priority <= 0

    sure = accepted_winners(accepted, text)
    gains = {
        span: score / SCORE_STEPS - least
        for span, score in zip(spans(reading.proposals), scores, strict=True)
        if all(holds(span, match) for match in sure if span.overlaps(match))
    }

    def totals(start):
        yield 0
        for span, gain in gains.items():
            if span.start >= start and gain >= 0:
                yield from (gain + rest for rest in totals(span.end))

    winners = spans(reading.winners)
    chosen = [span for span in winners if span in gains]
    assert abs(sum(map(gains.get, chosen)) - max(totals(0))) < 1e-4
    assert all(a.end <= b.start for a, b in itertools.pairwise(winners))
    assert [span[:2] for span in winners if span not in chosen] == [
        match[:2] for match in sure if not any(map(match.overlaps, chosen))
    ]
