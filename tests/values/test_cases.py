"""Kinds of input on which other date and number parsers were reported to fail."""

import json
from functools import cache
from pathlib import Path

import pytest

import rulener
from rulener.document import Document

LINES = Path(__file__).with_name("cases.jsonl").read_text("utf-8").splitlines()
CASES = [json.loads(line) for line in LINES]
engine = cache(rulener.load)


@pytest.mark.parametrize("case", CASES, ids=[f"{case['pack']}: {case['kind']}" for case in CASES])
def test_case(case):
    document = Document(case["text"], reference_date=case.get("reference_date"))
    entities = engine(case["pack"])(document).entities
    found = {(item.start, item.end, item.label): item.value or {} for item in entities}
    for span in case["expect"]:
        key = span["start"], span["end"], span["label"]
        assert key in found
        assert span["value"].items() <= found[key].items()
