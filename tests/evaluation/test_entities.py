import pytest
from hypothesis import given
from hypothesis import strategies as st
from seqeval.metrics import f1_score, precision_score, recall_score

from rulener.document import Analysis, Document, Entity, Token
from rulener.errors import RulenerError
from rulener.evaluation.alignment import align_entities
from rulener.evaluation.entities import Counts, score_entities
from rulener.formats import read_corpus

TAGS = st.sampled_from(["O", "O", "B-A", "I-A", "B-B", "I-B", "E-A", "S-B"])


def marked(text, *names):
    entities = [Entity(text.index(n), text.index(n) + len(n), n, label) for n, label in names]
    return Document(text, entities)


@given(st.lists(st.lists(st.tuples(TAGS, TAGS), min_size=1, max_size=8), min_size=1, max_size=4))
def test_scores_agree_with_seqeval(tmp_path_factory, sentences):
    sides, corpora = [], []
    for side in (0, 1):
        sides.append([[pair[side] for pair in sentence] for sentence in sentences])
        path = tmp_path_factory.getbasetemp() / "side.conll"
        path.write_text("\n".join("".join(f"w\t{tag}\n" for tag in tags) for tags in sides[-1]))
        corpora.append(read_corpus(path))
    total = score_entities(*corpora).total
    expected = [
        score(*sides, zero_division=0) for score in (precision_score, recall_score, f1_score)
    ]
    assert [total.precision, total.recall, total.f1] == pytest.approx(expected)


def test_found_spans_widen_to_gold_tokens():
    gold = marked("زار وعلي", ("وعلي", "PER"))
    gold.layers = Analysis(tokens=[Token(0, 3, "زار"), Token(4, 8, "وعلي")])
    assert score_entities([gold], [marked(gold.text, ("علي", "PER"))]).total == Counts(1, 1, 1)


@pytest.mark.parametrize(
    ("text", "right", "found", "correct"),
    [
        ("زار وعلي.", "وعلي", "علي", 1),
        ("قال لـCNN إن", "لـCNN", "CNN", 1),
        ("زار وعلي.", "علي", "علي", 1),
        ("زار وعلي.", "علي", "وعلي", 0),
        ("زار أبو علي", "أبو علي", "علي", 0),
        ("他在北京市", "北京市", "北京", 0),
    ],
)
def test_gold_without_tokens_widens_to_its_words(text, right, found, correct):
    scores = score_entities([marked(text, (right, "X"))], [marked(text, (found, "X"))])
    assert scores.total == Counts(1, 1, correct)


def test_labels_unseen_names_and_kinds_of_mistake():
    text = "a b c d e f g"
    gold = marked(text, ("a", "X"), ("b", "X"), ("c d", "X"), ("e", "X"))
    found = marked(text, ("a", "X"), ("b", "Y"), ("c", "X"), ("f", "X"), ("g", "Z"))
    scores = score_entities([gold], [found], labels={"X", "Y"}, known=["A"], fold=str.lower)
    assert scores.labels == {"X": Counts(4, 3, 1), "Y": Counts(0, 1, 0)}
    assert scores.unseen == Counts(3, 3, 0)
    kinds = [(mistake.kind, mistake.text) for mistake in scores.mistakes]
    assert kinds == [("label", "b"), ("boundary", "c d"), ("missed", "e"), ("spurious", "f")]


def test_results_with_other_spacing_and_documents_are_aligned():
    gold = [marked("in New York .", ("New York", "LOC")), marked("Rome", ("Rome", "LOC"))]
    found = [marked("in \u200c New\nYork.\nRome", ("New\nYork", "LOC"), ("Rome", "LOC"))]
    assert score_entities(gold, align_entities(gold, found)).total == Counts(2, 2, 2)
    with pytest.raises(RulenerError, match="`Bonn` for `Rome`"):
        align_entities(gold, [marked("in New York. Bonn")])
