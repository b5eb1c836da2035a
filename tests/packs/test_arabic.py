"""The two Arabic packs: names of each kind, their parts, and spellings that must not matter."""

import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

import rulener
from rulener.errors import RulenerWarning

CLASSICAL = {
    "حدثنا غندر عن شعبة عن أبي إسحاق السبيعي قال": "غندر/PER شعبة/PER أبي إسحاق السبيعي/PER",
    "فقام زنباع بن جعشم الجذامي فخطب": "زنباع بن جعشم الجذامي/PER",
    "وكتب إلى أهل حمص وإلى بني عامر بن لؤي": "أهل حمص/ORG بني عامر بن لؤي/ORG",
    "فقال رجل من بكر بن وائل لعمر بن الخطاب": "بكر بن وائل/ORG عمر بن الخطاب/PER",
    "ثم سار حتى نزل وادي القرى وأقام بالكوفة": "وادي القرى/LOC الكوفة/LOC",
    "فقال لبني تميم": "بني تميم/ORG",
    "وقتل حمزة يوم أحد": "حمزة/PER يوم أحد/DATE",
    "جلس على المنبر وكان من أصحاب علي": "علي/PER",
    "قال رسول الله لأهل العلم من المسلمين": "",
}
MODERN = {
    "التقى الرئيس الفرنسي جاك شيراك نظيره في القاهرة.": "جاك شيراك/PER القاهرة/LOC",
    "وقال المتحدث مايكل زورباخ إن الخطة جاهزة.": "مايكل زورباخ/PER",
    "درست في جامعة دمشق وعملت في وزارة الخارجية.": "جامعة دمشق/ORG وزارة الخارجية/ORG",
    "فاز برشلونة على مضيفه ليون الفرنسي.": "برشلونة/ORG ليون/ORG",
    "سافر من وهران إلى تونس وفرنسا.": "وهران/LOC تونس/LOC فرنسا/LOC",
    "ارتفعت أرباح أرامكو 12% إلى 5 مليارات دولار.": "أرامكو/ORG 12%/PERCENT 5 مليارات دولار/MONEY",
    "وصل الرئيس الأمريكي جو بايدن إلى #لبنان": "جو بايدن/PER لبنان/LOC",
    "يحتاج الشباب إلى فرص جديدة في الحياة.": "",
}
CASES = [
    *(("arabic-classical", *case) for case in CLASSICAL.items()),
    *(("arabic", *case) for case in MODERN.items()),
]
# Vowel marks, tatweel and a right-to-left mark.
DECORATIONS = ["", "", "\u064e", "\u064f", "\u0650", "\u0651", "\u0652", "\u0640", "\u200f"]
MARKUP = [" ", " ", "\n~~", " PageV01P023 ", " ms017 ", " [2] ", " PageV02P101\n~~"]


@pytest.fixture(scope="module")
def engines():
    return {pack: rulener.load(pack) for pack in ("arabic", "arabic-classical")}


def found(engine, text):
    return " ".join(f"{entity.text}/{entity.label}" for entity in engine(text).entities)


@pytest.mark.parametrize(("pack", "text", "names"), CASES)
def test_finds_names_without_their_clitics(engines, pack, text, names):
    assert found(engines[pack], text) == names


@given(st.sampled_from(CASES), st.data())
def test_vowel_marks_change_nothing(engines, case, data):
    pack, text, names = case
    marked = regex.sub("[ء-ي]", lambda m: m[0] + data.draw(st.sampled_from(DECORATIONS)), text)
    assert regex.sub(f"[{''.join(DECORATIONS)}]", "", found(engines[pack], marked)) == names


@given(st.sampled_from(list(CLASSICAL.items())), st.data())
def test_openiti_markup_changes_nothing(engines, case, data):
    text, names = case
    header = "######OpenITI#\n\n#META# 010.AuthorNAME :: أحمد بن يحيى\n#META#Header#End#\n\n# "
    published = header + regex.sub(" ", lambda _: data.draw(st.sampled_from(MARKUP)), text)
    markup = "|".join(map(regex.escape, sorted(MARKUP, key=len, reverse=True)))
    assert regex.sub(markup, " ", found(engines["arabic-classical"], published)) == names


def test_a_name_comes_with_its_parts(engines):
    text = "أخبرنا أبو جعفر محمد بن جرير بن يزيد الطبري قال"
    (name,) = engines["arabic-classical"](text).entities
    assert [(part.label, part.text) for part in name.parts] == [
        ("kunya", "أبو جعفر"),
        ("ism", "محمد"),
        ("nasab", "بن جرير بن يزيد"),
        ("nisba", "الطبري"),
    ]


def test_rules_alone_find_traditional_names():
    with pytest.warns(RulenerWarning):
        engine = rulener.load("arabic-classical", rules_only=True)
    text = "بعث خالد بن الوليد إلى أهل اليمامة من بني حنيفة"
    assert found(engine, text) == "خالد بن الوليد/PER أهل اليمامة/ORG بني حنيفة/ORG"


@pytest.mark.parametrize("pack", ["arabic", "arabic-classical"])
def test_clitics_parts_of_speech_and_chunks(engines, pack):
    document = engines[pack]("وكتب الوزير رسالة للطلاب في مدينتهم")
    assert [f"{token.text}/{token.pos}" for token in document.tokens] == [
        *("و/CCONJ", "كتب/VERB", "الوزير/NOUN", "رسالة/NOUN", "ل/ADP", "لطلاب/NOUN"),
        *("في/ADP", "مدينت/NOUN", "هم/PRON"),
    ]
    assert ("NP", "مدينتهم") in [(chunk.label, chunk.text) for chunk in document.chunks]
