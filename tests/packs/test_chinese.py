from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rulener
from rulener.pack import Pack

CONCEPTS = {
    *("abstract", "concrete", "specific", "dynamic", "attribute", "adverb", "measure"),
    *("time", "space", "logic-link", "logic-other", "idiom"),
}


@pytest.fixture(scope="module")
def engine():
    return rulener.load("chinese")


def names(engine, text):
    return [f"{e.label} {e.text}" for e in engine(text).entities if e.value is None]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("她家在杭州市山西路。", ["LOC 杭州市", "LOC 山西路"]),
        ("工廠設在臺南市永康區。", ["LOC 臺南市", "LOC 永康區"]),
        ("你想去越南吗", ["LOC 越南"]),
        ("校长赵刚与学生见面。", ["PER 赵刚"]),
        ("立法委員許文彬、曾雅惠等均出席。", ["PER 許文彬", "PER 曾雅惠"]),
        ("英國作家湯瑪斯‧哈德利來訪。", ["LOC 英國", "PER 湯瑪斯‧哈德利"]),
        ("歐盟與世界衛生組織簽署協議。", ["ORG 歐盟", "ORG 世界衛生組織"]),
        ("感謝蘇貞昌前院長", ["PER 蘇貞昌"]),
        ("總統布希（George W. Bush）說", ["PER 布希", "PER George W. Bush"]),
        ("扶持偏远山区和落后地区", []),
        ("中美两国的关系", []),
    ],
)
def test_names(engine, text, expected):
    assert names(engine, text) == expected


def test_both_scripts_give_the_same_spans(engine):
    found = [
        [(e.start, e.end, e.label) for e in engine(text).entities]
        for text in ("記者陳國華從廣東省東莞市報導。", "记者陈国华从广东省东莞市报导。")
    ]
    assert found[0] == found[1] == [(2, 5, "PER"), (6, 9, "LOC"), (9, 12, "LOC")]


def test_a_place_inside_an_organisation_is_a_part(engine):
    (body,) = engine("她在南京市教育局工作。").entities
    assert (body.label, body.text) == ("ORG", "南京市教育局")
    assert ("LOC", "南京市") in [(part.label, part.text) for part in body.parts]


def test_districts_of_one_name_all_come_back(engine):
    (district,) = engine("他住在朝阳区。").entities
    assert {entry["parent"] for entry in district.entries} == {"CN-110000", "CN-220100"}


def test_folding_twice_changes_nothing(engine):
    once = engine.fold("".join(Pack("chinese").settings.fold.variants))
    assert engine.fold(once) == once


def test_words_have_parts_of_speech_and_concepts(engine):
    words = engine("老師今天把三本書帶到臺北。").tokens
    found = {word.text: (word.pos, word.concept) for word in words}
    assert found["老師"] == ("n", "concrete")
    assert found["今天"] == ("t", "time")
    assert found["把"] == ("p", "logic-link")
    assert found["臺北"] == ("ns", "specific")


def test_base_phrases(engine):
    chunks = engine("總統已經接見了三位美國議員。").chunks
    assert [(c.label, c.text) for c in chunks] == [
        ("NP", "總統"),
        ("VP", "已經接見"),
        ("NP", "三位美國議員"),
    ]


def test_there_are_twelve_concept_classes(engine):
    assert set(engine.stages.annotator.concepts) - {""} == CONCEPTS


def test_a_rule_can_ask_for_a_concept(tmp_path: Path):
    grammar = tmp_path / "mine.yaml"
    rule = "{name: near, label: AREA, priority: 1, pattern: [{entity: LOC}, {concept: space}]}"
    grammar.write_text(f"rules: [{rule}]", encoding="utf-8")
    engine = rulener.load("chinese", grammars=[grammar])
    assert names(engine, "北京附近下雨，上海天气晴朗。") == ["AREA 北京附近", "LOC 上海"]


@given(st.text("台臺北市的王小明在了，。 　Ａ1𠮷", max_size=30))
def test_words_are_the_text_without_its_spaces(engine, text):
    (words,) = engine.segment([text])
    assert "".join(words) == "".join(text.split())
