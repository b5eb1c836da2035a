"""All rules as one flat program of nodes.

A node has a `kind` and the range `first:stop` of `operands`: its children, the sources of the spans
that it looks up, or the sizes of its affixes. `least` and `most` bound a repeat. Other kinds keep a
number in `least`: a capture's name, a regex, the bit by which a token is screened, or a
set of sources, which `members` pairs with each of them. Their `most`
is 1 for an exact test, and for a token that may be a code.

A source is whatever puts spans on the chart: a lexicon, a class of words, a label, a rule, or a
step whose spans Python supplies, numbered in that order.
"""

import numpy as np

from rulener.arrays.hashing import HashMap, combined, hash_of
from rulener.grammar import constants as c
from rulener.grammar import steps
from rulener.grammar.letter_classes import LetterClasses
from rulener.grammar.rule import Rule
from rulener.lexicon.scanner import Scanner

NODE = np.dtype(
    [("mask", np.uint64)]
    + [(name, np.int32) for name in ("kind", "first", "stop", "least", "most", "empty")]
    + [(name, np.int32) for name in ("captures", "size")]
)
RULE = np.dtype(
    [(name, np.int32) for name in ("pattern", "label", "blocks", "hides", "backs", "first", "stop")]
)
CONTEXT = np.dtype([(name, np.int32) for name in ("node", "forward", "wanted")])


