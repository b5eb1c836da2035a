import csv
import io
import re
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulener.errors import RulenerError, RulenerWarning
from rulener.files import guard_cell, read_table, stream_table, text, workbook

COLUMNS = ["name", "label"]
ROWS = [["مكة", "LOC"], ["高雄市", "LOC"]]


def read(folder, name, content):
    (folder / name).write_bytes(content.encode())
    return read_table(folder / name, COLUMNS)


@pytest.mark.parametrize("name", ["a.tsv", "a.csv", "a.txt"])
@pytest.mark.parametrize(
    "content",
    [
        "name\tlabel\nمكة\tLOC\n高雄市\tLOC",
        "\ufeffName,LABEL\r\nمكة,LOC\r\n高雄市,LOC\r\n",
        "name;label\rمكة;LOC\r;\r高雄市;LOC\r",
        'sep=;\n"name";"label"\n"مكة";"LOC"\n"高雄市"; "LOC"\n',
        "Places, checked\n\n\u200f name \tlabel\n\n مكة\u00a0\tLOC \n\t\n高雄市\tLOC\n\n",
        "Name,Places of old\nname\tlabel\nمكة\tLOC\n高雄市\tLOC",
        "名稱,類型\nمكة,LOC\n高雄市,LOC",
        "أماكن;٢٠٢٤\nالاسم;النوع\nمكة;LOC\n高雄市;LOC",
        "name\tlabel\nمكة\tLOC\n\ufeffname\tlabel\n高雄市\tLOC_x000D_\t\t",
    ],
)
def test_every_way_of_saving_gives_the_same_rows(tmp_path, name, content):
    table = read(tmp_path, name, content)
    assert (table.header, list(table.rows)) == (COLUMNS, ROWS)


@pytest.mark.parametrize(
    ("name", "content", "rows"),
    [
        ("a.csv", "مكة;LOC\n高雄市;LOC\n", ROWS),
        ("a.tsv", "مكة,LOC\n高雄市,LOC\n", ROWS),
        ("a.txt", "Paris, Texas\nRome\n", [["Paris, Texas"], ["Rome"]]),
        ("a.tsv", "a\tX\nname\tX\n", [["a", "X"], ["name", "X"]]),
        ("a.tsv", '"a\tX\nb\tX\n"c" d\tX\n', [['"a', "X"], ["b", "X"], ['"c" d', "X"]]),
        ("a.tsv", '"a\tX\nb\tX\nc"\tX\n', [['"a', "X"], ["b", "X"], ['c"', "X"]]),
        ("a.tsv", "Name\tORG\nb\tLOC\n", [["Name", "ORG"], ["b", "LOC"]]),
        ("a.tsv", "a\tX\nName\tY\n", [["a", "X"], ["Name", "Y"]]),
        ("a.tsv", "北京\t地名\n李白\t人名\n", [["北京", "地名"], ["李白", "人名"]]),
        ("a.txt", "a\nb\nc\nd\nName\n", [["a"], ["b"], ["c"], ["d"], ["Name"]]),
        ("a.txt", "a\nb\nc\nd\nname\n", [["a"], ["b"], ["c"], ["d"], ["name"]]),
        ("a.txt", "高雄\n姓名\n", [["高雄"], ["姓名"]]),
        ("a.tsv", "", []),
    ],
)
def test_tables_without_a_header(tmp_path, name, content, rows):
    table = read(tmp_path, name, content)
    assert (table.header, list(table.rows)) == (None, rows)


@pytest.mark.parametrize("title", ["Places,2024\nname", "Places,2024\n,\nName", "# a,b\nName"])
def test_a_title_of_two_cells(tmp_path, title):
    table = read(tmp_path, "a.csv", f"{title},note\nمكة,old\n")
    assert (table.header, list(table.rows)) == (["name", "note"], [["مكة", "old"]])


@pytest.mark.parametrize(("mark", "delimiter"), [('"', "\t"), ("〃", "\t"), ('""""', ",")])
def test_a_ditto_mark_repeats_the_cell_above(tmp_path, mark, delimiter):
    content = "name|label|x\na|LOC|1\n" + f"b|{mark}|2\nc|{mark}|{mark}\nd|{mark}\n" * 100
    rows = read(tmp_path, "a.txt", content.replace("|", delimiter)).rows
    assert rows[1:] == [["b", "LOC", "2"], ["c", "LOC", "2"], ["d", "LOC", ""]] * 100


def test_ditto_marks_typed_in_csv_open_no_quote(tmp_path):
    table = read(tmp_path, "a.csv", 'name,label\na,LOC\nb,"\nc,"\nd,"\n')
    assert list(table.cells("label")) == ["LOC"] * 4


def test_an_overlong_line_costs_only_itself(tmp_path, monkeypatch):
    monkeypatch.setattr(text, "MAX_RECORD_SIZE", 9)
    (tmp_path / "a.csv").write_text("text\n0123456789\nb\n")
    faults = []
    _, rows = stream_table(tmp_path / "a.csv", ["text"], on_error=faults.append)
    assert list(rows) == [(2, [""]), (3, ["b"])]
    assert [fault.line for fault in faults] == [2]


