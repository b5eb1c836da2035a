"""Names as the keys that the automaton looks for."""

from dataclasses import dataclass

import msgspec
import numpy as np
import regex
from numpy.typing import NDArray

from rulener.arrays import Columns
from rulener.arrays.hashing import HashMap, hash_of
from rulener.lexicon.matches import Stream
from rulener.pack.settings import PackSettings
from rulener.text.alphabet import Alphabet
from rulener.text.letters import to_codes
from rulener.text.tokens import Tokenizer, TokenRows


@dataclass
class Keys(Columns):
    """One or more keys for each `name`, each `length` codes long.

    `skip` counts the letters of a clitic that a key includes. `folded` and `spelt` are the hashes
    of the rest, and `words` its number of tokens.
    """

    name: NDArray
    length: NDArray
    skip: NDArray
    words: NDArray
    folded: NDArray
    spelt: NDArray


class Speller:
    """The words that the stream writes otherwise, with or without a clitic, are `special`.

    Each has a range of `standard` codes, and may be one that `joins` the next word.
    """

    def __init__(self, settings: PackSettings, alphabet: Alphabet) -> None:
        self.alphabet, tokens = alphabet, settings.tokens
        clitics = [clitic for clitic in settings.clitics if clitic.use != "words"]
        self.fingerprint = msgspec.json.encode(
            [settings.fold, tokens, clitics, settings.inflections]
        )
        affixes = tokens.prefixes, tokens.suffixes, tokens.abbreviations
        self.affixes = [HashMap.of(alphabet.hashes(words)) for words in affixes]
        self.spaced = tokens.spaces_count
        self._inflections = [(regex.compile(each.of), each.ending) for each in settings.inflections]
        # A clitic that ends in another (ول, ل) needs no key of its own.
        self._rewrites = [
            alphabet.fold_all([form, clitic.stem, clitic.written or ""])
            for clitic in clitics
            for form in clitic.before
            if clitic.written not in (None, clitic.stem) and form[1:] not in clitic.before
        ]
        fronts = ["", *alphabet.fold_all([form for clitic in clitics for form in clitic.before])]
        joins = set(filter(None, alphabet.fold_all(tokens.joins)))
        standard = {word: word for word in joins}
        for written in tokens.equivalents:
            group = list(filter(None, alphabet.fold_all(written)))
            standard.update(dict.fromkeys(group, min(group, key=len, default="")))
            joins.update(group if joins.intersection(group) else ())
        special = [(front, word) for front in fronts for word in sorted(standard)]
        self.special = HashMap.of([hash_of(front + word) for front, word in special])
        self.joins = np.array([word in joins for _, word in special], np.uint8)
        forms = [front + standard[word] for front, word in special]
        self.standard = to_codes("".join(forms))
        self.standard_bounds = np.cumsum([0, *map(len, forms)], dtype=np.int32)

    def keys(self, names: list[str], inflected: bool = False) -> tuple[NDArray, Keys]:
        """All keys' codes, end to end, and the keys. A name with no letters has an empty key."""
        forms, name, skip = self._forms(names, inflected)
        rows = TokenRows(self.alphabet.passage(forms, markup=False))
        Tokenizer(rows, self.affixes, HashMap(0))()
        (stream := Stream(rows, self))()
        tokens, (codes, letter) = rows.arrays(), stream.arrays()
        letters = tokens.letters
        starts, ends = letters.bounds[:-1], letters.bounds[1:]
        # A line break ends each name that has letters.
        bounds = letter.searchsorted(letters.bounds)
        codes, length = np.delete(codes, bounds[1:][starts < ends] - 1), np.diff(bounds)
        words = np.diff(tokens.bounds.searchsorted(letters.bounds))
        hashes = letters.hash(starts + skip, ends), letters.spelt_hash(starts + skip, ends)
        numbers = (name, np.maximum(length - 1, 0), skip, words)
        columns = [*(column.astype(np.int32) for column in numbers), *hashes]
        return codes, Keys(*columns)

    def _forms(self, names: list[str], inflected: bool) -> tuple[list[str], NDArray, NDArray]:
        """Add the forms with an ending, and those whose first letters a clitic changes (للكوفة)."""
        forms, name, skip = list(names), list(range(len(names))), [0] * len(names)
        spelt = self.alphabet.fold_all(names, True) if self._rewrites or self._inflections else []
        for clitic, stem, written in self._rewrites:
            for number, text in enumerate(spelt):
                if text.startswith(stem) and len(text) > len(stem) + 1:
                    forms.append(clitic + written + text[len(stem) :])
                    name.append(number)
                    skip.append(len(clitic))
        for pattern, ending in self._inflections if inflected else ():
            takes = [number for number, text in enumerate(spelt) if pattern.fullmatch(text)]
            forms += [spelt[number] + ending for number in takes]
            name += takes
            skip += [0] * len(takes)
        return forms, np.array(name, np.intp), np.array(skip, np.intp)
