"""Headwords, pages and short forms."""

from functools import cache

import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

import rulener
from rulener import Document, Entity

load = cache(rulener.load)


def linked(pack, marked):
    """Link a text whose entities are written as [LABEL text], whatever the models would find."""
    text, entities = "", []
    for before, label, name in regex.findall(r"([^\[]*)(?:\[(\w+) ([^\]]*)\])?", marked):
        text += before
        if label:
            entities.append(Entity(len(text), len(text) + len(name), name, label))
            text += name
    document = Document(text, entities)
    load(pack).linker.link(document)
    return document


@pytest.mark.parametrize(
    ("pack", "marked", "name"),
    [
        ("arabic", "سافر ل[LOC لرياض]", "الرياض"),
        ("arabic", "[PER لوران] ثم قال ل[PER لوران]", "لوران"),
        ("arabic", "[ORG جامعة ابن رشد]", "جامعة ابن رشد"),
        ("arabic-classical", "عن [PER أَبِي بَكْرٍ]", "أبو بكر"),
        ("arabic-classical", "رأيت [PER أبا\n~~ذر]", "أبو ذر"),
        ("arabic-classical", "عن [PER أبي بن كعب]", "أبي بن كعب"),
        ("arabic-classical", "[PER عمران ابن PageV01P014\n~~أبي ms002 أنس]", "عمران بن أبي أنس"),
        ("arabic-classical", "عن [PER زنباع بن روح أبي روح]", "زنباع بن روح أبو روح"),
        ("arabic-classical", "من [ORG بني تميم]", "بنو تميم"),
        ("arabic-classical", "من [LOC ذي الحليفة]", "ذو الحليفة"),
        ("persian", "[PER علي\u200f  احمدی\u200cنژاد]", "علی احمدی\u200cنژاد"),
        ("chinese", "[ORG 北京\n大学]", "北京大学"),
    ],
)
def test_the_headword(pack, marked, name):
    assert linked(pack, marked).entities[-1].name == name


def test_the_lexicons_spelling_is_the_headword(tmp_path):
    (tmp_path / "l.csv").write_text("name,label,variants\nأصبهان,LOC,أصفهان\n", encoding="utf-8")
    engine = rulener.load("arabic-classical", lexicons=[tmp_path / "l.csv"])
    assert {e.name for e in engine("خرج من اصبهان ثم عاد إلى أصفهان").entities} == {"أصبهان"}


@pytest.mark.parametrize(
    ("pack", "long", "short", "label"),
    [
        ("arabic", "باراك أوباما", "أوباما", "PER"),
        ("arabic", "عبد الفتاح السيسي", "عبدالفتاح السيسى", "PER"),
        ("arabic", "حركة حماس", "حماس", "ORG"),
        ("arabic-classical", "وكيع بن الجراح", "وكيع", "PER"),
        ("arabic-classical", "محمد بن حاتم بن ميمون", "محمد بن حاتم", "PER"),
        ("arabic-classical", "محمد بن مسلم بن شهاب الزهري", "ابن شهاب", "PER"),
        ("arabic-classical", "محمد بن مسلم بن شهاب الزهري", "الزهري", "PER"),
        ("persian", "محمود احمدی نژاد", "احمدی\u200cنژاد", "PER"),
        ("chinese", "北京大学", "北大", "ORG"),
        ("chinese", "华为技术有限公司", "华为", "ORG"),
        ("chinese", "王小明", "王", "PER"),
        ("chinese", "贝拉克·奥巴马", "奧巴馬", "PER"),
        ("chinese", "張國榮", "张国荣", "PER"),
        ("blank", "Ada Lovelace", "Lovelace", "PER"),
    ],
)
def test_a_short_form_joins_the_longer_name(pack, long, short, label):
    document = linked(pack, f"[{label} {long}] . [{label} {short}]")
    assert [entity.name for entity in document.entities] == [long, long]


@pytest.mark.parametrize(
    ("pack", "marked"),
    [
        ("arabic", "[PER بيل كلينتون] و[PER هيلاري كلينتون] . [PER كلينتون]"),
        ("arabic", "[LOC طرابلس] ([LOC لبنان])"),
        ("arabic-classical", "[PER هشام بن عروة] عن [PER عروة]"),
        ("arabic-classical", "[PER محمد بن علي بن حسن] عن [PER محمد بن حسن]"),
        ("chinese", "[PER 王小明]和[PER 王大力]。[PER 王]"),
        ("chinese", "[ORG 北京师范大学]和[ORG 北京大学]"),
        ("chinese", "[ORG 南京大学]和[ORG 南开大学]。[ORG 南大]"),
    ],
)
def test_a_name_that_fits_two_or_none_stays(pack, marked):
    last = linked(pack, marked).entities[-1]
    assert last.name == last.text


def test_an_abbreviation_in_brackets():
    document = linked("chinese", "[ORG 世界衛生組織]（[ORG WHO]）表示，[ORG WHO]")
    assert {entity.name for entity in document.entities} == {"世界衛生組織"}
    assert "the one longer name" in load("chinese").linker.reasons(document)[2]


@pytest.mark.parametrize(
    ("marked", "pages"),
    [
        ("[LOC a] PageV01P013 [LOC b] PageV02P001 [LOC c]", ["1:13", "2:1", None]),
        ("[LOC a] PageV00P000 [LOC b PageV00P007 c]", [None, "7"]),
        ("[LOC a]\f\f[LOC b] [LOC c]", ["1", "3", "3"]),
        ("[LOC a]", [None]),
    ],
)
def test_pages(marked, pages):
    assert [entity.page for entity in linked("arabic-classical", marked).entities] == pages


def test_a_packs_own_page_marks(tmp_path):
    rulener.init_pack(tmp_path / "mine")
    path = tmp_path / "mine" / "linking.yaml"
    path.write_text("page_marks:\n  - find: '<p(?<page>\\d+)>'\n")
    document = linked(str(tmp_path / "mine"), "[LOC a] <p4> [LOC b]")
    assert [entity.page for entity in document.entities] == [None, "4"]
    path.write_text("page_marks:\n  - find: '<p(\\d+)>'\n")
    with pytest.raises(rulener.RulenerError, match=r"linking.yaml:2.*group"):
        rulener.load(tmp_path / "mine").linker.link(document)
    path.write_text("rewrites:\n  - {labels: [LOC], find: a, write: '\\2'}\n")
    with pytest.raises(rulener.RulenerError, match=r"linking.yaml:2.*cannot write"):
        rulener.load(tmp_path / "mine").linker.link(document)


WORDS = ["أبي", "بن", "ابن", "عبد", "الله", "علي", "ل", "لرقة", "\n", "\u200f", "ـ", "北", "(", ")"]


@given(st.lists(st.lists(st.sampled_from(WORDS), min_size=1, max_size=4), max_size=6))
def test_linking_twice_changes_nothing(names):
    document = linked("arabic-classical", "ل".join(f"[PER {' '.join(n)}]" for n in names))
    first = [entity.to_dict() for entity in document.entities]
    load("arabic-classical").linker.link(document)
    assert [entity.to_dict() for entity in document.entities] == first
    assert all(entity.name for entity in document.entities)
