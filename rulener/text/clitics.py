"""Where clitics may come off a token, and which of those cuts the word counts favour."""

from dataclasses import dataclass

import numpy as np

from rulener.arrays import Array, HashIndex, ranges
from rulener.text.fold import Folder
from rulener.text.letters import BASE, hash_of
from rulener.text.settings import Clitic
from rulener.text.tokens import Tokens
from rulener.text.vocabulary import Vocabulary

DOUBTFUL, PLAUSIBLE, WHOLE = 1, 2, 3

_SHORTEST_STEM = 2
# A word seen this rarely is no evidence against a cut.
_RARE = 2
# One in this many uses of a word may be a slip of the pen.
_SLIP = 100


@dataclass
class Cuts:
    """`opens` and `closes` grade each position as the start and the end of a word.

    `heads` and `tails` are where each token starts and ends without the clitics it most likely
    has; lexicon matches may move them. `stems` and `stem_bounds` give the hash and the place of
    that bare word, by word counts alone, for each of the tokens' `types`.
    """

    opens: Array
    closes: Array
    heads: Array
    tails: Array
    stems: Array
    stem_bounds: tuple[Array, Array]


class Cutter:
    """Cuts for `use`, which is "names" or "words"."""

    def __init__(
        self, clitics: list[Clitic], use: str, folder: Folder, vocabulary: Vocabulary
    ) -> None:
        wanted = [clitic for clitic in clitics if clitic.use in (use, "both")]
        self._front = _Side(wanted, folder, vocabulary, front=True)
        self._back = _Side(wanted, folder, vocabulary, front=False)

    def __call__(self, tokens: Tokens) -> Cuts:
        opens = np.zeros(len(tokens.letters) + 1, np.uint8)
        closes = opens.copy()
        opens[tokens.starts] = closes[tokens.ends] = WHOLE
        chosen = tokens.types[0]
        stems = tokens.hashes[chosen]
        tails = tokens.ends - self._back.cut(tokens, closes, stems)
        heads = tokens.starts + self._front.cut(tokens, opens, stems)
        tails = np.where(tails - heads < _SHORTEST_STEM, tokens.ends, tails)
        return Cuts(opens, closes, heads, tails, stems, (heads[chosen], tails[chosen]))


class _Side:
    """The clitics of one end of a word, each as the letters that the word then has at that end."""

    def __init__(
        self, clitics: list[Clitic], folder: Folder, vocabulary: Vocabulary, front: bool
    ) -> None:
        self._front = front
        self._vocabulary = vocabulary
        rows = []
        for clitic in clitics:
            written = clitic.stem if clitic.written is None else clitic.written
            forms = clitic.before if front else clitic.after
            stem, joint, *forms = folder.fold_all([clitic.stem, written, *forms])
            for form in forms:
                rows.append((form + joint if front else joint + form, form, stem, clitic))
        self._widest = max((len(row[0]) for row in rows), default=0)
        self._index = HashIndex(np.array([hash_of(row[0]) for row in rows], np.uint64))
        self._sizes = np.array([len(row[1]) for row in rows], np.intp)
        self._joints = np.array([hash_of(row[2]) for row in rows], np.uint64)
        self._joint_sizes = np.array([len(row[2]) for row in rows], np.uint64)
        self._shares = np.array([row[3].share for row in rows])
        self._trims = np.array([row[3].trim for row in rows], bool)
        self._endings = [
            (folder.hashes([ending]), np.array([ending in row[3].unless_takes for row in rows]))
            for ending in sorted({ending for row in rows for ending in row[3].unless_takes})
        ]

    def cut(self, tokens: Tokens, grades: Array, stems: Array) -> Array | int:
        """Fill in `grades` and `stems`, and return how many letters come off each token."""
        if not self._widest:
            return 0
        chosen, type_of = tokens.types
        word, row, stem = self._readings(tokens, chosen)
        counts = self._vocabulary.counts(np.append(stem, tokens.hashes[chosen][word]))
        stem_count, whole_count = counts[: len(word)], counts[len(word) :]
        plausible = whole_count <= self._shares[row] * stem_count + _RARE
        size = self._sizes[row]
        for ending, applies in self._endings:
            at = chosen[word]
            shift = np.uint64(BASE) ** tokens.lengths[at].astype(np.uint64)
            inflected = self._vocabulary.counts(tokens.hashes[at] + shift * ending)
            plausible &= ~applies[row] | (inflected <= whole_count // _SLIP)

        table = np.zeros((len(chosen), self._widest + 1), np.uint8)
        table[word, size] = DOUBTFUL
        table[word[plausible], size[plausible]] = PLAUSIBLE
        by_token = table.take(type_of, axis=0).ravel()
        found = (by_token > 0).nonzero()[0]
        token, cut = np.divmod(found, self._widest + 1)
        at = tokens.starts[token] + cut if self._front else tokens.ends[token] - cut
        grades[at] = by_token[found]

        # Of the plausible cuts, the one that leaves the most frequent word is preferred.
        evident = (stem_count >= np.maximum(whole_count / 2, 1)) | (self._joint_sizes[row] > 1)
        likely = (plausible & self._trims[row] & (evident | (stem_count > _RARE))).nonzero()[0]
        likely = likely[stem_count[likely].argsort(kind="stable")]
        preferred = np.zeros(len(chosen), np.intp)
        preferred[word[likely]] = size[likely]
        stems[word[likely]] = stem[likely]
        return preferred[type_of]

    def _readings(self, tokens: Tokens, chosen: Array) -> tuple[Array, Array, Array]:
        """Every (word, clitic) that fits, with the hash of the stem as it is written alone."""
        hash_between = tokens.letters.hash
        widths = np.minimum(tokens.lengths[chosen] - 1, self._widest)
        word, width = ranges(np.ones(len(chosen), np.intp), widths)
        start, end = tokens.starts[chosen][word], tokens.ends[chosen][word]
        edge = (start, start + width) if self._front else (end - width, end)
        row = self._index.find(hash_between(*edge))
        fits = ((row >= 0) & (end - start - self._sizes[row] >= _SHORTEST_STEM)).nonzero()[0]
        word, row, start, end, width = word[fits], row[fits], start[fits], end[fits], width[fits]
        base = np.uint64(BASE)
        if self._front:
            rest = hash_between(start + width, end)
            return word, row, self._joints[row] + base ** self._joint_sizes[row] * rest
        rest_size = (end - start - width).astype(np.uint64)
        return word, row, hash_between(start, end - width) + base**rest_size * self._joints[row]
