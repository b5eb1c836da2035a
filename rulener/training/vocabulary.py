"""Learning a pack's vocabulary from raw text, labelled text and name lists."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import msgspec
import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from rulener.arrays.hashing import HashMap, combined
from rulener.document import Document
from rulener.files import PathLike, read_table
from rulener.files.array_file import ArrayFile
from rulener.pack import Pack, PackFile
from rulener.tagger.columns import magnitude
from rulener.tagger.context import character_pairs
from rulener.text.alphabet import Alphabet
from rulener.text.clitics import Cutter
from rulener.text.constants import LETTER
from rulener.text.passages import batches
from rulener.text.tokens import Tokenizer, Tokens
from rulener.text.vocabulary import Vocabulary
from rulener.training import session
from rulener.training.classes import word_classes

_MOST_WORDS = 200_000
_CONTEXT_WORDS = 4000
_LEAST_FOR_CLASS = 3
_COMMON_SHARE = 2e-5
_NO_KEYS = np.zeros(0, np.uint64)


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
    settings = pack.settings
    folder = Alphabet(settings.fold, settings.tokens.characters)
    arrays = {"compounds": _compounds(pack, folder, documents)}
    tokenizer = Tokenizer(settings.tokens, folder, Vocabulary(ArrayFile({}, arrays)))

    def tokenised(texts: Sequence[str]) -> Iterator[Tokens]:
        return (tokenizer(folder(batch.texts)) for batch in batches(texts))

    raw = raw or [document.text for document in documents]
    counted = [_units(tokens) for tokens in tokenised(raw)]
    total = sum(len(words) for words, _ in counted)
    keys, counts = np.unique(
        np.concatenate([_NO_KEYS, *(a for own in counted for a in own)]), return_counts=True
    )
    frequent = (-counts).argsort(kind="stable")[:_MOST_WORDS]
    frequent = frequent[counts[frequent] >= 2]
    keys, counts = keys[frequent], counts[frequent].astype(np.uint32)
    del counted

    counts_only = Vocabulary(ArrayFile({}, {"words": keys, "count": counts}))
    cutter = Cutter(settings.clitics, "names", folder, counts_only)
    columns = {"count": counts, **_company(tokenised(raw), cutter, counts_only, total, seed)}
    listed_keys, listed = _listed(name_lists, folder, tokenizer)
    new = listed_keys[~counts_only.words.has(listed_keys)]
    keys = np.append(keys, new)
    columns = {
        name: np.append(column, np.zeros(len(new), column.dtype))
        for name, column in columns.items()
    }
    columns["listed"] = np.append(listed, np.uint16(0))[HashMap.of(listed_keys).find(keys)]
    order = HashMap.order(keys)
    arrays |= {"words": keys[order], **{name: column[order] for name, column in columns.items()}}

    digest = hashlib.sha256(b"".join(arrays[name].tobytes() for name in sorted(arrays)))
    spellings, labelled = _spellings(documents, folder, tokenizer, cutter)
    header = {
        "fingerprint": digest.hexdigest()[:16],
        "total": max(total, 1),
        "common_count": max(3, round(labelled * _COMMON_SHARE)),
    }
    return ArrayFile(header, arrays | spellings)


def _units(tokens: Tokens) -> tuple[NDArray, NDArray]:
    pairs, is_pair = character_pairs(tokens)
    return tokens.hashes, pairs[is_pair]


def _compounds(pack: Pack, alphabet: Alphabet, documents: list[Document]) -> NDArray:
    """Pairs of words that gold tokens mostly hold together, by a space or a non-joiner."""
    settings = pack.settings.tokens
    if not settings.compounds:
        return _NO_KEYS
    tokenizer = Tokenizer(msgspec.structs.replace(settings, compounds=False), folder, Vocabulary())
    pairs, joined = [_NO_KEYS], [np.zeros(0, bool)]
    for group in session.groups(document for document in documents if document.tokens):
        tokens = tokenizer(folder([document.text.replace("\u200c", " ") for document in group]))
        starts, _ = session.letter_spans(tokens.letters, [each.tokens for each in group])
        words = (tokens.kinds[:-1] == LETTER) & (tokens.kinds[1:] == LETTER)
        pairs.append(combined(tokens.hashes[:-1], tokens.hashes[1:])[words])
        joined.append(~np.isin(tokens.starts[1:], starts)[words])
    keys, which, counts = np.unique(np.concatenate(pairs), return_inverse=True, return_counts=True)
    together = np.bincount(which, np.concatenate(joined), len(keys))
    return keys[(together >= 2) & (together > counts / 2)]


def _company(
    texts: Iterable[Tokens], cutter: Cutter, vocabulary: Vocabulary, total: int, seed: int
) -> dict[str, NDArray]:
    """What each word's neighbours say of it. The vocabulary's rows run from the most frequent."""
    size, width = len(vocabulary.count) - 1, _CONTEXT_WORDS + 2
    cells, cohesion = [np.zeros(0, np.intp)], np.zeros(size, np.uint8)
    for tokens in texts:
        cuts = cutter(tokens)
        stem = vocabulary.words.find(cuts.stems)[tokens.types[1]]
        whole = vocabulary.words.find(tokens.hashes)
        context = np.where((stem < 0) | (stem >= _CONTEXT_WORDS), _CONTEXT_WORDS, stem)
        context = np.append(context, _CONTEXT_WORDS + 1)
        clitic = tokens.letters.hash(tokens.starts, cuts.heads) % np.uint64(61)
        around = [context[tokens.neighbours(offset)] for offset in (-1, 1, -2, 2)]
        own = np.where(cuts.heads > tokens.starts, clitic.astype(np.intp), -1)
        rows, columns = [stem] * 5, [*around, own]

        pairs, is_pair = character_pairs(tokens)
        if len(at := is_pair.nonzero()[0]):
            pair = vocabulary.words.find(pairs[at])
            rows += [pair] * 2
            columns += [around[0][at], around[3][at]]
            at, pair = at[pair >= 0], pair[pair >= 0]
            apart = vocabulary.count[whole[at]] * 1.0 * vocabulary.count[whole[at + 1]] / total
            cohesion[pair] = (
                np.log2(vocabulary.count[pair] / np.maximum(apart, 1e-9)).clip(-3, 12) / 1.5 + 3
            )
        for place, (row, column) in enumerate(zip(rows, columns, strict=True)):
            seen = (row >= 0) & (column >= 0)
            cells.append((row[seen] * 5 + place % 5) * width + column[seen])
    cell, counts = np.unique(np.concatenate(cells), return_counts=True)
    contexts = sparse.csr_matrix((counts, np.divmod(cell, 5 * width)), (size, 5 * width))
    kinds = np.bincount(cell // width, minlength=5 * size).reshape(size, 5)
    variety = np.where(cohesion > 0, magnitude(kinds[:, 0]) * 8 + magnitude(kinds[:, 1]), 0)

    known = (np.asarray(contexts[:, :width].sum(axis=1)).ravel() >= _LEAST_FOR_CLASS).nonzero()[0]
    coarse, fine = np.zeros((2, size), np.uint16)
    coarse[known], fine[known] = word_classes(contexts[known], seed)
    return {
        "coarse": coarse,
        "fine": fine,
        "cohesion": cohesion,
        "variety": variety.astype(np.uint8),
    }


def _listed(
    name_lists: list[PathLike], alphabet: Alphabet, tokenizer: Tokenizer
) -> tuple[NDArray, NDArray]:
    """For each word and label, three bits: is it a whole name, and how many names it is part of."""
    names: dict[str, list[str]] = {}
    for file in map(PackFile.given, name_lists):
        table = read_table(file.path, ("name", "label"))
        for row in table.rows:
            cells = dict(zip(table.header or ("name", "label"), row, strict=False))
            names.setdefault(file.label or cells.get("label") or file.name, []).append(
                cells["name"]
            )
    keys, bits = [_NO_KEYS], [np.zeros(0, np.intp)]
    for number, label in enumerate(sorted(names)):
        tokens = tokenizer(folder(names[label], markup=False))
        sizes = np.diff(tokens.bounds.searchsorted(tokens.letters.bounds))
        words, which, counts = np.unique(tokens.hashes, return_inverse=True, return_counts=True)
        alone = np.bincount(which, sizes.repeat(sizes) == 1, len(words)) > 0
        keys.append(words)
        bits.append((1 + (counts >= 3) + (counts >= 20) + 4 * alone) << 3 * (number % 5))
    words, which = np.unique(np.concatenate(keys), return_inverse=True)
    listed = np.zeros(len(words), np.intp)
    np.bitwise_or.at(listed, which, np.concatenate(bits))
    return words, listed.astype(np.uint16)


def _spellings(
    documents: list[Document], alphabet: Alphabet, tokenizer: Tokenizer, cutter: Cutter
) -> tuple[dict[str, NDArray], int]:
    """How often each spelling is an ordinary word and how often a name; and the count of tokens.

    A word that only links the parts of names (بن) is ordinary: it never starts or ends one.
    """
    hashes, named = [_NO_KEYS], [np.zeros(0, bool)]
    for group in session.groups(documents):
        tokens = tokenizer(folder([document.text for document in group]))
        starts, ends = session.letter_spans(tokens.letters, [each.entities for each in group])
        at_edge = np.zeros(len(tokens) + 1, bool)
        at_edge[tokens.at[starts]] = at_edge[tokens.at[ends - 1]] = True
        cuts = cutter(tokens)
        hashes.append(tokens.letters.spelt_hash(cuts.heads, tokens.ends))
        named.append(at_edge[:-1])
    keys, which, counts = np.unique(np.concatenate(hashes), return_inverse=True, return_counts=True)
    as_name = np.bincount(which, np.concatenate(named), len(keys))
    order = HashMap.order(keys)
    order = order[counts[order] >= 2]
    columns = {"ordinary": counts - as_name, "named": as_name}
    arrays = {name: column[order].astype(np.uint32) for name, column in columns.items()}
    return {"spellings": keys[order], **arrays}, len(which)
