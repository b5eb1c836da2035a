import csv
import random
import runpy
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rulener
from rulener import discovery
from rulener.discovery.candidates import CandidateTable
from rulener.pack import init_pack

EXAMPLE = Path(__file__).parents[2] / "examples" / "unknown-words"
REPORTS = [path.read_text(encoding="utf-8") for path in sorted(EXAMPLE.glob("reports/*.txt"))]
CHINESE_FRAMES = [
    "最近{}很受歡迎。",
    "他們討論{}的問題。",
    "學生喜歡{}，老師不懂。",
    "關於{}還有許多爭議。",
    "報紙介紹{}如何流行。",
    "她研究{}已經三年。",
    "政府認為{}應該管理。",
    "市場上出現{}以後，大家都想試。",
]
ARABIC_FRAMES = [
    "تحدث الخبراء عن {} في المؤتمر.",
    "قال المهندس إن {} تحتاج إلى دراسة.",
    "ناقش الطلاب الطاقة و{} مع أستاذهم.",
    "اهتمت الشركات ب{} منذ سنوات.",
]


@pytest.fixture(scope="module")
def engines():
    return {name: rulener.load(name) for name in ("chinese", "arabic", "persian", "blank")}


def found(engine, texts, **options):
    return {word.name: word for word in discovery.find_unknown(engine, texts, **options)}


def test_new_words_lead_the_sheet_and_known_words_and_numbers_stay_out(engines):
    words = found(engines["chinese"], REPORTS)
    assert {"許岳霖", "烏樹崙", "牛埔", "竹籠壩", "巡溪隊"} <= set(list(words)[:10])
    assert not {"工程師", "水泥", "四十多", "3月15日", "480萬元"} & set(words)
    person = words["許岳霖"]
    assert (person.label, person.pos, person.count) == ("PER", "nr", 2)
    assert "工程師許岳霖表示" in person.context


def test_the_likeliest_words_do_not_tie(engines):
    scores = [word.score for word in found(engines["chinese"], REPORTS * 3, top=10).values()]
    assert len(set(scores)) == 10


@pytest.mark.parametrize("pack", ["chinese", "blank"])
def test_a_word_that_is_always_split_is_found_by_its_statistics(engines, pack):
    texts = [frame.format("貓咖啡屋") for frame in CHINESE_FRAMES] * 2 + REPORTS
    assert not any("貓咖啡屋" in words for words in engines[pack].segment(texts))
    words = found(engines[pack], texts)
    assert words["貓咖啡屋"].count == 16
    assert all(
        word.score <= words["貓咖啡屋"].score for word in words.values() if "咖啡" in word.name
    )


def test_both_chinese_scripts_count_together_under_the_commoner_spelling(engines):
    spellings = ["竹笼坝"] * 3 + ["竹籠壩"] * 5
    words = found(engines["chinese"], list(map(str.format, CHINESE_FRAMES, spellings)))
    assert words["竹籠壩"].count == 8
    assert "竹笼坝" not in words


@pytest.mark.parametrize(
    ("term", "others"),
    [
        ("زرنوقية", ["تُستعمل زُرْنُوقِيَّة اليوم.", "هذه زرنوقيه جديدة."]),
        ("الزرنوقية", ["خصصت الدولة ميزانية للزرنوقية هذا العام.", "هذه هي الزرنوقيه."]),
    ],
)
def test_arabic_forms_are_merged_across_clitics_and_spellings(engines, term, others):
    words = found(engines["arabic"], [frame.format(term) for frame in ARABIC_FRAMES] + others)
    assert [
        (name, word.count) for name, word in words.items() if "زرنوق" in name and " " not in name
    ] == [(term, 6)]


def test_a_persian_name_is_one_row_however_it_is_typed(engines):
    texts = ["آقای کیوان زرین‌کمری گفت که می‌آید.", "دکتر كيوان زرین‌كمري دیروز سخنرانی کرد."]
    words = [word for word in found(engines["persian"], texts).values() if word.label == "PER"]
    assert [(word.name, word.count) for word in words] == [("کیوان زرین‌کمری", 2)]


@pytest.mark.parametrize("keep", ["y", "n"])
def test_a_reviewed_arabic_word_is_gone_in_all_its_forms(tmp_path, keep):
    pack = init_pack(tmp_path / "mine", "arabic")
    (tmp_path / "week.tsv").write_text(f"name\tkeep\nزرنوقية\t{keep}\n", encoding="utf-8")
    discovery.update_lexicon(tmp_path / "week.tsv", pack / "lexicons" / "local.tsv")
    texts = [frame.format("زرنوقيه") for frame in ARABIC_FRAMES]
    names = found(rulener.load(pack), texts, min_score=0)
    assert not [name for name in names if "زرنوق" in name and " " not in name]


