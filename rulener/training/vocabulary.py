"""Learning a pack's vocabulary from raw text, labelled text and name lists."""

import hashlib
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from rulener.arrays import magnitude
from rulener.arrays.hashing import HashMap, combined
from rulener.document import Document
from rulener.files import PathLike
from rulener.files.array_file import ArrayFile
from rulener.lexicon.entries import read_lexicon
from rulener.lexicon.keys import Speller
from rulener.pack import Pack, PackFile
from rulener.text.alphabet import Alphabet
from rulener.text.clitics import clitic_tables
from rulener.text.constants import LETTER
from rulener.text.letters import Cuts, Tokens
from rulener.text.passage import Passage
from rulener.text.passages import BATCH_CHARACTERS, PASSAGE, batches
from rulener.text.tokens import Tokenizer, TokenRows
from rulener.text.vocabulary import Vocabulary
from rulener.text.words import Words
from rulener.training import session
from rulener.training.classes import word_classes
from rulener.training.reader import groups, letter_spans
from rulener.training.roles import character_pairs

_MOST_WORDS = 350_000
_CONTEXT_WORDS = 6000
_LEAST_FOR_CLASS = 3
_COMMON_SHARE = 2e-5
# However much text there is, a word that it has this often is a common one.
_COMMON_COUNT = 40
_MOST_SPELLINGS = 150_000
_NO_KEYS = np.zeros(0, np.uint64)


class WordReader:
    """Tokens and their cuts, by a vocabulary that is still being learned."""

    def __init__(self, pack: Pack, vocabulary: Vocabulary) -> None:
        self._settings, self._vocabulary = pack.settings, vocabulary
        self._alphabet = Alphabet(pack.settings.fold, pack.settings.tokens)
        self._renew(BATCH_CHARACTERS + PASSAGE)

    def _renew(self, capacity: int) -> None:
        self._tokens = TokenRows(Passage(self._alphabet, capacity))
        affixes = Speller(self._settings, self._alphabet).affixes
        self._tokenizer = Tokenizer(self._tokens, affixes, self._vocabulary.compounds)
        clitics = clitic_tables(self._settings.clitics, "names", self._alphabet)
        self._words = Words(self._tokens, clitics, self._vocabulary)

    def tokens(self, texts: Sequence[str], markup: bool = True) -> Tokens:
        texts = list(map(str.__str__, texts))
        while (needed := self._tokens.passage.load(texts, markup)) > self._tokens.passage.capacity:
            self._renew(needed + PASSAGE)
        self._tokens.passage()
        self._tokens.passage.check()
        self._tokenizer()
        return self._tokens.arrays()

    def cuts(self) -> Cuts:
        """Of the last tokens."""
        self._words()
        return self._words.arrays()


class Tally:
    """Sums by key, in memory that follows the number of distinct keys."""

    def __init__(self) -> None:
        self._keys, self._counts = _NO_KEYS, np.zeros(0, np.uint32)
        self._waiting: list[NDArray] = []
        self._size = 0

    def add(self, keys: NDArray) -> None:
        self._waiting.append(keys.astype(np.uint64))
        self._size += len(keys)
        if self._size > max(len(self._keys), 1 << 23):
            self.totals()

    def totals(self) -> tuple[NDArray, NDArray]:
        keys, counts = np.unique(np.concatenate([_NO_KEYS, *self._waiting]), return_counts=True)
        self._waiting, self._size = [], 0
        at = self._keys.searchsorted(keys)
        known = np.append(self._keys, np.uint64(0))[at] == keys
        known &= at < len(self._keys)
        self._counts[at[known]] += counts[known].astype(np.uint32)
        self._keys = np.insert(self._keys, at[~known], keys[~known])
        self._counts = np.insert(self._counts, at[~known], counts[~known])
        return self._keys, self._counts


def train_vocabulary(
    pack: PathLike,
    documents: Iterable[Document],
    output: PathLike,
    raw: Iterable[str] = (),
    name_lists: Iterable[PathLike] = (),
    seed: int = 0,
) -> Path:
    """Save a new vocabulary in the pack `output`. Its other models must then be trained again."""
    target = session.Target(pack, output)
    learned = learn_vocabulary(target.pack, list(documents), list(raw), list(name_lists), seed)
    return target.save(vocabulary=learned)


