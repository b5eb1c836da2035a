"""A large lexicon is matched without the automaton, and must give the same as a small one."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rulener
from rulener.lexicon import compiled

WORDS = ["a", "ab", "bab", "甲", "乙", "𠮷", "كوفة", "-"]


@given(data=st.data())
def test_the_table_finds_what_the_automaton_finds(tmp_path_factory, data):
    words = st.sampled_from(WORDS)
    name = st.lists(words, min_size=1, max_size=3).map(" ".join) | st.just("\u0640")
    rows = data.draw(st.lists(st.tuples(name, st.sampled_from("XY")), min_size=1, max_size=8))
    texts = data.draw(st.lists(st.lists(words, max_size=10).map(" ".join), min_size=1, max_size=3))
    folder = tmp_path_factory.mktemp("lexicon")
    (folder / "mine.tsv").write_text("".join(f"{n}\t{label}\n" for n, label in rows), "utf-8")

    def matches(large):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(compiled, "LARGE", large)
            patch.setenv("RULENER_CACHE", str(folder / str(large)))
            engine = rulener.load("blank", [folder / "mine.tsv"])
        assert bool(engine.stages.scanner.lexicons[0].table) == (large == 0)
        found = engine.read(texts).scan.matches
        return sorted(zip(found.start, found.end, found.sense, strict=True)), [*engine.pipe(texts)]

    assert matches(0) == matches(1000)


def test_a_large_lexicon_works_between_small_ones_and_from_the_cache(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = (f"村{number}号\tLOC\t{number}\n" for number in range(compiled.LARGE + 1))
    (tmp_path / "large.tsv").write_text("name\tlabel\tid\n" + "".join(rows), "utf-8")
    (tmp_path / "a.tsv").write_text("Ann\tPER\n")
    (tmp_path / "b.tsv").write_text("Bob\tSHIP\n")
    for _ in range(2):
        entities = rulener.load("blank", ["a.tsv", "large.tsv", "b.tsv"])(
            "Bob 村1234号 Ann"
        ).entities
        assert [(e.label, e.id) for e in entities] == [
            ("SHIP", None),
            ("LOC", "1234"),
            ("PER", None),
        ]
