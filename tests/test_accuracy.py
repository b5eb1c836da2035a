"""Floors on the model-written sentences that come with each pack."""

import pytest

import rulener
from rulener.evaluation.entities import score_entities
from rulener.formats.inline import read_inline
from rulener.pack import Pack

LABELS = ("PER", "LOC", "ORG")
FLOORS = {"arabic": 0.82, "arabic-classical": 0.95, "chinese": 0.87, "persian": 0.87}


def sentences(pack):
    return list(read_inline(Pack(pack).require("check.txt")))


@pytest.mark.parametrize("pack", FLOORS)
def test_f1(built_in, pack):
    gold = sentences(pack)
    scores = score_entities(gold, built_in(pack).pipe(each.text for each in gold), LABELS)
    assert scores.total.gold > 80
    assert scores.total.f1 >= FLOORS[pack]


@pytest.mark.parametrize("pack", FLOORS)
def test_sentences_give_the_same_alone_together_and_to_the_tools(built_in, pack):
    engine, texts = built_in(pack), [each.text for each in sentences(pack)]
    alone = list(map(engine, texts))
    assert list(engine.pipe(texts)) == alone
    assert engine.documents(engine.read(texts)) == alone


@pytest.mark.parametrize("pack", FLOORS)
def test_a_list_of_the_texts_own_names_is_found_whole_or_as_parts(pack, tmp_path):
    gold = sentences(pack)
    names = [[name for name in each.entities if name.label in LABELS] for each in gold]
    rows = {f"{name.text}\t{name.label}\n" for own in names for name in own}
    (tmp_path / "own.tsv").write_text("".join(sorted(rows)), "utf-8")
    results = rulener.load(pack, [tmp_path / "own.tsv"]).pipe(each.text for each in gold)
    missed = []
    for own, result in zip(names, results, strict=True):
        found = {x.end for entity in result.entities for x in (entity, *entity.parts)}
        missed += [name.text for name in own if name.end not in found]
    assert len(missed) <= 0.02 * sum(map(len, names)), missed
