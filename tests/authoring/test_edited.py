"""An edited table of results, read back as corrections."""

import csv
from pathlib import Path

import pytest

import rulener
from rulener.authoring.check import check
from rulener.files.corrections import read_corrections

TEXT = "He left Kufa in Kufa script.\nNew Basra met Wasit and Hira, and then Wasit again."
PLACES = "name\tlabel\tid\nKufa\tLOC\tK1\nBasra\tLOC\t\nHira\tLOC\t\n"


@pytest.fixture
def correct(cli, make_pack):
    """Match, change the cells of some rows, add others, and read the table back."""
    make_pack(lexicon=PLACES)
    Path("book.txt").write_text(TEXT)
    cli("match", "book.txt", "-p", "mine", "-o", "names.csv")
    with open("names.csv", encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))

    def run(edits, *added):
        with open("names.csv", "w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, rows[0], delimiter=";")
            writer.writeheader()
            writer.writerows(row | edits.get(n, {}) for n, row in enumerate(rows))
            writer.writerows({"document": "book.txt"} | row for row in added)
        return cli("correct", "names.csv", "book.txt", "-p", "mine")

    return run


def found():
    return [(each.text, each.label, each.id) for each in rulener.load("mine")(TEXT).entities]


def test_each_kind_of_edit_holds_on_the_next_run(correct):
    edits = {0: {"id": "K2"}, 1: {"label": ""}, 2: {"text": "New Basra"}, 3: {"label": "per"}}
    added = {"text": "Wasit", "label": "LOC", "after": "again"}
    assert "corrections.tsv: 5." in correct(edits, added).err
    assert found() == [
        *(("Kufa", "LOC", "K2"), ("New Basra", "LOC", None)),
        *(("Hira", "PER", None), ("Wasit", "LOC", None)),
    ]
    assert "corrections.tsv: 0." in correct(edits, added).err and check("mine").findings == []


def test_a_row_widened_over_a_struck_one_survives(correct):
    correct({0: {"text": "Kufa in Kufa"}, 1: {"label": ""}})
    assert found()[0][0] == "Kufa in Kufa"


def test_a_change_of_the_pack_is_not_taken_for_an_edit(correct):
    Path("mine/lexicons/local.tsv").write_text(PLACES.replace("Hira\tLOC\t\n", ""))
    assert "left out 1 rows" in correct({}).err
    assert read_corrections("mine/corrections.tsv") == []


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({"text": "Wasit", "label": "LOC"}, "stands 2 times"),
        ({"text": "Mosul", "label": "LOC"}, "is not in book.txt"),
        ({"text": "New", "label": "Location"}, "another spelling of `LOC`"),
        ({"text": "New", "label": "LOC", "document": "bok.txt"}, "Did you mean `book.txt`?"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_written(correct, row, message):
    outcome = correct({0: {"label": ""}}, row)
    assert outcome.status == 1 and "names.csv:6" in outcome.err and message in outcome.err
    assert not Path("mine/corrections.tsv").exists()


def test_a_text_that_has_changed_is_noticed(correct):
    Path("book.txt").write_text(f"A preface. {TEXT}")
    assert "has changed since" in correct({1: {"label": ""}}).err


def test_check_reports_corrections_that_contradict_each_other(make_pack):
    rows = "before\tname\tafter\tlabel\nleft\tKufa\t\tLOC\nHe left\tKufa\tin\t\n"
    Path(make_pack(), "corrections.tsv").write_text(rows)
    for files in ([], ["mine/corrections.tsv"]):
        (finding,) = check("mine", files).findings
        assert (finding.level, finding.line) == ("warning", 3)
        assert "no name here, and `Kufa` is LOC at" in finding.message
