import pytest

import rulener
from rulener.errors import RulenerError, RulenerWarning


@pytest.fixture
def found(tmp_path):
    def run(content, text="牛埔 台北 101", name="a.tsv"):
        (tmp_path / name).write_text(content, encoding="utf-8")
        return rulener.load("blank", [tmp_path / name])(text).entities

    return run


def test_a_jieba_dictionary_is_a_lexicon(found):
    (entity,) = found("魯蛇\n牛埔 5 ns\n台北 0 ns\n", name="user.dict")
    assert (entity.text, entity.label, entity.entries[0]["count"]) == ("牛埔", "LOC", "5")


@pytest.mark.parametrize(
    ("content", "names"),
    [("台北 101\n牛埔\n", ["牛埔", "台北 101"]), ("台北 101\n牛埔 7\n", ["牛埔", "台北"])],
)
def test_a_number_is_a_count_only_on_most_lines(tmp_path, content, names):
    (tmp_path / "a.txt").write_text(content, encoding="utf-8")
    entities = rulener.load("blank", [f"LOC={tmp_path / 'a.txt'}"])("牛埔 台北 101").entities
    assert [entity.text for entity in entities] == names


@pytest.mark.parametrize("content", ["LOC\t牛埔\nPER\t李白", "牛埔\tＬＯＣ", "牛埔\tLOC."])
def test_a_label_is_read_as_it_was_meant(found, content):
    assert [(entity.text, entity.label) for entity in found(content)] == [("牛埔", "LOC")]


def test_a_list_of_counts_gives_no_labels(found):
    with pytest.warns(RulenerWarning, match="has no labels"):
        assert found("牛埔\t5\n台北\t70\n") == []


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        ("22.9\t-120\t3", [22.9, -120, 3]),
        ("22,9\t−120°\t12,500", [22.9, -120, 12500]),
        ("٢٢٫٩ S\t120.5°E\t0,125", [-22.9, 120.5, 0.125]),
    ],
)
def test_numbers_are_read_as_they_are_typed(found, cells, numbers):
    row = found(f"name\tlabel\tLat\tlon\tweight\n牛埔\tLOC\t{cells}\n")[0].entries[0]
    assert [float(row[column]) for column in ("lat", "lon", "weight")] == numbers


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("name\tlabel\na\tTOWN\n牛埔 TOWN\n", ":3: `牛埔 TOWN` is one cell. Put a tab"),
        ("牛埔，LOC\n", ":1: .* is one cell"),
        ("村名\t性質\n牛埔\tLOC\n", ":1: this looks like a header"),
        ("name\n???\n", ":2: .*lost letters"),
        ("name\tvariants\na\tb|王?明\n", ":2: .*lost letters"),
        ("name\n#NAME?\n", ":2: .*spreadsheet's error"),
        ("name\tid\na\t1.1E+11\n", ":2: .*has rounded"),
        ("name\tparent\na\t1,1E+11\n", ":2: .*has rounded"),
        ('"a\nb\nc"\n', ":1: .*stray quote"),
        ("```tsv\nname\tlabel\na\tLOC\n```\n", ":4: .*Markdown"),
        ("name\tlat\tlon\na\t120\t22\n", ":2: in the column `lat`: .*-90 to 90"),
        ("name\tlat\tlon\na\t22\tnan\n", ":2: in the column `lon`"),
        ("name\tlat\tlon\na\t22\t\n", ":2: .*only one of"),
        ("name\tweight\na\t12.500\nb\t2.700.000\n", ":3: .*written as"),
        ("name\tweight\na\t-1\n", ":2: in the column `weight`"),
    ],
)
def test_a_fault_is_named_with_its_line(found, content, message):
    with pytest.raises(RulenerError, match=message):
        found(content)
