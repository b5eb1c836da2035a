"""What a span takes from around it: its neighbours, the other end of its range, the day's date."""

from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st
from num2words import num2words

import rulener
from rulener.document import Document, Entity
from rulener.values import KINDS, ValueReader

CA, AR, FA, ZH = "arabic-classical", "arabic", "persian", "chinese"
THURSDAY = "2025-10-16"
engine = cache(rulener.load)


def values(pack, text, reference=None):
    entities = engine(pack)(Document(text, reference_date=reference)).entities
    return [entity.value for entity in entities if entity.label in KINDS]


@cache
def reader(pack):
    return ValueReader(engine(pack).pack.find_all("values.yaml"), cache(engine(pack).fold), {})


def marked(pack, label, text):
    """The value of the span in braces, as if a tagger had found it."""
    before, span, after = text.replace("}", "{").split("{")
    entity = Entity(len(before), len(before) + len(span), span, label, source="tagger")
    reader(pack).fill(Document(before + span + after, [entity]))
    return entity.value


@pytest.mark.parametrize(
    ("pack", "label", "text"),
    [
        (ZH, "MONEY", "{12元}5角"),
        (ZH, "MONEY", "利润-{350万元}"),
        (ZH, "MONEY", "3到{5万元}"),
        (ZH, "MONEY", "{$3.4}亿"),
        (ZH, "TIME", "{3:45} PM"),
        (ZH, "DATE", "前{6月}"),
        (ZH, "DATE", "农历{1990年5月5日}"),
        (AR, "MONEY", "دفع 40 {500 دينار}"),
        (AR, "MONEY", "عدة {ملايين دولار}"),
        (AR, "MONEY", "مليار و{نصف مليار دولار}"),
        (AR, "TIME", "{الساعة 9:30} في المساء"),
        (CA, "DATE", "{سنة ست} وخمسين"),
        (CA, "DATE", "{سنة ست وثلاثن}"),
        (FA, "DATE", "{روز قبل} از انتخابات"),
        (FA, "DATE", "پس {پریروز}"),
        (FA, "MONEY", "{۱۵۰ ملییون تومان}"),
    ],
)
def test_a_piece_of_an_expression_has_no_value(pack, label, text):
    assert marked(pack, label, text) is None


@pytest.mark.parametrize(
    ("pack", "label", "text", "expected"),
    [
        (ZH, "DATE", "{2025年}前", {"year": 2025}),
        (ZH, "MONEY", "{42万元}一次性", {"amount": 420_000}),
        (AR, "PERCENT", "{0.61%} إلى 4596", {"amount": 0.61}),
        (AR, "MONEY", "سعر الواحد {50 درهم}", {"amount": 50}),
        (CA, "DATE", "{سنة سبعين} فلم ينل", {"calendar": "hijri", "year": 70}),
        (FA, "TIME", "هر شب {ساعت ۹:۳۰}", {"iso": "21:30"}),
        (FA, "MONEY", "{شرکت ۱۹۲ ریال}", {"amount": 192}),
        (FA, "TIME", "{ساعت ۹ صبح به وقت پکن}", {"iso": "09:00"}),
        (FA, "DATE", "{پنج سال}", {"duration": {"unit": "year", "count": 5}}),
        (FA, "DATE", "{هفت ماه اول سال ۱۳۹۵}", {"earliest": "2016-03-20", "latest": "2016-10-21"}),
        (FA, "DATE", "{تابستان ۱۳۹۲}", {"earliest": "2013-06-22", "latest": "2013-09-22"}),
        (FA, "DATE", "{از ۲۸ تا ۳ فروردین ۱۴۰۰}", {"earliest": "2021-03-18"}),
        (FA, "DATE", "{قرن بیستم میلادی}", {"century": 20, "earliest": "1901-01-01"}),
    ],
)
def test_a_span_that_no_rule_found_is_read(pack, label, text, expected):
    assert marked(pack, label, text).items() >= expected.items()


