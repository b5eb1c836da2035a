from itertools import combinations, permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import cohen_kappa_score

from rulener import Document, Entity, RulenerError
from rulener.document import Analysis, Span, Token
from rulener.evaluation.agreement import entity_agreement, link_agreement
from rulener.evaluation.coref import score_coref

LETTERS = "abcdefghi"
CHAIN_NUMBERS = st.lists(st.integers(0, 3), min_size=len(LETTERS), max_size=len(LETTERS))


def marked(*chains, text=LETTERS):
    spans = [[Span(text.index(m), text.index(m) + 1, m) for m in chain] for chain in chains]
    return [Document(text, chains=spans)]


def grouped(numbers):
    pairs = list(zip(LETTERS, numbers, strict=True))
    return [{letter for letter, own in pairs if own == number} for number in set(numbers)]


def test_the_worked_example_of_the_reference_scorer():
    scores = score_coref(marked("abc", "defg"), marked("ab", "cd", "fghi"))
    assert (scores.muc.recall, scores.muc.precision) == pytest.approx((0.4, 0.4))
    assert (scores.bcub.recall, scores.bcub.precision) == pytest.approx((35 / 84, 0.5))
    assert (scores.ceafm.recall, scores.ceafm.precision) == pytest.approx((4 / 7, 0.5))
    assert (scores.ceafe.recall, scores.ceafe.precision) == pytest.approx((0.65, 1.3 / 3))
    assert scores.conll == pytest.approx((0.4 + 5 / 11 + 0.52) / 3)


def test_one_mention_chains_count_only_on_request():
    gold, found = marked("ab", "c"), marked("ab", "d")
    assert score_coref(gold, found).conll == 1
    assert score_coref(gold, found, singletons=True).ceafe.f1 == 0.5


def test_a_repeated_span_stays_in_its_first_chain():
    assert score_coref(marked("ab", "cd"), marked("ab", "bcd")).conll == 1


def test_found_mentions_widen_to_gold_tokens_whatever_the_spacing():
    tokens = [Token(0, 2, "ab"), Token(3, 4, ","), Token(5, 7, "cd")]
    chain = [Span(0, 2, "ab"), Span(5, 7, "cd")]
    gold = Document("ab , cd", chains=[chain], layers=Analysis(tokens=tokens))
    assert score_coref([gold], marked("ad", text="ab,cd")).conll == 1


def test_other_text_is_refused():
    with pytest.raises(RulenerError, match="different text"):
        score_coref(marked("ab"), marked("ab", text="abx"))
    with pytest.raises(RulenerError, match="same documents"):
        score_coref(marked("ab"), marked("ab") * 2)


@given(CHAIN_NUMBERS, CHAIN_NUMBERS)
def test_ceaf_finds_the_best_pairing(first, second):
    keys, responses = grouped(first), grouped(second)
    best = max(
        sum(len(key & response) for key, response in zip(keys, order, strict=False))
        for order in permutations([*responses, *[set()] * (4 - len(responses))])
    )
    scores = score_coref(marked(*keys), marked(*responses), singletons=True)
    assert scores.ceafm.recall == pytest.approx(best / len(LETTERS))


@given(CHAIN_NUMBERS, CHAIN_NUMBERS)
def test_link_kappa_is_cohens_over_all_pairs(first, second):
    kappa = link_agreement(marked(*grouped(first)), marked(*grouped(second))).kappa
    ones, others = ([a == b for a, b in combinations(side, 2)] for side in (first, second))
    assert kappa == (None if all(ones + others) else pytest.approx(cohen_kappa_score(ones, others)))


def test_entity_kappa_is_cohens_over_tokens():
    text = "Ali Reza went to Qom"
    first = [Entity(0, 8, "Ali Reza", "PER"), Entity(17, 20, "Qom", "LOC")]
    second = [Entity(0, 3, "Ali", "PER"), first[1]]
    agreement = entity_agreement([Document(text, first)], [Document(text, second)])
    expected = cohen_kappa_score(["B", "I", "O", "O", "L"], ["B", "O", "O", "O", "L"])
    assert (agreement.kappa, agreement.span_f1) == pytest.approx((expected, 0.5))
