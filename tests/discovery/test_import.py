import pytest

import rulener
from rulener.discovery import import_lexicon
from rulener.errors import RulenerError, RulenerWarning

TRIPOLI = (
    "{id}\tTripoli\tTripoli\tTIP,طرابلس,Trablus,اطرابلس\t32.9\t13.2\tP\tPPLC\t{country}"
    "\t\t77\t\t\t\t1000\t\t21\tAfrica/Tripoli\t2020-01-01\n"
)


@pytest.fixture
def imported(tmp_path):
    def run(name, content, **options):
        (tmp_path / name).write_text(content, encoding="utf-8")
        added = import_lexicon(tmp_path / name, tmp_path / "local.tsv", **options).added
        assert not import_lexicon(tmp_path / name, tmp_path / "local.tsv", **options).added
        return added

    return run


def test_jieba(imported):
    assert imported(
        "user.dict", "\ufeff牛埔 5 ns\r\n\n魯蛇\nEdu Trust认证 20\n天龍 n\n今天天 0\n"
    ) == [
        {"name": "牛埔", "count": "5", "pos": "ns", "label": "LOC"},
        {"name": "魯蛇"},
        {"name": "Edu Trust认证", "count": "20"},
        {"name": "天龍", "pos": "n"},
    ]


def test_a_gate_list_with_features(imported):
    assert imported("firms.lst", "AT&T\nأرامكو&country=SA&id=7\n", label="ORG") == [
        {"name": "AT&T", "label": "ORG"},
        {"name": "أرامكو", "country": "SA", "id": "7", "label": "ORG"},
    ]


def test_a_gate_index_labels_its_lists(imported, tmp_path):
    (tmp_path / "city.lst").write_text("بدر\n", encoding="utf-8")
    (tmp_path / "men.lst").write_text("بدر\n", encoding="utf-8")
    assert imported("lists.def", "city.lst:location:city\nmen.lst:person\n") == [
        {"name": "بدر", "label": "LOC", "minor_type": "city"},
        {"name": "بدر", "label": "PER"},
    ]


def test_spacy_patterns_that_are_not_literal_are_reported(imported):
    lines = [
        '{"label": "GPE", "pattern": "تهران", "id": "thr"}',
        '{"label": "PERSON", "pattern": [{"LOWER": "ابن"}, {"TEXT": "سينا"}]}',
        '{"label": "SHOP", "pattern": [{"ORTH": "牛埔"}, {"ORTH": "商行"}]}',
        '{"label": "ORG", "pattern": [{"ORTH": "بنك", "OP": "?"}]}',
    ]
    with pytest.warns(RulenerWarning, match="line 4"):
        assert imported("patterns.jsonl", "\n".join(lines)) == [
            {"name": "تهران", "label": "LOC", "id": "thr"},
            {"name": "ابن سينا", "label": "PER"},
            {"name": "牛埔商行", "label": "SHOP"},
        ]


def test_spacy_lower_patterns_match_in_each_usual_case(imported, tmp_path):
    words = '{"LOWER": "bank"}, {"LOWER": "of"}, {"LOWER": "iran"}'
    imported("patterns.jsonl", f'{{"label": "ORG", "pattern": [{words}]}}')
    names = ["Bank of Iran", "bank of iran", "BANK OF IRAN", "Bank Of IRAN"]
    found = rulener.load("blank", [tmp_path / "local.tsv"])(", ".join(names)).entities
    assert [entity.text for entity in found] == names


@pytest.mark.parametrize(
    ("name", "row", "bad"),
    [
        ("a.dict", "{} 5 ns", "長" * 201),
        ("a.lst", "{}", "長" * 201),
        ("a.jsonl", '{{"label": "X", "pattern": "{}"}}', "長" * 201),
        ("a.jsonl", '{{"label": "X", "pattern": "{}"}}', '"'),
        ("a.csv", "{},X", "a,b"),
        ("a.csv", "{},X", "???"),
    ],
)
def test_a_bad_row_is_reported_and_the_rest_imported(tmp_path, name, row, bad):
    top = "name,label" if name == "a.csv" else ""
    lines = [top, *map(row.format, ["牛埔", bad, "大樹"])]
    (tmp_path / name).write_text("\n".join(lines), encoding="utf-8")
    changes = import_lexicon(tmp_path / name, tmp_path / "local.tsv")
    assert [entry["name"] for entry in changes.added] == ["牛埔", "大樹"]
    assert [fault.line for fault in changes.skipped] == [3]


def test_an_overlong_variant_costs_only_itself(imported):
    rows = imported("a.csv", f"name,variants\n牛埔,{'長' * 201}|牛浦\n")
    assert rows == [{"name": "牛埔", "variants": "牛浦"}]


def test_geonames_keeps_namesakes_and_can_keep_one_script(imported):
    dump = TRIPOLI.format(id=1, country="LY") + TRIPOLI.format(id=2, country="LB")
    rows = imported("cities.txt", dump, script="Arabic")
    assert [(row["name"], row["variants"], row["id"], row["country"]) for row in rows] == [
        ("طرابلس", "اطرابلس", "1", "LY"),
        ("طرابلس", "اطرابلس", "2", "LB"),
    ]


def test_a_table_with_its_own_column_names(imported):
    table = "Code;村名;Name\n07;牛埔;Niupu\n"
    assert imported("villages.csv", table, columns={"name": "村名", "id": "code"}) == [
        {"id": "07", "name": "牛埔", "source_name": "Niupu"}
    ]


@pytest.mark.parametrize(
    ("name", "content", "options", "cause"),
    [
        ("a.csv", "village,code\n牛埔,7\n", {}, "--column name="),
        ("a.csv", "name,code\n牛埔,7\n", {"columns": {"id": "cod"}}, "Did you mean `code`"),
        ("a.csv", "name,code\n,7\n", {}, "a.csv:2: the row has no name"),
        ("a.def", "gone.lst:location\n", {}, "a.def:1: The list `gone.lst`"),
        ("a.jsonl", '{"label": "LOC"}\n', {}, "a.jsonl:1: Expected one JSON object"),
        ("a.txt", "1\tx\n", {"format": "geonames"}, "19 columns"),
        ("a.txt", "牛埔\n", {"format": "jeiba"}, "Did you mean `jieba`"),
        ("a.txt", "牛埔\n", {"script": "Hanzi"}, "not a script"),
        ("a.txt", "\n", {}, "no entries"),
    ],
)
def test_bad_sources_say_what_to_do(imported, tmp_path, name, content, options, cause):
    with pytest.raises(RulenerError) as caught:
        imported(name, content, **options)
    assert cause in str(caught.value)
    assert not (tmp_path / "local.tsv").exists()
