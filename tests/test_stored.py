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
from rulener import Document, Entity, RulenerError, RulenerWarning
from rulener.files.array_file import ArrayFile
from rulener.lexicon import compiled
from rulener.training import train_entities

# Each was made once, and is never to be rebuilt: users keep packs like them.
FORMAT_1, FORMAT_2 = (Path(__file__).parent / "fixtures" / f"pack-format-{n}" for n in (1, 2))
TEXT = "we sailed to zof . they ate some zon on the Dawn Star with crate 12 ."
FOUND = [("zof", "PORT"), ("Dawn Star", "SHIP"), ("crate 12", "CARGO")]


def names(engine, text=TEXT):
    return [(entity.text, entity.label) for entity in engine(text).entities]


@pytest.fixture(params=[FORMAT_1, FORMAT_2], ids=lambda path: path.name)
def pack(request, tmp_path):
    return shutil.copytree(request.param, tmp_path / "pack")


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


def test_a_pack_of_each_format_still_opens(pack):
    assert names(rulener.load(pack)) == FOUND


@pytest.mark.parametrize(
    ("base", "text", "ship"),
    [
        ("arabic", "وصلت السفينة زنبقة أمس", "زنبقة"),
        ("arabic-classical", "وصلت السفينة زنبقة أمس", "زنبقة"),
        ("chinese", "輪船海鷗昨天進港", "海鷗"),
        ("persian", "کشتی مروارید دیروز رسید", "مروارید"),
    ],
)
def test_a_model_that_rests_on_an_earlier_built_in_vocabulary_still_opens(base, text, ship):
    engine = rulener.load(FORMAT_1.with_name("extending-format-1") / f"{base}-ships")
    assert (ship, "SHIP") in names(engine, text)


def test_format_2_keeps_its_roles_priors_and_corrections():
    """After "spoke of", only what the model remembers of a word tells its label."""
    text = (
        "we spoke of zof . we spoke of vim . we spoke of zon . captain zub said no . "
        "we sailed to zub with crate 7 ."
    )
    found = rulener.load(FORMAT_2)(text).entities
    assert [(entity.text, entity.label, entity.id) for entity in found] == [
        *(("zof", "PORT", None), ("vim", "PER", None)),
        *(("zub", "PER", None), ("zub", "PORT", None), ("crate 7", "SHIP", "s2")),
    ]
    scores = [entity.score for entity in found]
    assert scores == pytest.approx([0.8906, 0.9123, 0.9778, 0.9724, 1], abs=0.005)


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
    pack = shutil.copytree(FORMAT_1, tmp_path_factory.getbasetemp() / "kept", dirs_exist_ok=True)
    content = bytearray((pack / "models/entities.npz").read_bytes())
    content[-1 - position % len(content)] ^= bits
    (pack / "models/entities.npz").write_bytes(content)
    try:
        assert names(rulener.load(pack)) == FOUND
    except RulenerError as error:
        assert "entities.npz" in str(error)


MISFITS = {
    "missing": lambda array: None,
    "empty": lambda array: array[:0],
    "shorter": lambda array: array[:-1],
    "longer": lambda array: np.concatenate([array, array]),
    "turned": lambda array: array[::-1].T,
    "one more axis": lambda array: array[None],
    "text": lambda array: array.astype(str),
    "zero": np.zeros_like,
    "negative": lambda array: np.full(array.shape, -1).astype(array.dtype),
    "huge": lambda array: np.full(array.shape, 2**31 - 1 if array.dtype.kind != "f" else 1e300),
    "no number": lambda array: np.full(array.shape, np.nan),
}


def opens_or_is_named(pack, path):
    try:
        found = rulener.load(pack)(TEXT).entities
    except RulenerError as error:
        assert path.name in str(error) or "another vocabulary" in str(error)
    else:
        assert all(0 <= entity.to_dict()["score"] <= 1 for entity in found)


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("name", ["entities.npz", "vocabulary.npz"])
@pytest.mark.parametrize("misfit", MISFITS)
def test_wrong_arrays_under_a_right_checksum_do_no_harm(pack, name, misfit):
    sound = ArrayFile.load(path := pack / "models" / name)
    for key, array in sound.arrays.items():
        arrays = sound.arrays | {key: MISFITS[misfit](array)}
        ArrayFile(sound.header, {k: v for k, v in arrays.items() if v is not None}).save(path)
        opens_or_is_named(pack, path)


def with_each_value_as(wrong, header):
    for key, value in header.items():
        yield header | {key: wrong}
        for inner in with_each_value_as(wrong, value) if isinstance(value, dict) else ():
            yield header | {key: inner}


@pytest.mark.parametrize("name", ["entities.npz", "vocabulary.npz"])
@pytest.mark.parametrize("wrong", [None, -1, 2**40, float("nan"), "x", [], [[1]]], ids=repr)
def test_a_wrong_header_under_a_right_checksum_does_no_harm(pack, name, wrong):
    sound = ArrayFile.load(path := pack / "models" / name)
    for header in with_each_value_as(wrong, sound.header):
        ArrayFile(header, sound.arrays).save(path)
        opens_or_is_named(pack, path)


@pytest.mark.parametrize("saved", [0, 1])
def test_training_that_fails_while_it_saves_leaves_the_pack_as_it_was(pack, monkeypatch, saved):
    before, save = {p: p.read_bytes() for p in pack.rglob("*.npz")}, ArrayFile.save

    def fails_later(file, path, **options):
        if not path.name.endswith(".rulener.npz") and len([*path.parent.iterdir()]) == saved:
            raise KeyboardInterrupt
        save(file, path, **options)

    monkeypatch.setattr(ArrayFile, "save", fails_later)
    corpus = [Document("we sailed to zan .", [Entity(13, 16, "zan", "PORT")])] * 30
    options = {"raw": ["we sailed to a town"] * 99, "from_scratch": True, "force": True}
    with pytest.raises(KeyboardInterrupt):
        train_entities("blank", corpus, pack, progress=False, **options)
    assert {path: path.read_bytes() for path in pack.rglob("*.npz")} == before
    assert names(rulener.load(pack)) == FOUND


@pytest.mark.parametrize(
    "damage",
    [
        lambda _: b"",
        lambda sound: sound[:-99],
        lambda sound: sound.replace(b"town7", b"town8"),
        lambda sound: sound.replace(b"[3000]", b"[1000]"),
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


@pytest.mark.parametrize("moment", ["before", "after"])
def test_an_edit_while_a_lexicon_is_compiled_leaves_no_stale_cache(cache, lexicon, moment):
    old, read = lexicon.read_text(), compiled.read_listing

    def edit_and_read(path, *options):
        listing = read(path, *options)
        lexicon.write_text(old.replace("LOC", "ORG"))
        return read(path, *options) if moment == "before" else listing

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(compiled, "read_listing", edit_and_read)
        towns(lexicon)
    assert towns(lexicon) == [("town7", "ORG")]
    lexicon.write_text(old)
    assert towns(lexicon) == [("town7", "LOC")]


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
