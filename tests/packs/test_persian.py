"""The Persian pack: names of each kind, values, and spellings that must not matter."""

from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rulener

ZWNJ = "\u200c"
DIGITS = ("0123456789", "۰۱۲۳۴۵۶۷۸۹", "٠١٢٣٤٥٦٧٨٩")
# A seam, written +, may be typed as a space, a non-joiner or nothing.
SENTENCES = {
    "محمود احمدی+نژاد در 31 اردیبهشت 1402 به کرمان+شاه رفت.": "PER DATE LOC",
    "ایران+خودرو قیمت خودرو+ها را 25 درصد بالا می+برد.": "ORG PERCENT",
    "علی+رضا کریمی روز سه+شنبه از خرم+آباد بر+می+گردد.": "PER DATE LOC",
    "بانک مرکزی 450 میلیارد تومان به شرکت+های کوچک داد.": "ORG MONEY",
    "دکتر کاظم حسین+زاده ساعت 14:30 به بندر+عباس می+رسد.": "PER TIME LOC",
    "عبد+الله نوری با ناصر+الدین کیانی در دانشگاه تهران درس می+خواند.": "PER PER ORG",
    "بچه+ها دیروز با مریم به کیش رفتند و 800 هزار تومن خرج کردند.": "DATE PER LOC MONEY",
    "مدرسه+های استان کهگیلویه و بویر+احمد تا 1403/12/30 تعطیل است.": "LOC DATE",
}


@pytest.fixture(scope="module")
def engine():
    return rulener.load("persian")


def found(engine, text):
    return [(entity.text, entity.label) for entity in engine(text).entities]


def meaning(engine, text):
    return [
        (engine.fold(entity.text).replace(" ", ""), entity.label, entity.value)
        for entity in engine(text).entities
    ]


@pytest.mark.parametrize(("sentence", "labels"), SENTENCES.items())
def test_standard_spelling(engine, sentence, labels):
    assert [label for _, label in found(engine, sentence.replace("+", ZWNJ))] == labels.split()


@given(sentence=st.sampled_from(list(SENTENCES)), data=st.data())
def test_respelling_changes_nothing(engine, sentence, data):
    digits = data.draw(st.sampled_from(DIGITS))
    ways = {"+": ["", " ", ZWNJ], "ی": "یيى", "ک": "کك", "آ": "آا", " ": [" ", "  ", "\u00a0"]}
    respelt = "".join(
        data.draw(st.sampled_from(ways[letter])) if letter in ways else letter
        for letter in sentence.translate(str.maketrans(DIGITS[0], digits))
    )
    assert meaning(engine, respelt) == meaning(engine, sentence.replace("+", ZWNJ))


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("او به اروپای زیبا سفر کرد", "اروپا"),
        ("او به ترکیه‌ی زیبا سفر کرد", "ترکیه"),
        ("او به ترکیه ی زیبا سفر کرد", "ترکیه"),
        ("او به ترکیهٔ زیبا سفر کرد", "ترکیهٔ"),
        ("او به ترکیۀ زیبا سفر کرد", "ترکیۀ"),
        ("او به شیرازِ زیبا سفر کرد", "شیرازِ"),
        ("دلش برای اصفهانش تنگ شده بود", "اصفهان"),
        ("ما تهرانمان را دوست داریم", "تهران"),
    ],
)
def test_an_ezafe_or_a_pronoun_does_not_hide_a_name(engine, text, name):
    assert found(engine, text) == [(name, "LOC")]


def test_an_adjective_is_not_its_place(engine):
    assert found(engine, "غذای ایرانی و فرش تبریزی خرید") == []


@pytest.mark.parametrize(
    ("text", "name", "label"),
    [
        ("آقای گلپرور گفت که کار تمام شد", "گلپرور", "PER"),
        ("این کتاب را سارا چمن‌پور نوشته است", "سارا چمن‌پور", "PER"),
        ("با آرش دستمالچیان گفت‌وگو کردیم", "آرش دستمالچیان", "PER"),
        ("مرسی مهتاب جون", "مهتاب", "PER"),
        ("او در روستای چنارسوخته زندگی می‌کند", "روستای چنارسوخته", "LOC"),
        ("مغازه در خیابان شهید مطهری است", "خیابان شهید مطهری", "LOC"),
        ("اداره کل ورزش و جوانان گیلان اعلام کرد", "اداره کل ورزش و جوانان گیلان", "ORG"),
        ("مدیرعامل شرکت آذرکاوش استعفا داد", "شرکت آذرکاوش", "ORG"),
        ("این طرح درتهران اجرا شد", "تهران", "LOC"),
        ("حال #خوزستان خوب نیست", "خوزستان", "LOC"),
        ("مصاحبه #علی_دایی را ببینید", "علی_دایی", "PER"),
    ],
)
def test_names(engine, text, name, label):
    assert found(engine, text) == [(name, label)]


@pytest.mark.parametrize(
    "text", ["او به نام خدا آغاز کرد", "در مسابقه شرکت کرد", "امید دارم حالت خوب باشه"]
)
def test_words_that_look_like_names(engine, text):
    assert found(engine, text) == []


@pytest.mark.parametrize("introduction", ["دکتر محسن {} دیر رسید.", "آقای {} در جلسه بود."])
def test_a_family_name_mostly_comes_back_alone(engine, introduction):
    """These names are also ordinary words, so only the introduction can tell."""
    names = ["چراغ‌ساز", "دادگر", "نیکوکار", "بهاری", "دلیر", "سرافراز", "کوشا", "صنعتگر"]
    returns = ["همه منتظر {} ماندند.", "{} سپس به خانه رفت.", "کسی از {} خبر نداشت."]

    def share_found(opening):
        return mean(
            any(
                entity.label == "PER" and entity.start >= len(opening.format(name))
                for entity in engine(f"{opening} {again}".format(name, name)).entities
            )
            for name in names
            for again in returns
        )

    assert share_found(introduction) >= 0.7
    assert share_found("") <= 0.4


def test_a_day_and_a_clock_time_are_one_value(engine):
    (entity,) = engine("برنامه ۳۱ اردیبهشت ۱۴۰۲ ساعت ۱۳:۳۰ پخش شد").entities
    assert entity.label == "TIME"
    assert (entity.value["day"], entity.value["hour"], entity.value["minute"]) == (31, 13, 30)


@pytest.mark.filterwarnings("ignore::rulener.errors.RulenerWarning")
def test_rules_alone_find_every_label():
    text = (
        "ساعت ۹ مریم احمدی در استان فارس گفت که وزارت نیرو "
        "با ۲۰ درصد افزایش، دو میلیارد ریال از ۵ آذر ۱۳۹۵ می‌گیرد."
    )
    engine = rulener.load("persian", rules_only=True)
    assert {label for _, label in found(engine, text)} == set(engine.pack.settings.labels)
