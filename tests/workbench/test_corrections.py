import pytest
from hypothesis import given
from hypothesis import strategies as st

import rulener
from rulener.files.corrections import (
    Correction,
    Occurrences,
    contradictions,
    edit_corrections,
    read_corrections,
)

HEADER = "before\tname\tafter\tlabel\tid\n"


def row_for(text, start, end, pack="blank"):
    engine = rulener.load(pack)
    folding = engine.pack.settings.fold
    return Occurrences(text, engine.fold, folding.ignore + folding.breaks).correction(start, end)


def test_rows_come_back_as_written_and_can_be_removed(tmp_path):
    path = tmp_path / "corrections.tsv"
    rows = [Correction("", "عمر", 'said "so', "PER", "Q1"), Correction("=1 +", "Kufa", "")]
    assert read_corrections(path) == []
    edit_corrections(path, rows)
    assert read_corrections(path) == rows and [c.line for c in read_corrections(path)] == [2, 3]
    edit_corrections(path, [Correction("=1 +", "Kufa", "", "LOC")], remove=rows[:1])
    assert read_corrections(path) == [Correction("=1 +", "Kufa", "", "LOC")]


def test_a_file_from_a_spreadsheet_keeps_its_form(tmp_path):
    path = tmp_path / "corrections.tsv"
    top = "Name;Label;Before;After;note\r\nKufa;LOC;to;;mine\r\n"
    path.write_bytes(f'{top}Basra;;in;;"two\r\nlines"\r\n'.encode("utf-8-sig"))
    edit_corrections(path, [Correction("at", "Hira", "", "LOC")], [Correction("in", "Basra", "")])
    expected = top.replace("note", "note;id") + "Hira;LOC;at;;;\r\n"
    assert path.read_bytes() == expected.encode("utf-8-sig")


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        ("to\tKufa\t\tLOC\n", 1, "no column `before`"),
        ("before\tname\tafter\tlable\n", 1, "no column `label`"),
        (f"{HEADER}to\tKufa\t\tLOC\nto\t\t\tLOC\n", 3, "needs a `name`"),
        (f"{HEADER}to\tKufa\t\t\tQ1\n", 2, "no `label`"),
        (f"{HEADER}{'a' * 201}\tKufa\t\tLOC\n", 2, "up to 200"),
    ],
)
def test_a_bad_row_is_named_by_its_line(tmp_path, content, line, cause):
    (tmp_path / "corrections.tsv").write_text(content)
    with pytest.raises(rulener.RulenerError, match=cause) as caught:
        read_corrections(tmp_path / "corrections.tsv")
    assert caught.value.line == line


def test_a_row_takes_the_fewest_words_that_single_it_out():
    text = "one day he left Kufa at dawn again\nthat day he left Kufa at dawn too\nso to Basra now"
    assert row_for(text, 16, 20) == Correction("day he left", "Kufa", "at dawn again")
    assert row_for(text, 75, 80) == Correction("so to", "Basra", "now")
    assert row_for("first\nKufa\nsecond\nKufa", 6, 10) == Correction("first", "Kufa", "second Kufa")
    assert row_for("今天大家齊聚一堂討論問題", 4, 6) == Correction("今天大家", "齊聚", "一堂討論")


def test_markup_stays_out_of_a_row():
    text = "ثم قال PageV01P003 له عمر\n~~بن سعد [1] إني خارج"
    row = row_for(text, text.index("عمر"), text.index(" [1]"), "arabic-classical")
    assert row == Correction("قال له", "عمر بن سعد", "إني خارج")


@given(st.lists(st.sampled_from(["a ", "bb ", "市", "c\n"]), min_size=1, max_size=30), st.data())
def test_a_row_applies_at_the_span_that_it_was_made_for(words, data):
    at = data.draw(st.integers(0, len(words) - 1))
    start, end = len("".join(words[:at])), len("".join(words[: at + 1]))
    occurrences = Occurrences("".join(words), str.lower)
    row = occurrences.correction(start, end)
    assert occurrences.overlapping(start, end, [row]) == [row]


def test_a_row_does_not_apply_to_its_neighbours():
    occurrences, row = Occurrences("to Kufa now", str.lower), Correction("TO", "kufa", "now")
    spans = [(0, 3), (0, 4), (6, 11), (7, 11)]
    assert [len(occurrences.overlapping(*span, [row])) for span in spans] == [0, 1, 1, 0]


def test_contradictions():
    rows = [
        Correction("he left", "Kufa", "at dawn", "LOC"),
        Correction("left", "KUFA", "at", "loc"),
        Correction("he", "left", "Kufa", "X"),
        Correction("he", "left Kufa", "at dawn"),
        Correction("to", "Kufa", "", "PER"),
    ]
    found = [(rows.index(a), rows.index(b)) for a, b in contradictions(rows, str.lower)]
    assert found == [(0, 3), (1, 3), (2, 3)]
    assert list(contradictions([], str.lower)) == []
