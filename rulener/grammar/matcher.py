"""All rules, run in order over a batch."""

import numpy as np

from rulener.annotate.layers import Layers
from rulener.arrays import Array, HashIndex, sorted_unique
from rulener.grammar.compiler import Compiler
from rulener.grammar.edges import Board, pair, unpair
from rulener.grammar.rule import Rule, as_names
from rulener.intervals import greatest_within, longest_over
from rulener.labels import EVERY_LABEL
from rulener.lexicon.scanner import Scanner
from rulener.settings import PackSettings
from rulener.text.letters import hash_of


class Matcher:
    def __init__(
        self, rules: list[Rule], compiler: Compiler, scanner: Scanner, settings: PackSettings
    ) -> None:
        self.rules = rules
        lexicons = [lexicon.name for lexicon in scanner.lexicons]
        for step in compiler.listed:
            step.sources = [len(lexicons) + number for number in step.word_sets]
            step.sources += [n for n, name in enumerate(lexicons) if name in step.lexicons]
        self.sees_entities = any(kind == "entity" for kind, *_ in compiler.mentions)

        forms = {form for clitic in settings.clitics for form in clitic.before}
        asked = {number for step in compiler.listed for number in step.word_sets}
        sets_of = {
            form: [len(lexicons) + n for n in sorted(asked) if form in scanner.word_sets[n].words]
            for form in sorted(forms)
        }
        sets_of = {scanner.folder.fold(form): sets for form, sets in sets_of.items() if sets}
        hashes = np.array([hash_of(form) for form in sets_of], np.uint64)
        self._clitic_sets = (HashIndex(hashes), list(sets_of.values()))

    def __call__(
        self, layers: Layers, starts: Array, ends: Array, labels: Array
    ) -> tuple[Board, list[tuple[int, Array]]]:
        """Given the entities known so far, the matches of each labelled rule that has any."""
        board = Board(layers, self._clitic_sets)
        keys = pair(starts, ends)
        for label in sorted_unique(labels).tolist():
            board.entities[label] = [sorted_unique(keys[labels == label])]
        found = []
        for number, rule in enumerate(self.rules):
            if not len(keys := rule.match(board)):
                continue
            board.found[rule.name] = keys
            if rule.label >= 0:
                found.append((number, names := as_names(board, keys)))
                if rule.spec.action != "block":
                    board.entities.setdefault(rule.label, []).append(names)
                elif not rule.file.built_in:
                    _hide(board, rule.label, names)
        return board, found


def _hide(board: Board, label: int, blocks: Array) -> None:
    """Later rules do not build on an entity that a user's block of at least its length overlaps."""
    longest = longest_over(*unpair(blocks), len(board.letters) + 1)
    for own, sets in board.entities.items():
        for number, keys in enumerate(sets if label in (own, EVERY_LABEL) else ()):
            starts, ends = unpair(keys)
            sets[number] = keys[greatest_within(longest, starts, ends) < ends - starts]
