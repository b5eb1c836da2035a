import pytest
from hypothesis import given, seed
from hypothesis import strategies as st

from rulener.document import Analysis, Document, Token
from rulener.errors import RulenerError
from rulener.evaluation.words import score_pos, score_words


def tagged(line, joiner=""):
    text, tokens = "", []
    for item in line.split():
        word, _, pos = item.partition("/")
        tokens.append(Token(len(text), len(text) + len(word), word, pos))
        text += word + joiner
    return Document(text, layers=Analysis(tokens=tokens))


def test_a_word_counts_only_in_its_own_place():
    total = score_words([tagged("大 学 大学")], [tagged("大学 大 学")]).total
    assert (total.gold, total.found, total.correct) == (3, 3, 0)


def test_known_words_are_compared_folded():
    gold, found = [tagged("臺北 的 天際線")], [tagged("臺北 的 天際 線")]
    scores = score_words(gold, found, known=["台北", "的"], fold=lambda w: w.replace("臺", "台"))
    assert (scores.total.precision, scores.total.recall) == (2 / 4, 2 / 3)
    assert (scores.known.recall, scores.unknown.gold, scores.unknown.recall) == (1, 1, 0)


def test_a_tag_counts_only_on_the_right_word():
    scores = score_pos([tagged("他/r 研究/v 生命/n 了/u")], [tagged("他/r 研究生/v 命/n 了/y")])
    assert (scores.words.correct, scores.total.correct, scores.accuracy) == (2, 1, 0.5)
    assert (scores.tags["r"].f1, scores.tags["v"].f1) == (1, 0)


def test_other_text_is_refused_with_the_place():
    with pytest.raises(RulenerError, match="after `他去`: `南京` for `北京`"):
        score_words([tagged("他 去 北京")], [tagged("他 去 南京")])


def test_a_corpus_without_the_layer_is_refused():
    with pytest.raises(RulenerError, match="no words"):
        score_words([Document("北京")], [tagged("北京")])
    with pytest.raises(RulenerError, match="no parts of speech"):
        score_pos([tagged("北京")], [tagged("北京/ns")])


@seed(0)
@given(st.lists(st.text("山水𠮷a1", min_size=1, max_size=3), min_size=1, max_size=12))
def test_spacing_and_document_breaks_do_not_matter(words):
    gold = [tagged(" ".join(words))]
    assert score_words(gold, [tagged(word, "\u3000") for word in words]).total.f1 == 1
