import json

import pytest

TAGGED = "小猫/n 喜欢/v 吃/v 鱼/n 。/w\n小狗/n 喜欢/v 骨头/n 。/w\n我们/r 吃/v 米饭/n 。/w\n"


@pytest.fixture
def corpus(tmp_path):
    path = tmp_path / "gold.pku"
    path.write_text(TAGGED, encoding="utf-8")
    return path


def test_one_line_out_for_each_line_in(cli):
    result = cli("segment", "--pack", "chinese", stdin="我們明天去臺北。\r\n\r\n他喜欢音乐")
    assert result.out == "我們 明天 去 臺北 。\n\n他 喜欢 音乐\n"


def test_a_users_entry_stays_whole(cli, tmp_path):
    lexicon = tmp_path / "dishes.tsv"
    lexicon.write_text("name\tlabel\n三杯小卷飯\tDISH\n", encoding="utf-8")
    arguments = ("segment", "--pack", "chinese", "--text", "我想吃三杯小卷飯")
    assert "三杯小卷飯" not in cli(*arguments).out.split()
    assert "三杯小卷飯" in cli(*arguments, "--lexicon", lexicon).out.split()


def test_the_output_may_not_replace_the_input(cli, corpus):
    assert cli("segment", corpus, "--pack", "chinese", "--output", corpus).status == 1
    assert corpus.read_text(encoding="utf-8") == TAGGED


def test_trained_models_learn_their_corpus(cli, corpus, tmp_path):
    pack = tmp_path / "pack"

    def f1(task, name):
        return json.loads(cli("eval", task, corpus, "--pack", name, "--json").out)["f1"]

    assert f1("segment", "blank") < 60
    for task in ("segment", "pos"):
        assert cli("train", task, corpus, "--pack", "blank", "--output", pack).status == 0
        assert f1(task, pack) == 100


def test_another_tools_words_are_scored(cli, corpus, tmp_path):
    theirs, known = tmp_path / "theirs.txt", tmp_path / "known.txt"
    theirs.write_text("小猫 喜欢 吃鱼 。 小狗 喜欢 骨头 。 我们 吃 米饭 。", encoding="utf-8")
    known.write_text("小猫\n喜欢\n", encoding="utf-8")
    arguments = ("eval", "segment", corpus, "--predicted", theirs, "--train", known)
    scores = json.loads(cli(*arguments, "--json").out)
    assert (scores["gold"], scores["found"], scores["correct"]) == (13, 12, 11)
    assert scores["unknown"]["recall"] == 80
    assert "88.00" in cli(*arguments).out


def test_untagged_words_cannot_score_tags(cli, tmp_path):
    words = tmp_path / "words.seg"
    words.write_text("我们 吃 米饭\n", encoding="utf-8")
    result = cli("eval", "pos", words, "--predicted", words)
    assert result.status == 1
    assert "no parts of speech" in result.err