@pytest.mark.parametrize(
    ("pack", "text", "expected"),
    [
        (ZH, "2020年5月3日至5日", ["2020-05-03", "2020-05-05"]),
        (ZH, "2020年12月28日至1月3日", ["2020-12-28", "2021-01-03"]),
        (ZH, "上午10点到2点", ["10:00", "14:00"]),
        (AR, "من 28 ديسمبر إلى 3 يناير 2020", ["2019-12-28", "2020-01-03"]),
        (AR, "من الساعة 3 إلى 5 مساء", ["15:00", "17:00"]),
        (AR, "مساء الخميس على الساعة 8:30", [None, "20:30"]),
        (ZH, "农历2023年闰二月初五", ["2023-03-26"]),
        (ZH, "崇祯十七年三月十九日", ["1644-04-25"]),
        (ZH, "昭和20年8月15日", ["1945-08-15"]),
        (ZH, "康熙七十年五月三日", [None]),
        (ZH, "2024年除夕", ["2024-02-09"]),
        (CA, "يوم بدر", ["0624-03-16"]),
    ],
)
def test_days_and_times_without_a_reference_date(pack, text, expected):
    assert [value.get("iso") for value in values(pack, text)] == expected


@pytest.mark.parametrize(
    ("pack", "text", "iso", "inferred"),
    [
        (ZH, "1月3日开幕", "2026-01-03", ["year"]),
        (ZH, "12日抵达", "2025-10-12", ["year", "month"]),
        (ZH, "下周五", "2025-10-24", None),
        (ZH, "今年春节", "2025-01-29", None),
        (AR, "الخميس المقبل", "2025-10-23", None),
        (AR, "الثلاثاء من الأسبوع الماضي", "2025-10-07", None),
        (FA, "شنبه هفته گذشته", "2025-10-04", None),
        (FA, "۲۰ اسفند ۵۷", "1979-03-11", ["century"]),
        (AR, "الجمعة 16 أكتوبر", None, None),
        (ZH, "1945年8月15日，日本投降，9月2日签字", None, None),
        (ZH, "1945年8月6日投弹，三天后再投", None, None),
    ],
)
def test_the_documents_own_date(pack, text, iso, inferred):
    value = values(pack, text, THURSDAY)[-1]
    assert (value.get("iso"), value.get("inferred")) == (iso, inferred)


def test_a_chronicle_sets_the_year_for_what_follows():
    text = (
        "ثم دخلت سنة ست وثلاثين ومائتين. وفيها توفي فلان في رجب. وكان أبوه مات سنة تسع وعشرين. "
        "ثم دخلت سنة سبع وثلاثين. وقدم في سادس عشرين شعبان."
    )
    found = [(value["year"], "inferred" in value) for value in values(CA, text)]
    assert found == [(236, False), (236, True), (236, True), (229, True), (237, True), (237, True)]


def test_one_year_that_is_opened_does_not_govern_a_whole_book():
    text = "ثم دخلت سنة اثنتين وثلاثين ومائة. " + "وكان ما كان. " * 200 + "وفتحت سنة إحدى وعشرين"
    assert [value["year"] for value in values(CA, text)] == [132, 21]


def test_a_heading_opens_a_year_too():
    assert values(CA, "قال.\nسنة خمس وخمسين وسبعمائة\nقدم في رابع رجب")[-1]["year"] == 755


def test_a_short_year_among_late_ones_has_no_days():
    text = "ولد سنة عشر وسبعمائة، وحج سنة أربعين وسبعمائة، ومات سنة سبع وستين"
    assert values(CA, text)[-1] == {"calendar": "hijri", "year": 67}


def test_marks_of_an_edition_inside_a_span_are_passed_over():
    assert values(CA, "مات سنة ست PageV01P002\n~~وثلاثين ومائة")[0]["year"] == 136


@given(st.integers(3, 1299))
def test_a_year_in_words_reads_the_same_in_either_order(year):
    modern = num2words(year, lang="ar")
    classical = " و".join(reversed(modern.split(" و ")))
    assert [marked(CA, "DATE", f"{{سنة {text}}}")["year"] for text in (modern, classical)] == [
        year
    ] * 2


def test_changing_a_value_changes_no_other():
    values(ZH, "三天前")[0]["relative"]["offset"] = 0
    assert values(ZH, "三天前") == [{"relative": {"unit": "day", "offset": -3}}]