def test_the_loop_from_the_command_line(cli, tmp_path):
    pack, sheet = init_pack(tmp_path / "mine", "chinese"), tmp_path / "week.tsv"
    unknown = ["unknown", EXAMPLE / "reports", "--pack", pack]
    assert cli(*unknown, "--output", sheet).status == 0
    with open(sheet, encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    assert list(rows[0]) == ["name", "keep", "label", "pos", "count", "score", "context"]
    marks = {"竹籠壩": {"keep": "Y", "label": "WORKS"}, "巡溪隊": {"keep": "no"}}
    with open(sheet, "w", encoding="utf-16", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), delimiter="\t")
        writer.writeheader()
        writer.writerows(row | marks.get(row["name"], {}) for row in rows)

    result = cli("lexicon", "update", sheet, "--into", pack / "lexicons" / "local.tsv")
    assert "1 added, 1 rejected" in result.err
    assert '"WORKS"' in cli("match", "--pack", pack, "--text", "修補竹籠壩").out
    assert "竹籠壩" in cli("segment", "--pack", pack, "--text", "修補竹籠壩").out.split()
    names = [line.split("\t")[0] for line in cli(*unknown).out.splitlines()]
    assert "許岳霖" in names
    assert not {"竹籠壩", "巡溪隊"} & set(names)
    assert "local.tsv:2  WORKS" in cli("lexicon", "search", "竹笼坝", "--pack", pack).out


def test_a_lexicon_outside_the_pack_has_its_rejections_too(tmp_path):
    discovery.review([], ["巡溪隊"], tmp_path / "local.tsv")
    assert "巡溪隊" not in found(rulener.load("chinese", [tmp_path / "local.tsv"]), REPORTS)


def test_search_finds_variants_equivalents_and_rejections(tmp_path, cli):
    path = tmp_path / "people.tsv"
    entry = {"name": "زرنوق", "label": "PER", "variants": "أبو زرنوق"}
    discovery.review([entry], ["ابن زرنوق"], path)
    engine = rulener.load("arabic", [path])
    [holding] = discovery.search_lexicons(engine, "ابي زَرنوق")
    assert (holding.path, holding.line, holding.entry) == (path, 2, entry)
    holdings = discovery.search_lexicons(engine, "زرنو", partial=True)
    assert [holding.rejected for holding in holdings] == [False, True]
    assert cli("lexicon", "search", "زرنو", "--pack", "blank", "--lexicon", path).status == 1


def test_marks_cover_unknown_words_and_whole_names(engines):
    text = "工程師許岳霖在2017年到牛埔。"
    [words] = discovery.mark_unknown(engines["chinese"], [text])
    assert "".join(words) == "工程師⟦許岳霖⟧在2017年到⟦牛埔⟧。"
    [spans] = discovery.locate_unknown(engines["chinese"], [text])
    assert [text[span.start : span.end] for span in spans] == ["許岳霖", "牛埔"]


TEXTS = st.lists(st.text("牛埔竹籠壩的三ولبزرنقهاَﷺ‌aP1=·.。 \n", max_size=40), max_size=4)


@given(st.sampled_from(["chinese", "arabic", "persian", "blank"]), TEXTS)
def test_any_text_gives_distinct_ranked_words_and_the_same_segments(engines, pack, texts):
    engine = engines[pack]
    words = discovery.find_unknown(engine, texts, min_score=0)
    assert len({word.name for word in words}) == len(words)
    assert [word.score for word in words] == sorted((word.score for word in words), reverse=True)
    marked = discovery.mark_unknown(engine, texts)
    assert [[word.strip("⟦⟧") for word in line] for line in marked] == list(engine.segment(texts))


def test_a_long_stream_keeps_few_candidates_and_the_frequent_ones(engines):
    rng = random.Random(0)
    letters = [chr(code) for code in range(0x4E00, 0x4E40)]
    texts = ("".join(rng.choices(letters, k=300)) + "，竹籠壩。" for _ in range(900))
    table = CandidateTable(engines["blank"], texts, capacity=2000)
    assert len(table.forms) <= 2000
    assert len(table.strings) <= 20_000
    assert "竹籠壩" in {name for _, name in table.spellings}


def test_the_example_runs(capsys):
    runpy.run_path(str(EXAMPLE / "loop.py"))
    before, after = capsys.readouterr().out.split("After")
    assert "⟦烏樹崙⟧" in before
    assert "巡溪隊 在 烏樹崙 修補 竹籠壩" in after
