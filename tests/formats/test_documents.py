from datetime import date

import pandas as pd
import pytest

from rulener.errors import RulenerError, RulenerWarning
from rulener.formats import plain, read_documents


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def read(name, content, **options):
    with open(name, "wb") as file:
        file.write(content if isinstance(content, bytes) else content.encode())
    errors = []
    found = list(read_documents(name, on_error=errors.append, **options))
    return [(item.id, item.text, item.fields) for item in found], [error.line for error in errors]


def test_a_text_is_one_document_or_one_a_line():
    content = "a\u2028b\r\n\r\nc"
    assert read("a.txt", content) == ([("a.txt", content, {})], [])
    lines = [("a.txt:1", "a\u2028b", {}), ("a.txt:2", "", {}), ("a.txt:3", "c", {})]
    assert read("a.txt", content, lines=True) == (lines, [])


def test_bad_json_records_are_reported_and_the_rest_is_read():
    bad = [b"{", b"[]", b'{"x": 1}', b'{"text": 1}', b'{"text": "\\ud800"}', b'{"text": "\xff"}']
    bad += [b'{"text": "", "x": ' + b"[" * depth + b"]" * depth + b"}" for depth in (200, 9000)]
    good = '{"id": "k", "Text": "مكة", "year": 8}'.encode()
    found, errors = read("a.jsonl", b"\n".join([good, *bad, b"", b'{"text": ""}']))
    assert found == [("k", "مكة", {"year": 8}), ("a.jsonl:11", "", {})]
    assert errors == list(range(2, 10))


@pytest.mark.parametrize("name", ["a.json", "a.jsonl"])
@pytest.mark.parametrize(
    "content", ['[{"text": "a"},\n{"text": "b"}]', '{"text": "a"}\n{"text": "b"}']
)
def test_json_is_an_array_or_lines_under_either_suffix(name, content):
    assert read(name, content) == ([(f"{name}:1", "a", {}), (f"{name}:2", "b", {})], [])


def test_table_rows_keep_their_text_and_other_columns():
    content = 'Export\nBody;year;year;\n" a\nb";1;2;\nc;1;2;;9\n"open;1\n;;\nd\n'
    found, errors = read("a.csv", content, field="body")
    assert found == [
        ("a.csv:3", " a\nb", {"year": "1", "year_3": "2"}),
        ("a.csv:8", "d", {"year": "", "year_3": ""}),
    ]
    assert sorted(errors) == [5, 6]


def test_a_missing_column_lists_the_others(tmp_path):
    (tmp_path / "a.csv").write_text("title,body\na,b\n")
    with pytest.raises(RulenerError, match="first row has title, body"):
        list(read_documents("a.csv"))


def test_folders_are_read_in_order_without_hidden_files(tmp_path):
    for name in ("in/b.txt", "in/a.txt", "in/.hidden", "in/c/d.txt", "in/.git/e"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(name)
    assert [item.text for item in read_documents(["in"])] == ["in/a.txt", "in/b.txt", "in/c/d.txt"]


@pytest.mark.parametrize("content", ["one two\n" * 40, "字" * 333])
def test_a_huge_text_comes_in_parts_that_know_their_offsets(monkeypatch, content):
    monkeypatch.setattr(plain, "MAX_RECORD_SIZE", 100)
    with pytest.warns(RulenerWarning, match="in parts"):
        parts, _ = read("a.txt", content)
    assert "".join(text for _, text, _ in parts) == content
    assert all(len(text) <= 100 and content.startswith(text, at["offset"]) for _, text, at in parts)


def test_parquet_rows_are_records():
    pd.DataFrame({"body": ["مكة", None], "year": [8, 9]}).to_parquet("a.parquet")
    found = [(d.id, d.text, d.fields) for d in read_documents("a.parquet", field="body")]
    assert found == [("a.parquet:1", "مكة", {"year": 8}), ("a.parquet:2", "", {"year": 9})]
    assert read("b.parquet", "text") == ([], [None])


def test_each_record_has_its_own_date(tmp_path):
    (tmp_path / "a.csv").write_text("text,Day\na,2024-03-20\nb, \nc,soon\nd,2023-01-05 10:30\n")
    errors = []
    found = read_documents("a.csv", date_field="day", on_error=errors.append)
    assert [item.reference_date for item in found] == [date(2024, 3, 20), None, date(2023, 1, 5)]
    assert [(str(error)[:18], "soon" in str(error)) for error in errors] == [
        ("a.csv:4: In `Day`:", True)
    ]
    with pytest.raises(RulenerError, match="Did you mean `Day`"):
        list(read_documents("a.csv", date_field="days"))
