"""Each mention's possible antecedents, and the evidence on each pair.

A mention gets a bounded number of antecedents, so time is linear in a document's length: the
nearest mentions, and at any distance the nearest ones that share a word, a type or a role.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rulener.arrays import sorted_unique
from rulener.arrays.hashing import combined
from rulener.coref.columns import Groups, capped, graded, logarithmic
from rulener.coref.mentions import Kind, Mentions
from rulener.coref.words import Label, Number, Pos, Role

_NEAREST = 3
_NEAREST_FOR_POINTERS = 14
_WORDS_COMPARED = 7
# Only a name is looked for further back than this many tokens.
_REACH = 1500


@dataclass
class Pairs:
    """Rows of `Mentions`, ordered by anaphor and then from the nearest antecedent back."""

    anaphor: NDArray
    antecedent: NDArray
    features: dict[str, NDArray]

    def __len__(self) -> int:
        return len(self.anaphor)

    def declared(self, m: Mentions) -> NDArray:
        """The pairs of different phrases that an alias or a lexicon id says are one thing."""
        both = m.declared[self.anaphor] & m.declared[self.antecedent]
        return both & self.features["same_core"] & ~self.features["same_text"]

    def take(self, rows: NDArray) -> "Pairs":
        features = {name: column[rows] for name, column in self.features.items()}
        return Pairs(self.anaphor[rows], self.antecedent[rows], features)


def candidate_pairs(mentions: Mentions) -> Pairs:
    anaphor, antecedent = _antecedents(mentions)
    return Pairs(anaphor, antecedent, _compare(mentions, anaphor, antecedent))


def _antecedents(m: Mentions) -> tuple[NDArray, NDArray]:
    found = []

    def reach_back(previous: NDArray, askers: NDArray, steps: int) -> None:
        anaphor = antecedent = np.flatnonzero(askers)
        for _ in range(steps):
            antecedent = previous[antecedent]
            anaphor, antecedent = anaphor[antecedent >= 0], antecedent[antecedent >= 0]
            found.append((anaphor << 32) + anaphor - antecedent)

    everyone, full = np.ones(len(m), bool), m.kind != Kind.PRONOUN
    points, likely = m.kind <= Kind.DEMONSTRATIVE, m.score > -1.5
    document = Groups(m.document)
    reach_back(document.previous(), everyone, _NEAREST)
    reach_back(document.previous(likely), points, _NEAREST_FOR_POINTERS)
    reach_back(document.previous(m.is_someone & likely), m.is_someone, 4)
    reach_back(document.previous(m.is_speaker & likely), m.is_speaker | (m.person < 3), 3)
    reach_back(m.groups(m.label).previous(likely & full), m.label != Label.NONE, 3)
    reach_back(m.groups(m.number).previous(likely), points & (m.number == Number.PLURAL), 3)
    reach_back(m.groups(m.text).previous(), everyone, 2)
    reach_back(m.groups(m.entity_id).previous(), m.entity_id > 0, 1)
    for key, steps in ((m.core, 3), (m.head_word, 3), (m.head_pair, 2), (m.name_end, 3)):
        reach_back(m.groups(key).previous(), full, steps)
    keys = sorted_unique(np.concatenate(found))
    anaphor = keys >> 32
    antecedent = anaphor - (keys & 0xFFFFFFFF)
    apart = m.stop[antecedent] <= m.first[anaphor]
    lasting = m.declared | (m.is_name | m.words.named_somewhere[m.last]) & ~points
    near = lasting[anaphor] | (m.first[anaphor] - m.stop[antecedent] < _REACH)
    return anaphor[apart & near], antecedent[apart & near]


def _compare(m: Mentions, j: NDArray, i: NDArray) -> dict[str, NDArray]:
    def same(column: NDArray) -> NDArray:
        return column[j] == column[i]

    def agree(column: NDArray) -> NDArray:
        """0 for a clash, 1 if either is unknown, 2 for agreement."""
        signed = column.astype(np.int8) - 1
        return signed[j] * signed[i] + 1

    sentences = m.sentence[j] - m.sentence[i]
    return {
        "sentences": capped(sentences),
        "tokens": logarithmic(m.first[j] - m.stop[i]),
        "clauses": capped(m.clause[j] - m.clause[i]),
        "same_text": same(m.text),
        "same_core": same(m.core) | same(m.entity_id) & (m.entity_id[j] > 0),
        "same_head": same(m.head_word),
        "same_head_pair": same(m.head_pair),
        "same_last": same(m.last_word),
        "same_name_end": same(m.name_end),
        "same_label": same(m.label) & (m.label[j] != Label.NONE),
        "same_opening": same(m.words.spelling[m.first]),
        "same_person": same(m.person),
        "number_agrees": agree(m.number),
        "animacy_agrees": agree(m.animacy),
        "same_cluster": same(m.words.cluster[m.head]),
        **_overlap(m, j, i),
    }


def _overlap(m: Mentions, j: NDArray, i: NDArray) -> dict[str, NDArray]:
    """How the content words of the two compare."""
    words = m.words
    content = np.isin(words.pos, (Pos.NOUN, Pos.ADJ, Pos.NUM, Pos.X, Pos.ADV))
    content &= ~np.isin(words.role, (Role.TITLE, Role.BACK_REFERENCE))
    hashes = np.where(content, (words.word & np.uint64(0x3FFFFFFF)).astype(np.int32) + 1, 0)
    positions = m.first + np.arange(_WORDS_COMPARED)[:, None]
    bag = hashes.take(positions, mode="clip") * (positions < m.stop)
    size = (bag != 0).sum(axis=0, dtype=np.int8)
    later, earlier = bag.take(j, axis=1), np.where(bag == 0, -1, bag).take(i, axis=1)
    shared = np.zeros(len(j), np.int8)
    for word in later:
        shared += (earlier == word).any(axis=0)
    head = hashes[m.head]
    return {
        "shared": shared,
        "new_words": capped(size[j] - shared),
        "dropped_words": capped(size[i] - shared),
        "head_in_antecedent": (earlier == head[j]).any(axis=0),
        "head_in_anaphor": (later == np.where(head == 0, -1, head)[i]).any(axis=0),
    }


def pair_templates(m: Mentions, pairs: Pairs) -> Iterator[NDArray]:
    """The keys that the SVM weighs."""
    j, i, words = pairs.anaphor, pairs.antecedent, m.words
    f = {name: column.astype(np.int32) for name, column in pairs.features.items()}
    sort = np.where(m.pronoun > 0, m.pronoun + np.int64(len(Kind)), m.kind)
    kind, kinds = sort[j], sort[j] * 64 + sort[i]
    match = f["same_text"] + 2 * f["same_core"] + 4 * f["same_head"] + 8 * f["same_name_end"]
    containment = (
        np.minimum(f["shared"], 3) * 9
        + np.minimum(f["new_words"], 2) * 3
        + np.minimum(f["dropped_words"], 2)
    )
    profile = (m.label * np.int64(3) + m.animacy) * 3 + m.number
    profiles = profile[j] * 64 + profile[i]
    function = (m.governed * 2 + m.is_speaker) * 2 + m.quoted
    strength = graded(m.score, 0.7).astype(np.int64)
    head, other_head = m.head_word[j], m.head_word[i]
    matched = (match > 0) | (f["shared"] > 0)
    pointer = np.where(m.pronoun > 0, m.pronoun, m.kind + 32)[j]
    cluster = words.cluster[m.head]
    before, after = words.word[m.first - 1], words.word[m.stop]

    yield (kinds * 16 + match) * 2 + f["same_opening"]
    yield (kinds * 8 + np.minimum(f["sentences"], 7)) * 2 + matched
    yield (kind * 32 + f["tokens"]) * 2 + matched
    yield (kind * 8 + np.minimum(f["clauses"], 7)) * 16 + function[i]
    yield (kind * 32 + logarithmic(j - i)) * 2 + matched
    yield (kind * 16 + match) * 64 + containment
    yield (kinds * 2 + f["head_in_antecedent"]) * 2 + f["head_in_anaphor"]
    yield (kinds * 4 + f["number_agrees"]) * 4 + f["animacy_agrees"]
    yield (kind * 4096 + profiles) * 2 + matched
    yield ((m.label[j] * np.int64(8) + m.label[i]) * 16 + match) * 64 + containment
    yield ((kind * 16 + function[j]) * 16 + function[i]) * 4 + f["animacy_agrees"]
    yield (profiles * 4 + np.minimum(f["tokens"], 3)) * 2 + (f["sentences"] == 0)
    yield (kind * 32 + strength[j]) * 2 + f["same_text"]
    yield (kind * 32 + strength[i]) * 2 + f["same_text"]
    yield (kind * 32 + words.shape[m.stop][i]) * 32 + words.shape[m.first - 1][i]
    yield (kind * 32 + logarithmic(m.first - words.document_first[m.first])[i]) * 2 + matched
    yield combined(head, other_head, kind)
    yield combined(head, match)
    yield combined(cluster[j], cluster[i], kind)
    yield combined(cluster[i], pointer, matched)
    yield combined(head, cluster[i], kind)
    yield combined(head, profile[i], kind)
    yield combined(other_head, pointer, matched)
    yield combined(m.core[j], m.core[i])
    yield combined(before[i], pointer)
    yield combined(after[i], pointer)
    yield combined(before[j], pointer, f["sentences"] == 0)
    broad, edges = (
        words.broad_cluster[m.head],
        (before[j] == before[i]) + 2 * (after[j] == after[i]),
    )
    yield combined(edges, match, kind, words.shape[m.stop][j])
    yield combined(edges, match, kind, words.shape[m.first - 1][j])
    yield combined(broad[j], broad[i], kind, matched)
    yield combined(m.text[j], m.text[i])
    yield combined(words.ending[m.last][j], match, kind)
    yield combined(words.ending[m.last][i], match, pointer)
    yield combined(words.word[m.first][j], words.word[m.first][i], match)
    yield combined(after[j], pointer, profile[i])
    yield combined(before[j], pointer, profile[i])
