"""The shortlist that the trees rank: the SVM's best pairs, with features of whole chains."""

import numpy as np
from numpy.typing import NDArray

from rulener.arrays.hashing import combined
from rulener.coref.columns import Groups, capped, graded, logarithmic, roots, running_total
from rulener.coref.mentions import Kind, Mentions
from rulener.coref.pairs import Pairs
from rulener.coref.words import Label, Number
from rulener.scorer.linear import logistic

_SHORTLIST = 4
_HOPELESS = -5.0
_DRAFT_LINK = -0.5


def ranks(anaphor: NDArray, scores: NDArray) -> NDArray:
    """Each pair's place among those of its anaphor, from 0 for the best. Ties go to the nearer."""
    steps = np.clip(scores * -4096, -(1 << 20), 1 << 20).astype(np.int64)
    order = np.argsort((anaphor << 22) + steps, kind="stable")
    places = np.empty(len(order), np.int64)
    places[order] = np.arange(len(order)) - np.searchsorted(anaphor, anaphor)
    return places


def shortlist(m: Mentions, pairs: Pairs, margins: NDArray) -> Pairs:
    """The best few pairs of each anaphor, with all the features that the trees weigh."""
    place = ranks(pairs.anaphor, margins)
    rows = np.flatnonzero((place < _SHORTLIST) & (margins > _HOPELESS))
    pairs, margins, place = pairs.take(rows), margins[rows], place[rows]
    j, i = pairs.anaphor, pairs.antecedent
    by_anaphor, by_antecedent = Groups(j), Groups(i)
    runner_up = by_anaphor.highest(np.where(place > 0, margins, _HOPELESS))
    rival = np.where(place > 0, by_anaphor.highest(margins), runner_up)
    pairs.features |= {
        "margin": graded(margins + 1, 0.25),
        "place": place,
        "lead": graded(margins - rival, 0.2),
        "nearer": by_anaphor.rank(),
        "mentions_between": logarithmic(j - i),
        "best_for_antecedent": graded(by_antecedent.highest(margins), 0.3),
    }
    for name, column in m.own_features().items():
        column = column.astype(np.uint8)
        pairs.features[f"anaphor_{name}"] = column[j]
        pairs.features[f"antecedent_{name}"] = column[i]
    pairs.features |= _chain_features(m, pairs, margins, place == 0)
    pairs.features |= _rivalry_features(m, pairs, margins) | _context_features(m, pairs)
    return pairs


def _rivalry_features(m: Mentions, pairs: Pairs, margins: NDArray) -> dict[str, NDArray]:
    """How the pair compares with those that give its mentions other bounds."""
    j, i = pairs.anaphor, pairs.antecedent
    linked = np.full((2, len(m)), _HOPELESS)
    np.maximum.at(linked[0], j, margins)
    np.maximum.at(linked[1], i, margins)
    best, total = linked.max(axis=0), margins + (m.score[j] + m.score[i]) / 2
    features = {"anaphor_as_antecedent": graded(linked[1] + 1, 0.25)[j]}
    for name, key in (("first", m.first), ("last", m.last)):
        gap = capped((Groups(key).highest(best) - best) * 6)
        features |= {f"anaphor_rival_{name}": gap[j], f"antecedent_rival_{name}": gap[i]}
        rivals = Groups(combined(key[j], key[i])).highest(total)
        features[f"pair_rival_{name}"] = capped((rivals - total) * 6)
    features["total"] = graded(total + 1, 0.35)
    features["total_gap"] = capped((Groups(j).highest(total) - total) * 6)
    return features


