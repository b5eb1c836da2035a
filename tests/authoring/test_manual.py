"""The commands in the tutorial and in the page on explaining print what the pages show."""

import csv
import doctest
import re
import shlex
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"


def follow(page, cli):
    text = (DOCS / page).read_text(encoding="utf-8")
    for kind, name, content in re.findall(
        r"^```(\w+)(?: file=(\S+))?\n(.*?)^```", text, re.S | re.M
    ):
        if name:
            Path(name).write_text(content, encoding="utf-8")
        for step in re.split(r"^\$ rulener ", content, flags=re.M)[1:] if kind == "console" else ():
            command, _, shown = step.partition("\n")
            outcome = cli(*shlex.split(command))
            printed = outcome.err + outcome.out
            lenient = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
            assert doctest.OutputChecker().check_output(shown, printed, lenient), printed
            assert outcome.status == ("error:" in shown)


def test_the_tutorial(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    follow("tutorial.md", cli)
    with open("places.csv", encoding="utf-8-sig", newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["label"] == "LOC"]
    assert [row["id"] for row in rows] == ["P01", "P03", "P02", "P02"]
    assert "Euphrates" in rows[1]["Region"]
    assert "صندوداء</mark>" in Path("chronicle.html").read_text(encoding="utf-8")


def test_explaining_and_checking(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    follow("explain.md", cli)
    assert Path("gold.jsonl").exists()
