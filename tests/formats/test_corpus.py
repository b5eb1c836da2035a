import json

import pytest

from rulener.errors import RulenerError, RulenerWarning
from rulener.formats import read_corpus


@pytest.fixture
def read(tmp_path):
    def write_and_read(name, content, **options):
        (tmp_path / name).write_bytes(content.encode())
        return read_corpus(tmp_path / name, **options)

    return write_and_read


def names(documents):
    return [(entity.text, entity.label) for item in documents for entity in item.entities]


@pytest.mark.parametrize(
    "tags",
    ["B-PER I-PER B-PER O B-LOC", "I-PER I-PER B-PER O I-LOC", "B-PER E-PER S-PER O S-LOC",
     "B_PER L_PER U_PER O U_LOC"],
)  # fmt: skip
@pytest.mark.parametrize(
    "row",
    [
        "{1}\t{2}\n",
        "{1} NN I-NP {2}\r\n",
        "{0}\t{1}\t{2}\t-\t-\n",
        "{0} {1} NN B-NP {2}\n",
        "{1} NN {2} I-NP\n",
        "{1} {2} O\n",
    ],
)
@pytest.mark.parametrize("name", ["a.conll", "a.txt"])
def test_conll_schemes_and_layouts_agree(read, tags, row, name):
    words = zip(range(1, 6), ["أبو", "بكر", "وعمر", "في", "مكة"], tags.split(), strict=True)
    (document,) = read(name, "# a comment\n" + "".join(row.format(*word) for word in words))
    assert document.text == "أبو بكر وعمر في مكة"
    assert names([document]) == [("أبو بكر", "PER"), ("وعمر", "PER"), ("مكة", "LOC")]


def test_docstart_groups_sentences_and_a_word_may_hold_a_space(read):
    content = "-DOCSTART-\tO\n\nمی رود\tO\n#\tO\n\nقم\tB-LOC\n\n-DOCSTART-\tO\n\nری\tB-LOC\n"
    first, second = read("a.conll", content, rename={"LOC": "GPE"})
    assert [sentence.text for sentence in first.sentences] == ["می رود #", "قم"]
    assert (first.text, second.entities[0].label) == ("می رود #\n\nقم", "GPE")


def test_chinese_is_joined_by_nothing(read):
    assert read("a.conll", "1\tO\n2\tO\n月\tO\n京\tB-LOC\n")[0].text == "12月京"
    assert read("a.seg", "他 住在 New York 。\n")[0].text == "他住在New York。"
    assert read("a.seg", "他 住在\n", joiner="/")[0].text == "他/住在"


def test_pku_gives_words_tags_and_names(read):
    line = "19980101-01-001-001/m  王/nr 小明/nr 在/p [北京/ns 大学/n]nt 1/2/m [/w\n"
    (document,) = read("a.txt", line)
    assert (document.id, document.text) == ("19980101-01-001-001", "王小明在北京大学1/2[")
    assert [token.pos for token in document.tokens] == ["nr", "nr", "p", "ns", "n", "m", "w"]
    assert names([document]) == [("王小明", "PER"), ("北京大学", "ORG")]


def test_conllu_keeps_written_words_and_cuts_them_into_tokens(read):
    rows = [("1-2", "للكوفة", "_", "SpaceAfter=No"), ("1", "ل", "ADP", "_")]
    rows += [
        ("2", "الكوفة", "PROPN", "NER=B-LOC"),
        ("2.1", "x", "X", "_"),
        ("3", ".", "PUNCT", "_"),
    ]
    content = "".join("{}\t{}\t_\t{}\t_\t_\t_\t_\t_\t{}\n".format(*row) for row in rows)
    (document,) = read("a.conllu", content)
    assert document.text == "للكوفة."
    tokens = [(token.text, token.pos, token.clitic) for token in document.tokens]
    assert tokens == [("ل", "ADP", True), ("لكوفة", "PROPN", False), (".", "PUNCT", False)]
    assert names([document]) == [("لكوفة", "LOC")]


def test_brat_keeps_outer_spans_and_survives_added_carriage_returns(read, tmp_path):
    (tmp_path / "a.txt").write_bytes("قدم\r\nأهل الكوفة".encode())
    content = "T1\tORG 4 14\tأهل الكوفة\nT2\tLOC 8 14\tالكوفة\n#1\tAnnotatorNotes T1\tx\n"
    with pytest.warns(RulenerWarning, match="left out 1"):
        assert names(read("a.ann", content)) == [("أهل الكوفة", "ORG")]


