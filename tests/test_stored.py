"""Packs, models and caches on disk: old ones open, and bad ones never change a result."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rulener
from rulener import RulenerError, RulenerWarning

# Made once, in format 1, and never to be rebuilt: users keep packs like it.
KEPT_PACK = Path(__file__).parent / "fixtures" / "pack-format-1"
TEXT = "we sailed to zof . they ate some zon on the Dawn Star with crate 12 ."
FOUND = [("zof", "PORT"), ("Dawn Star", "SHIP"), ("crate 12", "CARGO")]


def names(engine, text=TEXT):
    return [(entity.text, entity.label) for entity in engine(text).entities]


@pytest.fixture
def pack(tmp_path):
    return shutil.copytree(KEPT_PACK, tmp_path / "pack")


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("RULENER_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def lexicon(tmp_path):
    path = tmp_path / "big.tsv"
    path.write_text("".join(f"town{number}\tLOC\n" for number in range(3000)))
    return path


def towns(lexicon):
    return names(rulener.load("blank", [lexicon]), "to town7")


def test_a_pack_of_the_first_format_still_opens():
    assert names(rulener.load(KEPT_PACK)) == FOUND


@pytest.mark.parametrize("name", ["pack.yaml", "grammars/cargo.yaml"])
def test_a_newer_pack_or_grammar_asks_for_an_upgrade(pack, name):
    (pack / name).write_text("format: 99\nunheard-of: yes\n")
    with pytest.raises(RulenerError, match=f"{Path(name).name}:1: .*format 99.*Upgrade"):
        rulener.load(pack)


def test_a_newer_model_asks_for_an_upgrade(pack):
    header = np.frombuffer(json.dumps({"format": 99}).encode(), np.uint8)
    np.savez(pack / "models/entities.npz", header=header)
    with pytest.raises(RulenerError, match=r"format 99.*Upgrade"):
        rulener.load(pack)


@pytest.mark.parametrize("name", ["entities.npz", "vocabulary.npz"])
@pytest.mark.parametrize("damage", ["empty", "cut short", "text", "another model"])
def test_a_damaged_model_is_named(pack, name, damage):
    path = pack / "models" / name
    (other,) = set(path.parent.iterdir()) - {path}
    contents = {"empty": b"", "cut short": path.read_bytes()[:-50], "text": b"version 1\noid 4d7a"}
    path.write_bytes(contents.get(damage, other.read_bytes()))
    with pytest.raises(RulenerError, match=name.removesuffix(".npz")):
        rulener.load(pack)


@given(position=st.integers(0, 1 << 20), bits=st.integers(1, 255))
def test_a_changed_byte_in_a_model_is_noticed_or_harmless(tmp_path_factory, position, bits):
    pack = shutil.copytree(KEPT_PACK, tmp_path_factory.getbasetemp() / "kept", dirs_exist_ok=True)
    content = bytearray((pack / "models/entities.npz").read_bytes())
    content[-1 - position % len(content)] ^= bits
    (pack / "models/entities.npz").write_bytes(content)
    try:
        assert names(rulener.load(pack)) == FOUND
    except RulenerError as error:
        assert "entities.npz" in str(error)


@pytest.mark.parametrize(
    "damage",
    [
        lambda _: b"",
        lambda sound: sound[:-99],
        lambda sound: sound.replace(b"town7", b"town8"),
        lambda sound: sound.replace(b"(3000,)", b"(1000,)"),
    ],
)
def test_a_damaged_cache_is_rebuilt(cache, lexicon, damage):
    assert towns(lexicon) == [("town7", "LOC")]
    files = list(cache.iterdir())
    assert files
    for path in files:
        path.write_bytes(damage(path.read_bytes()))
    assert towns(lexicon) == [("town7", "LOC")]


def test_an_edit_of_the_same_size_is_seen(cache, lexicon):
    assert towns(lexicon) == [("town7", "LOC")]
    lexicon.write_text(lexicon.read_text().replace("LOC", "ORG"))
    assert towns(lexicon) == [("town7", "ORG")]


def test_a_cache_that_cannot_be_written_is_done_without(cache, lexicon):
    cache.write_text("a file, where the folder should be")
    assert towns(lexicon) == [("town7", "LOC")]


def test_a_cached_lexicon_repeats_its_notice(cache, lexicon):
    lexicon.write_bytes("المدينة المنورة\tLOC\n".encode("cp1256"))
    for _ in range(2):
        with pytest.warns(RulenerWarning, match="not UTF-8"):
            rulener.load("blank", [lexicon])


def test_two_processes_build_the_cache_at_once(cache, lexicon):
    command = [
        sys.executable,
        "-m",
        "rulener",
        "match",
        "-p",
        "blank",
        "-l",
        lexicon,
        "-t",
        "town7",
    ]
    processes = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(2)]
    for process in processes:
        assert json.loads(process.communicate()[0])["entities"][0]["label"] == "LOC"
    assert not list(cache.glob(".*"))
    assert towns(lexicon) == [("town7", "LOC")]
