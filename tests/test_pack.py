"""A user's pack over a built-in one."""

from concurrent.futures import ThreadPoolExecutor

import pytest

import rulener


def rule(label, *steps):
    return f"  - {{name: code, label: {label}, pattern: [{', '.join(steps)}]}}\n"


@pytest.fixture
def packs(tmp_path):
    base = rulener.init_pack(tmp_path / "base")
    (base / "grammars/codes.yaml").write_text(
        "lists: {codes: [aa]}\nrules:\n" + rule("X", "{list: codes}")
    )
    (base / "lexicons/towns.tsv").write_text("Tyre\tLOC\n")
    return base, rulener.init_pack(tmp_path / "mine", base)


def found(pack):
    return [f"{entity.text}/{entity.label}" for entity in rulener.load(pack)("aa bb Tyre").entities]


def test_a_pack_inherits_rules_and_lexicons(packs):
    assert found(packs[1]) == ["aa/X", "Tyre/LOC"]


def test_a_list_extends_the_inherited_one(packs):
    (packs[1] / "grammars/local.yaml").write_text("lists: {codes: [bb]}")
    assert found(packs[1]) == ["aa/X", "bb/X", "Tyre/LOC"]


def test_a_rule_replaces_the_inherited_one_and_may_use_blocks_above_it(packs):
    block = "  - {name: block, pattern: [{word: bb}]}\n"
    (packs[1] / "grammars/local.yaml").write_text(f"rules:\n{block}{rule('Y', '{rule: block}')}")
    assert found(packs[1]) == ["bb/Y", "Tyre/LOC"]


def test_the_nearer_pack_wins_a_tie(packs):
    (packs[1] / "lexicons/local.tsv").write_text("Tyre\tPORT\n")
    assert found(packs[1]) == ["aa/X", "Tyre/PORT"]


def test_disable_takes_rules_and_lexicons_and_refuses_other_names(packs):
    (packs[1] / "pack.yaml").write_text("extends: ../base\ndisable: [code, towns]")
    assert found(packs[1]) == []
    (packs[1] / "pack.yaml").write_text("extends: ../base\ndisable: [cod]")
    with pytest.raises(rulener.RulenerError, match=r"pack\.yaml:2: .*Did you mean `code`"):
        found(packs[1])


def test_packs_that_extend_each_other_are_refused(packs):
    (packs[0] / "pack.yaml").write_text("extends: ../mine")
    with pytest.raises(rulener.RulenerError, match="leads back"):
        found(packs[1])


def test_init_never_overwrites_a_pack(packs):
    with pytest.raises(rulener.RulenerError, match="already"):
        rulener.init_pack(packs[0])


def test_a_misspelt_pack_gets_a_suggestion():
    with pytest.raises(rulener.RulenerError, match="Did you mean `persian`"):
        rulener.load("persain")


def test_threads_can_share_an_engine():
    texts = [f"王小明{number}日从高雄市到了{chr(0x4E00 + number)}山" for number in range(1, 25)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(rulener.load("chinese"), texts)) == list(
            rulener.load("chinese").pipe(texts)
        )


def test_a_folder_with_the_name_of_a_built_in_pack_is_not_passed_over_in_silence(
    tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    (rulener.init_pack("blank") / "lexicons/towns.tsv").write_text("Tyre\tLOC\n")
    with pytest.warns(rulener.RulenerWarning, match="write ./blank"):
        assert found("blank") == []
    assert found("./blank") == ["Tyre/LOC"]
