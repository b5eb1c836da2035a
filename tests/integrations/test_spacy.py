import pytest
import spacy
from spacy.tokens import Doc, Span, Token
from spacy.training import Example


@pytest.fixture
def places(tmp_path):
    path = tmp_path / "places.tsv"
    path.write_text("name\tlabel\tid\nبغداد\tLOC\tQ1530\n北京\tLOC\t\n上海\tLOC\t\n", "utf-8")
    return str(path)


def pipeline(language, places, pack="arabic", **config):
    nlp = spacy.blank(language)
    nlp.add_pipe("sentencizer")
    nlp.add_pipe("rulener", config={"pack": pack, "lexicons": [places], **config})
    return nlp


def test_the_language_chooses_the_pack():
    nlp = spacy.blank("fa")
    nlp.add_pipe("rulener")
    docs = nlp.pipe(["او به تهران رفت", "", "رفت"])
    assert [[(e.text, e.label_) for e in doc.ents] for doc in docs] == [[("تهران", "LOC")], [], []]


def test_a_clitic_is_split_off_and_sentences_stay(places):
    doc = pipeline("xx", places)("سافر كثيرا. ثم أقام ببغداد. ثم مات")
    assert [(e.text, e.label_, e.kb_id_) for e in doc.ents] == [("بغداد", "LOC", "Q1530")]
    assert [s.text for s in doc.sents] == ["سافر كثيرا.", "ثم أقام ببغداد.", "ثم مات"]
    (details,) = Doc(doc.vocab).from_bytes(doc.to_bytes()).spans["rulener"].attrs["entities"]
    assert (details["text"], details["source"]) == ("بغداد", "lexicon:places")


@pytest.mark.parametrize("split", [True, False])
def test_two_names_in_one_token_are_both_kept(places, split):
    doc = pipeline("xx", places, "blank", split_tokens=split)("x 从北京到上海去 y")
    group = doc.spans["rulener"]
    assert [entity["text"] for entity in group.attrs["entities"]] == ["北京", "上海"]
    assert [span.text for span in group] == (["北京", "上海"] if split else ["从北京到上海去"] * 2)
    assert (len(doc), len(doc.ents)) == ((7, 2) if split else (3, 1))


@pytest.mark.parametrize(("overwrite", "label"), [(False, "GPE"), (True, "LOC")])
def test_earlier_annotation_survives_a_split(places, overwrite, label):
    nlp = pipeline("xx", places, "blank", overwrite_ents=overwrite)
    words = ["到上海", "Ali", "saw", "北京"]
    doc = Doc(nlp.vocab, words, heads=[2, 2, 2, 2], deps=["obl", "nsubj", "ROOT", "obj"])
    doc.ents = [Span(doc, 1, 2, "PER"), Span(doc, 3, 4, "GPE")]
    doc.spans["verbs"] = [doc[2:3]]
    doc = nlp.get_pipe("rulener")(doc)
    assert [(e.text, e.label_) for e in doc.ents] == [
        ("上海", "LOC"),
        ("Ali", "PER"),
        ("北京", label),
    ]
    assert [span.text for span in doc.spans["verbs"]] == ["saw"]
    assert [(t.dep_, t.head.text) for t in doc[:3]] == [
        ("dep", "上海"),
        ("obl", "saw"),
        ("nsubj", "saw"),
    ]


def test_a_saved_pipeline_loads(places, tmp_path):
    pipeline("xx", places, "blank").to_disk(tmp_path / "saved")
    assert [e.text for e in spacy.load(tmp_path / "saved")("到北京").ents] == ["北京"]


def test_a_split_leaves_the_annotations_on_the_name(places):
    nlp = pipeline("xx", places)
    Token.set_extension("gloss", default=None, force=True)
    layers = {"pos": ["VERB", "PROPN", "ADV"], "tags": ["V", "N", "D"], "lemmas": ["a", "b", "c"]}
    doc = Doc(nlp.vocab, ["أقام", "ببغداد", "طويلا"], morphs=["", "Case=Gen", "Case=Acc"], **layers)
    doc[1]._.gloss = "Baghdad"
    doc = nlp.get_pipe("rulener")(doc)
    assert [(t.text, t.pos_, t.tag_, t.lemma_, str(t.morph), t._.gloss) for t in doc[1:]] == [
        ("ب", "", "", "ب", "", None),
        ("بغداد", "PROPN", "N", "b", "Case=Gen", "Baghdad"),
        ("طويلا", "ADV", "D", "c", "Case=Acc", None),
    ]


def test_the_component_has_labels_and_a_score(places):
    nlp = pipeline("xx", places, "blank")
    assert "LOC" in nlp.pipe_labels["rulener"]
    gold = {"entities": [(0, 2, "LOC"), (3, 7, "LOC")]}
    scores = nlp.evaluate([Example.from_dict(nlp.make_doc("北京 Rome"), gold)])
    assert (scores["ents_p"], scores["ents_r"]) == (1, 0.5)
