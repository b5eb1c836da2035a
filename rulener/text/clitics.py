"""A pack's clitics, as the tables that words.py reads."""

import numpy as np

from rulener.arrays.hashing import BASE, HashMap, hash_of
from rulener.errors import RulenerError
from rulener.pack.settings import Clitic
from rulener.text.alphabet import Alphabet

MOST_LETTERS = 31


class CliticTable:
    """The clitics of one end of a word, found by the letters that the word then has at that end.

    Each has its size; the hash of the letters that the bare word has at the joint, with their
    number and the base to that power; and a range of `endings`, as hashes.
    """

    def __init__(self, clitics: list[Clitic], use: str, alphabet: Alphabet, front: bool) -> None:
        rows = []
        for clitic in clitics:
            written = clitic.stem if clitic.written is None else clitic.written
            forms = clitic.before if front else clitic.after
            stem, joint, *forms = alphabet.fold_all([clitic.stem, written, *forms])
            for form in filter(None, forms if clitic.use in (use, "both") else ()):
                rows.append((form + joint if front else joint + form, form, stem, clitic))
        self.widest = max((len(row[0]) for row in rows), default=0)
        if self.widest > MOST_LETTERS:
            raise RulenerError(f"a clitic in pack.yaml is over {MOST_LETTERS} letters long.")
        self.index = HashMap.of([hash_of(row[0]) for row in rows])
        self.sizes = np.array([len(row[1]) for row in rows], np.int32)
        self.joints = np.array([hash_of(row[2]) for row in rows], np.uint64)
        self.joint_sizes = np.array([len(row[2]) for row in rows], np.int32)
        self.joint_powers = np.array([pow(BASE, len(row[2]), 2**64) for row in rows], np.uint64)
        self.shares = np.array([row[3].share for row in rows], float)
        self.trims = np.array([row[3].trim for row in rows], np.uint8)
        self.endings = alphabet.hashes([each for row in rows for each in row[3].unless_takes])
        counts = [len(row[3].unless_takes) for row in rows]
        self.ending_bounds = np.cumsum([0, *counts], dtype=np.int32)


def clitic_tables(
    clitics: list[Clitic], use: str, alphabet: Alphabet
) -> tuple[CliticTable, CliticTable]:
    """Those before a word and those after it, for `use`, which is "names" or "words"."""
    return CliticTable(clitics, use, alphabet, True), CliticTable(clitics, use, alphabet, False)
