"""The captures within a span that a rule is known to match. They are recovered for winners only."""

from typing import Any

import cython
import numpy as np
from cython.cimports.rulener.arrays.rows import Stack, push
from cython.cimports.rulener.grammar import constants as c
from cython.cimports.rulener.grammar.chart import Spans
from cython.cimports.rulener.grammar.patterns import Node, Patterns


@cython.cclass
class Captures(Spans):
    """A row's `kind` is the number of its name. `sets` marks where sets begin on the stack."""

    def __init__(self, patterns: Patterns, program: Any) -> None:
        super().__init__()
        self.patterns, self.stack, self.sets = patterns, patterns.stack, Stack()
        self.pattern_of = np.ascontiguousarray(program.rule_rows["pattern"])
        self.first_rule = program.first_rule

    @cython.cfunc
    @cython.nogil
    def of_rule(self, rule: cython.int, start: cython.int, end: cython.int) -> cython.void:
        outer, self.patterns.rule = self.patterns.rule, rule
        self.of_node(self.pattern_of[rule], start, end)
        self.patterns.rule = outer

    @cython.cfunc
    @cython.nogil
    def of_node(self, node: cython.int, start: cython.int, end: cython.int) -> cython.void:
        step = cython.address(self.patterns.nodes[node])
        operands = cython.address(self.patterns.operands[0])
        if not step.captures or start >= end or self.stack.overflowed:
            return
        if step.kind == c.CAPTURE:
            self.add(start, end, step.least, self.patterns.rule)
        if step.kind == c.SUPPLIED:
            self.of_regex(operands[step.first], start, end)
        elif step.kind == c.LOOKUP:
            for at in range(step.first, step.stop):
                edge = self.patterns.chart.junctions[start, 1].edge
                while edge:
                    if (
                        self.patterns.chart.source[edge] == operands[at]
                        and self.patterns.chart.end[edge] == end
                    ):
                        self.of_rule(operands[at] - self.first_rule, start, end)
                        return
                    edge = self.patterns.chart.next_from[edge]
        elif step.kind == c.ONE_OF:
            at = step.first
            while at < step.stop - 1 and not self.patterns.accepts(operands[at], start, end):
                at += 1
            self.of_node(operands[at], start, end)
        elif step.kind == c.SEQUENCE or (step.kind == c.REPEAT and step.most > 1):
            self.of_rounds(step, start, end)
        else:
            self.of_node(operands[step.first], start, end)

    @cython.cfunc
    @cython.nogil
    def of_rounds(
        self, step: cython.pointer[Node], start: cython.int, end: cython.int
    ) -> cython.void:
        """Each step, or round of a repeat, takes the longest span that lets the rest match."""
        operands = cython.address(self.patterns.operands[step.first])
        repeats: cython.bint = step.kind == c.REPEAT
        count = step.most if repeats else step.stop - step.first
        bottom, first_set = self.stack.size, self.sets.size
        # From the last step back: the positions from which what follows it reaches the end.
        push(self.sets, bottom)
        push(self.stack, end)
        for number in range(count - 1, 0, -1):
            first, top = self.sets.items[self.sets.size - 1], self.stack.size
            push(self.sets, top)
            self.patterns.advance(operands[0 if repeats else number], first, top, end, False)
            if repeats and number >= step.least:
                for item in range(first, top):
                    push(self.stack, self.stack.items[item])
                self.patterns.merge(top, top)
        for number in range(count):
            self.sets.size -= 1
            node, rest = operands[0 if repeats else number], self.sets.items[self.sets.size]
            stop = end if number == count - 1 else self.longest(node, start, rest, self.stack.size)
            self.stack.size = rest
            self.of_node(node, start, stop)
            start = stop
        self.stack.size, self.sets.size = bottom, first_set

    @cython.cfunc
    @cython.nogil
    def longest(
        self, node: cython.int, start: cython.int, first: cython.int, stop: cython.int
    ) -> cython.int:
        """The farthest end of the node that lies in the set `first:stop`."""
        farthest = start
        reached = self.patterns.advance_from(node, start, start, True)
        for item in range(reached, self.stack.size):
            for viable in range(first, stop):
                if self.stack.items[item] == self.stack.items[viable]:
                    farthest = max(farthest, self.stack.items[item])
        return farthest

    @cython.cfunc
    @cython.with_gil
    def of_regex(self, source: cython.int, start: cython.int, end: cython.int) -> cython.void:
        try:
            for name, first, stop in self.patterns.supplier.groups(source, start, end):
                self.add(first, stop, name, self.patterns.rule)
        except BaseException as error:
            self.patterns.passage.fail(error)