def test_label_studio_exports_give_corrections_not_predictions(read):
    region = {"start": 2, "end": 4, "text": "北京", "labels": ["LOC"]}
    wrong = {"result": [{"value": region | {"labels": ["PER"]}}]}
    right = {"result": [{"value": region}, {"type": "relation"}, {"value": {"choices": ["a"]}}]}
    tasks = [
        {"data": {"text": "他在北京"}, "annotations": [right], "predictions": [7]},
        {"data": {"text": "他在北京"}, "annotations": [], "predictions": [wrong]},
        {"data": {"text": "他在北京"}, "annotations": [wrong | {"was_cancelled": True}]},
    ]
    with pytest.warns(RulenerWarning, match="left out 2 tasks"):
        assert names(read("a.json", json.dumps(tasks, indent=2))) == [("北京", "LOC")]
    minimal = [{"text": "他在北京", "id": 1, "label": [region]}]
    assert names(read("a.json", json.dumps(minimal))) == [("北京", "LOC")]


def test_json_min_gives_each_annotated_task_once(read):
    def row(task, annotation, label=None):
        regions = {"label": [{"start": 2, "end": 4, "labels": [label]}]} if label else {}
        return {"text": "他在北京", "id": task, "annotation_id": annotation} | regions

    rows = [row(1, 9, "LOC"), row(1, 4, "PER"), row(2, None), row(3, ""), row(4, 5)]
    with pytest.warns(RulenerWarning, match="left out 2 tasks"):
        documents = read("a.json", json.dumps(rows))
    assert ([item.id for item in documents], names(documents)) == (["1", "4"], [("北京", "LOC")])


@pytest.mark.parametrize(
    "labels",
    [
        {"annotations": [{"label": "LOC", "start_offset": 2, "end_offset": 4, "user": 1}]},
        {
            "label": ["travel"],
            "entities": [{"id": 3, "label": "LOC", "start_offset": 2, "end_offset": 4}],
        },
        {"spans": [], "label": [[2, 4, "LOC"]]},
        {"ents": [{"start": 2, "end": 4, "label": "LOC"}], "spans": {}},
        {"spans": {"sc": [{"start": 2, "end": 4, "label": "LOC", "kb_id": ""}]}},
        {"label": {"LOC": {"北京": [[2, 3]]}}},
    ],
)
@pytest.mark.parametrize("layout", ["{}\n", "[\n{}\n]"])
def test_the_spans_of_other_tools_are_read(read, labels, layout):
    (document,) = read("a.json", layout.format(json.dumps({"text": "他在北京"} | labels)))
    assert [(e.text, e.label, e.id) for e in document.entities] == [("北京", "LOC", None)]


def test_results_that_found_nothing_do_not_borrow_the_spans_of_their_input(read):
    assert names(read("a.jsonl", '{"text": "ab", "entities": [], "label": [[0, 1, "X"]]}')) == []


def test_what_prodigy_turned_down_is_no_gold(read):
    record = {"text": "ab", "spans": [{"start": 0, "end": 1, "label": "X"}]}
    lines = [json.dumps(record | {"answer": answer}) for answer in ("reject", "accept", "ignore")]
    with pytest.warns(RulenerWarning, match="left out 2"):
        assert [item.id[-2:] for item in read("a.jsonl", "\n".join(lines))] == [":2"]


def test_brat_fragments_are_checked_against_the_text(read, tmp_path):
    (tmp_path / "a.txt").write_text("x New\nYork")
    assert names(read("a.ann", "T1\tLOC 2 5;6 10\tNew York\n")) == [("New\nYork", "LOC")]
    with pytest.raises(RulenerError, match="not `New York`"):
        read("a.ann", "T1\tLOC 0 3;4 8\tNew York\n")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.conll", "a\tO\nb\tPER\nc\tO\n", ":2: `PER` is not a tag"),
        ("a.conll", "a\tO\nb\n", ":2: The tag is missing"),
        ("a.conll", "\n", "no text"),
        ("a.conllu", "1\ta\n", ":1: A CoNLL-U line"),
        ("a.pku", "他/r 在\n", ":1: `在` has no part of speech"),
        ("a.jsonl", '\n{"text": "ab", "entities": [[0, 3, "X"]]}', ":2: 0-3 is no span"),
        (
            "a.jsonl",
            '{"text":"ab","entities":[{"start":0,"end":1,"label":"X","text":"b"}]}',
            "not `b`",
        ),
        ("a.json", "[1]", "must be an object"),
        ("a.json", '[{"data": {}, "annotations": 1}]', "not a Label Studio export"),
        ("a.jsonl", '{"text": "ab", "mentions": [[0, 1, "X"]]}', "No span was understood"),
        (
            "a.jsonl",
            '{"text": "ab", "label": [], "ner": [{"label": "X"}]}',
            "No span was understood",
        ),
        ("a.json", '[{"text": "ab", "annotation_id": 1, "label": [{"x": 1}]}]', "is a span"),
    ],
)
def test_a_fault_names_its_line_and_cause(read, name, content, message):
    with pytest.raises(RulenerError, match=message):
        read(name, content)
