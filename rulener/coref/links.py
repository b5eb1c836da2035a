"""The links that were taken, and the reason for each."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rulener.coref.columns import roots
from rulener.coref.mentions import Kind, Mentions
from rulener.coref.pairs import Pairs
from rulener.coref.words import Label


@dataclass
class Links:
    """At most one pair for each anaphor, with its probability."""

    mentions: Mentions
    pairs: Pairs
    probability: NDArray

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
