import csv
import io

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulener.errors import RulenerError
from rulener.files import guard_cell, read_table, workbook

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
    ],
)
def test_every_way_of_saving_gives_the_same_rows(tmp_path, name, content):
    table = read(tmp_path, name, content)
    assert (table.header, table.rows) == (COLUMNS, ROWS)


@pytest.mark.parametrize(
    ("name", "content", "rows"),
    [
        ("a.csv", "مكة;LOC\n高雄市;LOC\n", ROWS),
        ("a.tsv", "مكة,LOC\n高雄市,LOC\n", ROWS),
        ("a.txt", "Paris, Texas\nRome\n", [["Paris, Texas"], ["Rome"]]),
        ("a.tsv", "a\tX\nname\tX\n", [["a", "X"], ["name", "X"]]),
        ("a.tsv", '"a\tX\nb\tX\n"c" d\tX\n', [['"a', "X"], ["b", "X"], ['"c" d', "X"]]),
        ("a.tsv", "", []),
    ],
)
def test_tables_without_a_header(tmp_path, name, content, rows):
    table = read(tmp_path, name, content)
    assert (table.header, table.rows) == (None, rows)


def test_rows_know_their_lines_and_fill_the_header(tmp_path):
    table = read(tmp_path, "a.csv", 'Title\nname,Note\n"a","two\nlines"\n\nb\n')
    assert (table.header, table.header_line, table.delimiter) == (["name", "Note"], 2, ",")
    assert (table.rows, table.lines) == ([["a", "two\nlines"], ["b", ""]], [3, 6])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('name,label\n"a,X\nb,X\n', ":2: A quoted cell"),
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
    table = read_table(tmp_path / "a.xlsx", COLUMNS)
    assert (table.rows, table.lines) == ([["مكة", "LOC", "12"], ["高雄市", "LOC", ""]], [4, 5])
    with pytest.raises(RulenerError, match="not a sound"):
        read(tmp_path, "b.xlsx", "name\n")
    monkeypatch.setattr(workbook, "MAX_FILE_SIZE", 100)
    with pytest.raises(RulenerError, match="limit of 100 bytes"):
        read_table(tmp_path / "a.xlsx", COLUMNS)


CELLS = st.text("aب高 \t\r\n,;\"'=+-@1", min_size=1, max_size=6).map(str.strip).filter(bool)


@given(st.lists(st.lists(CELLS, min_size=2, max_size=2)), st.sampled_from("\t,;"))
def test_guarded_cells_come_back_as_they_were(tmp_path_factory, rows, delimiter):
    sheet = io.StringIO()
    guarded = [[guard_cell(cell) for cell in row] for row in rows]
    csv.writer(sheet, delimiter=delimiter).writerows([COLUMNS, *guarded])
    assert not any(cell[0] in "=+@" for row in guarded for cell in row)
    assert read(tmp_path_factory.getbasetemp(), "sheet.csv", sheet.getvalue()).rows == rows


@pytest.mark.parametrize("header", ["", "name,label\n"])
def test_a_markdown_fence_is_no_row(tmp_path, header):
    assert read(tmp_path, "a.txt", f"```csv\n{header}مكة,LOC\n高雄市,LOC\n```\n").rows == ROWS
