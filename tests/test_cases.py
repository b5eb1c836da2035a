"""Small inputs of kinds that other tools get wrong.

Every span under `expect` must be found, with the listed keys of its value. No entity of its label
may overlap a span under `absent`.
"""

import json
from pathlib import Path

import pytest

import rulener

LINES = Path(__file__).with_name("cases.jsonl").read_text("utf-8").rstrip().split("\n")
CASES = [json.loads(line) for line in LINES]


@pytest.mark.parametrize("case", CASES, ids=[f"{case['pack']}: {case['kind']}" for case in CASES])
def test_case(case, built_in, tmp_path):
    if "lexicon" in case:
        lexicon = tmp_path / "mine.tsv"
        lexicon.write_text("".join("\t".join(row) + "\n" for row in case["lexicon"]), "utf-8")
        engine = rulener.load(case["pack"], lexicons=[lexicon])
    else:
        engine = built_in(case["pack"])
    found = {(item.start, item.end, item.label): item for item in engine(case["text"]).entities}
    for span in case.get("expect", ()):
        key = span["start"], span["end"], span["label"]
        assert key in found
        assert span.get("value", {}).items() <= (found[key].value or {}).items()
    for span in case.get("absent", ()):
        for start, end, label in found:
            assert label != span["label"] or end <= span["start"] or span["end"] <= start
