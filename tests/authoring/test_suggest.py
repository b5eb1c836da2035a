"""`suggest` on small made-up corpora whose keywords are known."""

import pytest
import yaml

import rulener
from rulener.authoring.suggest import suggest
from rulener.cli import run
from rulener.document import Document, Entity
from rulener.errors import RulenerError

TOWNS = ["Akra", "Bolu", "Cide", "Dren", "Efes", "Foca"]
PEOPLE = ["Ann Lee", "Bo", "Cy Young", "Di Marco", "Ed", "Flo Rida"]


def labelled(template, name, label):
    start = template.index("{}")
    return Document(template.format(name), [Entity(start, start + len(name), name, label)])


CORPUS = [
    *(labelled("we sailed towards {} yesterday", town, "LOC") for town in TOWNS),
    *(labelled("then doctor {} spoke", person, "PER") for person in PEOPLE),
    *(labelled(f"{n} {{}} {n}", f"{town}istan", "LAND") for n, town in enumerate(TOWNS)),
    Document("a step towards peace"),
    Document("yesterday we sailed home, and then yesterday nobody spoke, then we sailed on"),
    Document("she spoke and he spoke"),
]


def draft_engine(tmp_path, pack, draft):
    path = tmp_path / "draft.yaml"
    path.write_text(draft.grammar(), encoding="utf-8")
    return rulener.load(pack, grammars=[path])


def test_keywords_are_counted_and_ranked():
    keywords = {(k.label, k.place, k.text): k for k in suggest("blank", CORPUS).keywords}
    towards = keywords["LOC", "before", "towards"]
    assert (towards.count, towards.occurrences) == (6, 7)
    order = list(keywords)
    assert order.index(("PER", "before", "doctor")) < order.index(("PER", "after", "spoke"))
    assert keywords["LAND", "suffix", "stan"].share == 1


def test_the_draft_finds_names_that_the_corpus_lacks(tmp_path):
    engine = draft_engine(tmp_path, "blank", suggest("blank", CORPUS))
    found = engine("then doctor Gus Hall spoke. we sailed towards Izmir yesterday. Go to Hobistan")
    assert [(entity.text, entity.label) for entity in found.entities] == [
        ("Gus Hall", "PER"),
        ("Izmir", "LOC"),
        ("Hobistan", "LAND"),
    ]


def test_a_rule_states_what_it_does_on_the_corpus(tmp_path):
    corpus = [labelled("towards {}", town, "LOC") for town in TOWNS] + [Document("towards peace")]
    draft = suggest("blank", corpus)
    (rule,) = yaml.safe_load(draft.grammar())["rules"]
    assert rule["description"] == "precision 0.86, count 7"
    engine = draft_engine(tmp_path, "blank", draft)
    assert [len(example["finds"]) for example in rule["examples"]] == [1, 0]
    for example in rule["examples"]:
        assert [entity.text for entity in engine(example["text"]).entities] == example["finds"]
    assert not suggest("blank", corpus, min_precision=0.9).rules


def test_chinese_keywords_are_characters(tmp_path):
    corpus = [labelled("，{}。", f"{name}寮", "FARM") for name in ("田", "頂", "枋", "中")]
    engine = draft_engine(tmp_path, "chinese", suggest("chinese", corpus))
    assert ("麥寮", "FARM") in [
        (entity.text, entity.label) for entity in engine("，麥寮。").entities
    ]


def test_unknown_labels_and_unlabelled_text_are_refused():
    with pytest.raises(RulenerError, match="Did you mean `PER`"):
        suggest("blank", CORPUS, labels=["PERS"])
    with pytest.raises(RulenerError, match="no labelled entities"):
        suggest("blank", [Document("nothing")])


def test_the_command_writes_a_draft_that_passes_check(tmp_path, capsys):
    corpus, draft = tmp_path / "corpus.conll", tmp_path / "draft.yaml"
    corpus.write_text("".join(f"no\tO\n{town}\tB-LOC\n\n" for town in TOWNS))
    assert run(["suggest", str(corpus), "--pack", "blank", "--output", str(draft)]) == 0
    assert run(["check", str(draft), "--pack", "blank"]) == 0
    capsys.readouterr()
    assert run(["suggest", str(corpus), "--pack", "blank", "--keywords"]) == 0
    assert "LOC\tbefore\tno\t6\t6\t1.00" in capsys.readouterr().out
    assert run(["suggest", str(corpus), "--pack", "blank", "--output", str(corpus)]) == 1
