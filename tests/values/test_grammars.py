"""From text to value, through the built-in packs' rules."""

from functools import cache
from pathlib import Path

import pytest
import yaml
from hypothesis import given, seed, settings
from hypothesis import strategies as st

import rulener

pytestmark = pytest.mark.filterwarnings("ignore::rulener.errors.RulenerWarning")

CA, AR, FA, ZH = "arabic-classical", "arabic", "persian", "chinese"


@cache
def engine(pack):
    return rulener.load(pack, rules_only=True, reference_date="2024-03-20")


def values(pack, text):
    labels = ("DATE", "TIME", "MONEY", "PERCENT")
    return [entity.value for entity in engine(pack)(text).entities if entity.label in labels]


@pytest.mark.parametrize(
    ("pack", "text", "expected"),
    [
        (CA, "قدم لثلاث خلون من رجب سنة ست وثلاثين", {"day": 3, "iso": "0656-12-29"}),
        (CA, "لِثَلَاثٍ بَقِينَ مِنْ رَجَبٍ سَنَةَ سِتٍّ وَثَلَاثِينَ", {"day": 27, "year": 36}),
        (CA, "لاثنتي عشرة ليلة خلت من شهر ربيع الأول سنة إحدى عشرة", {"day": 12, "year": 11}),
        (CA, "مات لليلة بقيت من صفر سنة خمس وثلاثمائة", {"day": 29, "year": 305}),
        (CA, "في السنة الثانية من الهجرة", {"calendar": "hijri", "year": 2}),
        (CA, "توفي سنة ٣١٠ هـ", {"calendar": "hijri", "year": 310}),
        (AR, "في ١١ تشرين الثاني/نوفمبر ٢٠٠٤", {"iso": "2004-11-11"}),
        (AR, "صدر في 8/11/1436هـ", {"iso": "2015-08-23"}),
        (AR, "عام ألف وتسعمائة وثمانية وأربعين", {"year": 1948}),
        (AR, "وصل الساعة الثامنة والنصف مساء أمس", {"iso": "2024-03-19T20:30"}),
        (AR, "بمليون و200 ألف ريال سعودي", {"amount": 1_200_000, "code": "SAR"}),
        (AR, "ارتفع ٣٫٥٪", {"amount": 3.5}),
        (FA, "جلسه در ۳۱ ارديبهشت ۱۴۰۲ برگزار شد", {"iso": "2023-05-21"}),
        (FA, "مهلت ثبت نام ۱۴۰۳/۱۲/۳۰ است", {"iso": "2025-03-20"}),
        (FA, "بیست‌ودوم بهمن ۱۳۵۷", {"iso": "1979-02-11"}),
        (FA, "بیست و دوم بهمن‌ماه سال ۱۳۵۷", {"iso": "1979-02-11"}),
        (FA, "۱۰ محرم سال ۶۱ هجری قمری", {"iso": "0680-10-13"}),
        (FA, "دیروز آمد", {"iso": "2024-03-19"}),
        (FA, "فردا ساعت ۱۴:۳۰", {"hour": 14, "minute": 30}),
        (FA, "ساعت هشت و نیم شب", {"iso": "20:30"}),
        (FA, "قیمت آن ۲ میلیون تومان است", {"amount": 2_000_000, "currency": "toman"}),
        (FA, "یه میلیون و پونصد هزار تومن", {"amount": 1_500_000}),
        (FA, "بیست‌وپنج هزار تومان", {"amount": 25_000}),
        (FA, "دویست و پنجاه‌هزار تومان", {"amount": 250_000}),
        (FA, "۵۰هزارتومن شد", {"amount": 50_000, "currency": "toman"}),
        (FA, "رشد منفی سی‌ودو در صد", {"amount": -32}),
        (CA, "سنة ست وتسعين ومائتين", {"year": 296}),
        (AR, "ألف وتسعمائة دولار", {"amount": 1900}),
        (FA, "سه شنبه شب آمد", {"weekday": 2, "period": "night"}),
        (FA, "یک دهم درصد", {"amount": 0.1}),
        (FA, "۱۲٬۵۰۰ ریال", {"amount": 12_500}),
        (FA, "تورم به ٤٥٫٥ درصد رسید", {"amount": 45.5}),
        (FA, "رشد ۲/۵ درصدی", {"amount": 2.5}),
        (ZH, "中華民國一百一十二年五月三日", {"year": 112, "iso": "2023-05-03"}),
        (ZH, "民國114年元旦", {"iso": "2025-01-01"}),
        (ZH, "一九九八年一月二十日", {"iso": "1998-01-20"}),
        (ZH, "２０２３年５月２１日", {"iso": "2023-05-21"}),
        (ZH, "總統今（20）日出席", {"iso": "2024-03-20"}),
        (ZH, "晚上八點十五分", {"iso": "20:15"}),
        (ZH, "新臺幣1兆500億元", {"amount": 1_050_000_000_000, "code": "TWD"}),
        (ZH, "百分之三十五點六", {"amount": 35.6}),
    ],
)
def test_text_gives_its_value(pack, text, expected):
    assert values(pack, text)[-1].items() >= expected.items()


