"""Forward-backward against the enumeration of every path."""

import itertools
from collections import Counter

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from rulener.tagger.crf import Chain, Lattice, Packing, sweep
from rulener.tagger.spans import allowed, likely_spans


def random_chain(random, labels=1):
    plain = allowed(labels, outside=True)
    factors = np.exp(random.normal(size=plain.transitions.shape))
    return Chain(plain.transitions * factors, plain.first, plain.last)


def lattice_of(scores, lengths, chain):
    packing, lattice = Packing(np.cumsum([0, *lengths])), Lattice.empty(chain, len(scores))
    sweep(scores[packing.tokens], packing, lattice)
    return lattice


def enumerate_paths(scores, chain):
    weights = {}
    for path in itertools.product(range(scores.shape[1]), repeat=len(scores)):
        weight = (
            chain.first[path[0]]
            * chain.last[path[-1]]
            * np.exp(scores[range(len(path)), path].sum())
        )
        weights[path] = weight * np.prod(
            [chain.transitions[pair] for pair in itertools.pairwise(path)]
        )
    total = sum(weights.values())
    return {path: weight / total for path, weight in weights.items() if weight}


def spans_in(path):
    for last, tag in enumerate(path):
        if tag in (1, 2):
            first = last
        if tag in (1, 4):
            yield first, last


@given(seed=st.integers(0, 10**6), lengths=st.lists(st.integers(1, 4), min_size=1, max_size=3))
def test_marginals_and_span_chances_match_enumeration(seed, lengths):
    random = np.random.default_rng(seed)
    chain, scores = random_chain(random), random.normal(0, 2, (sum(lengths), 5))
    marginals, chances, start = np.zeros(scores.shape), Counter(), 0
    for length in lengths:
        for path, chance in enumerate_paths(scores[start : start + length], chain).items():
            marginals[range(start, start + length), path] += chance
            for first, last in spans_in(path):
                chances[start + first, start + last] += chance
        start += length

    lattice = lattice_of(scores, lengths, chain)
    np.testing.assert_allclose(lattice.marginals, marginals, atol=1e-5)
    found = likely_spans(lattice, 1e-12)
    found = Counter(dict(zip(zip(found.first, found.last, strict=True), found.chance, strict=True)))
    assert all(abs(found[span] - chances[span]) < 1e-5 for span in found | chances)


def test_a_long_sentence_swept_in_pieces_agrees_with_one_exact_pass():
    random = np.random.default_rng(0)
    chain, scores = random_chain(random, labels=2), random.normal(0, 2, (500, 9))
    scores[:, 0] += 3
    factors = np.exp(scores)
    forward, backward = [factors[0] * chain.first], [chain.last]
    for ahead, behind in zip(factors[1:], factors[:0:-1], strict=True):
        forward.append(forward[-1] / forward[-1].sum() @ chain.transitions * ahead)
        backward.append(chain.transitions @ (backward[-1] / backward[-1].sum() * behind))
    exact = np.array(forward) * np.array(backward[::-1])
    exact /= exact.sum(axis=1, keepdims=True)
    np.testing.assert_allclose(lattice_of(scores, [500], chain).marginals, exact, atol=0.01)


def test_extreme_scores_stay_finite():
    random = np.random.default_rng(1)
    scores = random.choice([-300.0, 300.0], (80, 5)).astype(np.float32)
    marginals = lattice_of(scores, [80], random_chain(random)).marginals
    np.testing.assert_allclose(marginals.sum(axis=1), 1, atol=1e-5)
