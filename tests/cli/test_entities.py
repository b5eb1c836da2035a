import json
from itertools import product

import pytest


@pytest.fixture(autouse=True)
def _files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "gold.conll").write_text("Ali\tB-PERS\nleft\tO\nKufa\tB-LOC\n\nBasra\tB-LOC\n")
    (tmp_path / "names.tsv").write_text("Ali\tPER\nKufa\tLOC\nleft\tVERB\n")


def test_eval_scores_a_pack_and_lists_its_mistakes(cli, tmp_path):
    (tmp_path / "train.conll").write_text("Kufa\tB-LOC\n")
    command = ["eval", "entities", "gold.conll", "--pack", "blank", "--lexicon", "names.tsv"]
    result = cli(*command, "--map", "PERS=PER", "--train", "train.conll", "--errors")
    rows = {line.split()[0]: line.split()[1:] for line in result.out.splitlines() if line}
    assert rows["all"] == ["100.00", "66.67", "80.00", "3", "2", "2"]
    assert (rows["unseen"][1], rows["missed"][-1]) == ("50.00", "⟦Basra⟧")
    assert "Not scored" in result.err
    assert "Never found: PERS" in cli(*command).err


def test_eval_scores_the_output_of_match(cli):
    text = "Ali left Kufa\nBasra"
    cli("match", "--pack", "blank", "-l", "names.tsv", "--text", text, "--output", "found.conll")
    result = cli("eval", "entities", "gold.conll", "--predicted", "found.conll", "--json")
    scores = json.loads(result.out)
    assert (scores["gold"], scores["found"], scores["labels"]["LOC"]["recall"]) == (3, 3, 50)
    assert "either --pack" in cli("eval", "entities", "gold.conll").err


def test_a_trained_pack_finds_a_name_that_it_never_saw(cli, tmp_path):
    words = ["".join(letters) for letters in product("bdkmrs", "aiu", "flnt")]
    sentences = [f"we\tO\nsailed\tO\nto\tO\n{word}\tB-PORT\n.\tO\n" for word in words[::2]]
    sentences += [f"they\tO\nate\tO\nsome\tO\n{word}\tO\n.\tO\n" for word in words[1::2]]
    (tmp_path / "train.conll").write_text("\n".join(sentences))
    assert (
        cli("train", "entities", "train.conll", "--pack", "blank", "--output", "mine").status == 0
    )
    result = cli("match", "--pack", "mine", "--text", "we sailed to zof . they ate some zon .")
    found = json.loads(result.out)["entities"]
    assert [(entity["text"], entity["label"]) for entity in found] == [("zof", "PORT")]


def test_training_writes_no_model_into_the_package(cli, tmp_path, monkeypatch):
    monkeypatch.setattr("rulener.files.output._PACKAGE", tmp_path.resolve())
    result = cli("train", "entities", "-", "--pack", "blank", "--output", tmp_path / "packs/blank")
    assert result.status == 1
    assert "inside the installed package" in result.err
