import csv
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rulener
from rulener.discovery import UnknownWord, add_entries, review, update_lexicon, write_sheet
from rulener.discovery.search import is_taken_in
from rulener.errors import RulenerError, RulenerWarning
from rulener.files import read_table

HEADER = ["name", "keep", "label", "pos", "count", "score", "context"]
ROWS = [
    ["牛埔", "Y", "LOC", "PROPN", "4", "0.95", "到牛埔看泥岩, 再回家"],
    ["農技", "true", "", "NOUN", "2", "0.80", "農技專家"],
    ["臺灣坡", "no", "LOC", "PROPN", "1", "0.91", "臺灣坡地"],
    ["泰方", "", "", "NOUN", "2", "0.70", "泰方人員"],
    ["使泰", "", "", "VERB", "2", "0.20", "使泰方"],
]
LEXICON = "name\tlabel\tpos\n牛埔\tLOC\tPROPN\n農技\t\tNOUN\n"


def save(path, rows, delimiter="\t", encoding="utf-8"):
    with open(path, "w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows(rows)
    return path


def text_of(path):
    return path.read_bytes().decode("utf-8-sig")


def names_in(path):
    return [row[0] for row in read_table(path, ["name"]).rows]


@pytest.fixture
def into(tmp_path):
    return tmp_path / "lexicons" / "local.tsv"


@pytest.fixture
def sheet(tmp_path):
    return save(tmp_path / "week.tsv", [HEADER, *ROWS])


def test_yes_is_added_no_is_remembered_and_blank_waits(sheet, into):
    changes = update_lexicon(sheet, into)
    assert text_of(into) == LEXICON
    assert names_in(into.with_name("local.rejected.tsv")) == changes.rejected == ["臺灣坡"]
    assert changes.waiting == 2


def test_a_second_run_touches_no_file(sheet, into):
    update_lexicon(sheet, into)
    before = {path: path.stat().st_ino for path in into.parent.glob("*.tsv")}
    changes = update_lexicon(sheet, into)
    assert (changes.added, changes.rejected, changes.conflicts) == ([], [], [])
    assert {path: path.stat().st_ino for path in into.parent.glob("*.tsv")} == before


def test_a_dry_run_reports_and_writes_nothing(sheet, into):
    assert len(update_lexicon(sheet, into, dry_run=True).added) == 2
    assert not into.parent.exists()


@pytest.mark.parametrize(
    ("name", "delimiter", "encoding"),
    [("a.csv", ",", "utf-8-sig"), ("a.csv", ";", "utf-8"), ("a.txt", "\t", "utf-16")],
)
def test_the_sheet_may_come_back_in_any_dialect(tmp_path, into, name, delimiter, encoding):
    rows = [["Week 12"], [], [cell.title() for cell in HEADER], *ROWS, [""] * 7]
    update_lexicon(save(tmp_path / name, rows, delimiter, encoding), into)
    assert text_of(into) == LEXICON


def test_the_sheet_may_come_back_as_a_workbook(tmp_path, into):
    book = openpyxl.Workbook()
    for row in [HEADER[:4], ["牛埔", 1, "LOC", "PROPN"], ["農技", True, None, "NOUN"]]:
        book.active.append(row)
    book.save(tmp_path / "week.xlsx")
    update_lexicon(tmp_path / "week.xlsx", into)
    assert text_of(into) == LEXICON


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (["泰方", "maybe"], "`maybe` is not a mark"),
        (["泰方 y"], "is one cell"),
        (["", "y"], "needs a `name`"),
        (["??", "y"], "lost letters"),
        (["牛埔", "n"], "Line 2 marks this name the other way"),
        (["泰方", "", "", "", "2", "high"], "not a number"),
    ],
)
def test_a_bad_row_stops_everything_and_names_its_line(tmp_path, into, row, cause):
    with pytest.raises(RulenerError, match=cause) as caught:
        update_lexicon(save(tmp_path / "a.tsv", [HEADER, ROWS[0], row]), into, min_score=0.5)
    assert caught.value.line == 3
    assert not into.exists()


def test_min_score_takes_unmarked_rows_but_never_rejected_ones(tmp_path, sheet, into):
    update_lexicon(sheet, into)
    unmarked = [[name, "", *rest[:3], rest[3].replace(".", ",")] for name, _, *rest in ROWS]
    update_lexicon(save(tmp_path / "b.tsv", [HEADER, *unmarked]), into, min_score=0.7)
    assert names_in(into) == ["牛埔", "農技", "泰方"]


def test_conflicts_are_reported_and_overwrite_nothing(sheet, into):
    into.parent.mkdir()
    old = "name\tlabel\tpos\tvariants\n牛埔\tPER\t\t\n台灣坡\tLOC\t\t臺灣坡\n"
    into.write_bytes(old.encode())
    changes = update_lexicon(sheet, into)
    assert [(found.name, found.line) for found in changes.conflicts] == [("牛埔", 2), ("臺灣坡", 3)]
    assert text_of(into) == old + "農技\t\tNOUN\t\n"


