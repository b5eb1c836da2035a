"""A batch of analysed documents as one row a token: all that coreference reads."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from rulener.arrays import Columns, run_starts
from rulener.arrays.hashing import BASE, combined
from rulener.coref.columns import Groups, last_true, next_true, running_total

Pos = IntEnum("Pos", "X NOUN PRON ADJ NUM DET ADV CCONJ ADP SCONJ VERB PUNCT", start=0)
Role = IntEnum("Role", "NONE CLASS_NOUN TITLE DEMONSTRATIVE BACK_REFERENCE JOINER SPEECH", start=0)
Label = IntEnum("Label", "NONE PER LOC ORG DATE OTHER", start=0)
Animacy = IntEnum("Animacy", "INANIMATE UNKNOWN ANIMATE", start=0)
Number = IntEnum("Number", "SINGULAR UNKNOWN PLURAL", start=0)

_SECTION_TOKENS = 1500


@dataclass
class Words(Columns):
    """Each document ends in an empty token, so a neighbour is never another document's word."""

    spelling: NDArray  # The hash of the folded letters.
    letters: NDArray
    word: NDArray  # The same, but a pronoun has the hash of its group's first word.
    pos: NDArray
    proper: NDArray
    cluster: NDArray  # The class of words that keep like company in raw text.
    broad_cluster: NDArray
    ending: NDArray  # The hash of the last two letters.
    rarity: NDArray
    construct: NDArray  # Whether its form binds it to a modifier that follows.
    number: NDArray
    animacy: NDArray
    attached: NDArray
    role: NDArray
    pronoun: NDArray  # The pronoun group, counted from 1.
    person: NDArray  # 0 for a reflexive.
    class_label: NDArray  # What a class noun or a pronoun of place stands for.
    label: NDArray
    opens_entity: NDArray
    entity_id: NDArray
    opens_sentence: NDArray
    start: NDArray
    end: NDArray

    @cached_property
    def document(self) -> NDArray:
        return running_total(self.letters == 0)[:-1]

    @cached_property
    def section(self) -> NDArray:
        """Long documents in parts of an article's length, within which repetition is evidence."""
        length = np.bincount(self.document)[self.document]
        parts = 1 + length // _SECTION_TOKENS
        return self.document_first + (self.sentence_first - self.document_first) * parts // length

    @cached_property
    def scope(self) -> NDArray:
        """Where to count a phrase's repeats: its section, or for a name its whole document."""
        return np.where(self.named_somewhere, self.document_first, self.section)

    @cached_property
    def named_somewhere(self) -> NDArray:
        """Whether the document has this word mostly in names of people, places and bodies."""
        alike = Groups(combined(self.word, self.document))
        return 2 * alike.total((self.label >= Label.PER) & (self.label <= Label.ORG)) > alike.size()

    @cached_property
    def sentence(self) -> NDArray:
        return np.cumsum(self.opens_sentence) - 1

    @cached_property
    def sentence_first(self) -> NDArray:
        return last_true(self.opens_sentence)

    @cached_property
    def sentence_stop(self) -> NDArray:
        return np.append(next_true(self.opens_sentence)[1:], len(self))

    @cached_property
    def document_first(self) -> NDArray:
        return last_true(run_starts(self.document))

    @cached_property
    def inside_entity(self) -> NDArray:
        """Whether a token continues the entity of the one before it."""
        return (self.label != Label.NONE) & ~self.opens_entity

    @cached_property
    def entity_stop(self) -> NDArray:
        return np.append(next_true(~self.inside_entity)[1:], len(self))

    @cached_property
    def shape(self) -> NDArray:
        """Part of speech and state as one number."""
        return self.pos * np.uint8(2) + self.construct

    @cached_property
    def _polynomial(self) -> tuple[NDArray, NDArray]:
        def powers(base: int) -> NDArray:
            return np.append(np.uint64(1), np.cumprod(np.uint64(base) ** self.letters))

        sums = np.append(np.uint64(0), np.cumsum(self.spelling * powers(BASE)[:-1]))
        return sums, powers(pow(BASE, -1, 1 << 64))

    def phrase(self, first: NDArray, stop: NDArray) -> NDArray:
        """The hash of the letters from token `first` up to `stop`, however they are spaced."""
        sums, shifts = self._polynomial
        return (sums[stop] - sums[first]) * shifts[first]
