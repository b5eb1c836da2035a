"""A pack's `coref.yaml`: its pronouns, demonstratives, titles and aliases."""

from functools import lru_cache
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta, Struct
from numpy.typing import NDArray

from rulener.arrays.hashing import HashMap
from rulener.coref.words import Animacy, Label, Number, Pos, Role, Words
from rulener.engine import Engine
from rulener.files.yaml_file import load_yaml
from rulener.text.alphabet import Alphabet

_Phrases = Annotated[list[str], Meta(min_length=1)]
_WORD_LISTS = ("demonstratives", "back_references", "titles", "places", "speech", "joiners")
_LabelName = Literal["PER", "LOC", "ORG"]


class Pronouns(Struct, forbid_unknown_fields=True):
    words: _Phrases
    attached: list[str] = []
    person: Annotated[int, Meta(ge=1, le=3)] = 3
    reflexive: bool = False
    number: Literal["singular", "plural", "unknown"] = "unknown"
    animate: bool | None = None
    label: _LabelName | None = None


class CorefSettings(Struct, forbid_unknown_fields=True):
    construct: str = ""
    pronouns: Annotated[list[Pronouns], Meta(max_length=24)] = []
    demonstratives: list[str] = []
    back_references: list[str] = []
    titles: list[str] = []
    class_nouns: dict[_LabelName, list[str]] = {}
    places: list[str] = []
    speech: list[str] = []
    joiners: list[str] = []
    aliases: list[_Phrases] = []

    @classmethod
    def merged(cls, layers: list["CorefSettings"]) -> "CorefSettings":
        """Each layer adds to the lists of those before it, and replaces the rest."""
        whole = cls()
        for layer in layers:
            whole.pronouns = layer.pronouns or whole.pronouns
            whole.construct = layer.construct or whole.construct
            for name in _WORD_LISTS:
                getattr(whole, name).extend(getattr(layer, name))
            whole.aliases += layer.aliases
            for label, nouns in layer.class_nouns.items():
                whole.class_nouns.setdefault(label, []).extend(nouns)
        return whole


class _Lookup:
    """A number for each listed word, and 0 for all others."""

    def __init__(self, alphabet: Alphabet, lists: list[tuple[int, list[str]]], dtype: type) -> None:
        values = {
            key: value for value, words in lists for key in alphabet.hashes(words).tolist() if key
        }
        self._index = HashMap.of(np.array(list(values), np.uint64))
        self._values: NDArray = np.array([*values.values(), 0], dtype)

    def __call__(self, hashes: NDArray) -> NDArray:
        return self._values[self._index.rows(hashes)]


class Language:
    def __init__(self, settings: CorefSettings, alphabet: Alphabet) -> None:
        self.construct = settings.construct
        self._fold = lru_cache(50_000)(alphabet.fold)
        groups = list(enumerate(settings.pronouns, 1))
        classes = [(Label[label].value, words) for label, words in settings.class_nouns.items()]
        roles = [
            *((Role.CLASS_NOUN, words) for _, words in classes),
            (Role.TITLE, settings.titles),
            (Role.DEMONSTRATIVE, settings.demonstratives),
            (Role.BACK_REFERENCE, settings.back_references),
            (Role.SPEECH, settings.speech),
            (Role.JOINER, settings.joiners),
        ]
        aliases = [(int(alphabet.hashes(names)[0]), names) for names in settings.aliases]
        self._free = _Lookup(alphabet, [(n, group.words) for n, group in groups], np.uint8)
        self._attached = _Lookup(alphabet, [(n, group.attached) for n, group in groups], np.uint8)
        self._role = _Lookup(alphabet, [(role.value, words) for role, words in roles], np.uint8)
        self._class = _Lookup(alphabet, [(Label.LOC.value, settings.places), *classes], np.uint8)
        self._alias = _Lookup(alphabet, aliases, np.uint64)
        self._attached_forms = {
            form for _, group in groups for form in alphabet.fold_all(group.attached)
        }
        self._stand_in = alphabet.hashes(["", *(group.words[0] for _, group in groups)])
        self._traits = np.array([(0,) * 4, *(_traits(group) for _, group in groups)], np.uint8)

    def alias(self, phrases: NDArray, otherwise: NDArray) -> NDArray:
        """The hash of each phrase's first alias."""
        first = self._alias(phrases)
        return np.where(first > 0, first, otherwise)

    def has_alias(self, phrases: NDArray) -> NDArray:
        return self._alias(phrases) > 0

    def is_attached(self, word: str) -> bool:
        """Whether a word has the form of an attached pronoun."""
        return len(word) < 8 and self._fold(word) in self._attached_forms

    def annotate(self, columns: dict[str, NDArray]) -> Words:
        """The engine's columns, with what these lists say of each word."""
        # What looks like a pronoun in the middle of a name is a part of it.
        in_name = (columns["label"] != Label.NONE) & ~columns["opens_entity"]
        columns["attached"] &= (columns["pos"] == Pos.PRON) & ~np.roll(in_name, -1)
        spelling, attached = columns["spelling"], columns["attached"]
        free = np.where(columns["label"] == Label.NONE, self._free(spelling), 0)
        words = Words(
            **columns,
            word=spelling.copy(),
            pronoun=np.where(attached, self._attached(spelling), free),
            person=np.zeros(len(spelling), np.uint8),
            role=self._role(spelling),
            class_label=self._class(spelling),
        )
        at = np.flatnonzero(words.pronoun)
        group = words.pronoun[at]
        words.word[at] = self._stand_in[group]
        traits = self._traits[group].T
        words.person[at], words.number[at], words.animacy[at], words.class_label[at] = traits
        # A noun and its attached pronoun read as a construct noun and a free pronoun.
        hosts = at[attached[at]] - 1
        words.construct[hosts] |= np.isin(words.pos[hosts], (Pos.NOUN, Pos.ADJ))
        return words


def load_language(engine: Engine) -> Language:
    """The words of the pack's `coref.yaml` and of the packs that it extends."""
    files = [load_yaml(path, CorefSettings).data for path in engine.pack.find_all("coref.yaml")]
    return Language(CorefSettings.merged(files), engine.stages.alphabet)


def _traits(group: Pronouns) -> tuple[int, int, int, int]:
    animacy = {True: Animacy.ANIMATE, False: Animacy.INANIMATE, None: Animacy.UNKNOWN}
    return (
        0 if group.reflexive else group.person,
        Number[group.number.upper()],
        animacy[group.animate],
        Label[group.label or "NONE"],
    )
