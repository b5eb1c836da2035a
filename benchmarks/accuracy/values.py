"""Dates and amounts read back, beside other parsers: python -m benchmarks.accuracy.values"""

import argparse
import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

import rulener
from benchmarks.accuracy.values_generated import Sample, samples
from rulener.document import Document
from rulener.values import KINDS

CASES = Path(__file__).parents[2] / "tests/values/cases.jsonl"
OUTCOMES = ("right", "wrong", "none")
engine = cache(rulener.load)


def outcome(values: Iterable[dict[str, Any]], expected: dict[str, Any]) -> str:
    """A value is wrong if it gives one of the expected keys another content."""
    stated = [value for value in values if value.keys() & expected.keys()]
    if any(
        value.get(key, wanted) != wanted for value in stated for key, wanted in expected.items()
    ):
        return "wrong"
    return "right" if any(value.keys() >= expected.keys() for value in stated) else "none"


def read_back(generated: Iterable[Sample]) -> Iterator[tuple[Sample, str]]:
    by_pack = defaultdict(list)
    for sample in generated:
        by_pack[sample.pack].append(sample)
    for pack, own in by_pack.items():
        given = (Document(sample.text, reference_date=sample.reference_date) for sample in own)
        for sample, document in zip(own, engine(pack).pipe(given), strict=True):
            start = sample.text.index(sample.written)
            end = start + len(sample.written)
            values = (
                e.value for e in document.entities if e.value and start < e.end and e.start < end
            )
            yield sample, outcome(values, sample.expected)


def reported_cases() -> Iterator[Sample]:
    for case in map(json.loads, CASES.read_text("utf-8").splitlines()):
        for span in case["expect"]:
            written = case["text"][span["start"] : span["end"]]
            kind, reference = KINDS[span["label"]], case.get("reference_date")
            yield Sample(case["pack"], kind, case["text"], written, span["value"], reference)


def generated_table(count: int) -> str:
    counts = Counter((sample.pack, found) for sample, found in read_back(samples(count, seed=7)))
    packs = sorted({pack for pack, _ in counts})
    rows = [[pack, *(counts[pack, found] for found in OUTCOMES)] for pack in packs]
    return _table(["Pack", "Right", "Wrong", "No value"], rows)


def peers_table(count: int) -> str:
    from benchmarks.accuracy.values_peers import PEERS, comparable

    rows = []
    inputs = {"reported": list(reported_cases()), "generated": list(samples(count, seed=7))}
    for name, (covers, parse) in PEERS.items():
        for source, given in inputs.items():
            own = [sample for sample in given if covers(sample) and comparable(sample)]
            theirs = Counter(outcome(parse(sample), comparable(sample)) for sample in own)
            ours = Counter(found for _, found in read_back(own))
            figures = (
                " / ".join(str(each[found]) for found in OUTCOMES) for each in (theirs, ours)
            )
            rows.append([name, source, len(own), *figures])
    return _table(["Peer", "Cases", "Count", "Peer: right / wrong / none", "rulener"], rows)


def _table(head: list[str], rows: list[list[Any]]) -> str:
    lines = [head, ["---"] * len(head), *rows]
    return "".join(f"| {' | '.join(map(str, line))} |\n" for line in lines)


def tables(_: Path) -> str:
    return generated_table(100_000)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=100_000)
    parser.add_argument("--peers", action="store_true", help="compare with the other parsers")
    arguments = parser.parse_args()
    print((peers_table if arguments.peers else generated_table)(arguments.count))
