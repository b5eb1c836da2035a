"""Folding, offsets, tokens and sentences, as `load` and its documents show them."""

import unicodedata
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rulener

PACKS = ["blank", "arabic", "arabic-classical", "chinese", "persian"]
FRAGMENTS = [
    *("محمد بن علي", "وبغداد", "للكوفة", "ﷺ", "ﻻ", "ـ", "َ", "\u0654", "تهران", "ها", "علي رضایی"),
    *(
        "高雄市",
        "王小明",
        "臺北",
        "𠮷",
        "…",
        "２０２０年",
        "3.5",
        "۱۴۰۲",
        "٪",
        "Ann",
        "e\u0301",
        "½",
    ),
    *(" ", "  ", "\n", "\r\n", "\n\n", ".", "。", "،", "\u200c", "\u200f", "\ufeff", "\0", "~~"),
]
texts = st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=3), max_size=14).map("".join)


@pytest.fixture(scope="module", params=PACKS)
def engine(request):
    return rulener.load(request.param)


@given(text=texts)
def test_offsets_cut_out_each_span_of_any_text(engine, text):
    document = engine(text)
    for layer in (document.entities, document.tokens, document.sentences):
        assert all(text[span.start : span.end] == span.text != "" for span in layer)
    for layer in (document.entities, document.tokens):
        assert all(a.end <= b.start for a, b in pairwise(layer))
    for entity in document.entities:
        for part in entity.parts:
            assert entity.start <= part.start < part.end <= entity.end
            assert text[part.start : part.end] == part.text


@given(batch=st.lists(texts, min_size=2, max_size=5))
def test_neighbours_in_a_batch_never_change_a_result(engine, batch):
    assert list(engine.pipe(batch)) == [engine(text) for text in batch]


@given(text=texts)
def test_folding_twice_changes_nothing(engine, text):
    assert engine.fold(engine.fold(text)) == engine.fold(text)


def test_a_lone_surrogate_is_only_a_sign(engine):
    assert [token.text for token in engine("a \ud800 b").tokens] == ["a", "\ud800", "b"]


@pytest.mark.parametrize(
    ("pack", "typed", "plain"),
    [
        ("arabic", "مُحَمَّـــدٌ", "محمد"),
        ("arabic", "ا\u0654حمد", "احمد"),
        ("arabic", "\ufee3\ufebc\ufeae", "مصر"),
        ("persian", "علي ۱۲٣", "علی 123"),
        ("chinese", "臺東Ａ１", "台东A1"),
        ("blank", unicodedata.normalize("NFD", "Zoë"), "Zoë"),
    ],
)
def test_ways_to_type_a_word_fold_alike(pack, typed, plain):
    engine = rulener.load(pack)
    assert engine.fold(typed) == engine.fold(plain)


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("It rained. We left!", ["It rained.", "We left!"]),
        ("J. Smith paid 3.5 at example.com today.", None),
        ("Up by 46 . 5 points", None),
        ("“Go!” she said", ["“Go!”", "she said"]),
        ("A heading\n\nIts text", ["A heading", "Its text"]),
        ("One line that was wrapped by an editor\ngoes on here", None),
        ("Ann\nBob\nCy", ["Ann", "Bob", "Cy"]),
    ],
)
def test_sentences(text, sentences):
    assert [span.text for span in rulener.load("blank")(text).sentences] == (sentences or [text])


def test_a_number_is_one_token_and_a_list_of_numbers_is_not():
    assert next(rulener.load("blank").segment(["1,200.5 and 1,2"])) == [
        *("1,200.5", "and", "1", ",", "2")
    ]


@pytest.mark.parametrize("gap", [" ", "\n", ""])
def test_no_name_is_lost_where_a_long_text_is_cut(tmp_path, gap):
    (tmp_path / "names.tsv").write_text("大樹 區\tLOC\n", encoding="utf-8")
    text = f"大樹{gap}區的{gap}" * 30_000
    found = rulener.load("blank", lexicons=[tmp_path / "names.tsv"])(text).entities
    assert len(found) == 30_000
    assert all(text[entity.start : entity.end] == entity.text for entity in found)


def test_pipe_is_lazy():
    def endless():
        while True:
            yield "word " * 200

    assert next(rulener.load("blank").pipe(endless())).entities == []
