"""All of an engine's lexicons and rule words, matched against a batch."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from rulener.arrays import Array, Table, run_starts
from rulener.crowding import claim_room
from rulener.labels import Labels
from rulener.lexicon.compiled import Lexicon
from rulener.lexicon.entries import ACCEPT, PROPOSE, UNSET
from rulener.lexicon.key_table import KeyTable
from rulener.lexicon.keys import Speller
from rulener.text.clitics import WHOLE, Cuts
from rulener.text.tokens import Tokens


@dataclass
class Senses(Table):
    """What each key means. `source` numbers the lexicons, and after them the rules' word sets.

    `action` is as written, `default` is what applies where nothing is. `label` is -1 for none.
    """

    source: Array
    entry: Array
    label: Array
    action: Array
    default: Array
    priority: Array
    exact: Array
    skip: Array
    words: Array
    folded: Array
    spelt: Array


@dataclass
class Matches(Table):
    """`doubt` is filled in by the ambiguity stage."""

    start: Array
    end: Array
    sense: Array
    doubt: Array


class Gazetteer:
    """`word_sets` is a lexicon whose labels are the numbers of the rules' word sets."""

    def __init__(
        self, lexicons: list[Lexicon], word_sets: Lexicon, labels: Labels, speller: Speller
    ) -> None:
        self.lexicons = lexicons
        self._speller = speller
        senses = []
        for number, lexicon in enumerate([*lexicons, word_sets]):
            forms, names = lexicon.forms, lexicon.names["label"][1:]
            source = np.full(len(forms), number, np.int32)
            label = np.full(len(forms), -1, np.int32)
            if lexicon is word_sets:
                source += np.array([0, *map(int, names)], np.int32)[forms.label]
            else:
                label = np.array([-1, *map(labels.number, names)], np.int32)[forms.label]
            default = np.full(len(forms), PROPOSE if lexicon.file.built_in else ACCEPT, np.int8)
            senses.append(
                Senses(
                    *(source, forms.entry, label, forms.action, default, forms.priority),
                    *(forms.exact, forms.skip, forms.words, forms.folded, forms.spelt),
                )
            )
        self.senses = Senses.join(senses)
        everything = [*lexicons, word_sets]
        firsts = np.cumsum([0, *(len(each.forms) for each in everything)])
        self._tables = [(each.table, firsts[n]) for n, each in enumerate(everything) if each.table]
        self._shared = KeyTable.with_automaton(np.concatenate([each.keys for each in everything]))
        shared = np.repeat([not each.table for each in everything], np.diff(firsts))
        self._shared_senses = shared.nonzero()[0]

    def actions(self, sense: Array) -> Array:
        written = self.senses.action[sense]
        return np.where(written == UNSET, self.senses.default[sense], written)

    def _find(self, codes: Array, may_start: Array, may_end: Array) -> Iterable[Array]:
        first, last, key = self._shared.find(codes, may_start, may_end)
        found = [(first, last, self._shared_senses[key])]
        for table, first_sense in self._tables:
            first, last, key = table.find(codes, may_start, may_end)
            found.append((first, last, first_sense + key))
        return map(np.concatenate, zip(*found, strict=True)) if self._tables else found[0]

    def __call__(self, tokens: Tokens, cuts: Cuts) -> Matches:
        letters, senses = tokens.letters, self.senses
        claim_room(len(letters))  # One character, such as ﷺ, can fold to many letters.
        codes, letter = self._speller.stream(letters, tokens.bounds)
        may_start = run_starts(letter) & (cuts.opens > 0)[letter]
        first, last, sense = self._find(codes, may_start, (cuts.closes[1:] > 0)[letter])
        skip = senses.skip[sense]
        start, end = letter[first] + skip, letter[last] + 1

        opens = cuts.opens[start]
        fits = (skip == 0) | ((opens > 0) & (opens < WHOLE))
        fits &= letters.in_one_paragraph(start, end)
        if len(exact := senses.exact[sense].nonzero()[0]):
            fits[exact] &= (
                letters.spelt_hash(start[exact], end[exact]) == senses.spelt[sense[exact]]
            )
        named = (senses.label[sense] >= 0).nonzero()[0]
        fits[named] &= ~letters.mid_code[start[named]] & ~letters.mid_code[end[named]]
        return Matches(start, end, sense, np.zeros(len(start), np.int8))[fits]
