"""The lattice against the enumeration of every path."""

import itertools
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulener.tagger.constants import BEGIN, END, SINGLE
from rulener.tagger.crf import Lattice
from rulener.tagger.spans import Chain, allowed

SCALE = 1 / 16
NO_BEAM = 500
seeds = st.integers(0, 10**6).map(np.random.default_rng)


def random_chain(random, labels, outside=True):
    plain = allowed(labels, outside)
    factors = np.exp(random.normal(size=plain.transitions.shape))
    return Chain(plain.transitions * factors, plain.first, plain.last)


def lattice_of(scores, chain, beam=NO_BEAM):
    lattice = Lattice(chain, SCALE, beam, len(scores))
    lattice.read(scores)
    return lattice


def enumerate_paths(scores, chain, tags):
    """The probability of each path, of those that keep to each token's `tags`."""
    paths = np.array(list(itertools.product(*tags)))
    weights = np.exp(SCALE * scores[np.arange(len(scores)), paths].sum(axis=1))
    weights *= chain.first[paths[:, 0]] * chain.last[paths[:, -1]]
    weights *= chain.transitions[paths[:, :-1], paths[:, 1:]].prod(axis=1)
    return paths[weights > 0], weights[weights > 0] / weights.sum()


def spans_in(path):
    for last, tag in enumerate(path):
        label, part = divmod(tag - 1, 4)
        if tag and part in (SINGLE, BEGIN):
            first = last
        if tag and part in (SINGLE, END):
            yield first, last, label


def assert_agrees(lattice, paths, probabilities):
    marginals, spans = np.zeros((lattice.tokens, lattice.tags)), Counter()
    for path, probability in zip(paths, probabilities, strict=True):
        marginals[range(len(path)), path] += probability
        spans.update(dict.fromkeys(spans_in(path), probability))
    np.testing.assert_allclose(lattice.marginals(), marginals, atol=1e-6)
    guesses = lattice.spans(1e-9)
    keys = zip(*map(guesses.column, ("first", "last", "label")), strict=True)
    found = Counter(dict(zip(keys, guesses.column("probability"), strict=True)))
    assert all(abs(found[span] - spans[span]) < 1e-6 for span in found | spans)


@pytest.mark.parametrize(("labels", "outside"), [(1, True), (2, True), (1, False)])
@given(random=seeds, size=st.integers(1, 4))
def test_marginals_and_spans_match_enumeration(labels, outside, random, size):
    chain, tags = random_chain(random, labels, outside), 1 + 4 * labels
    scores = random.integers(-60, 60, (size, tags))
    assert_agrees(lattice_of(scores, chain), *enumerate_paths(scores, chain, [range(tags)] * size))


@given(random=seeds, size=st.integers(2, 6), beam=st.sampled_from([2, 4, 7]))
def test_under_a_beam_the_paths_that_are_left_share_all_the_probability(random, size, beam):
    chain, scores = random_chain(random, 1), random.integers(-60, 60, (size, 5))
    scores[:, 0] += 60
    lattice = lattice_of(scores, chain, beam)
    kept = np.split(lattice.column("tag"), lattice.cells[1:size])
    assert all(tags[0] == 0 for tags in kept)
    assert_agrees(lattice, *enumerate_paths(scores, chain, kept))


def test_the_default_beam_drops_most_tags_of_plain_text_and_keeps_its_names():
    random = np.random.default_rng(0)
    chain, scores = random_chain(random, 2), random.integers(-20, 20, (400, 9))
    scores[:, 0] += 160
    scores[10::20, 1 + BEGIN] += 230
    scores[11::20, 1 + END] += 230
    pruned, whole = lattice_of(scores, chain, 7), lattice_of(scores, chain)
    assert pruned.size < whole.size / 2
    np.testing.assert_allclose(pruned.marginals(), whole.marginals(), atol=0.02)
    assert pruned.spans(0.5).column("first").tolist() == [*range(10, 400, 20)]


def test_a_long_sentence_neither_overflows_nor_underflows():
    random = np.random.default_rng(0)
    chain, scores = random_chain(random, 2), random.integers(-90, 90, (2000, 9))
    factors = np.exp(SCALE * scores)
    forward, backward = [factors[0] * chain.first], [chain.last]
    for ahead, behind in zip(factors[1:], factors[:0:-1], strict=True):
        forward.append(forward[-1] / forward[-1].sum() @ chain.transitions * ahead)
        backward.append(chain.transitions @ (backward[-1] / backward[-1].sum() * behind))
    exact = np.array(forward) * np.array(backward[::-1])
    exact /= exact.sum(axis=1, keepdims=True)
    np.testing.assert_allclose(lattice_of(scores, chain).marginals(), exact, atol=1e-5)


@pytest.mark.parametrize("beam", [7, NO_BEAM])
@given(random=seeds)
def test_extreme_scores_still_give_probabilities(beam, random):
    scores = random.choice([-32000, 32000], (80, 5))
    marginals = lattice_of(scores, random_chain(random, 1), beam).marginals()
    np.testing.assert_allclose(marginals.sum(axis=1), 1, atol=1e-5)
