"""Teaching a pack more, without breaking what it knew."""

import json
import random
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rulener
from rulener.document import Analysis, Document, Entity, Token
from rulener.files.corrections import Correction, edit_corrections
from rulener.formats import read_corpus
from rulener.formats.inline import from_inline, to_inline
from rulener.training import prepare_entities, prepare_words, train_entities, undo
from rulener.training.spelling import other_spelling

OLD = {"PER": "we spoke with {} about the voyage", "LOC": "the crew landed at {} before noon"}
SHIPS = {"SHIP": "they sailed on the {} last week"}


def corpus(frames, size, seed=0):
    chance = random.Random(seed)
    for _ in range(size):
        label, frame = chance.choice(list(frames.items()))
        name, start = "".join(chance.choices("bdgklmaeiou", k=6)).title(), frame.index("{")
        yield Document(frame.format(name), [Entity(start, start + len(name), name, label)])


def write(path, documents):
    rows = (
        {"text": each.text, "entities": [[e.start, e.end, e.label] for e in each.entities]}
        for each in documents
    )
    Path(path).write_text("\n".join(map(json.dumps, rows)))
    return path


def finds(pack, frames):
    """The share of unseen names that come out right."""
    gold = list(corpus(frames, 30, seed=99))
    pairs = zip(gold, rulener.load(pack).pipe(gold), strict=True)
    return sum(to_inline(one) == to_inline(other) for one, other in pairs) / len(gold)


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    return train_entities(
        "blank", corpus(OLD, 240), tmp_path_factory.mktemp("base"), progress=False
    )