def learn_vocabulary(
    pack: Pack, documents: list[Document], raw: list[str], name_lists: list[PathLike], seed: int
) -> ArrayFile:
    """Counts and classes come from `raw` or, if there is none, from the documents' text."""
    arrays = {"compounds": _compounds(pack, documents)}
    reader, tally, total = WordReader(pack, Vocabulary(ArrayFile({}, arrays))), Tally(), 0
    raw = raw or [document.text for document in documents]
    for batch in batches(raw):
        tokens = reader.tokens(batch.texts)
        pairs, is_pair = character_pairs(tokens)
        tally.add(np.append(tokens.hashes, pairs[is_pair]))
        total += len(tokens)
    keys, counts = tally.totals()
    frequent = (-counts.astype(np.intp)).argsort(kind="stable")[:_MOST_WORDS]
    frequent = frequent[counts[frequent] >= 2]
    keys, counts = keys[frequent], counts[frequent]

    counts_only = Vocabulary(ArrayFile({}, {**arrays, "words": keys, "count": counts}))
    reader = WordReader(pack, counts_only)
    columns = {"count": counts, **_company(raw, reader, counts_only, total, seed)}
    listed_keys, listed = _listed(name_lists, reader)
    new = listed_keys[~counts_only.words.has(listed_keys)]
    keys = np.append(keys, new)
    columns = {
        name: np.append(column, np.zeros(len(new), column.dtype))
        for name, column in columns.items()
    }
    columns["listed"] = np.append(listed, np.uint16(0))[HashMap.of(listed_keys).rows(keys)]
    arrays |= {"words": keys, **columns}

    digest = hashlib.sha256(b"".join(arrays[name].tobytes() for name in sorted(arrays)))
    spellings, labelled = _spellings(documents, reader)
    header = {
        "fingerprint": digest.hexdigest()[:16],
        "total": max(total, 1),
        "common_count": min(max(3, round(labelled * _COMMON_SHARE)), _COMMON_COUNT),
    }
    return ArrayFile(header, arrays | spellings)


def _compounds(pack: Pack, documents: list[Document]) -> NDArray:
    """Pairs of words that gold tokens mostly hold together, by a space or a non-joiner."""
    if not pack.settings.tokens.compounds:
        return _NO_KEYS
    reader = WordReader(pack, Vocabulary())
    pairs, joined = [_NO_KEYS], [np.zeros(0, bool)]
    for group in groups(document for document in documents if document.tokens):
        tokens = reader.tokens([document.text.replace("\u200c", " ") for document in group])
        starts, _ = letter_spans(tokens.letters, [each.tokens for each in group])
        words = (tokens.kinds[:-1] == LETTER) & (tokens.kinds[1:] == LETTER)
        pairs.append(combined(tokens.hashes[:-1], tokens.hashes[1:])[words])
        joined.append(~np.isin(tokens.starts[1:], starts)[words])
    keys, which, counts = np.unique(np.concatenate(pairs), return_inverse=True, return_counts=True)
    together = np.bincount(which, np.concatenate(joined), len(keys))
    return keys[(together >= 2) & (together > counts / 2)]


