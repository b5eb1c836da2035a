"""The stream that the automaton reads. Names and texts are written into it by the same code."""

from typing import NamedTuple

import msgspec
import numpy as np

from rulener.arrays import Array, HashIndex, ranges
from rulener.settings import PackSettings
from rulener.text.fold import Folder
from rulener.text.letters import Letters, hash_of, to_codes, to_text
from rulener.text.tokens import Tokenizer

_GAP = ord(" ")


class Stream(NamedTuple):
    """Codes to scan, and the letter that each stands for. A gap stands for the one before it."""

    codes: Array
    letter: Array


class Keys(NamedTuple):
    """One or more keys for each name, as codes with a line break after each.

    `skip` counts the letters of a clitic that a key includes.
    """

    keys: Array
    name: Array
    skip: Array
    words: Array
    folded: Array
    spelt: Array


class Speller:
    def __init__(self, settings: PackSettings, folder: Folder, tokenizer: Tokenizer) -> None:
        self.folder = folder
        self._tokenizer = tokenizer
        tokens = settings.tokens
        clitics = [clitic for clitic in settings.clitics if clitic.use != "words"]
        self.fingerprint = msgspec.json.encode([settings.fold, tokens, clitics])
        self._spaced = tokens.spaces_count
        self._open_ended = any(clitic.after for clitic in clitics)
        # A clitic that ends in another (ول, ل) needs no key of its own.
        self._rewrites = [
            folder.fold_all([form, clitic.stem, clitic.written])
            for clitic in clitics
            for form in clitic.before
            if clitic.written not in (None, clitic.stem) and form[1:] not in clitic.before
        ]
        fronts = ["", *folder.fold_all([form for clitic in clitics for form in clitic.before])]
        joins = set(folder.fold_all(tokens.joins))
        standard = {word: word for word in joins}
        for group in map(folder.fold_all, tokens.equivalents):
            standard.update(dict.fromkeys(group, min(group, key=len, default="")))
            joins.update(group if joins.intersection(group) else ())
        special = [(front + word, front, word) for front in fronts for word in sorted(standard)]
        self._special = HashIndex(np.array([hash_of(row[0]) for row in special], np.uint64))
        self._joins = np.array([word in joins for _, _, word in special], bool)
        replacements = [front + standard[word] for _, front, word in special]
        self._sizes = np.array([len(replacement) for replacement in replacements], np.intp)
        self._pool = to_codes("".join(replacements))

    def stream(self, letters: Letters, bounds: Array) -> Stream:
        if not self._spaced and not len(self._sizes):
            return Stream(letters.codes, np.arange(len(letters)))
        starts, ends = bounds[:-1], bounds[1:]
        codes, copies = letters.codes, np.ones(len(letters), np.intp)
        copies[ends - 1] += self._spaced
        if len(self._sizes):
            rows = self._special.find(letters.hash(starts, ends))
            token = (rows >= 0).nonzero()[0]
            rows, starts, ends = rows[token], starts[token], ends[token]
            copies[ends[self._joins[rows]] - 1] = 1
            # The standard form keeps the word's first and last place, so edges stay exact.
            sizes = self._sizes[rows]
            copies[ranges(starts + sizes - 1, ends - starts - sizes)[1]] = 0
            places = ranges(starts, sizes)[1]
            places[sizes.cumsum() - 1] = ends - 1
            codes = codes.copy()
            codes[places] = self._pool[ranges((self._sizes.cumsum() - self._sizes)[rows], sizes)[1]]
        letter = np.arange(len(letters)).repeat(copies)
        codes = codes[letter]
        codes[(letter[1:] == letter[:-1]).nonzero()[0] + 1] = _GAP
        return Stream(codes, letter)

    def keys(self, names: list[str]) -> Keys:
        """A name with no letters gets an empty key."""
        forms, name, skip = self._with_rewrites(names)
        letters = self.folder(forms, markup=False)
        bounds = self._tokenizer.bounds(letters)
        stream = self.stream(letters, bounds)
        starts, ends = letters.bounds[:-1], letters.bounds[1:]
        parted = np.insert(stream.codes, stream.letter.searchsorted(ends), ord("\n"))
        keys = to_codes(to_text(parted).replace(" \n", "\n")) if self._open_ended else parted
        words = np.diff(bounds.searchsorted(letters.bounds))
        hashes = letters.hash(starts + skip, ends), letters.spelt_hash(starts + skip, ends)
        return Keys(keys, name, skip, words, *hashes)

    def _with_rewrites(self, names: list[str]) -> tuple[list[str], Array, Array]:
        """Add the forms in which a clitic has changed a name's first letters (للكوفة)."""
        forms, name, skip = list(names), list(range(len(names))), [0] * len(names)
        spelt = self.folder.fold_all(names, exact=True) if self._rewrites else []
        for clitic, stem, written in self._rewrites:
            for number, text in enumerate(spelt):
                if text.startswith(stem) and len(text) > len(stem) + 1:
                    forms.append(clitic + written + text[len(stem) :])
                    name.append(number)
                    skip.append(len(clitic))
        return forms, np.array(name, np.intp), np.array(skip, np.intp)
