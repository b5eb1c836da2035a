"""Forward-backward for a linear-chain CRF, over the tags that each token may still have.

A token has a cell for each tag to which the best path from the left comes within the `beam` of the
best of all, and always one for O. Most tokens are left with that one alone, and cost next to
nothing. `paths` holds the scores of those paths, and `steps` the transitions as scores. Token t
has the cells `cells[t]:cells[t + 1]`. `onward` is a cell's weight given itself and all that
follows, `ahead` given only what follows, and `marginal` is its probability.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.libc.math import log
from cython.cimports.rulener.arrays.rows import Rows, add_row
from cython.cimports.rulener.tagger import constants as c
from cython.cimports.rulener.tagger.crf import cell_of, following

NEVER = cython.declare(cython.int, -(1 << 24))
LONGEST_SPAN = cython.declare(cython.int, 64)
# Factors are never smaller than e to the minus this.
_WIDEST_GAP = 45


@cython.cclass
class Guesses(Rows):
    """Spans from token `first` to token `last`, both included."""

    def __init__(self) -> None:
        super().__init__(first=np.int32, last=np.int32, label=np.int32, probability=np.float64)


@cython.cclass
class Lattice(Rows):
    """Scores come as whole numbers of `scale`, in rows of `width`."""

    def __init__(self, chain: Any, scale: float, beam: float, capacity: int) -> None:
        super().__init__(tag=np.int32, onward=np.float64, ahead=np.float64, marginal=np.float64)
        self.transitions, self.first, self.last = chain.transitions, chain.first, chain.last
        self.tags = len(chain.first)
        self.width = (self.tags + c.LANES - 1) // c.LANES * c.LANES
        # A segmenter has no use for O.
        self.first_tag = self.tags > 1 and not chain.first[0]
        self.factors = np.exp(-scale * np.arange(min(int(_WIDEST_GAP / scale) + 1, 1 << 16)))
        self.scale, self.beam = scale, min(int(beam / scale), 1 << 17)
        self.cells, self.paths = (
            np.zeros(capacity + 2, np.int32),
            np.zeros((2, self.width), np.int32),
        )
        self.steps = np.full((self.tags + 2, self.width), NEVER, np.int32)
        self.read_chain()

    @cython.cfunc
    @cython.nogil
    def read_chain(self) -> cython.void:
        """The last two rows of `steps` are for a sentence's start and end."""
        for tag in range(self.tags):
            self.steps[self.tags, tag] = self.as_score(self.first[tag])
            self.steps[self.tags + 1, tag] = self.as_score(self.last[tag])
            for before in range(self.tags):
                self.steps[before, tag] = self.as_score(self.transitions[before, tag])

    @cython.cfunc
    @cython.nogil
    def as_score(self, factor: cython.double) -> cython.int:
        return cython.cast(cython.int, log(factor) / self.scale) if factor > 0 else NEVER

    @cython.cfunc
    @cython.nogil
    def clear(self) -> cython.void:
        self.size = self.tokens = 0

    @cython.cfunc
    @cython.nogil
    def add(
        self,
        scores: cython.pointer[cython.const[cython.short]],
        wanted: cython.int,
        opens: cython.bint,
        closes: cython.bint,
    ) -> cython.void:
        """The next token. Training names the right tag as `wanted`, which then has a cell too."""
        if self.size + self.tags >= self.capacity and not self.grow(self.size + self.tags + 1):
            return
        first, tags = self.size, cython.address(self.tag[self.size])
        count: cython.int = 0
        if self.first_tag:
            for cell in range(self.tags):
                tags[cell] = cell + 1
            count = self.tags - 1
        else:
            count = self.choose(scores, wanted, opens, closes)
        self.onward[first] = 1
        if count > 1:
            best: cython.int = -32768
            for cell in range(count):
                best = max(best, scores[tags[cell]])
            for cell in range(count):
                self.onward[first + cell] = self.factors[
                    min(best - scores[tags[cell]], self.factors.shape[0] - 1)
                ]
        self.tokens += 1
        self.size = self.cells[self.tokens] = first + count

    @cython.cfunc
    @cython.nogil
    def choose(
        self,
        scores: cython.pointer[cython.const[cython.short]],
        wanted: cython.int,
        opens: cython.bint,
        closes: cython.bint,
    ) -> cython.int:
        """One step of Viterbi's search. Writes the tags within the beam, and returns how many."""
        paths, before = (
            cython.address(self.paths[self.tokens & 1, 0]),
            cython.address(self.paths[~self.tokens & 1, 0]),
        )
        tags, width = cython.address(self.tag[self.size]), self.width
        steps, reached = (
            cython.address(self.steps[self.tags if opens else 0, 0]),
            0 if opens else before[0],
        )
        for tag in range(width):
            paths[tag] = reached + steps[tag] + scores[tag]
        for cell in range(self.size if opens else self.cells[self.tokens - 1] + 1, self.size):
            steps, reached = cython.address(self.steps[self.tag[cell], 0]), before[self.tag[cell]]
            for tag in range(width):
                paths[tag] = max(paths[tag], reached + steps[tag] + scores[tag])
        for tag in range(width if closes else 0):
            paths[tag] += self.steps[self.tags + 1, tag]
        outside, paths[0] = paths[0], NEVER
        rival: cython.int = NEVER
        for tag in range(width):
            rival = max(rival, paths[tag])
        best, paths[0], tags[0] = max(rival, outside), outside, 0
        count: cython.int = 1
        if rival >= best - self.beam or wanted:
            for tag in range(1, self.tags):
                tags[count] = tag
                count += (paths[tag] >= best - self.beam) | (tag == wanted)
        for cell in range(count):
            paths[tags[cell]] = max(paths[tags[cell]] - best, NEVER // 4)
        return count

    @cython.cfunc
    @cython.nogil
    def sweep(self, first: cython.int, stop: cython.int) -> cython.void:
        """The tokens of one sentence."""
        for cell in range(self.cells[first], self.cells[first + 1]):
            self.onward[cell] *= self.first[self.tag[cell]]
        for cell in range(self.cells[stop - 1], self.cells[stop]):
            self.onward[cell] *= self.last[self.tag[cell]]
        for token in range(stop - 2, first - 1, -1):
            if self.cells[token + 2] - self.cells[token] > 2:
                self.backward(token)
        total: cython.double = 1e-300
        for cell in range(self.cells[first], self.cells[first + 1]):
            total += self.onward[cell]
        for cell in range(self.cells[first], self.cells[first + 1]):
            self.marginal[cell] = self.onward[cell] / total
        for token in range(first + 1, stop):
            self.forward(token)

    @cython.cfunc
    @cython.nogil
    def backward(self, token: cython.int) -> cython.void:
        first, middle, stop = self.cells[token], self.cells[token + 1], self.cells[token + 2]
        total: cython.double = 1e-300
        for cell in range(first, middle):
            factors = cython.address(self.transitions[self.tag[cell], 0])
            ahead: cython.double = 0
            for after in range(middle, stop):
                ahead += factors[self.tag[after]] * self.onward[after]
            self.ahead[cell] = ahead
            self.onward[cell] *= ahead
            total += self.onward[cell]
        # Only a token's ratios count, so its weights are rescaled when they drift far from 1.
        if not 1e-30 < total < 1e30:
            for cell in range(first, middle):
                self.onward[cell] /= total

    @cython.cfunc
    @cython.nogil
    def forward(self, token: cython.int) -> cython.void:
        first, middle, stop = self.cells[token - 1], self.cells[token], self.cells[token + 1]
        if stop - middle == 1:
            self.marginal[middle] = 1
            return
        for cell in range(middle, stop):
            self.marginal[cell] = 0
        for before in range(first, middle):
            if self.marginal[before] > 1e-9:
                factors = cython.address(self.transitions[self.tag[before], 0])
                share = self.marginal[before] / (self.ahead[before] + 1e-300)
                for cell in range(middle, stop):
                    self.marginal[cell] += share * factors[self.tag[cell]] * self.onward[cell]

    @cython.cfunc
    @cython.nogil
    def find_spans(self, least: cython.double, found: Guesses) -> cython.void:
        """Every span whose probability is above `least`."""
        found.size = 0
        for token in range(self.tokens):
            for cell in range(self.cells[token] + (not self.first_tag), self.cells[token + 1]):
                if self.marginal[cell] > least and (self.tag[cell] - 1) % 4 <= c.BEGIN:
                    self.grow_span(token, cell, least, found)

    @cython.cfunc
    @cython.nogil
    def grow_span(
        self, first: cython.int, cell: cython.int, least: cython.double, found: Guesses
    ) -> cython.void:
        label, probability = (self.tag[cell] - 1) // 4, self.marginal[cell]
        if (self.tag[cell] - 1) % 4 == c.SINGLE:
            add_guess(found, first, first, label, probability)
            return
        for last in range(first + 1, min(first + LONGEST_SPAN, self.tokens)):
            end = cell_of(self, last, 1 + 4 * label + c.END)
            if end >= 0 and probability * following(self, cell, end) > least:
                add_guess(found, first, last, label, probability * following(self, cell, end))
            inside = cell_of(self, last, 1 + 4 * label + c.INSIDE)
            probability *= following(self, cell, inside) if inside >= 0 else 0
            if probability <= least:
                break
            cell = inside

    def spans(self, least: float) -> Any:
        found = Guesses()
        self.find_spans(least, found)
        return found

    def best_tags(self) -> Any:
        best: cython.Py_ssize_t[::1] = np.zeros(self.tokens, np.intp)
        for token in range(self.tokens):
            chosen = self.cells[token]
            for cell in range(chosen + 1, self.cells[token + 1]):
                chosen = cell if self.marginal[cell] > self.marginal[chosen] else chosen
            best[token] = self.tag[chosen]
        return np.asarray(best)

    def marginals(self) -> Any:
        """A row for each token, and a column for each tag."""
        table = np.zeros((self.tokens, self.tags))
        token = np.arange(self.tokens).repeat(np.diff(self.cells[: self.tokens + 1]))
        table[token, self.column("tag")] = self.column("marginal")
        return table

    def read(self, scores: Any) -> None:
        """One sentence, from a row of scores for each token."""
        rows: cython.short[:, ::1] = np.pad(scores, ((0, 0), (0, self.width - self.tags))).astype(
            np.int16
        )
        if rows.shape[1] != self.width or not 0 < rows.shape[0] < self.cells.shape[0] - 1:
            raise ValueError("the scores do not fit the lattice")
        self.clear()
        for token in range(rows.shape[0]):
            self.add(cython.address(rows[token, 0]), 0, token == 0, token == rows.shape[0] - 1)
        self.sweep(0, self.tokens)


@cython.cfunc
@cython.nogil
def add_guess(
    found: Guesses,
    first: cython.int,
    last: cython.int,
    label: cython.int,
    probability: cython.double,
) -> cython.void:
    row = add_row(found)
    found.first[row], found.last[row] = first, last
    found.label[row], found.probability[row] = label, probability
