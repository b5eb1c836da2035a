"""The automaton against a search at every position, and against pyahocorasick."""

import random

import ahocorasick
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rulener
from rulener.lexicon import compiled
from rulener.lexicon import constants as c
from rulener.lexicon.automaton import Automaton
from rulener.text.letters import to_codes

SIZES = st.sampled_from([0, 1, 5, 30, 100, 400])


def automaton_of(keys):
    return compiled.automaton_of(to_codes("".join(keys)), np.array([*map(len, keys)], np.int32))


def brute_force(keys, text):
    return sorted(
        (start, start + len(key), number)
        for number, key in enumerate(keys)
        for start in range(len(text))
        if key and text.startswith(key, start)
    )


def by_pyahocorasick(keys, text):
    peer = ahocorasick.Automaton()
    for key in filter(None, keys):
        peer.add_word(key, len(key))
    peer.make_automaton()
    return {(last + 1 - size, last + 1) for last, size in (peer.iter(text) if len(peer) else ())}


@given(
    letters=st.sampled_from(["a", "ab", "ab甲𠮷", "abcdefgh\U0010ffff"]),
    size=SIZES,
    seed=st.integers(0, 1 << 30),
)
def test_every_occurrence_of_every_key_is_found(letters, size, seed):
    draw = random.Random(seed)
    text = "".join(draw.choices(letters, k=size))
    keys = ["".join(draw.choices(letters, k=draw.randrange(5))) for _ in range(draw.randrange(30))]
    # Some long ones, with long chains of failures.
    keys += [text[draw.randint(0, size) :][: draw.randint(0, size)] for _ in range(3)]
    found = automaton_of(keys).find(to_codes(text))
    assert sorted(found) == brute_force(keys, text)
    assert {(start, end) for start, end, _ in found} == by_pyahocorasick(keys, text)


def test_keys_may_be_longer_than_a_state_can_say():
    keys, text = ["ab" * 700, "b" + "ab" * 600, "ba"], "c".join(["ab" * 705] * 3)
    stored = Automaton.stored(automaton_of(keys).arrays)
    assert sorted(stored.find(to_codes(text))) == brute_force(keys, text)


@pytest.mark.parametrize(
    ("name", "column", "value"),
    [
        ("states", c.FAILURE, 1 << 20),
        ("states", c.FAILURE, -1),
        ("states", c.FAILURE, "itself"),
        ("states", c.OUTPUT, 3),
        ("states", c.CODE, 7),
        ("keys", c.NEXT_KEY, 3),
        ("keys", c.NEXT_KEY, "itself"),
        ("keys", c.LENGTH, -5),
    ],
)
def test_stored_arrays_that_would_lead_astray_or_in_a_circle_are_refused(name, column, value):
    arrays = {key: np.array(each) for key, each in automaton_of(["ab", "b", "abc"]).arrays.items()}
    arrays[name][1:, column] = range(1, len(arrays[name])) if value == "itself" else value
    with pytest.raises(ValueError, match="automaton"):
        Automaton.stored(arrays)


@pytest.fixture(scope="module")
def pack(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clitics")
    (folder / "pack.yaml").write_text("extends: blank\nclitics: [{before: [a, ab], after: [b]}]")
    return folder


def edges_of(words):
    """Where a name may start and end in the words joined by spaces. A stem has two letters."""
    opens, closes, start = set(), set(), 0
    for word in words:
        opens |= {start + len(x) for x in ("a", "ab") if word[:-2].startswith(x)} | {start}
        start += len(word) + 1
        closes |= {start - 1, start - 1 - word[2:].endswith("b")}
    return opens, closes


@pytest.mark.parametrize("large", [0, compiled.LARGE], ids=["its own", "the shared"])
@given(sizes=st.lists(SIZES, min_size=1, max_size=3), seed=st.integers(0, 1 << 30))
def test_skipping_to_the_next_word_loses_no_name_with_a_clitic(pack, large, sizes, seed):
    draw = random.Random(seed)
    stems = ["".join(draw.choices("abc", k=draw.randint(1, 5))) for _ in range(5)]
    names = sorted({" ".join(draw.choices(stems, k=draw.choice([1, 1, 2, 3]))) for _ in range(8)})
    forms = [
        front + stem + back for stem in stems for front in ("", "a", "ab", "c") for back in " bc"
    ]
    texts = [draw.choices([*stems * 9, *map(str.strip, forms)], k=size // 3) for size in sizes]
    (pack / "names.tsv").write_text("".join(f"{name}\tX{large}\n" for name in names))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(compiled, "LARGE", large)
        engine = rulener.load(pack, [pack / "names.tsv"])
    assert bool(engine.stages.scanner.lexicons[0].automaton) == (not large)

    scan = engine.read([" ".join(words) for words in texts]).scan
    found = zip(*scan.tokens.letters.locate(scan.matches.start, scan.matches.end), strict=True)
    assert sorted(found) == [
        (number, start, end)
        for number, words in enumerate(texts)
        for opens, closes in [edges_of(words)]
        for start, end, _ in brute_force(names, " ".join(words))
        if start in opens and end in closes
    ]


def test_a_large_lexicon_works_between_small_ones_and_from_the_cache(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = (f"村{number}号\tLOC\t{number}\n" for number in range(compiled.LARGE + 1))
    (tmp_path / "large.tsv").write_text("name\tlabel\tid\n" + "".join(rows), "utf-8")
    (tmp_path / "a.tsv").write_text("Ann\tPER\n")
    (tmp_path / "b.tsv").write_text("Bob\tSHIP\n")
    for _ in range(2):
        engine = rulener.load("blank", ["a.tsv", "large.tsv", "b.tsv"])
        found = [(entity.label, entity.id) for entity in engine("Bob 村1234号 Ann").entities]
        assert found == [("SHIP", None), ("LOC", "1234"), ("PER", None)]
