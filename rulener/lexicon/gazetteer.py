"""All of an engine's lexicons and rule words: their automata, and what each key means."""

import numpy as np
from numpy.typing import NDArray

from rulener.files.array_file import ArrayFile
from rulener.files.cache import cached
from rulener.lexicon import constants as c
from rulener.lexicon.automaton import Automaton
from rulener.lexicon.compiled import Lexicon, automaton_of
from rulener.lexicon.keys import Speller
from rulener.pack.labels import Labels

# So few keys are built sooner than they are read from the cache.
_FEW_CODES = 20_000


class Gazetteer:
    """`senses` has a row for each key. Its SOURCE numbers the lexicons, and after them the rules'
    word classes; its LABEL is -1 for none, and its ACTION is as written.

    `word_classes` is a lexicon whose labels are the numbers of the word classes.
    """

    def __init__(
        self,
        lexicons: list[Lexicon],
        word_classes: Lexicon,
        sets: int,
        labels: Labels,
        speller: Speller,
    ) -> None:
        self.lexicons, self.speller = lexicons, speller
        own = [not lexicon.file.built_in for lexicon in lexicons]
        self.is_users = np.array(own + [True] * sets, np.uint8)
        numbers = [[-1, *map(labels.number, each.names["label"][1:])] for each in lexicons]
        everything = [*lexicons, word_classes]
        small = [each for each in everything if not each.automaton]
        self.automata: list[tuple[Automaton, int]] = [(_shared(small), 0)]
        total, first = sum(len(each.forms) for each in everything), 0
        self.senses = np.empty((total, 8), np.int32)
        self.hashes = np.empty((total, 2), np.uint64)
        for source in sorted(range(len(everything)), key=lambda n: bool(everything[n].automaton)):
            lexicon = everything[source]
            forms, rows = lexicon.forms, slice(first, first + len(lexicon.forms))
            senses = self.senses[rows].T
            if lexicon is word_classes:
                set_numbers = np.array([0, *map(int, lexicon.names["label"][1:])])
                senses[c.SOURCE], senses[c.LABEL] = source + set_numbers[forms.label], -1
            else:
                senses[c.SOURCE] = source
                senses[c.LABEL] = np.array(numbers[source], np.int32)[forms.label]
            senses[c.ENTRY], senses[c.ACTION] = forms.entry, forms.action
            senses[c.PRIORITY], senses[c.EXACT] = forms.priority, forms.exact
            senses[c.SKIP], senses[c.WORDS] = forms.skip, forms.words
            self.hashes[rows, c.FOLDED_HASH] = forms.folded
            self.hashes[rows, c.SPELT_HASH] = forms.spelt
            if lexicon.automaton:
                self.automata.append((lexicon.automaton, first))
            first = rows.stop


def _shared(lexicons: list[Lexicon]) -> Automaton:
    codes: NDArray = np.concatenate([each.codes for each in lexicons])
    lengths: NDArray = np.concatenate([each.forms.length for each in lexicons])
    if len(codes) < _FEW_CODES:
        return automaton_of(codes, lengths)

    def opened(file: ArrayFile) -> Automaton:
        file.require("keys", np.int32, (len(lengths), 2))
        return Automaton.stored(file.arrays)

    inputs = [b"automaton 3", codes.tobytes(), lengths.tobytes()]
    return cached(
        lambda: inputs, lambda: ArrayFile({}, automaton_of(codes, lengths).arrays), opened
    )