def test_cells_with_no_heading_are_kept(tmp_path):
    with pytest.warns(RulenerWarning, match="column 3 has no heading"):
        table = read(tmp_path, "a.tsv", 'name\tlabel\na\tLOC\nb\tLOC\t="007"\n')
    assert table.header == ["name", "label", "column_3"]
    assert list(table.rows) == [["a", "LOC", ""], ["b", "LOC", "007"]]


def test_rows_know_their_lines_and_fill_the_header(tmp_path):
    table = read(tmp_path, "a.csv", 'Title\nname,Note\n"a","two\nlines"\n\nb\n')
    assert (table.header, table.header_line, table.delimiter) == (["name", "Note"], 2, ",")
    assert (list(table.rows), list(table.lines)) == ([["a", "two\nlines"], ["b", ""]], [3, 6])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('name,label\n"a,X\nb,X\n', ":2: A quoted cell"),
        ("name,label\nParis, Texas,LOC\n", ":2: This row has 3 cells under 2"),
        ("name\tlabel\nParis\t\tLOC\n", ":2: This row has 3 cells under 2"),
        ("Smith\nName\nJones\n", ":2: `Name` may be an entry"),
        ("村名,類型\n牛埔,LOC\n", ":1: The header has no column `name`"),
        ("name,Name\n", ":1: Two columns"),
        ("place,label\na,X\n", ":1: The header has no column `name`"),
    ],
)
def test_an_ambiguous_table_is_refused(tmp_path, content, message):
    with pytest.raises(RulenerError, match=message):
        read(tmp_path, "a.csv", content)


def test_a_workbook_is_read_from_the_sheet_with_the_header(tmp_path, monkeypatch):
    book = openpyxl.Workbook()
    book.active.append(["Notes on this list"])
    sheet = book.create_sheet()
    for row in (["Places"], [], ["Name", "Label", "id"], ["مكة", "LOC", 12.0], ["高雄市", "LOC"]):
        sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    with pytest.warns(RulenerWarning, match="not read: `Sheet`"):
        table = read_table(tmp_path / "a.xlsx", COLUMNS)
    assert (list(table.rows), list(table.lines)) == (
        [["مكة", "LOC", "12"], ["高雄市", "LOC", ""]],
        [4, 5],
    )
    with pytest.raises(RulenerError, match="not a sound"):
        read(tmp_path, "b.xlsx", "name\n")
    monkeypatch.setattr(workbook, "MAX_FILE_SIZE", 100)
    with pytest.raises(RulenerError, match="limit of 100 bytes"):
        read_table(tmp_path / "a.xlsx", COLUMNS)


def test_every_sheet_with_the_header_is_read_as_it_is_shown(tmp_path):
    book = openpyxl.Workbook()
    places, people = book.active, book.create_sheet("People")
    for row in (["name", "label", "id"], ["a", "LOC", 7], ["b_x000D_\nc", None, 1.1e11]):
        places.append([None, *row])
    places["D2"].number_format = "00000"
    places.merge_cells("C2:C3")
    for row in (["People"], ["id", "Name", "died"], [1.2e17, "d", "#N/A"]):
        people.append(row)
    book.save(tmp_path / "a.xlsx")
    table = read_table(tmp_path / "a.xlsx", [*COLUMNS, "id"])
    assert table.header == ["name", "label", "id", "died"]
    assert list(table.rows) == [
        ["a", "LOC", "00007", ""],
        ["b\nc", "LOC", "110000000000", ""],
        ["d", "", "1.20000000000000E+17", "#N/A"],
    ]
    assert str(table.error(table.lines[2], "Wrong.")).endswith(":3: In `People`: Wrong.")


def test_sheets_with_no_header_are_ambiguous(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    book.create_sheet().append(ROWS[0])
    book.save(tmp_path / "a.xlsx")
    with pytest.raises(RulenerError, match="No sheet has a column `name`"):
        read_table(tmp_path / "a.xlsx", COLUMNS)


def test_an_old_workbook():
    table = read_table(Path(__file__).with_name("places.xls"), COLUMNS)
    assert (table.header, list(table.rows)) == (COLUMNS, ROWS)


# A lone quote is a ditto mark, and a tab beside a line break the sign of a stray quote.
CELLS = (
    st.sampled_from(["\t", "\r\n"])
    .flatmap(lambda space: st.text(f"aب高 {space},;\"'=+-@1", min_size=1, max_size=6))
    .map(str.strip)
    .filter(lambda cell: cell not in ("", '"') and not re.fullmatch('="1+"', cell))
)


@given(st.lists(st.lists(CELLS, min_size=2, max_size=2)), st.sampled_from("\t,;"))
def test_guarded_cells_come_back_as_they_were(tmp_path_factory, rows, delimiter):
    sheet = io.StringIO()
    guarded = [[guard_cell(cell) for cell in row] for row in rows]
    csv.writer(sheet, delimiter=delimiter).writerows([COLUMNS, *guarded])
    assert not any(re.search("(^|;)[=+@]", cell) for row in guarded for cell in row)
    assert list(read(tmp_path_factory.getbasetemp(), "sheet.csv", sheet.getvalue()).rows) == rows
