"""How a step moves over the chart: from a set of positions to the set that it can reach.

Sets lie on a stack, as ranges of it, and hold each position once, so nothing backtracks. A step
leaves its result on top. program.py describes the nodes.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memset
from cython.cimports.rulener.arrays.hashing import HashMap, combine, find
from cython.cimports.rulener.arrays.rows import Stack, push
from cython.cimports.rulener.grammar import constants as c
from cython.cimports.rulener.grammar.chart import Chart
from cython.cimports.rulener.grammar.patterns import Node
from cython.cimports.rulener.lexicon.matches import MatchRows
from cython.cimports.rulener.text.constants import DOUBTFUL
from cython.cimports.rulener.text.passage import folded_hash, mid_code, spelt_hash
from cython.cimports.rulener.text.words import Words

VERDICTS_KEPT = cython.declare(cython.int, 20_000)


@cython.cclass
class Patterns:
    """`rule` is the one being matched. The `supplier` runs regexes, and the other models."""

    def __init__(self, words: Words, matches: MatchRows, program: Any, supplier: Any) -> None:
        self.passage, self.tokens, self.words = words.passage, words.tokens, words
        self.chart, self.stack, self.supplier = Chart(words, matches, program), Stack(), supplier
        self.nodes, self.operands, self.affixes = (
            program.nodes.copy(),
            program.operands,
            program.affixes,
        )
        classes = program.classes
        self.letter_class, self.shapes, self.shape_rows = (
            classes.of_letter,
            classes.shapes,
            classes.rows,
        )
        self.members, self.verdicts = program.members, HashMap(1 << 10)
        self.rule, self.stamp = 0, 0
        self.barriers = np.zeros(self.passage.capacity + 2, np.uint8)
        self.supplied = np.zeros(len(program.asked) + 1, np.uint8)
        self.seen = np.zeros(self.passage.capacity + 2, np.uint64)

    @cython.cfunc
    @cython.nogil
    def begin(self) -> cython.void:
        self.chart.fill()
        self.stack.size = 0
        memset(cython.address(self.supplied[0]), 0, self.supplied.shape[0])
        memset(cython.address(self.barriers[0]), 0, self.passage.size + 1)
        for sentence in range(self.tokens.sentence_count + 1):
            self.barriers[self.tokens.bounds[self.tokens.sentences[sentence]]] = True

    @cython.cfunc
    @cython.nogil
    def advance(
        self,
        node: cython.int,
        first: cython.int,
        stop: cython.int,
        origin: cython.int,
        forward: cython.bint,
    ) -> cython.void:
        """Push the positions that one match of the node reaches from the set `first:stop`."""
        step, result = cython.address(self.nodes[node]), self.stack.size
        if step.kind <= c.FILTER:
            for item in range(first, stop):
                at = self.stack.items[item]
                if not self.barriers[at] or at == origin or origin == c.ANY_ORIGIN:
                    self.reach(step, at, forward)
            self.merge(result, result)
        elif step.kind == c.REPEAT:
            self.repeat(step, first, stop, origin, forward)
        elif step.kind == c.ONE_OF:
            for child in range(step.first, step.stop):
                self.advance(self.operands[child], first, stop, origin, forward)
            self.merge(result, result)
        else:
            for number in range(step.stop - step.first):
                child, top = (
                    step.first + number if forward else step.stop - 1 - number,
                    self.stack.size,
                )
                self.advance(self.operands[child], first, stop, origin, forward)
                self.lower(result, top)
                first, stop = result, self.stack.size
                if first == stop:
                    break

    @cython.cfunc
    @cython.nogil
    def advance_from(
        self, node: cython.int, at: cython.int, origin: cython.int, forward: cython.bint
    ) -> cython.int:
        """The same from one position. Returns where the result begins."""
        first = self.stack.size
        push(self.stack, at)
        top = self.stack.size
        self.advance(node, first, top, origin, forward)
        self.lower(first, top)
        return first

    @cython.cfunc
    @cython.nogil
    def repeat(
        self,
        step: cython.pointer[Node],
        first: cython.int,
        stop: cython.int,
        origin: cython.int,
        forward: cython.bint,
    ) -> cython.void:
        result = newest = self.stack.size
        for item in range(first, stop):
            push(self.stack, self.stack.items[item])
        for done in range(step.most):
            top = self.stack.size
            if newest == top:
                break
            self.advance(self.operands[step.first], newest, top, origin, forward)
            if done < step.least:
                self.lower(result, top)
            else:
                # What was reached in fewer rounds has been followed further already.
                self.merge(result, top)
                newest = top

    @cython.cfunc
    @cython.nogil
    def reach(
        self, step: cython.pointer[Node], at: cython.int, forward: cython.bint
    ) -> cython.void:
        """Push the other end of each span of a simple step that begins, or ends, here."""
        if step.kind == c.TOKEN:
            self.follow_token(step, at, forward)
        elif step.kind != c.FILTER:
            self.follow_edges(step, at, forward)
        else:
            first = self.stack.size
            kept: cython.int = first
            if self.nodes[self.operands[step.first]].kind <= c.FILTER:
                self.reach(cython.address(self.nodes[self.operands[step.first]]), at, forward)
            else:
                self.advance_from(self.operands[step.first], at, at, forward)
            for item in range(first, self.stack.size):
                other, test = self.stack.items[item], step.first + 1
                while test < step.stop:
                    if not self.accepts(self.operands[test], min(at, other), max(at, other)):
                        break
                    test += 1
                self.stack.items[kept] = other
                kept += test == step.stop
            self.stack.size = kept

    @cython.cfunc
    @cython.nogil
    def follow_edges(
        self, step: cython.pointer[Node], at: cython.int, forward: cython.bint
    ) -> cython.void:
        if step.kind == c.SUPPLIED and not self.supplied[self.operands[step.first]]:
            self.supply(self.operands[step.first])
        junction = cython.address(self.chart.junctions[at, 1 if forward else 0])
        edge = junction.edge if junction.mask & step.mask else 0
        while edge:
            source = self.chart.source[edge]
            if (
                step.mask >> (source & 31) & 1
                and self.chart.rule[edge] < self.rule
                and find(self.members, cython.cast(uint64_t, step.least) << 32 | source) >= 0
            ):
                push(self.stack, self.chart.end[edge] if forward else self.chart.start[edge])
            edge = self.chart.next_from[edge] if forward else self.chart.next_to[edge]

    @cython.cfunc
    @cython.nogil
    def follow_token(
        self, step: cython.pointer[Node], at: cython.int, forward: cython.bint
    ) -> cython.void:
        if at == (self.passage.size if forward else 0):
            return
        token = self.tokens.at[at if forward else at - 1]
        near, near_bare = self.tokens.bounds[token], self.words.heads[token]
        far, far_bare = self.tokens.bounds[token + 1], self.words.tails[token]
        if not forward:
            near, near_bare, far, far_bare = far, far_bare, near, near_bare
        if at != near and at != near_bare:
            return
        push(self.stack, far)
        if far_bare != far:
            push(self.stack, far_bare)
        if step.most and mid_code(self.passage, far) and not mid_code(self.passage, near):
            while mid_code(self.passage, far):
                token += 1 if forward else -1
                far = self.tokens.bounds[token + 1 if forward else token]
            push(self.stack, far)

    @cython.cfunc
    @cython.nogil
    def accepts(self, node: cython.int, start: cython.int, end: cython.int) -> cython.bint:
        step = cython.address(self.nodes[node])
        if step.kind == c.REGEX:
            return self.fits_regex(step, start, end)
        if step.kind in (c.PREFIX, c.SUFFIX):
            return self.has_affix(node, start, end)
        if step.kind == c.NOT:
            # A word is not let through merely because it carries a clitic.
            head = self.words.heads[self.tokens.at[start]]
            if self.accepts(self.operands[step.first], start, end):
                return False
            return not (start < head < end and self.accepts(self.operands[step.first], head, end))
        first = self.stack.size
        if step.kind <= c.FILTER:
            self.reach(step, start, True)
        else:
            self.advance_from(node, start, start, True)
        found: cython.bint = False
        for item in range(first, self.stack.size):
            found |= self.stack.items[item] == end
        self.stack.size = first
        return found

    @cython.cfunc
    @cython.nogil
    def has_affix(self, node: cython.int, start: cython.int, end: cython.int) -> cython.bint:
        step = cython.address(self.nodes[node])
        for operand in range(step.first, step.stop):
            size = self.operands[operand]
            if size <= end - start:
                left = start if step.kind == c.PREFIX else end - size
                affix = (spelt_hash if step.most else folded_hash)(self.passage, left, left + size)
                if find(self.affixes, combine(affix, node)) >= 0:
                    return True
        return False

    @cython.cfunc
    @cython.nogil
    def fits_regex(
        self, step: cython.pointer[Node], start: cython.int, end: cython.int
    ) -> cython.bint:
        """The regex itself runs once for each shape of word: see letter_classes.py."""
        row = self.shape_rows[step.least]
        shape: uint64_t = step.least + 1
        for letter in range(start, end):
            code: uint64_t = self.passage.spelt[letter] if step.most else self.passage.codes[letter]
            if row >= 0 and code < self.letter_class.shape[0]:
                code = self.shapes[row, self.letter_class[code]]
                if not code:
                    return False
            shape = combine(shape, code)
        verdict: cython.int = find(self.verdicts, shape)
        if verdict < 0:
            verdict = self.run_regex(step.least, start, end)
            if self.verdicts.size >= VERDICTS_KEPT:
                self.verdicts.clear(VERDICTS_KEPT)
            elif 2 * self.verdicts.size > self.verdicts.mask:
                self.verdicts.widen()
            if not self.passage.failed:
                self.verdicts.add(shape, verdict)
        return verdict

    @cython.cfunc
    @cython.nogil
    def holds(
        self, node: cython.int, forward: cython.bint, start: cython.int, end: cython.int
    ) -> cython.bint:
        """Whether a context stands beside a match, or beyond a clitic that the match left out."""
        first, near = self.stack.size, end if forward else start
        far = self.tokens.bounds[self.tokens.at[end - 1] + 1 if forward else self.tokens.at[start]]
        push(self.stack, near)
        if far != near:
            push(self.stack, far)
        top = self.stack.size
        self.advance(node, first, top, c.NO_ORIGIN, forward)
        held: cython.bint = False
        for item in range(top, self.stack.size):
            held |= forward or self.words.opens[self.stack.items[item]] != DOUBTFUL
        self.stack.size = first
        return held

    @cython.cfunc
    @cython.nogil
    def merge(self, first: cython.int, middle: cython.int) -> cython.void:
        """Of the positions from `middle` up, drop those that stand before them from `first` on."""
        if self.stack.size - first < 2 or self.stack.size == middle:
            return
        self.stamp += 1
        for item in range(first, middle):
            self.seen[self.stack.items[item]] = self.stamp
        kept: cython.int = middle
        for item in range(middle, self.stack.size):
            at = self.stack.items[kept] = self.stack.items[item]
            kept += self.seen[at] != self.stamp
            self.seen[at] = self.stamp
        self.stack.size = kept

    @cython.cfunc
    @cython.nogil
    def lower(self, first: cython.int, middle: cython.int) -> cython.void:
        """Drop the range `first:middle` from under the top set."""
        if first < middle:
            for item in range(middle, self.stack.size):
                self.stack.items[item - middle + first] = self.stack.items[item]
            self.stack.size -= middle - first

    @cython.cfunc
    @cython.with_gil
    def run_regex(self, number: cython.int, start: cython.int, end: cython.int) -> cython.bint:
        try:
            return not self.passage.failed and self.supplier.fits(number, start, end, self.rule)
        except BaseException as error:
            self.passage.fail(error)
            return False

    @cython.cfunc
    @cython.with_gil
    def supply(self, source: cython.int) -> cython.void:
        self.supplied[source] = True
        try:
            for start, end in () if self.passage.failed else self.supplier.spans(source, self.rule):
                self.chart.add(start, end, source, -1)
        except BaseException as error:
            self.passage.fail(error)

    def ends(self, step: Any, at: int, origin: int, forward: bool = True) -> list[int]:
        """For the tools that explain a rule: where a step gets to from one position."""
        self.check(step, at, at)
        first = self.advance_from(step.node, at, origin, forward)
        found, self.stack.size = sorted(self.stack.items[first : self.stack.size]), first
        return found

    def passes(self, test: Any, start: int, end: int) -> bool:
        self.check(test, start, end)
        return start < end and self.accepts(test.node, start, end)

    def allows(self, context: Any, start: int, end: int) -> bool:
        self.check(context.steps, start, end)
        return start < end and context.wanted == self.holds(
            context.steps.node, context.forward, start, end
        )

    def check(self, step: Any, start: int, end: int) -> None:
        if not (0 <= step.node < len(self.nodes) and 0 <= start <= end <= self.passage.size):
            raise ValueError("no such step or span")
