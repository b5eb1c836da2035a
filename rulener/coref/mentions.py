"""What is known of each mention by itself: its head, its kind, its number, its place."""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from rulener.arrays import ranges
from rulener.arrays.hashing import combined
from rulener.coref.columns import (
    Groups,
    capped,
    graded,
    last_true,
    logarithmic,
    next_true,
    running_total,
)
from rulener.coref.language import Language
from rulener.coref.spans import Spans, spans_from_keys
from rulener.coref.words import Animacy, Label, Number, Pos, Role, Words
from rulener.scorer.linear import logistic

Kind = IntEnum("Kind", "PRONOUN DEMONSTRATIVE NOMINAL NAME", start=0)


class Mentions:
    """One row a mention, in text order. `score` is the log-odds that it is in a chain."""

    def __init__(self, language: Language, words: Words, spans: Spans, score: NDArray) -> None:
        self.words, self.spans, self.score = words, spans, score
        self.first, self.stop, self.last = spans.first, spans.stop, spans.stop - 1
        self.length = self.stop - self.first
        self.document = words.document[self.first]
        self.sentence = words.sentence[self.first]
        self._find_head()
        self._find_keys(language)
        self._find_agreement()
        self._find_function()

    def __len__(self) -> int:
        return len(self.first)

    def groups(self, *keys: NDArray) -> Groups:
        """The mentions of one document that share the keys."""
        return Groups(combined(*keys, self.document))

    def _first_inside(self, flags: NDArray, otherwise: NDArray) -> NDArray:
        found = next_true(flags)[self.first]
        return np.where(found < self.stop, found, otherwise)

    def _find_head(self) -> None:
        words = self.words
        named = words.label != Label.NONE
        prefix = (words.role == Role.TITLE) | (words.role == Role.DEMONSTRATIVE)
        self.head = self._first_inside(((words.pos == Pos.NOUN) | named) & ~prefix, self.first)
        alone = (self.length == 1) | (self.length == 2) & words.attached[self.last]
        self.pronoun = np.where(alone, words.pronoun[self.first], 0)
        self.is_name = named[self.head] & (words.entity_stop[self.head] >= self.stop)
        points = words.role[self.first] == Role.DEMONSTRATIVE
        points |= words.role[self.last] == Role.BACK_REFERENCE
        self.kind = np.select(
            [self.pronoun > 0, points, self.is_name],
            [Kind.PRONOUN, Kind.DEMONSTRATIVE, Kind.NAME],
            Kind.NOMINAL,
        )

    def _find_keys(self, language: Language) -> None:
        words = self.words
        text = words.phrase(self.first, self.stop)
        self.text = np.where(self.pronoun > 0, words.word[self.first], text)
        self.head_word, self.last_word = words.word[self.head], words.word[self.last]
        self.head_pair = words.phrase(self.head, np.minimum(self.head + 2, self.stop))
        # The core is the mention without the words that only introduce it.
        introduces = np.isin(words.role, (Role.TITLE, Role.DEMONSTRATIVE, Role.CLASS_NOUN))
        self.core_first = self._first_inside(~introduces, self.last)
        core = words.phrase(self.core_first, self.stop)
        core = language.alias(text, otherwise=language.alias(core, otherwise=core))
        known = self.is_name & (words.entity_id[self.head] > 0) & ~words.inside_entity[self.first]
        self.entity_id = np.where(known, words.entity_id[self.head], 0)
        self.declared = is_declared(language, words, self.first, self.stop)
        self.core = np.where(self.pronoun > 0, self.text, core)
        name = self._first_inside(words.label != Label.NONE, self.last)
        self.name_label = words.label[name]
        self.name_end = words.word[np.minimum(words.entity_stop[name], self.stop) - 1]

    def _find_agreement(self) -> None:
        words = self.words
        own = words.label[self.head]
        self.label = np.where(own != Label.NONE, own, words.class_label[self.head])
        self.is_person = own == Label.PER
        # A person's name decides; a head such as "minister" inside another name still counts.
        animacy = np.where(self.is_name, Animacy.INANIMATE, words.animacy[self.head])
        self.animacy = np.where(self.is_person, Animacy.ANIMATE, animacy)
        self.number = np.where(self.is_person, Number.SINGULAR, words.number[self.head])
        self.person = np.where(self.pronoun > 0, words.person[self.first], 3)
        self.is_someone = (self.animacy == Animacy.ANIMATE) & (self.number != Number.PLURAL)

    def _find_function(self) -> None:
        words, first = self.words, self.first
        opens = words.opens_sentence[first]
        after_preposition = (words.pos[first - 1] == Pos.ADP) & ~opens
        possessor = (words.construct[first - 1] | words.inside_entity[first]) & ~opens
        possessor &= words.role[first - 1] != Role.TITLE
        self.governed = np.select([after_preposition, possessor], [1, 2], 0)
        speech = words.role == Role.SPEECH
        verbs = running_total(words.pos == Pos.VERB)
        sentence_first = words.sentence_first[first]
        self.clause = verbs[first]
        self.verbs_before = verbs[first] - verbs[sentence_first]
        self.quoted = last_true(speech)[first] >= sentence_first
        to_speech = next_true(speech)[self.stop]
        self.before_speech = to_speech < words.sentence_stop[first]
        self.to_speech = np.where(self.before_speech, to_speech - self.stop, 4096)
        self.is_speaker = self.before_speech & ~self.quoted & (self.governed == 0)
        self.is_speaker &= self.animacy != Animacy.INANIMATE

    def _gap_to_overlapping(self) -> NDArray:
        """How much better the best mention that shares a word with this one scores."""
        owner, token = ranges(self.first, self.length)
        best = np.full(len(self.words), -np.inf, np.float32)
        np.maximum.at(best, token, self.score[owner])
        rival = np.maximum.reduceat(best[token], running_total(self.length)[:-1])
        return capped((rival - self.score) * 4)

    def own_features(self) -> dict[str, NDArray]:
        """The counted features that describe a mention on either side of a pair."""
        words = self.words
        return {
            "score": graded(self.score, 0.35),
            "kind": self.kind,
            "pronoun": capped(self.pronoun),
            "length": capped(self.length),
            "label": self.label,
            "name_label": self.name_label,
            "animacy": self.animacy,
            "number": self.number,
            "governed": self.governed,
            "speaker": self.is_speaker,
            "quoted": self.quoted,
            "in_sentence": logarithmic(self.first - words.sentence_first[self.first]),
            "in_document": logarithmic(self.first - words.document_first[self.first]),
            "next_pos": words.pos[self.stop],
            "count": self.spans.count,
            "rarity": words.rarity[self.head],
            "gap_to_overlapping": self._gap_to_overlapping(),
            "proper": words.proper[self.head] + words.named_somewhere[self.head] * 2,
            "variant": words.word[self.first] != words.spelling[self.first],
        }

    def filter_features(self) -> dict[str, NDArray]:
        """What the second filter weighs: the mention, its rivals and its look-alikes."""
        words, spans = self.words, self.spans
        probability = logistic(self.score)
        features = self.own_features() | {
            "breaks": spans.breaks,
            "last_rarity": words.rarity[self.last],
            "document_length": logarithmic(np.bincount(words.section)[words.section[self.first]]),
            "lost_before": capped(spans.count - spans.count_before.astype(int)),
            "lost_after": capped(spans.count - spans.count_after.astype(int)),
            "first_role": words.role[self.first],
            "previous_role": words.role[self.first - 1],
            "previous_pos": words.pos[self.first - 1],
            "first_pos": words.pos[self.first],
            "last_pos": words.pos[self.last],
            "last_construct": words.construct[self.last],
            "last_label": words.label[self.last],
            "next_label": words.label[self.stop],
            "cut_before": words.inside_entity[self.first],
            "cut_after": words.inside_entity[self.stop],
            "to_speech": logarithmic(self.to_speech),
            "verbs_before": capped(self.verbs_before),
        }
        for name, key in (("first", self.first), ("stop", self.stop)):
            rivals = Groups(key)
            features[f"gap_to_same_{name}"] = capped((rivals.highest(self.score) - self.score) * 4)
            features[f"others_same_{name}"] = _mass(rivals.total(probability) - probability)
        for name, key in (
            ("text", self.text),
            ("core", self.core),
            ("head", self.head_word),
            ("head_pair", self.head_pair),
            ("name_end", self.name_end),
        ):
            alike = Groups(combined(key, words.scope[self.head]))
            here = self.groups(key, self.last if name in ("core", "name_end") else self.head)
            features[f"{name}_elsewhere"] = _mass(
                alike.total(probability) - here.total(probability)
            )
            features[f"{name}_best"] = graded(alike.highest(self.score), 0.35)
            if name in ("text", "head"):
                features[f"{name}_rank"] = capped(alike.rank())
                features[f"{name}_mean"] = _mass(alike.total(probability) / alike.size())
                features[f"{name}_pointed_at"] = alike.highest(self.kind == Kind.DEMONSTRATIVE)
        points = np.bincount(
            self.first, probability * (self.kind <= Kind.DEMONSTRATIVE), len(words)
        )
        ahead = running_total((points * 16).astype(int))
        horizon = np.minimum(self.stop + 12, words.sentence_stop[self.first])
        features["pointers_ahead"] = capped(ahead[horizon] - ahead[np.minimum(self.stop, horizon)])
        return features


def is_declared(language: Language, words: Words, first: NDArray, stop: NDArray) -> NDArray:
    """Whether a span is a whole phrase that the pack's aliases list, or a name with an id."""
    with_id = (words.entity_id[first] > 0) & (words.entity_stop[first] == stop)
    listed = language.has_alias(words.phrase(first, stop))
    after_class = np.flatnonzero(words.role[first] == Role.CLASS_NOUN)
    listed[after_class] |= language.has_alias(
        words.phrase(first[after_class] + 1, stop[after_class])
    )
    listed &= ~words.construct[stop - 1]
    return (with_id | listed) & ~words.inside_entity[first] & ~words.inside_entity[stop]


def given_mentions(language: Language, words: Words, keys: NDArray) -> Mentions:
    """The mentions with these span keys, none in doubt."""
    return Mentions(language, words, spans_from_keys(words, keys), np.zeros(len(keys), np.float32))


def _mass(total: NDArray) -> NDArray:
    return capped(np.sqrt(np.maximum(total, 0)) * 12)