@pytest.mark.filterwarnings("ignore:.*has no heading")
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("", "name,label,pos\n牛埔,LOC,PROPN\n"),
        ("大樹,LOC", "name,label,pos\n大樹,LOC\n牛埔,LOC,PROPN\n"),
        (
            'Places\r\nNote;Name;Label\r\n"a;b";大樹;LOC\r\n',
            'Places\r\nNote;Name;Label;pos\r\n"a;b";大樹;LOC\r\n;牛埔;LOC;PROPN\r\n',
        ),
        (
            "name\tlabel\n大樹\tLOC\tx\n",
            "name\tlabel\tcolumn_3\tpos\n大樹\tLOC\tx\n牛埔\tLOC\t\tPROPN\n",
        ),
        ('name,"a\nb",label\n大樹,x,LOC\n', 'name,"a\nb",label,pos\n大樹,x,LOC\n牛埔,,LOC,PROPN\n'),
    ],
)
def test_the_lexicon_keeps_its_lines_columns_and_dialect(tmp_path, old, new):
    path = tmp_path / "places.csv"
    path.write_bytes(old.encode())
    add_entries(path, [{"name": "牛埔", "label": "LOC", "pos": "PROPN"}])
    assert text_of(path) == new


def test_columns_that_the_reviewer_added_are_kept(tmp_path, into):
    update_lexicon(save(tmp_path / "a.tsv", [[*HEADER, "ID", "Note"], [*ROWS[0], "7", "ok"]]), into)
    assert text_of(into) == "name\tlabel\tpos\tid\tNote\n牛埔\tLOC\tPROPN\t7\tok\n"


@pytest.mark.parametrize("name", ["week.tsv", "book.xlsx", "list.tsv.gz"])
def test_a_target_that_would_be_ruined_is_refused(tmp_path, sheet, name):
    before = sheet.read_bytes()
    with pytest.raises(RulenerError):
        update_lexicon(sheet, tmp_path / name)
    assert sheet.read_bytes() == before


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.text("=+-@'\",;＝a牛", min_size=1, max_size=5))
def test_no_cell_is_a_formula_and_every_name_comes_back(tmp_path_factory, name):
    folder = tmp_path_factory.mktemp("round-trip")
    write_sheet([UnknownWord(name, "", "", 1, 0.9, name)], folder / "week.tsv")
    update_lexicon(folder / "week.tsv", folder / "local.tsv", min_score=0.5)
    assert names_in(folder / "local.tsv") == [name]
    for path in folder / "week.tsv", folder / "local.tsv":
        assert path.read_bytes().startswith(b"\xef\xbb\xbf")
        rows = csv.reader(text_of(path).splitlines(), delimiter="\t")
        assert not any(cell.startswith(tuple("=+-@＝")) for row in rows for cell in row)


def test_updates_at_the_same_time_lose_no_entry(into):
    names = [f"村{number}" for number in range(12)]
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda name: add_entries(into, [{"name": name}]), names))
    assert sorted(names_in(into)) == sorted(names)


def test_a_kill_while_writing_leaves_the_old_file_and_no_lock(sheet, into):
    add_entries(into, [{"name": "大樹"}])
    dies = (
        "import os, sys; from rulener.discovery import add_entries; "
        "os.fsync = lambda _: os._exit(9); add_entries(sys.argv[1], [{'name': 'x'}])"
    )
    assert subprocess.run([sys.executable, "-c", dies, into]).returncode == 9
    update_lexicon(sheet, into)
    assert names_in(into) == ["大樹", "牛埔", "農技"]
    assert not list(into.parent.glob("*.tmp"))


def test_a_new_sheet_keeps_what_the_reviewer_wrote(tmp_path):
    rows = [[*HEADER, "Note"], *ROWS[:3], [*ROWS[3], "ask"], ROWS[4]]
    sheet = save(tmp_path / "week.csv", rows, ";", "utf-16")
    words = [UnknownWord(name, "PER", "", 9, 0.5, "a\x1b") for name in ("新詞", "牛埔")]
    assert write_sheet(words, sheet) == 3
    assert [[*row[:5], row[7]] for row in read_table(sheet, HEADER).rows] == [
        ["新詞", "", "PER", "", "9", ""],
        ["牛埔", "Y", "LOC", "PROPN", "9", ""],
        [*ROWS[1][:5], ""],
        [*ROWS[2][:5], ""],
        [*ROWS[3][:5], "ask"],
    ]
    assert "\x1b" not in text_of(sheet)


def test_marks_leave_the_sheet_once_they_are_taken_in(sheet, into):
    review([{"name": "牛埔", "label": "LOC"}], ["臺灣坡"], into)
    write_sheet([], sheet, is_taken_in=is_taken_in(rulener.load("blank", [into])))
    assert names_in(sheet) == ["農技"]


@pytest.mark.parametrize("old", [LEXICON.encode(), "牛埔\ty\n".encode(), "牛埔".encode("big5")])
def test_a_sheet_replaces_no_other_table(sheet, old):
    sheet.write_bytes(old)
    with pytest.raises(RulenerError):
        write_sheet([], sheet)
    assert sheet.read_bytes() == old


def test_the_lexicon_is_read_in_the_named_encoding(sheet, tmp_path):
    into = save(tmp_path / "old.tsv", [["許功蓋", "PER"]], encoding="big5")
    before = into.read_bytes()
    with pytest.raises(RulenerError, match="--encoding"):
        update_lexicon(sheet, into)
    with pytest.warns(RulenerWarning, match="now UTF-8"):
        update_lexicon(sheet, into, encoding="big5")
    assert names_in(into) == ["許功蓋", "牛埔", "農技"]
    assert (tmp_path / "old.tsv.bak").read_bytes() == before


def test_an_id_that_lost_its_zeros_is_no_new_entry(into):
    add_entries(into, [{"name": "牛埔", "id": "00007"}])
    assert add_entries(into, [{"name": "牛埔", "id": "7"}]).present == ["牛埔"]


def test_a_row_that_would_stop_the_pack_from_loading_is_refused(into):
    with pytest.raises(RulenerError, match="Did you mean `accept`"):
        add_entries(into, [{"name": "大樹"}, {"name": "牛埔", "action": "acept"}])
    assert not into.exists()
