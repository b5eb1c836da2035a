"""From scored pairs to one link for each mention that has an antecedent."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rulener.coref.columns import roots
from rulener.coref.mentions import Kind, Mentions
from rulener.coref.pairs import Pairs
from rulener.coref.ranking import ranks
from rulener.coref.words import Label


@dataclass
class Links:
    """At most one pair for each anaphor, with its probability."""

    mentions: Mentions
    pairs: Pairs
    chance: NDArray

    def chain_of(self) -> NDArray:
        """For each mention, the first of its chain."""
        parents = np.arange(len(self.mentions))
        parents[self.pairs.anaphor] = self.pairs.antecedent
        return roots(parents)

    def reasons(self) -> list[str]:
        """For each link, the most telling evidence that holds."""
        m, j, i, f = self.mentions, self.pairs.anaphor, self.pairs.antecedent, self.pairs.features
        pronoun, full = m.kind[j] == Kind.PRONOUN, (m.kind[j] > 0) & (m.kind[i] > 0)
        demonstrative = m.kind[j] == Kind.DEMONSTRATIVE
        people = m.is_someone[j] & m.is_someone[i]
        tests = {
            "reflexive": pronoun & (m.person[j] == 0),
            "same pronoun": pronoun & (m.pronoun[i] > 0) & f["same_opening"],
            "pronoun for the speaker": pronoun & m.is_speaker[i],
            "pronoun that agrees": pronoun & (f["number_agrees"] > 0) & (f["animacy_agrees"] > 0),
            "pronoun": pronoun,
            "same words": f["same_text"],
            "demonstrative with the same head": demonstrative & f["same_head"],
            "demonstrative for this type of name": demonstrative & f["same_label"],
            "demonstrative": demonstrative,
            "same name or alias": f["same_core"],
            "same surname": f["same_name_end"] & (m.label[i] == Label.PER),
            "apposition": full & (m.first[j] - m.stop[i] <= 1) & (f["sentences"] == 0),
            "same head": f["same_head"],
            "same speaker": people & m.is_speaker[j] & m.is_speaker[i],
            "shared words": f["shared"] > 0,
            "name and title": people & (m.is_person[j] != m.is_person[i]),
            "same entity type": f["same_label"],
            "context": np.ones(len(j), bool),
        }
        names = list(tests)
        return [names[test] for test in np.argmax(list(tests.values()), axis=0).tolist()]


def best_links(mentions: Mentions, pairs: Pairs, chance: NDArray, allowed: NDArray) -> Links:
    """Each anaphor's most probable pair among the allowed ones."""
    rows = np.flatnonzero(allowed)
    rows = rows[ranks(pairs.anaphor[rows], chance[rows]) == 0]
    return Links(mentions, pairs.take(rows), chance[rows])


def rival_names(links: Links, pairs: Pairs) -> NDArray:
    """The pairs that would put a name in the chain of an unlike one.

    Without this, one wrong link through a pronoun merges two long chains.
    """
    m = links.mentions
    named = (m.kind == Kind.NAME) & np.isin(m.label, (Label.PER, Label.LOC, Label.ORG))
    parents = np.arange(len(m))
    parents[links.pairs.anaphor] = links.pairs.antecedent
    j, name = pairs.anaphor, roots(np.where(named, np.arange(len(m)), parents))[pairs.antecedent]
    differ = np.ones(len(j), bool)
    for key in (m.core, m.name_end, m.words.word[m.core_first]):
        differ &= key[j] != key[name]
    return named[j] & named[name] & differ & ~pairs.declared(m)


def outmatched(links: Links, nested: bool) -> NDArray:
    """The mentions that overlap a better linked one in a way that two mentions cannot.

    Mentions never cross. One may hold another only if the corpus has such `nested` mentions
    and they stand for different things.
    """
    m, chain = links.mentions, links.chain_of()
    strength = np.zeros(len(m))
    strength[links.pairs.anaphor] = links.chance
    np.maximum.at(strength, links.pairs.antecedent, links.chance)
    linked = np.flatnonzero(strength)
    losers = np.zeros(len(m), bool)
    places = np.arange(len(linked))
    for gap in range(1, len(linked)):
        places = places[places + gap < len(linked)]
        places = places[m.first[linked[places + gap]] < m.stop[linked[places]]]
        if not len(places):
            break
        outer, inner = linked[places], linked[places + gap]
        clash = (m.stop[inner] > m.stop[outer]) | (chain[inner] == chain[outer]) | (not nested)
        clash |= (m.head[inner] == m.head[outer]) | (m.core[inner] == m.core[outer])
        losers[np.where(strength[inner] > strength[outer], outer, inner)[clash]] = True
    return losers
