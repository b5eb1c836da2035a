"""The index, read back with the libraries that its users would open it with."""

import json
from pathlib import Path

import openpyxl
import pandas
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rulener
from rulener import Document, Entity
from rulener.reports import build_index


def rows(outcome):
    assert outcome.status == 0, outcome.err
    return {row["name"]: row for row in map(json.loads, outcome.out.splitlines())}


def test_a_row_for_each_referent(cli, names):
    found = rows(cli("index", "one.txt", "two.txt", *names))
    assert list(found)[:2] == ["Zayd", "Hind"]
    assert found["Basra"] == {
        **{"name": "Basra", "label": "LOC", "id": "P1", "count": 2, "documents": 1},
        **{"forms": ["Basra", "Bassora"], "pages": ["1", "2"], "note": '=HYPERLINK("x")'},
        **{"entry_count": "7", "lat": 30.5, "lon": 47.8, "where": ["one.txt"]},
    }
    assert (found["Hind"]["count"], found["Hind"]["documents"]) == (3, 2)


def test_a_doubtful_place_has_no_id_and_no_point(cli, names):
    tripoli = rows(cli("index", "two.txt", *names))["Tripoli"]
    assert (tripoli["id"], tripoli["note"], "lat" in tripoli) == (None, "Libya | Lebanon", False)


def test_pages_of_several_books_name_the_book(cli, names):
    Path("two.txt").write_text("\fBasra")
    pages = rows(cli("index", "one.txt", "two.txt", *names))["Basra"]["pages"]
    assert pages == ["one.txt 1", "one.txt 2", "two.txt 2"]


def test_the_results_of_match_are_not_matched_again(cli, names):
    cli("match", "one.txt", *names, "-o", "found.jsonl")
    assert rows(cli("index", "found.jsonl", "-p", "blank")) == rows(cli("index", "one.txt", *names))


@pytest.mark.parametrize("name", ["index.csv", "index.xlsx"])
def test_spreadsheets_keep_text_as_text(cli, names, name):
    assert cli("index", "one.txt", *names, "-o", name).status == 0
    table = pandas.read_csv(name) if "csv" in name else pandas.read_excel(name, engine="openpyxl")
    assert list(table.columns[:7]) == [
        "name",
        "label",
        "id",
        "count",
        "documents",
        "forms",
        "pages",
    ]
    basra = table.set_index("name").loc["Basra"]
    assert (basra["count"], basra["forms"], basra["lat"]) == (2, "Basra | Bassora", 30.5)
    if name.endswith("csv"):
        assert basra["note"].startswith("'=")
    else:
        cells = [cell for row in openpyxl.load_workbook(name).active for cell in row]
        assert {cell.data_type for cell in cells} == {"s", "n"}


def test_a_long_list_fits_a_cell(engine):
    documents = engine.pipe(Document("Basra", id=f"document-{n}") for n in range(5000))
    build_index(documents, engine).write("index.csv")
    [where] = pandas.read_csv("index.csv")["where"]
    assert len(where) < 32_767
    *listed, more = where.split(" | ")
    assert more == f"… {5000 - len(listed):,} more"


def test_geojson(cli, names):
    outcome = cli("index", "one.txt", "two.txt", *names, "-o", "places.geojson")
    [point] = json.loads(Path("places.geojson").read_text("utf-8"))["features"]
    assert point["geometry"] == {"type": "Point", "coordinates": [47.8, 30.5]}
    assert point["properties"]["count"] == 2
    assert "Places left out: 1" in outcome.err


def test_names_that_rise_and_fall(cli, names):
    found = rows(cli("index", "one.txt", "--against", "two.txt", *names))
    assert (next(iter(found)), list(found)[-1]) == ("Zayd", "Tripoli")
    # 3 of 7 mentions against 0 of 4: G² is 2 × 3 × ln(11 / 7).
    assert (found["Zayd"]["against"], found["Zayd"]["keyness"]) == (0, 2.71)
    assert (found["Tripoli"]["count"], found["Tripoli"]["against"]) == (0, 1)


def listed(names, label="PER"):
    return [Document(name, [Entity(0, len(name), name, label)]) for name in names]


@pytest.mark.parametrize(
    ("pack", "names"),
    [
        ("arabic", ["أحمد", "البصري", "تميم", "الحسن", "حسين", "زيد"]),
        ("persian", ["آرش", "بابک", "پرویز", "تینا", "کاوه", "گیو", "لیلا", "وحید", "هادی"]),
        ("chinese", ["安娜", "陳平", "李白", "单雄信", "王维", "曾参", "张飞"]),
        ("blank", ["ada", "Émile", "Ezra", "Zoe"]),
    ],
)
def test_the_order_of_an_index(pack, names):
    index = build_index(listed(names[::-1]), rulener.load(pack), sort="name")
    assert list(index.to_frame()["name"]) == names


def test_spellings_share_a_row_across_documents():
    [row] = build_index(listed(["張國榮", "张国荣", "张国荣"]), rulener.load("chinese")).rows
    assert (row["name"], row["forms"]) == ("张国荣", ["张国荣", "張國榮"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["-o", "index.pdf"], ".geojson"),
        (["--format", "gejson"], "geojson"),
        (["--sort", "change"], "against"),
        (["-o", "names.csv"], "also an input"),
        (["--against", "missing.txt"], "missing.txt"),
    ],
)
def test_mistakes_are_named(cli, names, arguments, message):
    outcome = cli("index", "one.txt", *names, *arguments)
    assert outcome.status == 1
    assert message in outcome.err


@pytest.mark.parametrize("ending", ["csv", "xlsx", "jsonl", "geojson", "html"])
def test_a_text_without_names(cli, names, ending):
    assert cli("index", "--text", "nothing", *names, "-o", f"index.{ending}").status == 0
    assert Path(f"index.{ending}").exists()


@given(st.lists(st.lists(st.sampled_from(["Zayd", "Basra", "Tripoli", "x", "\f"]), max_size=8)))
def test_every_mention_is_counted_once(engine, texts):
    documents = list(engine.pipe(map(" ".join, texts)))
    index = build_index(documents, engine)
    assert sum(row["count"] for row in index.rows) == sum(len(d.entities) for d in documents)
    assert [len(kept) for kept in index.contexts] == [row["count"] for row in index.rows]
