"""Word types, and where clitics may come off them.

Each distinct spelling is worked out once, and `types` gives each token's. Type 0 stands for what
lies outside a sentence. When too many are known all are forgotten, and `generation` rises.

`opens` and `closes` grade each position as the start and the end of a word. `heads` and `tails`
are where each token starts and ends without the clitics that it most likely has.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memset
from cython.cimports.rulener.arrays.hashing import HashMap, base, find
from cython.cimports.rulener.arrays.rows import Stage
from cython.cimports.rulener.text import constants as c
from cython.cimports.rulener.text.passage import folded_hash
from cython.cimports.rulener.text.tokens import TokenRows
from cython.cimports.rulener.text.words import WordType

from rulener.text.letters import Cuts

TYPES_KEPT = cython.declare(cython.int, 100_000)
SHORTEST_STEM = cython.declare(cython.int, 2)
# A word seen this rarely is no evidence against a cut.
RARE = cython.declare(cython.int, 2)
# One in this many uses of a word may be a slip of the pen.
SLIP = cython.declare(cython.int, 100)

# A type's cuts hold a grade in two bits for each size of clitic. Its rows are the vocabulary's.
_WORD_TYPE = np.dtype(
    [(name, np.uint64) for name in ("stem", "front_cuts", "back_cuts")]
    + [(name, np.int32) for name in ("head", "tail", "row", "stem_row")]
)


@cython.cclass
class Clitics:
    """The arrays of a `CliticTable`."""

    def __init__(self, table: Any) -> None:
        self.index, self.widest, self.sizes = table.index, table.widest, table.sizes
        self.joints, self.joint_sizes = table.joints, table.joint_sizes
        self.joint_powers, self.shares, self.trims = table.joint_powers, table.shares, table.trims
        self.endings, self.ending_bounds = table.endings, table.ending_bounds


@cython.cclass
class Words(Stage):
    def __init__(self, tokens: TokenRows, clitics: Any, vocabulary: Any) -> None:
        self.passage, self.tokens, self.vocabulary = tokens.passage, tokens, vocabulary
        self.front, self.back = map(Clitics, clitics)
        self.rows, self.table = vocabulary.words, vocabulary.table
        room = self.passage.capacity + 2
        self.opens, self.closes = np.zeros((2, room), np.uint8)
        self.heads, self.tails, self.types = np.zeros((3, room), np.int32)
        self.most_types = TYPES_KEPT + room
        self.known = np.zeros(self.most_types, _WORD_TYPE)
        self.type_of, self.type_count, self.generation = HashMap(1 << 12), 1, 0
        # A tagger sets this too. With neither clitics nor a tagger, nothing asks for a type.
        self.typed = self.front.widest or self.back.widest

    @cython.cfunc
    @cython.nogil
    def run(self) -> cython.void:
        if self.type_count > TYPES_KEPT:
            self.type_of.clear(self.most_types)
            self.type_count, self.generation = 1, self.generation + 1
        memset(cython.address(self.opens[0]), 0, self.passage.size + 1)
        memset(cython.address(self.closes[0]), 0, self.passage.size + 1)
        has_clitics: cython.bint = self.front.widest or self.back.widest
        if self.typed:
            spellings, types = (
                cython.address(self.tokens.spellings[0]),
                cython.address(self.types[0]),
            )
            self.type_of.find_all(spellings, self.tokens.size, types)
            for token in range(self.tokens.size):
                if types[token] < 0:
                    types[token] = self.learn(token)
        for token in range(self.tokens.size):
            start, end = self.tokens.bounds[token], self.tokens.bounds[token + 1]
            word = cython.address(self.known[self.types[token] if has_clitics else 0])
            self.opens[start] = self.closes[end] = c.WHOLE
            self.heads[token], self.tails[token] = start + word.head, end - word.tail
        for token in range(self.tokens.size if has_clitics else 0):
            start, end = self.tokens.bounds[token], self.tokens.bounds[token + 1]
            word = cython.address(self.known[self.types[token]])
            front, back = word.front_cuts, word.back_cuts
            size: cython.int = 1
            while (front >> 2 or back >> 2) and size < end - start:
                front, back = front >> 2, back >> 2
                self.opens[start + size], self.closes[end - size] = front & 3, back & 3
                size += 1

    @cython.cfunc
    @cython.nogil
    def learn(self, token: cython.int) -> cython.int:
        if 2 * self.type_of.size > self.type_of.mask:
            self.type_of.widen()
        number = self.type_of.add(self.tokens.spellings[token], self.type_count)
        if number < self.type_count:
            return number
        self.type_count += 1
        word = cython.address(self.known[number])
        word.stem = self.tokens.hashes[token]
        word.row = word.stem_row = find(self.rows, word.stem) + 1
        word.head = word.tail = word.front_cuts = word.back_cuts = 0
        self.cut(self.back, token, word)
        self.cut(self.front, token, word)
        size = self.tokens.bounds[token + 1] - self.tokens.bounds[token]
        if size - word.head - word.tail < SHORTEST_STEM:
            word.tail = 0
        return number

    @cython.cfunc
    @cython.nogil
    def cut(
        self, clitics: Clitics, token: cython.int, word: cython.pointer[WordType]
    ) -> cython.void:
        """Grade every cut at one end. Of the plausible ones, prefer the most frequent stem."""
        front: cython.bint = clitics is self.front
        start, end = self.tokens.bounds[token], self.tokens.bounds[token + 1]
        whole_count = self.table[word.row, c.COUNT]
        best: cython.int = -1
        for width in range(1, min(end - start - 1, clitics.widest) + 1):
            edge = start if front else end - width
            clitic = find(clitics.index, folded_hash(self.passage, edge, edge + width))
            if clitic < 0 or end - start - clitics.sizes[clitic] < SHORTEST_STEM:
                continue
            stem: uint64_t = clitics.joints[clitic]
            if front:
                stem += clitics.joint_powers[clitic] * folded_hash(self.passage, start + width, end)
            else:
                stem = folded_hash(self.passage, start, edge) + power(edge - start) * stem
            row = find(self.rows, stem) + 1
            count, size = self.table[row, c.COUNT], clitics.sizes[clitic]
            plausible: cython.bint = whole_count <= clitics.shares[clitic] * count + RARE
            plausible = plausible and not self.is_inflected(clitics, clitic, token, whole_count)
            cuts = cython.address(word.front_cuts) if front else cython.address(word.back_cuts)
            grade: uint64_t = c.PLAUSIBLE if plausible else c.DOUBTFUL
            graded: uint64_t = cuts[0] >> 2 * size & 3
            cuts[0] += (max(grade, graded) - graded) << 2 * size
            evident: cython.bint = (count >= 1 and count >= whole_count / 2.0) or count > RARE
            evident = evident or clitics.joint_sizes[clitic] > 1
            if plausible and evident and clitics.trims[clitic] and count >= best:
                best, word.stem, word.stem_row = count, stem, row
                if front:
                    word.head = size
                else:
                    word.tail = size

    @cython.cfunc
    @cython.nogil
    def is_inflected(
        self, clitics: Clitics, clitic: cython.int, token: cython.int, count: cython.int
    ) -> cython.bint:
        """A word that is also known with one of the clitic's endings is a word of its own."""
        size = self.tokens.bounds[token + 1] - self.tokens.bounds[token]
        for ending in range(clitics.ending_bounds[clitic], clitics.ending_bounds[clitic + 1]):
            longer = self.tokens.hashes[token] + power(size) * clitics.endings[ending]
            if self.table[find(self.rows, longer) + 1, c.COUNT] > count // SLIP:
                return True
        return False

    def arrays(self) -> Cuts:
        size, letters = self.tokens.size, self.passage.size + 1
        stems = np.array(self.tokens.hashes[:size])
        if self.typed:
            known: Any = self.known.base
            stems = known["stem"][np.asarray(self.types)[:size]]
        heads, tails = np.array(self.heads[:size], np.intp), np.array(self.tails[:size], np.intp)
        grades = np.array(self.opens[:letters]), np.array(self.closes[:letters])
        return Cuts(*grades, heads, tails, stems)


@cython.cfunc
@cython.nogil
def power(exponent: cython.int) -> uint64_t:
    result: uint64_t = 1
    for _ in range(exponent):
        result *= base()
    return result