@pytest.mark.parametrize(
    ("pack", "text"),
    [
        (FA, "۱۴۰۲/۱۲/۳۰"),
        (AR, "30 فبراير 2020"),
        (ZH, "2023年2月30日"),
        (ZH, "2023年农历闰八月十五"),
    ],
)
def test_a_date_that_cannot_be_converted_is_found_without_iso(pack, text):
    (value,) = values(pack, text)
    assert "day" in value and "iso" not in value


@pytest.mark.parametrize(
    ("pack", "name", "template", "key"),
    [
        (AR, "months", "3 {} 1440", "month"),
        (FA, "months", "3 {} 1400", "month"),
        (AR, "currencies", "3 {}", "currency"),
        (FA, "currencies", "3 {}", "currency"),
        (ZH, "currencies", "3{}", "currency"),
        (AR, "number-words", "{} دولار", "amount"),
        (FA, "number-words", "{} دلار", "amount"),
        (AR, "scale-words", "{} دولار", "amount"),
        (FA, "scale-words", "{} دلار", "amount"),
        (AR, "ordinals", "{} من رجب", "day"),
        (FA, "ordinals", "{} مهر", "day"),
        (AR, "eras", "سنة 300 {}", "calendar"),
        (ZH, "eras", "{}三年", "calendar"),
        (AR, "weekdays", "يوم {}", "weekday"),
        (FA, "weekdays", "روز {}", "weekday"),
        (ZH, "weekdays", "{}", "weekday"),
    ],
)
def test_every_listed_word_has_a_meaning(pack, name, template, key):
    files = Path(__file__).parents[2].glob(f"grammars/{pack}*/1[01]-*.yaml")
    lists = (yaml.load(file.read_text("utf-8"), yaml.BaseLoader).get("lists", {}) for file in files)
    words = [word for each in lists for word in each.get(name, ())]
    assert words
    documents = engine(pack).pipe(template.format(word) for word in words)
    unread = [d.text for d in documents if not any(key in (e.value or ()) for e in d.entities)]
    assert unread == []


@seed(0)
@settings(max_examples=25, deadline=None)
@given(st.integers(1, 29), st.integers(1, 12), st.integers(1300, 1450), st.sampled_from("٠۰"))
def test_the_three_sets_of_digits_are_alike(day, month, year, zero):
    text = f"{year}/{month}/{day}"
    respelt = text.translate({ord("0") + n: ord(zero) + n for n in range(10)})
    (value,) = values(FA, respelt)
    assert [value] == values(FA, text)
    assert (value["year"], value["month"], value["day"]) == (year, month, day)
