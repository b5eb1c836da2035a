"""All rules, run in order over the chart.

A rule is tried only where it can start. Those places are found from its rarest required step, in
its pattern or its context, by going back over the steps before that one. A node's `size` is about
how many spans it has in this passage, and 0 if it has none.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memset
from cython.cimports.rulener.arrays.hashing import HashMap, combine
from cython.cimports.rulener.arrays.rows import Stack, Stage, push
from cython.cimports.rulener.grammar import constants as c
from cython.cimports.rulener.grammar.chart import Chart, Spans
from cython.cimports.rulener.grammar.patterns import Patterns
from cython.cimports.rulener.text.constants import PLAUSIBLE
from cython.cimports.rulener.text.passage import Passage, mid_character
from cython.cimports.rulener.text.tokens import TokenRows
from cython.cimports.rulener.text.words import Words

Rule = cython.struct(
    pattern=cython.int,
    label=cython.int,
    blocks=cython.int,
    hides=cython.int,
    backs=cython.int,
    first=cython.int,
    stop=cython.int,
)
Context = cython.struct(node=cython.int, forward=cython.int, wanted=cython.int)

ENDLESS = cython.declare(cython.int, 1 << 28)
# Going back from a context costs more than starting from the pattern.
CONTEXT_COST = cython.declare(cython.int, 2)


@cython.cfunc
@cython.inline
@cython.nogil
def bit(number: cython.int) -> uint64_t:
    return cython.cast(uint64_t, 1) << (number & 63)


@cython.final
@cython.cclass
class Matcher(Stage):
    """`entities` are those known before the rules run, by label.

    `found` takes every match. Its `kind` is 1 for those that become candidates.

    With `guesses`, the other candidates, a built-in rule that proposes only `backs` those: it is
    tried where one starts, and later rules see no other match of it. `thorough` finds those too.
    """

    found = cython.declare(Spans, visibility="readonly")
    thorough = cython.declare(cython.bint, visibility="public")
    entities: Spans
    guesses: Spans
    guessed: uint64_t[:, ::1]
    lookup_sizes: cython.int[::1]
    passage: Passage
    tokens: TokenRows
    words: Words
    patterns: Patterns
    chart: Chart
    stack: Stack
    rules: cython.const[Rule][::1]
    contexts: cython.const[Context][::1]
    first_label: cython.int
    first_rule: cython.int
    class_screens: cython.const[uint64_t][::1]
    screens: uint64_t[::1]
    screened: cython.int[::1]
    any_screen: uint64_t
    longest: cython.int[::1]
    same_tokens: HashMap

    def __init__(self, patterns: Patterns, entities: Spans, guesses: Any, program: Any) -> None:
        self.patterns, self.chart, self.stack = patterns, patterns.chart, patterns.stack
        self.passage, self.tokens, self.words = patterns.passage, patterns.tokens, patterns.words
        self.entities, self.guesses, self.found = entities, guesses, Spans()
        self.guessed = np.zeros((self.passage.capacity + 2, 2), np.uint64)
        self.lookup_sizes = np.zeros(program.lookups + 1, np.int32)
        self.rules, self.contexts = program.rule_rows, program.contexts
        self.first_label, self.first_rule = program.first_label, program.first_rule
        self.class_screens, self.screened = program.classes.screens, np.zeros(64, np.int32)
        self.screens = np.zeros(self.passage.capacity + 2, np.uint64)
        self.longest = np.zeros(self.passage.capacity + 2, np.int32)
        self.same_tokens = HashMap(1 << 10)

    @cython.cfunc
    @cython.nogil
    def run(self) -> cython.void:
        self.found.size = 0
        self.patterns.begin()
        for row in range(self.entities.size):
            source = self.first_label + self.entities.kind[row]
            self.chart.add(self.entities.start[row], self.entities.end[row], source, -1)
        self.screen_tokens()
        memset(cython.address(self.lookup_sizes[0]), 0xFF, 4 * self.lookup_sizes.shape[0])
        if self.guesses is not None:
            self.note_guesses()
        for number in range(self.rules.shape[0]):
            self.patterns.rule, first = number, self.found.size
            self.push_starts(cython.address(self.rules[number]))
            for item in range(self.stack.size):
                self.match_at(number, self.stack.items[item])
            self.stack.size = 0
            if self.found.overflowed or self.chart.overflowed or self.stack.overflowed:
                return
            if self.found.size > first:
                self.record(number, first)

    @cython.cfunc
    @cython.nogil
    def note_guesses(self) -> cython.void:
        """For each token, bits for the labels that start there, and for those with a length."""
        memset(cython.address(self.guessed[0, 0]), 0, 16 * (self.tokens.size + 1))
        for row in range(self.guesses.size):
            start, label = self.guesses.start[row], self.guesses.kind[row]
            self.guessed[self.tokens.at[start], 0] |= bit(label)
            self.guessed[self.tokens.at[start], 1] |= self.span_bit(
                start, self.guesses.end[row], label
            )

    @cython.cfunc
    @cython.inline
    @cython.nogil
    def span_bit(self, start: cython.int, end: cython.int, label: cython.int) -> uint64_t:
        return bit(5 * (self.tokens.at[end - 1] - self.tokens.at[start]) + label)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    def counts(
        self, rule: cython.pointer[cython.const[Rule]], start: cython.int, end: cython.int
    ) -> cython.bint:
        if self.guesses is None or not rule.backs:
            return True
        return self.guessed[self.tokens.at[start], 1] & self.span_bit(start, end, rule.label) != 0

    @cython.cfunc
    @cython.nogil
    def screen_tokens(self) -> cython.void:
        """For each token, the regexes that its first and its last bare letter leave possible."""
        self.any_screen = 0
        for token in range(self.tokens.size):
            first = self.passage.codes[self.words.heads[token]]
            last = self.passage.codes[self.words.tails[token] - 1]
            self.screens[token] = self.screen(first) & self.screen(last)
            self.any_screen |= self.screens[token]
        memset(cython.address(self.screened[0]), 0, 4 * 64)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    def screen(self, code: cython.int) -> uint64_t:
        if code < self.patterns.letter_class.shape[0]:
            return self.class_screens[self.patterns.letter_class[code]]
        return ~cython.cast(uint64_t, 0)

    @cython.cfunc
    @cython.nogil
    def measure(self, node: cython.int) -> cython.int:
        step = cython.address(self.patterns.nodes[node])
        operands = cython.address(self.patterns.operands[0])
        size: cython.int = 0
        if step.empty:
            size = ENDLESS
        elif step.kind == c.LOOKUP and self.lookup_sizes[step.least] >= 0:
            size = self.lookup_sizes[step.least]
        elif step.kind == c.LOOKUP:
            for at in range(step.first, step.stop):
                size += self.chart.counts[operands[at]]
            # Only labels and rules gain spans as the rules run.
            if step.first < step.stop and operands[step.first] < self.first_label:
                self.lookup_sizes[step.least] = size
        elif step.kind == c.SUPPLIED:
            # Not looked up, so that a rule whose words are missing runs no model.
            size = self.tokens.size
        elif step.kind == c.TOKEN:
            if self.any_screen >> step.least & 1 and not self.screened[step.least]:
                for token in range(self.tokens.size):
                    size += self.screens[token] >> step.least & 1
                self.screened[step.least] = size
            size = self.screened[step.least]
        elif step.kind == c.ONE_OF:
            for at in range(step.first, step.stop):
                size = min(size + self.measure(operands[at]), ENDLESS - 1)
        elif step.kind == c.SEQUENCE:
            size = ENDLESS
            for at in range(step.first, step.stop):
                size = min(size, self.measure(operands[at]))
                if not size:
                    break
        else:
            size = self.measure(operands[step.first])
        step.size = size
        return size

    @cython.cfunc
    @cython.nogil
    def push_starts(self, rule: cython.pointer[cython.const[Rule]]) -> cython.void:
        least, rarest = self.measure(rule.pattern), -1
        for at in range(rule.first, rule.stop):
            if least and self.contexts[at].wanted:
                size = CONTEXT_COST * self.measure(self.contexts[at].node)
                if size < least:
                    least, rarest = size, at
        if (
            self.guesses is not None
            and rule.backs
            and not self.thorough
            and 4 * least > self.guesses.size
        ):
            self.push_guessed(rule.label)
        elif least and rarest < 0:
            self.push_node_starts(rule.pattern)
        elif least:
            context = self.contexts[rarest]
            self.push_node_starts(context.node)
            if not context.forward:
                self.move_over(context.node, 0, True)
            self.cross_clitics(context.forward)
            if context.forward:
                self.move_over(rule.pattern, 0, False)

    @cython.cfunc
    @cython.nogil
    def push_guessed(self, label: cython.int) -> cython.void:
        for token in range(self.tokens.size):
            if self.guessed[token, 0] & bit(label):
                for at in range(self.tokens.bounds[token], self.tokens.bounds[token + 1]):
                    if self.words.opens[at]:
                        push(self.stack, at)

    @cython.cfunc
    @cython.nogil
    def push_node_starts(self, node: cython.int) -> cython.void:
        """At least the positions at which the node matches, each once."""
        step, result = cython.address(self.patterns.nodes[node]), self.stack.size
        operands = cython.address(self.patterns.operands[0])
        if step.kind <= c.SUPPLIED:
            if step.kind == c.SUPPLIED and not self.patterns.supplied[operands[step.first]]:
                self.patterns.supply(operands[step.first])
            for at in range(step.first, step.stop):
                edge = self.chart.first_of[operands[at]]
                while edge:
                    push(self.stack, self.chart.start[edge])
                    edge = self.chart.next_alike[edge]
        elif step.kind == c.TOKEN:
            for token in range(self.tokens.size):
                if self.screens[token] >> step.least & 1:
                    push(self.stack, self.tokens.bounds[token])
                    push(self.stack, self.words.heads[token])
        elif step.kind == c.ONE_OF:
            for at in range(step.first, step.stop):
                if self.patterns.nodes[operands[at]].size:
                    self.push_node_starts(operands[at])
        else:
            anchor = step.first
            while (
                step.kind == c.SEQUENCE and self.patterns.nodes[operands[anchor]].size > step.size
            ):
                anchor += 1
            self.push_node_starts(operands[anchor])
            for at in range(anchor - 1, step.first - 1, -1):
                self.move_over(operands[at], result, False)
            return
        self.patterns.merge(result, result)

    @cython.cfunc
    @cython.nogil
    def move_over(self, node: cython.int, first: cython.int, forward: cython.bint) -> cython.void:
        """Replace the top set by what the node reaches from it."""
        top = self.stack.size
        self.patterns.advance(node, first, top, c.ANY_ORIGIN, forward)
        self.patterns.lower(first, top)

    @cython.cfunc
    @cython.nogil
    def cross_clitics(self, back: cython.bint) -> cython.void:
        """A match may leave out a clitic between itself and its context."""
        for item in range(self.stack.size):
            at = self.stack.items[item]
            if at != (0 if back else self.passage.size):
                token = self.tokens.at[at - 1 if back else at]
                for cut in range(self.tokens.bounds[token] + 1, self.tokens.bounds[token + 1]):
                    if self.words.opens[cut] or self.words.closes[cut]:
                        push(self.stack, cut)
        self.patterns.merge(0, 0)

    @cython.cfunc
    @cython.nogil
    def match_at(self, number: cython.int, start: cython.int) -> cython.void:
        if start == self.passage.size or self.found.overflowed:
            return
        rule = cython.address(self.rules[number])
        backs: cython.bint = self.guesses is not None and rule.backs and not self.thorough
        if backs and not self.guessed[self.tokens.at[start], 0] & bit(rule.label):
            return
        first = self.patterns.advance_from(rule.pattern, start, start, True)
        if first < self.stack.size and self.allows(rule, False, start, start + 1):
            for item in range(first, self.stack.size):
                end = self.stack.items[item]
                wanted: cython.bint = start < end and (
                    self.thorough or self.counts(rule, start, end)
                )
                if wanted and self.allows(rule, True, start, end):
                    self.found.add(start, end, 0, number)
        self.stack.size = first

    @cython.cfunc
    @cython.nogil
    def allows(
        self,
        rule: cython.pointer[cython.const[Rule]],
        forward: cython.bint,
        start: cython.int,
        end: cython.int,
    ) -> cython.bint:
        """Whether the contexts on one side are as the rule wants them."""
        for at in range(rule.first, rule.stop):
            context = self.contexts[at]
            if context.forward != forward:
                continue
            if self.patterns.holds(context.node, forward, start, end) != context.wanted:
                return False
        return True

    @cython.cfunc
    @cython.nogil
    def record(self, number: cython.int, first: cython.int) -> cython.void:
        """Put a rule's matches on the chart, for the rules after it."""
        rule = cython.address(self.rules[number])
        if rule.label >= 0:
            self.choose_names(first)
        for row in range(first, self.found.size):
            start, end = self.found.start[row], self.found.end[row]
            self.chart.add(start, end, self.first_rule + number, -1)
            if self.found.kind[row] and not rule.blocks and self.counts(rule, start, end):
                self.chart.add(start, end, self.first_label + rule.label, number)
        if rule.hides:
            self.hide(rule.label, first)

    @cython.cfunc
    @cython.nogil
    def choose_names(self, first: cython.int) -> cython.void:
        """The matches that are whole words; of those over the same tokens, the barest."""
        misfits: cython.bint = False
        for row in range(first, self.found.size):
            start, end = self.found.start[row], self.found.end[row]
            whole: cython.bint = self.words.opens[start] >= PLAUSIBLE <= self.words.closes[end]
            split: cython.bint = mid_character(self.passage, start) or mid_character(
                self.passage, end
            )
            self.found.kind[row] = whole and not split
            misfits |= self.misfit(row) > 0
        if not misfits or not self.same_tokens.renew(self.found.size - first):
            return
        for row in range(first, self.found.size):
            if self.found.kind[row]:
                tokens = combine(
                    self.tokens.at[self.found.start[row]], self.tokens.at[self.found.end[row] - 1]
                )
                other = self.same_tokens.add(tokens, row)
                if other != row and self.misfit(row) < self.misfit(other):
                    self.found.kind[other] = False
                    self.same_tokens.put(tokens, row)
                elif other != row:
                    self.found.kind[row] = False

    @cython.cfunc
    @cython.nogil
    def misfit(self, row: cython.int) -> cython.int:
        start, end = self.found.start[row], self.found.end[row]
        head, tail = (
            self.words.heads[self.tokens.at[start]],
            self.words.tails[self.tokens.at[end - 1]],
        )
        return 2 * (start != head) + (end != tail)

    @cython.cfunc
    @cython.nogil
    def hide(self, label: cython.int, first: cython.int) -> cython.void:
        """Later rules do not see an entity that a user's block of at least its length overlaps."""
        memset(cython.address(self.longest[0]), 0, 4 * self.passage.size)
        for row in range(first, self.found.size):
            start, end = self.found.start[row], self.found.end[row]
            for letter in range(start, end if self.found.kind[row] else start):
                self.longest[letter] = max(self.longest[letter], end - start)
        for edge in range(1, self.chart.size):
            own = self.chart.source[edge] - self.first_label
            if 0 <= own < self.first_rule - self.first_label and (own == label or not label):
                start, end = self.chart.start[edge], self.chart.end[edge]
                for letter in range(start, end):
                    if self.longest[letter] >= end - start:
                        self.chart.rule[edge] = ENDLESS