@pytest.fixture
def base(trained, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return shutil.copytree(trained, "base")


def test_a_new_label_is_added_and_the_old_ones_stay(cli, base):
    outcome = cli(
        "train", "entities", write("a.jsonl", corpus(SHIPS, 40)), "-p", base, "-o", "mine"
    )
    assert outcome.status == 0 and "New labels: SHIP." in outcome.err
    assert ["SHIP", "40", "0.00"] in [line.split()[:3] for line in outcome.err.splitlines()]
    assert finds("mine", SHIPS) > 0.9 and finds("mine", OLD) == 1


def test_a_label_that_the_corpus_lacks_is_not_unlearnt(base):
    ships = list(corpus(SHIPS, 60))
    for ship, place in zip(ships, corpus({"LOC": OLD["LOC"]}, 60, seed=5), strict=True):
        ship.text += f" and {place.text}"
    train_entities(base, ships, "mine", progress=False)
    assert finds("mine", OLD) == 1


def test_from_scratch_knows_only_the_corpus(cli, base):
    path = write("a.jsonl", corpus(SHIPS, 40))
    assert cli("train", "entities", path, "-p", base, "-o", "mine", "--from-scratch").status == 0
    assert finds("mine", SHIPS) > 0.9 and finds("mine", OLD) == 0


def test_what_needs_a_new_model_says_so(cli, base):
    path = write("a.jsonl", corpus(SHIPS, 9))
    outcome = cli("train", "entities", path, "-p", base, "-o", "mine", "--raw", path)
    assert outcome.status == 1 and "--from-scratch" in outcome.err


def test_another_spelling_of_a_label_gets_the_map(cli, base):
    path = write("a.jsonl", corpus({"PERS": OLD["PER"]}, 12, seed=3))
    command = "train", "entities", path, "-p", base, "-o"
    outcome = cli(*command, "a")
    assert outcome.status == 1 and "--map PERS=PER " in outcome.err and not Path("a").exists()
    assert "New labels" not in cli(*command, "b", "--map", "PERS=PER").err
    assert "New labels: PERS" in cli(*command, "c", "--map", "PERS=PERS").err
    assert "give --map NAME=PER" in cli(*command, "d", "--map", "PERS=NAME").err


@pytest.mark.parametrize(
    ("label", "meant"),
    [
        *[("Person", "PER"), ("GPE", "LOC"), ("organisation", "ORG"), ("TRIBES", "TRIBE")],
        *[("PCT", "PERCENT"), ("per", None), ("PERIOD", None), ("OCC", None), ("MONTH", None)],
    ],
)
def test_which_labels_look_alike(label, meant):
    assert other_spelling(label, ["PER", "LOC", "ORG", "PERCENT", "MONEY", "TRIBE"]) == meant


def test_a_worse_model_needs_force(cli, base):
    """Each run of sentences says the opposite of most others, so learning from those does harm."""
    documents = list(corpus({"LOC": OLD["LOC"]}, 64, seed=4))
    for number, document in enumerate(documents):
        if number // 4 % 4 < 2:
            document.entities[0].label = "PER"
    command = "train", "entities", write("a.jsonl", documents), "-p", base, "-o", "mine"
    outcome = cli(*command)
    assert outcome.status == 1 and "--force" in outcome.err and not Path("mine").exists()
    assert cli(*command, "--force").status == 0 and Path("mine/models/entities.npz").exists()


def test_undo_brings_back_the_earlier_model_and_loses_nothing(cli, base):
    model = Path(base, "models/entities.npz")
    earlier = model.read_bytes()
    train_entities(base, corpus(SHIPS, 20), base, progress=False)
    later = model.read_bytes()
    assert cli("train", "undo", "-p", base).status == 0 and model.read_bytes() == earlier != later
    assert undo(base) == ["entities"] and model.read_bytes() == later


def test_undo_gives_back_an_inherited_model(cli, base):
    assert "no training to undo" in cli("train", "undo", "-p", rulener.init_pack("mine", base)).err
    train_entities(base, corpus(SHIPS, 20), "mine", progress=False)
    undo("mine")
    assert "SHIP" not in rulener.load("mine").labels
    Path("mine/models/previous.zip").write_bytes(b"PK")
    assert "damaged" in cli("train", "undo", "-p", "mine").err


def test_text_that_was_learnt_before_is_not_scored(base):
    old, new = list(corpus(SHIPS, 20)), list(corpus(SHIPS, 8, seed=1))
    train_entities(base, old, base, progress=False)
    assert prepare_entities(base, old + new, base, progress=False).held_out.rows[-1][1] == len(new)
    assert prepare_entities(base, old, base, progress=False).held_out is None


@pytest.mark.parametrize("labelled", [range(12), range(0, 90, 4)])
def test_what_nobody_looked_at_is_not_learnt_as_no_name(base, labelled):
    documents = list(corpus(OLD, 90, seed=7))
    for number in set(range(90)) - set(labelled):
        documents[number].entities = []
    update = prepare_entities(base, documents, "mine", progress=False)
    assert "not looked at" in update.summary
    assert finds(update.install(), OLD) == 1
    assert finds(train_entities(base, documents, "other", partial=False, force=True), OLD) < 0.9


def test_corrections_are_learnt_and_scored_without_their_rows(cli, base):
    rows = [
        Correction("sailed on the", x.entities[0].text, "last week", "SHIP")
        for x in corpus(SHIPS, 16)
    ]
    edit_corrections(Path(base, "corrections.tsv"), rows)
    outcome = cli("train", "entities", "-p", base, "-o", base)
    assert "16 corrections" in outcome.err
    assert ["all", "16", "0.00"] in [line.split()[:3] for line in outcome.err.splitlines()]
    assert finds(base, SHIPS) > 0.8 and finds(base, OLD) == 1


def test_review_correct_and_train(cli, base):
    unknown = [each.text for each in corpus({"": "so {} went home"}, 6)]
    lines = [*(each.text for each in corpus(OLD, 50, seed=8)), *unknown, unknown[0]]
    Path("book.txt").write_text("\n\n".join(lines))
    assert cli("review", "book.txt", "-p", base, "-n", "3", "-o", "sheet.csv").status == 0
    header, first, second, third = Path("sheet.csv").read_text("utf-8-sig").splitlines()
    assert "went home" in first
    assert "may hold corrections" in cli("review", "book.txt", "-p", base, "-o", "sheet.csv").err
    assert "No row is edited" in cli("train", "entities", "sheet.csv", "-p", base, "-o", "a").err

    edited = ",".join(["", "so [Ada|per] went home", *second.split(",")[2:]])
    Path("sheet.csv").write_text("\n".join([header, f"x{first}", edited, third]))
    with pytest.warns(rulener.RulenerWarning, match="left out 1 rows"):
        assert to_inline(read_corpus("sheet.csv")[1]) == "so [Ada|per] went home"
    outcome = cli("train", "entities", "sheet.csv", "-p", base, "-o", "mine", "--force")
    assert "2 sentences" in outcome.err and "New labels" not in outcome.err


def test_review_leaves_out_near_repeats(cli):
    frame = "وصل زقبوط الحنشلي إلى قرية بعلقيم بعد رحلة طويلة استغرقت {} أيام.\n\n"
    text = "".join(map(frame.format, range(3, 9))) + "والتقى هناك طرخون في سوق دهشور."
    outcome = cli("review", "-p", "arabic", "-f", "jsonl", stdin=text)
    chosen = [json.loads(line)["text"] for line in outcome.out.splitlines()]
    assert sum("زقبوط" in each for each in chosen) == 1


def test_review_needs_a_model(cli):
    assert "no model" in cli("review", "-p", "blank", stdin="some text").err


@pytest.mark.parametrize("line", ["to [Kufa|LOC and on", "to [Kufa|] and on", "to Kufa|LOC]"])
def test_a_broken_mark_is_named_with_its_line(tmp_path, line):
    (tmp_path / "sheet.csv").write_text(f"sentence\nfine\n{line}\n")
    with pytest.raises(rulener.RulenerError, match=r"sheet.csv:3.*\[name\|LABEL\]"):
        read_corpus(tmp_path / "sheet.csv")


@given(st.lists(st.tuples(st.text("ab[]|【】｜", min_size=1), st.sampled_from(["", "PER"]))))
def test_inline_marks_come_back(words):
    document = Document("")
    for word, label in words:
        document.text += f"{word} "
        end = len(document.text) - 1
        document.entities += [Entity(end - len(word), end, word, label)] * bool(label)
    back = from_inline(to_inline(document), "sheet.csv", 1)
    assert [(e.start, e.end) for e in back.entities] == [
        (e.start, e.end) for e in document.entities
    ]


def worded(*words):
    tokens, start = [], 0
    for word, _, pos in (each.partition("/") for each in words):
        tokens.append(Token(start, start := start + len(word), word, pos))
    return Document("".join(token.text for token in tokens), layers=Analysis(tokens=tokens))


SENTENCES = [
    (who, "喜欢/v", "蓝色电脑/thing", mark)
    for who in ("学生/n", "老师/n", "我们/r", "他/r")
    for mark in ("。/w", "吗/y", "了/y")
]


def test_the_segmenter_learns_a_word_and_keeps_the_rest(tmp_path):
    update = prepare_words("segment", "chinese", [worded(*each) for each in SENTENCES], tmp_path)
    assert update.held_out.change > 0 and update.comparisons[-1].change > -3
    assert next(rulener.load(update.install()).segment(["工人喜欢蓝色电脑"]))[-1] == "蓝色电脑"


def test_the_tagger_adds_a_tag_and_refuses_another_scheme(tmp_path):
    own = [worded(who, "喜欢/v", "电脑/thing", mark) for who, _, _, mark in SENTENCES]
    update = prepare_words("pos", "chinese", own, tmp_path)
    tokens = rulener.load(update.install())("工人喜欢电脑。").tokens
    assert [token.pos for token in tokens] == ["n", "v", "thing", "w"]
    with pytest.raises(rulener.RulenerError, match="--from-scratch"):
        prepare_words("pos", "chinese", [worded("他/PRON", "来/VERB")], tmp_path)


@pytest.mark.parametrize("pack", ["arabic", "arabic-classical", "chinese", "persian"])
def test_each_pack_reports_on_its_check_set(pack, tmp_path):
    update = prepare_entities(pack, corpus(SHIPS, 1), tmp_path, progress=False)
    *_, (_, count, before, after) = update.comparisons[-1].rows
    assert count > 90 and before > 70 and abs(after - before) < 1
