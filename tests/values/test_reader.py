"""`ValueReader` with the built-in tables, on captures as a user's rule hands them over."""

import json
import re
from datetime import date, datetime, timedelta
from functools import cache
from itertools import pairwise

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

import rulener
from rulener.document import Document, Entity
from rulener.errors import RulenerError
from rulener.values import CAPTURES, KINDS, ValueReader, reference_day
from rulener.values.calendars import day_number, from_day_number, month_days

pytestmark = pytest.mark.filterwarnings("ignore::rulener.errors.RulenerWarning")

AR, FA, ZH = "arabic-classical", "persian", "chinese"


@cache
def reader(pack, *more):
    engine = rulener.load(pack, rules_only=True)
    tables = [*engine.pack.find_all("values.yaml"), *more]
    return ValueReader(tables, cache(engine.fold), {kind: kind for kind in CAPTURES})


def value_of(reader, kind, pairs, reference=None):
    parts = [Entity(0, 0, text, name) for name, text in pairs]
    entity = Entity(0, 0, "", "MINE", source=kind, parts=parts)
    reader.fill(Document("", [entity], reference_date=reference))
    return entity.value


def read(pack, kind, captures, reference=None):
    pairs = [capture.split("=") for capture in captures.split("|")]
    return value_of(reader(pack), kind, pairs, reference) or {}


@pytest.mark.parametrize(
    ("pack", "text", "amount"),
    [
        (AR, "ست وثلاثين ومائة", 136),
        (AR, "ثلاث وألف", 1003),
        (AR, "خمس وثلاثمائة", 305),
        (AR, "مائة وخمسة وعشرون ألفا", 125_000),
        (AR, "ألف ألف", 10**6),
        (AR, "اثنا عشر مليونا", 12 * 10**6),
        (AR, "مليون ونصف", 1_500_000),
        (AR, "نصف مليار", 5 * 10**8),
        (AR, "مليون و200 ألف", 1_200_000),
        (AR, "1,234.5", 1234.5),
        (AR, "1.234.567", 1_234_567),
        (AR, "3,5", 3.5),
        (AR, "1/2", None),
        (FA, "45٫5", 45.5),
        (FA, "45/5", 45.5),
        (FA, "25.000", 25_000),
        (FA, "1.1 میلیون", 1_100_000),
        (FA, "یک و نیم میلیارد", 1_500_000_000),
        (FA, "یک تریلیون و 180 میلیارد", 1_180 * 10**9),
        (FA, "هزار و 200 میلیارد", 1_200 * 10**9),
        (FA, "90 هزار میلیارد", 90 * 10**12),
        (FA, "دومیلیون و هزار", 2_001_000),
        (FA, "یک و 7 دهم", 1.7),
        (FA, "دو و بیست و پنج صدم", 2.25),
        (FA, "سه ممیز بیست و پنج", 3.25),
        (FA, "منفی 2", -2),
        (FA, "200 و 300 هزار", None),
        (ZH, "一亿五千万", 150_000_000),
        (ZH, "一百零五", 105),
        (ZH, "一万五", 15_000),
        (ZH, "二十五", 25),
        (ZH, "3万5000", 35_000),
        (ZH, "三点零五亿", 305_000_000),
        (ZH, "两万亿", 2 * 10**12),
        (ZH, "三四十", None),
        (ZH, "七八", None),
        (ZH, "数百万", None),
    ],
)
def test_numbers(pack, text, amount):
    assert read(pack, "percent", f"amount={text}").get("amount") == amount


