"""Choosing among places and people that share a name."""

from concurrent.futures import ThreadPoolExecutor
from functools import cache

import pytest

import rulener

load = cache(rulener.load)
PLACES = """\
name,label,id,parent,lat,lon,weight
Libya,LOC,LY,,,,
Lebanon,LOC,LB,,,,
North,LOC,N,LB,,,
Tripoli,LOC,T1,LY,32.9,13.2,
Tripoli,LOC,T2,N,34.4,35.8,
Homs,LOC,H,,34.7,36.7,
Sirte,LOC,S,,"31,2","16,6",
Basra,LOC,B1,,30.5,47.8,900
Basra,LOC,B2,,34.8,-5.9,3
Fez,LOC,F,,34.0,-5.0,
Rayy,LOC,R1,,35.6,51.4,1
Rayy,LOC,R2,,35.6,51.4,2
Bust,LOC,U1,,31.5,64.3,
Bust,LOC,U2,,31.5,64.3,
Loop,LOC,L1,L2,,,
Pool,LOC,L2,L1,,,
Sidon,LOC,,Phoenicia,,,
"""
PEOPLE = """\
name,label,id,variants,teachers
سفيان بن سعيد الثوري,PER,S1,سفيان|سفيان الثوري,
سفيان بن عيينة,PER,S2,سفيان,Z
محمد بن مسلم الزهري,PER,Z,الزهري,
حماد بن زيد بن درهم,PER,H1,حماد,
حماد بن سلمة بن دينار,PER,H2,حماد,
"""


@pytest.fixture(scope="module")
def engines(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lexicons")
    (folder / "places.csv").write_text(PLACES, "utf-8")
    (folder / "people.csv").write_text(PEOPLE, "utf-8")
    places = rulener.load("blank", [folder / "places.csv"])
    return places, rulener.load("arabic-classical", [folder / "people.csv"])


@pytest.mark.parametrize(
    ("text", "id", "reason"),
    [
        ("Libya is far. In Lebanon, Tripoli", "T2", "lies in Lebanon"),
        ("from Homs to Tripoli", "T2", "km from Homs"),
        ("from Sirte to Tripoli", "T1", "km from Sirte"),
        ("Tripoli, Libya" + " x" * 2000 + " Tripoli", "T1", "elsewhere"),
        ("Tripoli", None, "2 namesakes"),
        ("Fez, Tripoli", None, "no row of this name lies near"),
        ("Fez, Sirte, Bust", None, "no row of this name lies near"),
        ("Bust", "U1", "one spot"),
        ("Basra", "B1", "weight is 900"),
        ("Rayy", "R2", "one spot"),
    ],
)
def test_places(engines, text, id, reason):
    document = engines[0](text)
    place = document.entities[-1]
    assert (place.id, len(place.entries)) == (id, 2)
    assert reason in engines[0].linker.reasons(document)[-1]


@pytest.mark.parametrize(
    ("text", "within"),
    [
        ("Homs and Tripoli", [("Lebanon", "LB"), ("North", "N")]),
        ("Tripoli", []),
        ("Sidon", [("Phoenicia", "")]),
        ("Loop", [("Pool", "L2")]),
    ],
)
def test_containing_places(engines, text, within):
    assert engines[0](text).entities[-1].within == [{"name": n, "id": i} for n, i in within]


def test_an_id_that_is_given_stays(engines):
    document = engines[0]("from Homs to Tripoli")
    document.entities[1].id, document.entities[1].source = "T1", "correction"
    engines[0].linker.link(document)
    assert (document.entities[1].id, document.entities[1].within[0]["id"]) == ("T1", "LY")
    assert engines[0].linker.reasons(document) == ["", ""]


@pytest.mark.parametrize(
    ("text", "id", "within"),
    [
        ("吉林省长春市朝阳区", "CN-220104", ["吉林省", "长春市"]),
        ("北京市朝阳区", "CN-110105", ["北京市"]),
        ("他住在南京鼓楼区", "CN-320106", ["江苏省", "南京市"]),
        ("台北市中正區", "TW-100", ["臺北市"]),
        ("台北市大安區和基隆市中正區", "TW-202", ["基隆市"]),
        ("他住在朝阳区", None, []),
    ],
)
def test_chinese_districts(text, id, within):
    district = load("chinese")(text).entities[-1]
    assert (district.id, [unit["name"] for unit in district.within]) == (id, within)


@pytest.mark.parametrize(
    ("text", "id", "reason"),
    [
        ("حدثنا حماد بن سلمة عن ثابت", "H2", "lineage"),
        ("حدثنا حماد يعني ابن زيد عن أيوب", "H1", "lineage"),
        ("حدثنا حماد بن أسامة عن هشام", None, ""),
        ("حدثنا سفيان عن الزهري", "S2", "its row lists the teacher"),
        ("حدثنا سفيان عن منصور. وحدثنا سفيان الثوري عن منصور. وقال سفيان بن عيينة", "S1", "chains"),
        ("حدثنا سفيان عن منصور", None, "2 namesakes"),
    ],
)
def test_people(engines, text, id, reason):
    document = engines[1](text)
    assert document.entities[0].id == id
    assert reason in engines[1].linker.reasons(document)[0]


def test_threads_share_a_linker(engines):
    texts = ["from Homs to Tripoli", "from Sirte to Tripoli"] * 20
    with ThreadPoolExecutor(4) as pool:
        ids = list(pool.map(lambda text: engines[0](text).entities[1].id, texts))
    assert ids == ["T2", "T1"] * 20


def test_a_full_name_nearby_goes_before_weight(tmp_path):
    rows = "name,label,id,variants,weight\nAda Byron,PER,A,Ada,1\nAda King,PER,K,Ada,50\n"
    (tmp_path / "people.csv").write_text(rows)
    engine = rulener.load("blank", [tmp_path / "people.csv"])
    assert [engine(text).entities[-1].id for text in ("Ada", "Ada Byron. Ada")] == ["K", "A"]
