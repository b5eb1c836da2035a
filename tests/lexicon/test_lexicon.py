"""Lexicons: what matches, what comes back, and which matches are ambiguous."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rulener


def load(folder, rows, pack="blank", label="", **options):
    (folder / "mine.tsv").write_text(rows, encoding="utf-8")
    return rulener.load(pack, [f"{label}{folder / 'mine.tsv'}"], **options)


def found(engine, text, label="X"):
    return [entity.text for entity in engine(text).entities if entity.label == label]


@given(
    data=st.data(), tokens=st.sampled_from([["a", "ab", "bab", "abba", "ababa"], list("甲乙𠮷")])
)
def test_every_occurrence_on_token_edges_is_a_candidate(tmp_path_factory, data, tokens):
    phrases = st.lists(st.sampled_from(tokens), min_size=1, max_size=3).map(tuple)
    names = data.draw(st.sets(phrases, min_size=1, max_size=6))
    words = data.draw(st.lists(st.sampled_from(tokens), max_size=12))
    rows = "".join(f"{' '.join(name)}\tX\n" for name in sorted(names))
    reading = load(tmp_path_factory.getbasetemp(), rows).read([" ".join(words)])
    at, candidates = reading.scan.tokens.at, reading.candidates
    assert sorted(zip(at[candidates.start], at[candidates.end], strict=True)) == [
        (start, end)
        for start in range(len(words))
        for end in range(start + 1, len(words) + 1)
        if tuple(words[start:end]) in names
    ]


def test_entries_list_every_row_and_id_needs_agreement(tmp_path):
    rows = "name,id,variants,land\nTripoli,1,,Libya\nTripoli,2,,Lebanon\nTyre,3,Sur|Tyrus,\n"
    rows = rows.replace(",", "\t")
    twin, variant = load(tmp_path, rows, label="LOC=")("Tripoli and Sur").entities
    assert (twin.id, [row["land"] for row in twin.entries]) == (None, ["Libya", "Lebanon"])
    assert (variant.id, variant.label, variant.source) == ("3", "LOC", "lexicon:mine")


def test_an_edit_works_on_the_next_load(tmp_path):
    assert found(load(tmp_path, "Ann\tX\n"), "Ann Bob") == ["Ann"]
    assert found(load(tmp_path, "Bob\tX\n"), "Ann Bob") == ["Bob"]


def test_a_known_label_may_be_typed_in_any_case(tmp_path):
    assert found(load(tmp_path, "Tyre\tloc\n"), "Tyre", "LOC") == ["Tyre"]


def test_a_name_may_hold_a_stop_but_not_a_blank_line(tmp_path):
    engine = load(tmp_path, "St. Louis\tX\n")
    assert found(engine, "St.Louis, St.\nLouis, St.\n\nLouis") == ["St.Louis", "St.\nLouis"]


@pytest.mark.parametrize(
    ("pack", "name", "text", "expected"),
    [
        ("arabic", "الزقازيق", "وبالزقازيق وللزقازيق", ["الزقازيق", "لزقازيق"]),
        ("arabic", "اللاذقية", "سافر للاذقية", ["لاذقية"]),
        ("arabic-classical", "زيد بن أبي زرقان", "وزيد ابن أبو زرقان", ["زيد ابن أبو زرقان"]),
        ("arabic-classical", "أبو الدحداح", "قال لأبي الدحداح", ["أبي الدحداح"]),
        ("arabic-classical", "سعد", "لقيت سعدًا وسعداً وسعدا", ["سعدًا", "سعداً", "سعدا"]),
        ("arabic-classical", "وسلم", "النبي ﷺ", []),
        ("persian", "بهرام", "اسب را به رام کننده داد", []),
    ],
)
def test_clitics_and_equivalent_words(tmp_path, pack, name, text, expected):
    assert found(load(tmp_path, f"{name}\tX\n", pack), text) == expected


def test_a_common_word_is_only_proposed_unless_its_row_accepts_it(tmp_path):
    text, header = "قال هو صاحبكم", "name\tlabel\taction\n"
    assert found(load(tmp_path, f"{header}هو\tLOC\t\n", "arabic-classical"), text, "LOC") == []
    assert found(load(tmp_path, f"{header}هو\tLOC\taccept\n", "arabic-classical"), text, "LOC") == [
        "هو"
    ]


def test_a_lexicon_with_no_labels_draws_a_warning(tmp_path):
    with pytest.warns(rulener.RulenerWarning, match="no labels"):
        load(tmp_path, "Ann\nBob\n")


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ("name\tlabel\taction\nAnn\tX\t\nBob\tX\tblok\n", "mine.tsv:3: .*Did you mean `block`"),
        ("name\tpriority\nAnn\thigh\n", "mine.tsv:2: .*whole number"),
        ("name\tlabel\taction\nAnn\tX\tpropose\n", "mine.tsv:2: .*no model"),
    ],
)
def test_a_bad_row_gives_its_line(tmp_path, rows, words):
    with pytest.raises(rulener.RulenerError, match=words):
        load(tmp_path, rows)


def test_a_village_called_like_a_particle_of_names_is_ambiguous(tmp_path):
    engine = load(tmp_path, "بن\nأبو\nعبد\nأم\nبني\n", "arabic-classical", "LOC=")
    assert found(engine, "وكان ابن أخي وله أم وعبد وهو أبو القوم، فقال: يا بني", "LOC") == []


def test_a_built_in_id_does_not_take_away_the_users(tmp_path):
    engine = load(tmp_path, "name\tlabel\tid\n大樹區\tLOC\tmine-7\n", "chinese")
    [district] = engine("大樹區").entities
    assert district.id == "mine-7"
    assert len({row["id"] for row in district.entries}) == 2


@pytest.mark.parametrize("pack", ["arabic", "arabic-classical"])
def test_a_name_does_not_match_the_word_that_it_folds_like_in_either_pack(tmp_path, pack):
    assert found(load(tmp_path, "علي\tX\n", pack), "جلس علي على الأرض") == ["علي"]


def test_a_full_width_bar_parts_variants(tmp_path):
    engine = load(tmp_path, "name\tlabel\tvariants\n高雄\tX\t打狗｜港都\n")
    assert found(engine, "打狗，港都") == ["打狗", "港都"]


@pytest.mark.parametrize("pack", ["arabic", "arabic-classical"])
def test_an_entry_that_reads_as_a_clitic_and_a_common_word_is_ambiguous(tmp_path, pack):
    engine = load(tmp_path, "وان\nفهل\nواسط\n", pack, "LOC=")
    assert found(engine, "وإن شئت فهل تذكر واسط وأن الطريق بعيد", "LOC") == ["واسط"]


def test_a_file_named_like_a_built_in_lexicon_is_judged_like_any_other(tmp_path):
    def scores(name):
        (tmp_path / name).write_text("بن\tLOC\nخير\tLOC\n", encoding="utf-8")
        engine = rulener.load("arabic-classical", [tmp_path / name])
        return engine.read(["مات وهو ابن سبع سنين وذلك خير"]).proposals.score.tolist()

    assert scores("places.tsv") == scores("towns.tsv")


def test_an_ordinary_word_that_the_word_list_calls_a_name_is_ambiguous(tmp_path):
    engine = load(tmp_path, "海洋\n友誼\n桃園\n", "chinese", "LOC=")
    assert found(engine, "我們在桃園保護海洋，也珍惜彼此的友誼", "LOC") == ["桃園"]


def test_a_listed_emoji_matches_only_whole(tmp_path):
    text = "🇮🇷 🇦🇮🇷🇺 👩 👩\u200d🔬 👩🏽"
    assert found(load(tmp_path, "🇮🇷\tX\n👩\tX\n"), text) == ["🇮🇷", "👩", "👩🏽"]