def _context_features(m: Mentions, pairs: Pairs) -> dict[str, NDArray]:
    """What stands around the two mentions, and between them."""
    j, i, words = pairs.anaphor, pairs.antecedent, m.words
    features = {
        "same_before": words.word[m.first[j] - 1] == words.word[m.first[i] - 1],
        "same_after": words.word[m.stop[j]] == words.word[m.stop[i]],
        "anaphor_person": m.person[j],
        "antecedent_person": m.person[i],
    }
    likely = m.score > -1
    for name, flags in (
        ("speakers", m.is_speaker),
        ("people", m.is_person),
        ("someones", m.is_someone & (m.governed == 0)),
        ("subjects", (m.governed == 0) & ~m.is_someone),
        ("plurals", m.number == Number.PLURAL),
    ):
        total = running_total(flags & likely)
        features[f"{name}_between"] = capped(total[j] - total[m.first.searchsorted(m.stop[i])])
    for name, column in (
        ("previous_shape", words.shape[m.first - 1]),
        ("last_shape", words.shape[m.last]),
        ("cuts", words.inside_entity[m.first] + 2 * words.inside_entity[m.stop]),
        ("verbs_before", capped(m.verbs_before)),
        ("to_speech", logarithmic(m.to_speech)),
        ("sentence", capped(m.sentence - words.sentence[words.document_first[m.first]])),
        ("heads", capped(m.groups(m.head_word).total(logistic(m.score)) * 2)),
    ):
        features |= {f"anaphor_{name}": column[j], f"antecedent_{name}": column[i]}
    return features


def _chain_features(
    m: Mentions, pairs: Pairs, margins: NDArray, best: NDArray
) -> dict[str, NDArray]:
    """Evidence from two drafts of the chains: the sieves' and the SVM's."""
    j, i, rows = pairs.anaphor, pairs.antecedent, np.arange(len(m))
    sieved = Groups(sieve(m))
    parents = rows.copy()
    linked = best & (margins > _DRAFT_LINK)
    parents[j[linked]] = i[linked]
    draft = Groups(roots(parents))
    link_margin = np.full(len(m), _HOPELESS)
    link_margin[j[best]] = margins[best]
    ours, theirs = sieved.number[j], sieved.number[i]
    between = Groups(combined(np.minimum(ours, theirs), np.maximum(ours, theirs)))
    support = Groups(combined(j, draft.number[i]))
    surname = sieved.highest(np.where(m.is_person, m.name_end, 0))
    named = draft.previous(m.is_person)
    person = np.where(m.is_person, rows, named)[i]
    return {
        "same_sieve": ours == theirs,
        "best_between_sieves": graded(between.highest(margins) + 1, 0.25),
        "anaphor_sieve_rank": capped(sieved.rank())[j],
        "anaphor_sieve_size": capped(sieved.size())[j],
        "antecedent_sieve_size": capped(sieved.size())[i],
        "anaphor_sieve_speaks": sieved.highest(m.is_speaker)[j],
        "antecedent_sieve_speaks": sieved.highest(m.is_speaker)[i],
        "antecedent_sieve_label": sieved.highest(m.label)[i],
        "antecedent_sieve_start": logarithmic(m.first - m.words.document_first[m.first])[
            sieved.first()[i]
        ],
        "same_draft": draft.number[j] == draft.number[i],
        "draft_support": capped(support.size()),
        "antecedent_draft_rank": capped(draft.rank())[i],
        "antecedent_link": graded(link_margin + 1, 0.25)[i],
        "antecedent_has_person": person >= 0,
        "other_person": (person >= 0) & (surname[j] > 0) & (surname[j] != m.name_end[person]),
    }


def sieve(m: Mentions) -> NDArray:
    """For each mention, the first one that the precise rules join it with.

    The rules: the same core or alias, the same lexicon id, and a person's surname standing alone.
    """
    rows = np.arange(len(m))
    parents = np.where(m.kind >= Kind.NOMINAL, m.groups(m.core).first(), rows)
    parents = np.minimum(parents, np.where(m.entity_id > 0, m.groups(m.entity_id).first(), rows))
    full_name = m.groups(m.name_end).previous((m.label == Label.PER) & (m.stop - m.core_first > 1))
    surname = (m.core_first == m.last) & (m.kind >= Kind.NOMINAL) & (full_name >= 0)
    return roots(np.where(surname, full_name, parents))