def _company(
    raw: list[str], reader: WordReader, vocabulary: Vocabulary, total: int, seed: int
) -> dict[str, NDArray]:
    """What each word's neighbours say of it. The vocabulary's rows run from the most frequent."""
    count, width = vocabulary.file.arrays["count"], _CONTEXT_WORDS + 2
    size, tally, cohesion = len(count), Tally(), np.zeros(len(count), np.uint8)
    for batch in batches(raw):
        tokens, cuts = reader.tokens(batch.texts), reader.cuts()
        stem = vocabulary.words.rows(cuts.stems)
        context = np.where((stem < 0) | (stem >= _CONTEXT_WORDS), _CONTEXT_WORDS, stem)
        context = np.append(context, _CONTEXT_WORDS + 1)
        clitic = tokens.letters.hash(tokens.starts, cuts.heads) % np.uint64(61)
        around = [context[tokens.neighbours(offset)] for offset in (-1, 1, -2, 2)]
        own = np.where(cuts.heads > tokens.starts, clitic.astype(np.intp), -1)
        rows, columns = [stem] * 5, [*around, own]

        pairs, is_pair = character_pairs(tokens)
        if len(at := is_pair.nonzero()[0]):
            pair, whole = vocabulary.words.rows(pairs[at]), vocabulary.counts(tokens.hashes)
            rows += [pair] * 2
            columns += [around[0][at], around[3][at]]
            at, pair = at[pair >= 0], pair[pair >= 0]
            apart = whole[at] * 1.0 * whole[at + 1] / total
            cohesion[pair] = np.log2(count[pair] / np.maximum(apart, 1e-9)).clip(-3, 12) / 1.5 + 3
        for place, (row, column) in enumerate(zip(rows, columns, strict=True)):
            seen = (row >= 0) & (column >= 0)
            tally.add((row[seen] * 5 + place % 5) * width + column[seen])
    cell, counts = tally.totals()
    cell = cell.view(np.intp)
    contexts = sparse.csr_matrix((counts, np.divmod(cell, 5 * width)), (size, 5 * width))
    kinds = np.bincount(cell // width, minlength=5 * size).reshape(size, 5)
    variety = np.where(cohesion > 0, magnitude(kinds[:, 0]) * 8 + magnitude(kinds[:, 1]), 0)

    known = (np.asarray(contexts[:, :width].sum(axis=1)).ravel() >= _LEAST_FOR_CLASS).nonzero()[0]
    classes = np.zeros((3, size), np.uint16)
    classes[:, known] = word_classes(contexts[known], seed)
    named = dict(zip(("coarse", "fine", "finest"), classes, strict=True))
    return named | {"cohesion": cohesion, "variety": variety.astype(np.uint8)}


def _listed(name_lists: list[PathLike], reader: WordReader) -> tuple[NDArray, NDArray]:
    """For each word and label, three bits: is it a whole name, and how many names it is part of."""
    names: dict[str, list[str]] = {}
    for file in map(PackFile.given, name_lists):
        table = read_lexicon(file.path)
        for name, label in zip(table.cells("name"), table.cells("label"), strict=True):
            names.setdefault(file.label or label or file.name, []).append(name)
    keys, bits = [_NO_KEYS], [np.zeros(0, np.intp)]
    for number, label in enumerate(sorted(names)):
        tokens = reader.tokens(names[label], markup=False)
        sizes = np.diff(tokens.bounds.searchsorted(tokens.letters.bounds))
        words, which, counts = np.unique(tokens.hashes, return_inverse=True, return_counts=True)
        alone = np.bincount(which, sizes.repeat(sizes) == 1, len(words)) > 0
        keys.append(words)
        bits.append((1 + (counts >= 3) + (counts >= 20) + 4 * alone) << 3 * (number % 5))
    words, which = np.unique(np.concatenate(keys), return_inverse=True)
    listed = np.zeros(len(words), np.intp)
    np.bitwise_or.at(listed, which, np.concatenate(bits))
    return words, listed.astype(np.uint16)


def _spellings(documents: list[Document], reader: WordReader) -> tuple[dict[str, NDArray], int]:
    """How often each spelling is an ordinary word and how often a name; and the count of tokens.

    A word that only links the parts of names (بن) is ordinary: it never starts or ends one.
    """
    everywhere, in_names = Tally(), Tally()
    for group in groups(documents):
        tokens = reader.tokens([document.text for document in group])
        starts, ends = letter_spans(tokens.letters, [each.entities for each in group])
        at_edge = np.zeros(len(tokens) + 1, bool)
        at_edge[tokens.at[starts]] = at_edge[tokens.at[ends - 1]] = True
        everywhere.add(hashes := tokens.letters.spelt_hash(reader.cuts().heads, tokens.ends))
        in_names.add(hashes[at_edge[:-1]])
    (keys, counts), (name_keys, name_counts) = everywhere.totals(), in_names.totals()
    named = np.zeros_like(counts)
    named[keys.searchsorted(name_keys)] = name_counts
    kept = (-counts.astype(np.intp)).argsort(kind="stable")[:_MOST_SPELLINGS]
    kept = kept[counts[kept] >= 2]
    arrays = {"spellings": keys[kept], "ordinary": (counts - named)[kept], "named": named[kept]}
    return arrays, int(counts.sum())
