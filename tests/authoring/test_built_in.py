import json
from pathlib import Path

import pytest

from rulener.authoring.check import check
from rulener.grammar.schema import json_schema
from rulener.pack import Pack, built_in_packs

SCHEMA = Path(__file__).parents[2] / "docs" / "grammar.schema.json"


@pytest.mark.parametrize("pack", [name for name in built_in_packs() if name != "blank"])
def test_every_built_in_example_passes(pack):
    report = check(pack, [file.path for file in Pack(pack).grammars()])
    assert [str(finding) for finding in report.findings if finding.level == "error"] == []
    assert report.examples


def test_the_published_schema_is_current():
    advice = "run: python -m rulener.grammar.schema > docs/grammar.schema.json"
    assert json.loads(SCHEMA.read_text(encoding="utf-8")) == json_schema(), advice