class Program:
    """`asked` marks the sources that some step looks up. `extra` are steps outside any rule."""

    def __init__(
        self, rules: list[Rule], extra: list[steps.Step], scanner: Scanner, labels: int
    ) -> None:
        self.rules, self._scanner = rules, scanner
        self.first_label = len(scanner.lexicons) + len(scanner.word_classes)
        self.first_rule = self.first_label + labels
        self.first_supplied = self.first_rule + len(rules)
        self._classes: list[list[int]] = [[] for _ in scanner.word_sets]
        for source, sets in enumerate(scanner.word_classes, len(scanner.lexicons)):
            for number in sets:
                self._classes[number].append(source)
        self._lookups: dict[tuple[int, ...], int] = {}
        self.numbers = {rule.name: number for number, rule in enumerate(rules)}
        self.supplied: list[steps.Annotated | steps.TextRegex] = []
        self.capture_names: dict[str, int] = {}
        roots = [
            step for rule in rules for step in (rule.pattern, *(x.steps for x in rule.contexts))
        ]
        self._regexes = {test: 0 for root in (*roots, *extra) for test in _regexes(root)}
        self.regexes = list(self._regexes)
        self._regexes.update((test, number) for number, test in enumerate(self.regexes))
        self.classes = LetterClasses.of(self.regexes)

        self._nodes: list[tuple[int, ...]] = []
        self._operands: list[int] = []
        self._asked: set[int] = set()
        self._affixes: list[int] = []
        for root in (*roots, *extra):
            self._add(root)
        self.nodes, self.operands = np.array(self._nodes, NODE), np.array(self._operands, np.int32)
        self.asked = np.zeros(self.first_supplied + len(self.supplied), np.uint8)
        self.asked[list(self._asked)] = True
        self.affixes = HashMap.of(self._affixes)
        pairs = [own << 32 | source for sources, own in self._lookups.items() for source in sources]
        self.members, self.lookups = HashMap.of(pairs), len(self._lookups)
        self._add_rules()
        self._add_clitics()

    def _add_rules(self) -> None:
        rows: list[tuple[int, ...]] = []
        contexts: list[tuple[int, ...]] = []
        for rule in self.rules:
            first, blocks = len(contexts), rule.spec.action == "block"
            contexts += [(each.steps.node, each.forward, each.wanted) for each in rule.contexts]
            named = self.asked[self.first_rule + len(rows)]
            backs = rule.file.built_in and rule.spec.action == "propose" and not named
            hides = blocks and not rule.file.built_in
            rows.append((rule.pattern.node, rule.label, blocks, hides, backs, first, len(contexts)))
        self.rule_rows, self.contexts = np.array(rows, RULE), np.array(contexts, CONTEXT)

    def _add_clitics(self) -> None:
        """For each clitic that is also a word of some set (و), a range of its sources."""
        scanner = self._scanner
        sets_of: dict[int, list[int]] = {}
        for form in sorted({form for each in scanner.settings.clitics for form in each.before}):
            for source in scanner.sources_of(form):
                if self.asked[source]:
                    sets_of.setdefault(hash_of(scanner.alphabet.fold(form)), []).append(source)
        self.clitics = HashMap.of(list(sets_of))
        self.clitic_bounds = np.cumsum([0, *map(len, sets_of.values())], dtype=np.int32)
        self.clitic_sources = np.array([n for own in sets_of.values() for n in own], np.int32)

    def capture_name(self, name: str) -> int:
        return self.capture_names.setdefault(name, len(self.capture_names))

    def _add(self, step: steps.Step, screen: int = c.UNSCREENED) -> int:
        least = most = mask = 0
        if isinstance(step, steps.Filtered):
            own = [self._regexes[test] for test in step.tests if isinstance(test, steps.TokenRegex)]
            screen = self.classes.screen(own[0]) if own else screen
        inherited = screen if isinstance(step, steps.Filtered) else c.UNSCREENED
        operands = [self._add(child, inherited) for child in step.children]
        match step:
            case steps.Listed() | steps.OfLabel() | steps.OfRule():
                kind, operands = c.LOOKUP, self._sources(step)
            case steps.Annotated() | steps.TextRegex():
                kind, operands = c.SUPPLIED, [self.first_supplied + len(self.supplied)]
                self.supplied.append(step)
                for name in step.pattern.groupindex if isinstance(step, steps.TextRegex) else ():
                    self.capture_name(name)
            case steps.AnyToken():
                kind, least, most = c.TOKEN, screen, step.codes
            case steps.Affix():
                kind, most = c.PREFIX if step.front else c.SUFFIX, step.exact
                operands = sorted({len(affix) for affix in step.affixes})
                hashes = np.array([hash_of(affix) for affix in step.affixes], np.uint64)
                self._affixes += combined(hashes, len(self._nodes)).tolist()
            case steps.TokenRegex():
                kind, least, most = c.REGEX, self._regexes[step], step.exact
            case steps.Repeat():
                kind, least, most = c.REPEAT, step.least, step.most
            case steps.Capture():
                kind, least = c.CAPTURE, self.capture_name(step.name)
            case _:
                kind = _KINDS[type(step)]
        if kind <= c.SUPPLIED:
            self._asked.update(operands)
            mask = sum({1 << source % 32 for source in operands})
            least = self._lookups.setdefault(tuple(operands), len(self._lookups))
        first, step.node = len(self._operands), len(self._nodes)
        self._operands += operands
        traits = (least, most, step.can_be_empty, step.has_captures, 0)
        self._nodes.append((mask, kind, first, len(self._operands), *traits))
        return step.node

    def _sources(self, step: steps.Listed | steps.OfLabel | steps.OfRule) -> list[int]:
        if isinstance(step, steps.OfLabel):
            return [self.first_label + label for label in step.labels]
        if isinstance(step, steps.OfRule):
            return [self.first_rule + self.numbers[n] for n in step.patterns if n in self.numbers]
        lexicons = self._scanner.lexicons
        named = [n for n, lexicon in enumerate(lexicons) if lexicon.name in step.lexicons]
        step.sources = named + sorted({n for own in step.word_sets for n in self._classes[own]})
        return list(step.sources)


_KINDS: dict[type, int] = {
    steps.Filtered: c.FILTER,
    steps.Series: c.SEQUENCE,
    steps.OneOf: c.ONE_OF,
    steps.Not: c.NOT,
}


def _regexes(step: steps.Step) -> list[steps.TokenRegex]:
    if isinstance(step, steps.TokenRegex):
        return [step]
    return [test for child in step.children for test in _regexes(child)]
