"""What a model may know about each token, as columns of hashes that are made on first use."""

from collections.abc import Callable
from functools import cached_property, partial

import numpy as np

from rulener.arrays import Array, combine
from rulener.lexicon.wordlist import WordList
from rulener.text.clitics import Cuts
from rulener.text.letters import Kind
from rulener.text.tokens import Tokens
from rulener.text.vocabulary import Vocabulary

OUTSIDE = np.uint64(0x5EED0FF5EED0FF)

ColumnMaker = Callable[[], Array]


class WordColumns:
    """Columns that depend on the word alone: one value for each of the tokens' `types`."""

    def __init__(
        self, tokens: Tokens, cuts: Cuts | None, vocabulary: Vocabulary, word_list: WordList
    ) -> None:
        chosen = tokens.types[0]
        self._letters, self._vocabulary, self._word_list = tokens.letters, vocabulary, word_list
        self._start, self._end = tokens.starts[chosen], tokens.ends[chosen]
        self._hashes, self._kinds = tokens.hashes[chosen], tokens.kinds[chosen]
        self._stems = cuts.stems if cuts else self._hashes
        bare: tuple[Array, Array] = cuts.stem_bounds if cuts else (self._start, self._end)
        self._head, self._tail = bare

    def length(self) -> Array:
        return np.minimum(self._end - self._start, 12)

    def word(self) -> Array:
        return self._numbers_alike(self._hashes)

    def stem(self) -> Array:
        return self._numbers_alike(self._stems)

    def spelling(self) -> Array:
        return self._numbers_alike(self._letters.spelt_hash(self._start, self._end))

    def number(self) -> Array:
        """The value of a short number, which `word` hides."""
        return np.where((self._kinds == Kind.DIGIT) & (self.length() < 3), self._hashes, 0)

    def clitic(self) -> Array:
        hash_between = self._letters.hash
        return combine(hash_between(self._start, self._head), hash_between(self._tail, self._end))

    def kind(self) -> Array:
        initial = self._letters.spelt[self._start]
        capital = (self._kinds <= Kind.LATIN) & np.char.isupper(initial.view("U1"))
        return self._kinds * 2 + capital

    def shape(self) -> Array:
        return combine(self.kind(), self.length())

    def prefix(self, size: int) -> Array:
        return self._letters.hash(self._start, np.minimum(self._start + size, self._end))

    def suffix(self, size: int) -> Array:
        return self._letters.hash(np.maximum(self._end - size, self._start), self._end)

    def stem_prefix(self, size: int) -> Array:
        return self._letters.hash(self._head, np.minimum(self._head + size, self._tail))

    def trigram(self, offset: int) -> Array:
        start = np.minimum(self._head + offset, self._end)
        return self._letters.hash(start, np.where(start + 3 < self._end, start + 3, start))

    def coarse(self) -> Array:
        return self._class(self._vocabulary.coarse)

    def fine(self) -> Array:
        return self._class(self._vocabulary.fine)

    def stem_class(self) -> Array:
        return self._vocabulary.fine[self._stem_rows]

    def frequency(self) -> Array:
        return magnitude(self._vocabulary.count[self._stem_rows])

    def listed(self) -> Array:
        whole, stem = (self._vocabulary.listed[rows] for rows in (self._rows, self._stem_rows))
        return np.where(whole > 0, whole, stem)

    def entry(self) -> Array:
        words = self._word_list
        return words.tag_seeds[words.tag[words.index.find(self._hashes)]]

    @cached_property
    def _rows(self) -> Array:
        return self._vocabulary.words.find(self._hashes)

    @cached_property
    def _stem_rows(self) -> Array:
        return self._vocabulary.words.find(self._stems)

    def _class(self, classes: Array) -> Array:
        own = classes[self._rows]
        return np.where(own > 0, own, classes[self._stem_rows])

    def _numbers_alike(self, hashes: Array) -> Array:
        return np.where(self._kinds == Kind.DIGIT, self.length().astype(np.uint64), hashes)


WORD_COLUMNS: dict[str, Callable[[WordColumns], Array]] = {
    **{
        name: getattr(WordColumns, name)
        for name in (
            *("word", "stem", "spelling", "number", "clitic", "kind", "shape", "length"),
            *("coarse", "fine", "stem_class", "frequency", "listed", "entry"),
        )
    },
    **{f"prefix{n}": partial(WordColumns.prefix, size=n) for n in range(1, 6)},
    **{f"suffix{n}": partial(WordColumns.suffix, size=n) for n in range(1, 6)},
    **{f"stem_prefix{n}": partial(WordColumns.stem_prefix, size=n) for n in range(1, 6)},
    **{f"trigram{n}": partial(WordColumns.trigram, offset=n) for n in range(1, 6)},
}


def magnitude(counts: Array) -> Array:
    """0 for 0, then one step for each factor of four."""
    return (np.frexp(counts.astype(np.float32))[1] + 1) // 2


class Columns:
    """Every column ends with an extra value, at index -1, for what lies outside the sentence."""

    def __init__(self, tokens: Tokens, words: WordColumns, makers: dict[str, ColumnMaker]) -> None:
        self.tokens = tokens
        self._words, self._makers = words, makers
        self._by_type: dict[str, Array] = {}
        self._by_token: dict[str, Array] = {}
        self._types_at: dict[int, Array] = {}

    def of_types(self, name: str) -> Array:
        if name not in self._by_type:
            self._by_type[name] = _padded(WORD_COLUMNS[name](self._words))
        return self._by_type[name]

    def types_at(self, offset: int) -> Array:
        """The type of the token `offset` places from each token."""
        if offset not in self._types_at:
            self._types_at[offset] = self._types[self.tokens.neighbours(offset)]
        return self._types_at[offset]

    def at(self, name: str, tokens: Array) -> Array:
        if name in WORD_COLUMNS:
            return self.of_types(name)[self._types[tokens]]
        return self._of_tokens(name)[tokens]

    def shifted(self, name: str, offset: int) -> Array:
        if name in WORD_COLUMNS:
            return self.of_types(name)[self.types_at(offset)]
        column = self._of_tokens(name)
        return column[self.tokens.neighbours(offset)] if offset else column[:-1]

    @cached_property
    def _types(self) -> Array:
        return np.append(self.tokens.types[1], -1)

    def _of_tokens(self, name: str) -> Array:
        if name not in self._by_token:
            self._by_token[name] = _padded(self._makers[name]())
        return self._by_token[name]


def _padded(values: Array) -> Array:
    column = np.empty(len(values) + 1, np.uint64)
    column[:-1], column[-1] = values, OUTSIDE
    return column
