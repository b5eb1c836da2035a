"""Priorities, blocks, parts, and the choice among overlapping spans."""

import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rulener
from rulener.arrays.intervals import heaviest


def entities(folder, rows, text, pack="blank"):
    lines = ["name,label,action,priority", *rows]
    (folder / "mine.csv").write_text("\n".join(lines), encoding="utf-8")
    return rulener.load(pack, [folder / "mine.csv"])(text).entities


@pytest.mark.parametrize(
    ("rows", "winners"),
    [
        (["aa bb,X", "bb cc dd,Y"], ["bb cc dd/Y"]),
        (["aa bb,X,,1", "bb cc dd,Y"], ["aa bb/X"]),
        (["bb cc,Y", "aa bb,X", "cc dd,Z"], ["aa bb/X", "cc dd/Z"]),
        (["aa,Y", "aa,X"], ["aa/Y"]),
        (["aa,X", "bb,Y", "aa bb,X,block"], ["bb/Y"]),
        (["aa,X", "bb,Y", "aa bb,*,block"], []),
        (["aa bb cc,X", "bb,X,block"], ["aa bb cc/X"]),
        (["bb,X", "bb,X,block"], []),
    ],
)
def test_accepted_matches(tmp_path, rows, winners):
    assert [f"{e.text}/{e.label}" for e in entities(tmp_path, rows, "aa bb cc dd")] == winners


def test_a_longer_name_takes_a_match_as_a_part_unless_that_has_priority(tmp_path):
    text = "فقام حذيفة بن الزرقاء فخطب الناس"
    [person] = entities(tmp_path, ["الزرقاء,SITE"], text, "arabic-classical")
    assert person.label == "PER"
    assert ("الزرقاء", "SITE") in [(part.text, part.label) for part in person.parts]
    assert entities(tmp_path, ["الزرقاء,SITE,,1"], text, "arabic-classical")[-1].label == "SITE"


def test_one_line_removes_what_the_model_found(tmp_path):
    assert [e.text for e in entities(tmp_path, [], "我在成都工作", "chinese")] == ["成都"]
    assert entities(tmp_path, ["成都,LOC,block"], "我在成都工作", "chinese") == []


@given(st.lists(st.tuples(st.integers(0, 9), st.integers(1, 4), st.integers(1, 9)), max_size=7))
def test_the_heaviest_set_is_the_best_of_all_sets(spans):
    def worth(chosen):
        letters = [at for start, size, _ in chosen for at in range(start, start + size)]
        return sum(weight for *_, weight in chosen) if len(letters) == len(set(letters)) else -1

    starts, sizes, weights = np.array(spans, np.intp).reshape(-1, 3).T
    kept = list(itertools.compress(spans, heaviest(starts, starts + sizes, weights)))
    subsets = (c for size in range(len(spans) + 1) for c in itertools.combinations(spans, size))
    assert worth(kept) == max(map(worth, subsets))


def test_a_clitic_does_not_make_a_scored_span_longer_than_an_accepted_match(tmp_path):
    [tribe] = entities(tmp_path, ["بنو تميم,ORG"], "قال لبني تميم", "arabic-classical")
    assert (tribe.text, tribe.source) == ("بني تميم", "lexicon:mine")


def test_a_range_keeps_the_values_of_its_dates_in_its_parts(tmp_path):
    found = entities(tmp_path, [], "۵ مرداد و ۱۲ شهریور تعطیل است", "persian")
    dates = [each for entity in found for each in (entity, *entity.parts) if each.value]
    assert [(each.value["day"], each.value["month"]) for each in dates] == [(5, 5), (12, 6)]