def chinese(number):
    """A number as it is read aloud, with 零 for skipped places."""
    for scale, word in ((10**8, "亿"), (10**4, "万"), (1000, "千"), (100, "百"), (10, "十")):
        if number >= scale:
            count, rest = divmod(number, scale)
            tail = "零" * (rest < scale // 10) + chinese(rest) if rest else ""
            return chinese(count) + word + tail
    return "零一二三四五六七八九"[number]


@seed(0)
@given(st.integers(0, 10**12 - 1))
def test_any_number_is_read_back(number):
    groups = zip(f"{number:015,}".split(","), ("میلیارد", "میلیون", "هزار", ""), strict=True)
    mixed = " و ".join(f"{int(count)} {scale}" for count, scale in groups if int(count)) or "0"
    for pack, text in ((ZH, chinese(number)), (FA, mixed), (AR, f"{number:,}")):
        assert read(pack, "percent", f"amount={text}") == {"amount": number}


@pytest.mark.parametrize(
    ("pack", "captures", "iso"),
    [
        (FA, "day=31|month=اردیبهشت|year=1402", "2023-05-21"),
        (FA, "day=بیست و دوم|month=بهمن ماه|year=هزار و سیصد و پنجاه و هفت", "1979-02-11"),
        (FA, "day=سی ام|month=دی|year=1400|era=هجری", "2022-01-20"),
        (FA, "date=1403/12/30", "2025-03-20"),
        (FA, "date=1402/12/30", None),
        (FA, "day=31|month=مهر|year=1402", None),
        (FA, "day=20|month=اسفند|year=57", None),
        (FA, "day=11|month=سپتامبر|year=2001", "2001-09-11"),
        (FA, "day=11|month=مهر|year=1390|era=میلادی", None),
        (FA, "weekday=شنبه|day=31|month=اردیبهشت|year=1402", None),
        (FA, "name=نوروز|year=1403", "2024-03-20"),
        (AR, "day=1|month=رمضان|year=1445", "2024-03-11"),
        (AR, "day=غرة|month=المحرم|year=إحدى", "0622-07-19"),
        (AR, "name=عاشوراء|year=إحدى وستين", "0680-10-13"),
        (AR, "weekday=الجمعة|name=عاشوراء|year=إحدى وستين", "0680-10-15"),
        (AR, "day=الخامس والعشرين|month=يناير|year=2011", "2011-01-25"),
        (AR, "date=12/5/2015", "2015-05-12"),
        (AR, "date=5/25/2015", "2015-05-25"),
        (AR, "date=12/5/15", None),
        (AR, "day=29|month=شباط|year=2023", None),
        (AR, "day=3|month=آذار|year=240", None),
        (ZH, "era=民国|year=一一二|month=五|day=三", "2023-05-03"),
        (ZH, "era=民国|year=元|month=元|day=一", "1912-01-01"),
        (ZH, "year=二〇二三|month=十二|day=二十五", "2023-12-25"),
        (ZH, "year=2023|era=农历|month=八|day=十五", "2023-09-29"),
        (ZH, "era=康熙|year=三|month=五|day=三", "1664-05-27"),
    ],
)
def test_only_a_whole_and_possible_date_has_an_iso(pack, captures, iso):
    assert read(pack, "date", captures).get("iso") == iso


@pytest.mark.parametrize(
    ("count", "day"), [("day=ثلاث", 3), ("remaining=ثلاث", 27), ("day=سلخ", 30)]
)
def test_classical_days(count, day):
    value = read(AR, "date", f"{count}|month=رجب|year=ست وثلاثين")
    iso = date(656, 12, 26) + timedelta(day)
    days = dict.fromkeys(("iso", "earliest", "latest"), str(iso))
    assert value == {"calendar": "hijri", "year": 36, "month": 7, "day": day, **days}


@seed(0)
@given(
    st.sampled_from(["gregorian", "minguo", "jalali", "hijri", "chinese-lunar"]),
    st.dates(date(1913, 1, 1), date(2150, 1, 1)),
)
def test_calendars_convert_both_ways(calendar, when):
    assert day_number(calendar, *from_day_number(calendar, when.toordinal())) == when.toordinal()


@pytest.mark.parametrize("year", [1342, 1500])
def test_no_day_is_lost_where_the_two_hijri_calendars_meet(year):
    months = [month_days("hijri", y, month) for y in (year, year + 1) for month in range(1, 13)]
    assert all(one.stop == following.start for one, following in pairwise(months))
    assert {len(month) for month in months[:13]} == {29, 30}


@pytest.mark.parametrize(
    ("pack", "captures", "expected"),
    [
        (FA, "relative=دیروز", {"year": 1402, "month": 12, "day": 29, "iso": "2024-03-19"}),
        (FA, "count=سه|unit=روز|relative=پیش", {"iso": "2024-03-17"}),
        (FA, "unit=سال|relative=گذشته", {"calendar": "jalali", "year": 1402}),
        (FA, "unit=سال|relative=گذشته|era=میلادی", {"calendar": "gregorian", "year": 2023}),
        (FA, "unit=ماه|relative=گذشته", {"year": 1402, "month": 12}),
        (FA, "day=20|month=اسفند|year=57", {"year": 57, "iso": "1979-03-11"}),
        (AR, "day=5|month=مايو|relative=الماضي", {"iso": "2023-05-05"}),
        (AR, "day=5|month=مايو|relative=المقبل", {"iso": "2024-05-05"}),
        (AR, "day=1|month=رمضان|relative=الجاري", {"year": 1445, "iso": "2024-03-11"}),
        (ZH, "relative=去年|month=5|day=3", {"iso": "2023-05-03"}),
    ],
)
def test_relative_dates_need_the_reference_date(pack, captures, expected):
    assert read(pack, "date", captures, "2024-03-20").items() >= expected.items()
    assert not read(pack, "date", captures).items() >= expected.items()
    assert "iso" not in read(pack, "date", captures)


def test_an_unresolved_date_says_how_far_it_is():
    assert read(ZH, "date", "relative=前天") == {"relative": {"unit": "day", "offset": -2}}


def test_the_reference_date_may_be_a_datetime_but_not_a_jalali_date():
    assert read(ZH, "date", "relative=今天", datetime(2024, 3, 20, 9))["iso"] == "2024-03-20"
    for wrong in ("1403-01-01", "yesterday"):
        with pytest.raises(RulenerError, match="not a Gregorian date"):
            ValueReader([], str, {}, wrong)


@pytest.mark.parametrize(
    "cell",
    [
        "2024-03-20T23:00:00+03:00",
        " 2024/3/20 10:00",
        20240320,
        "2024年3月20日",
        "۲۰۲۴-۰۳-۲۰",
        "20 Mar 2024",
        "Mar 20, 2024",
        "Wed, 20 Mar 2024 23:00:00 -0500",
    ],
)
def test_a_reference_date_as_exports_write_it(cell):
    assert reference_day(cell) == date(2024, 3, 20)


@pytest.mark.parametrize("cell", ["03/04/2024", "2024-02-30", "2024-03-201", "", 1710900000])
def test_a_doubtful_reference_date_is_refused(cell):
    with pytest.raises(RulenerError, match="year first"):
        reference_day(cell)


@pytest.mark.parametrize(
    ("pack", "captures", "iso"),
    [
        (FA, "clock=14:30", "14:30"),
        (FA, "hour=هشت|minute=نیم|period=شب", "20:30"),
        (FA, "hour=12|period=شب", "00:00"),
        (FA, "clock=10:04:35|day=1|month=فروردین|year=1403", "2024-03-20T10:04:35"),
        (FA, "clock=27:10", None),
        (AR, "hour=الواحدة|minutes-to=ربعا|period=ظهرا", "12:45"),
        (AR, "hour=الحادية عشرة|minute=الثلث|period=صباحا", "11:20"),
        (ZH, "period=下午|hour=三|minute=半", "15:30"),
        (ZH, "period=凌晨|hour=两|minute=零五", "02:05"),
    ],
)
def test_times(pack, captures, iso):
    assert read(pack, "time", captures).get("iso") == iso


@pytest.mark.parametrize(
    ("pack", "captures", "value"),
    [
        (FA, "amount=2 میلیون|currency=تومانی", {"amount": 2e6, "currency": "toman"}),
        (
            FA,
            "from=15|amount=20 هزار|currency=ین",
            {"min": 15e3, "max": 2e4, "currency": "yen", "code": "JPY"},
        ),
        (FA, "from=500|amount=2 هزار|currency=ریال", {"min": 500, "max": 2000, "currency": "rial"}),
        (AR, "amount=5|currency=ريال سعودي", {"amount": 5, "currency": "rial", "code": "SAR"}),
        (AR, "amount=5|currency=فرنك بلجيكي", {"amount": 5, "currency": "franc"}),
        (ZH, "currency=新台币|amount=数万|currency=元", {"currency": "dollar", "code": "TWD"}),
    ],
)
def test_money(pack, captures, value):
    assert read(pack, "money", captures) == value


def test_a_later_file_extends_an_earlier_one(tmp_path):
    mine = tmp_path / "values.yaml"
    mine.write_text(
        "scales:\n  500000: [کرور]\ncurrencies:\n  - {name: qiran, words: [قران]}\n", "utf-8"
    )
    value = value_of(reader(FA, mine), "money", [("amount", "دو کرور"), ("currency", "قران")])
    assert value == {"amount": 10**6, "currency": "qiran"}


def test_a_misspelt_table_is_reported_with_its_line(tmp_path):
    mine = tmp_path / "values.yaml"
    mine.write_text("fillers: [x]\nmonhts: {}\n")
    with pytest.raises(RulenerError, match=r"values.yaml:2: .*months"):
        value_of(reader(FA, mine), "date", [("year", "1")])


PIECES = st.sampled_from(
    [
        *"0159 ./:-,十万亿点零元",
        "99999999999",
        "هزار",
        "و",
        "نیم",
        "دهم",
        "ممیز",
        "مهر",
        "پیش",
        "روز",
        "سال",
    ]
)
NAMES = st.sampled_from(sorted({name for names in CAPTURES.values() for name in names}))


@seed(0)
@settings(max_examples=300, deadline=None)
@given(st.lists(st.tuples(NAMES, st.lists(PIECES, max_size=8).map("".join)), max_size=5))
def test_any_captures_give_json_or_nothing(captures):
    for pack in (FA, ZH):
        for kind in CAPTURES:
            value = value_of(reader(pack), kind, captures, "2024-03-20")
            assert json.loads(json.dumps(value, allow_nan=False)) == value


@pytest.mark.parametrize("pack", [AR, FA, ZH])
@settings(max_examples=200)
@given(data=st.data())
def test_any_words_of_the_tables_give_json_or_nothing(pack, data):
    word = st.sampled_from(words_of(pack)) | st.integers(0, 2100).map(str) | PIECES
    spans = st.tuples(st.lists(word, max_size=6).map(" ".join), st.sampled_from(sorted(KINDS)))
    text, entities = "", []
    for span, label in data.draw(st.lists(spans, max_size=3)):
        entities.append(Entity(len(text), len(text) + len(span), span, label))
        text += f"{span} {data.draw(word)} "
    reference = data.draw(st.none() | st.dates(date(1583, 1, 1)))
    reader(pack).fill(Document(text, entities, reference_date=reference))
    for value in (entity.value for entity in entities if entity.value):
        assert json.loads(json.dumps(value, allow_nan=False)) == value
        assert value.get("earliest", "") <= value.get("latest", "")


@cache
def words_of(pack):
    table = rulener.load(pack, rules_only=True).pack.find_all("values.yaml")[-1]
    lists = re.findall(r"\[([^][]*)\]", table.read_text("utf-8"))
    return sorted({word.strip() for words in lists for word in words.split(",")})


def test_an_amount_that_runs_past_its_captures_is_read_whole(tmp_path):
    grammar = tmp_path / "price.yaml"
    rule = {"name": "price", "label": "PRICE", "priority": 1, "value": "money"}
    grammar.write_text(json.dumps({"rules": [rule | {"pattern": [{"rule": "money"}]}]}))
    [price] = rulener.load(ZH, grammars=[grammar])("售价12元5角").entities
    assert (price.label, price.value["amount"]) == ("PRICE", 12.5)
