import pytest
from hypothesis import given, seed
from hypothesis import strategies as st

from rulener.document import Analysis, Document, Entity, Token
from rulener.errors import RulenerError
from rulener.formats.buckwalter import from_buckwalter, to_buckwalter, transliterate


@pytest.mark.parametrize(
    ("arabic", "latin"),
    [
        ("قدم علي من البصرة إلى الكوفة", "qdm Ely mn AlbSrp <lY Alkwfp"),
        ("مُحَمَّدٌ".replace("\u064e\u0651", "\u0651\u064e"), "muHam~adN"),
        ("ءآأؤئ ذش ثظغ ٱـٰ", "'|>&} *$ vZg {_`"),
        ("سنة 36، 北京", "snp 36، 北京"),
    ],
)
def test_both_ways(arabic, latin):
    assert to_buckwalter(arabic) == latin
    assert from_buckwalter(latin) == arabic


@seed(0)
@given(st.text(st.characters(min_codepoint=0x600, max_codepoint=0x6FF, exclude_characters="کی")))
def test_arabic_comes_back_and_keeps_its_length(text):
    assert len(to_buckwalter(text)) == len(text)
    assert from_buckwalter(to_buckwalter(text)) == text


def test_a_document_keeps_its_offsets_and_the_original_is_untouched():
    people = Entity(4, 14, "أهل الكوفة", "ORG", parts=[Entity(8, 14, "الكوفة", "LOC")])
    original = Document("قدم أهل الكوفة", [people], layers=Analysis(tokens=[Token(0, 3, "قدم")]))
    (copy,) = transliterate([original])
    (entity,) = copy.entities
    assert copy.text[entity.start : entity.end] == entity.text == ">hl Alkwfp"
    assert (entity.parts[0].text, copy.tokens[0].text) == ("Alkwfp", "qdm")
    assert people.text == "أهل الكوفة"


def test_an_unknown_scheme_is_refused_before_any_document_is_read():
    with pytest.raises(RulenerError, match="Did you mean `buckwalter`"):
        transliterate([], "bukwalter")
