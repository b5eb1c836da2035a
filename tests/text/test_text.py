"""Folding, offsets, tokens and sentences, as `load` and its documents show them."""

import unicodedata
from itertools import pairwise, product

import pytest
import regex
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
EMOJI = [
    "😀",
    "🇮🇷",
    "🇹🇼🇯🇵",
    "👍🏽",
    "👩\u200d🔬",
    "❤\ufe0f",
    "🏳\ufe0f\u200d🌈",
    "🏴\U000e0067\U000e007f",
]
NAMES = [
    *("حدثنا", "محمد", "بن", "أبو", "عَلِيٌّ", "بالكوفةِ", "الرئيس", "شركة", "مدينة", "5", "مارس", "ﷺ"),
    *("آقای", "خاتمی", "دانشگاه", "تهرانِ", "王", "小明", "先生", "高雄", "市", "公司", "3月", "日"),
    *("葛\U000e0100", "Zoe\u0308", "कि", "น้ำ", "한", "\u1112\u1161\u11ab", "か\u3099"),
]
decorated = st.lists(
    st.tuples(st.sampled_from(NAMES) | st.sampled_from(EMOJI), st.sampled_from(["", " "])).map(
        "".join
    ),
    max_size=40,
).map("".join)


@pytest.fixture(scope="module", params=PACKS)
def engine(request, built_in):
    return built_in(request.param)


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


@given(text=decorated)
def test_no_entity_cuts_a_grapheme_cluster_or_holds_an_emoji(engine, text):
    edges = {0, *(cluster.end() for cluster in regex.finditer(r"\X", text))}
    for entity in engine(text).entities:
        assert all({span.start, span.end} <= edges for span in (entity, *entity.parts))
        assert not regex.search(r"[\p{Extended_Pictographic}\p{Regional_Indicator}]", entity.text)


@given(text=decorated)
def test_no_word_cuts_a_grapheme_cluster(engine, text):
    edges = {0, *(cluster.end() for cluster in regex.finditer(r"\X", text))}
    assert all({token.start, token.end} <= edges for token in engine(text).tokens)


@given(
    batch=st.lists(texts | decorated, min_size=2, max_size=6),
    jobs=st.integers(1, 3),
    batch_size=st.sampled_from([None, 1, 40]),
)
def test_neighbours_threads_and_batches_never_change_a_result(engine, batch, jobs, batch_size):
    alone = [engine(text) for text in batch]
    assert list(engine.pipe(batch, jobs, batch_size)) == alone
    assert list(engine.analyze(batch)) == [document.analysis for document in alone]


@given(text=texts | decorated)
def test_the_tools_that_try_every_rule_everywhere_see_the_same_result(engine, text):
    assert engine.documents(engine.read([text])) == [engine(text)]


def test_forgetting_the_known_words_changes_no_result(engine):
    text = " ".join(FRAGMENTS + NAMES)
    before = engine(text)
    analysis = before.analysis
    words = list(map("".join, product("بتثجحخدذرزسشصضطظعغف", repeat=4)))
    flood = [" ".join(words[at : at + 500]) for at in range(0, len(words), 500)]
    assert sum(len(each.tokens) for each in engine.analyze(flood)) > 100_000
    assert len(list(engine.pipe(flood))) == len(flood)
    after = engine(text)
    assert (after, after.analysis) == (before, analysis)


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
def test_ways_to_type_a_word_fold_alike(built_in, pack, typed, plain):
    engine = built_in(pack)
    assert engine.fold(typed) == engine.fold(plain)


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("It rained. We left!", ["It rained.", "We left!"]),
        ("J. Smith paid 3.5 at example.com today.", None),
        ("Up by 46 . 5 points", None),
        ("“Go!” she said", ["“Go!”", "she said"]),
        ("A heading\n\nIts text", ["A heading", "Its text"]),
        (f"A heading\n{'words ' * 12}end", ["A heading", f"{'words ' * 12}end"]),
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
