"""A compiled rule, and how it is matched with its context."""

from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from rulener.arrays import NOTHING, Array, ranges, run_starts, sorted_unique
from rulener.errors import RulenerError
from rulener.grammar.edges import Board, flip, pair, unpair
from rulener.grammar.schema import RuleSpec
from rulener.grammar.steps import Sequence
from rulener.pack import PackFile
from rulener.text.clitics import DOUBTFUL, PLAUSIBLE
from rulener.text.fold import REGEX_SECONDS


@dataclass
class Context:
    key: str
    steps: Sequence
    forward: bool
    wanted: bool

    def holds(self, board: Board, starts: Array, ends: Array) -> Array:
        """The context is sought beside the match, and beyond a clitic that the match left out."""
        held = np.zeros(len(starts), bool)
        if self.steps.size(board):
            tokens, rows = board.tokens, -1 - np.arange(len(starts))
            near = ends if self.forward else starts
            far = (
                tokens.ends[tokens.at[ends - 1]]
                if self.forward
                else tokens.starts[tokens.at[starts]]
            )
            state = sorted_unique(np.append(pair(rows, near), pair(rows, far)))
            rows, reached = unpair(self.steps.advance(board, state, self.forward))
            held[-1 - rows[self.forward | (board.cuts.opens[reached] != DOUBTFUL)]] = True
        return held == self.wanted

    def edges(self, board: Board) -> Array:
        """The positions at which a match could touch this context."""
        tokens, cuts = board.tokens, board.cuts
        starts, ends = unpair(self.steps.everywhere(board))
        if self.forward:
            return sorted_unique(np.append(starts, cuts.tails[tokens.at[starts[starts > 0] - 1]]))
        inner = ends[ends < len(board.letters)]
        token = tokens.at[inner]
        _, later = ranges(inner, tokens.ends[token] - inner)
        return sorted_unique(np.append(inner, later[cuts.opens[later] == PLAUSIBLE]))


@dataclass
class Rule:
    """`label` is -1 for a building block. `needs` names the models that its steps ask for."""

    spec: RuleSpec
    file: PackFile
    line: int
    label: int
    pattern: Sequence
    contexts: list[Context]
    needs: set[str] = field(default_factory=set)
    example_lines: list[int] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.spec.name

    @property
    def path(self) -> Path:
        return self.file.path

    def match(self, board: Board) -> Array:
        try:
            keys = self._spans(board)
            for context in self.contexts:
                if len(keys):
                    keys = keys[context.holds(board, *unpair(keys))]
        except TimeoutError:
            raise RulenerError(
                f"a regex of the rule `{self.name}` ran past the limit of {REGEX_SECONDS:g} "
                "seconds. Bound its repeats, as in `{1,8}` for `+`.",
                self.path,
                self.line,
            ) from None
        return keys

    def _spans(self, board: Board) -> Array:
        """Start from the pattern or, where that is rarer, from a context that it must have."""
        least, rarest = self.pattern.size(board), None
        for context in self.contexts:
            if least and context.wanted and (size := 4 * context.steps.size(board)) < least:
                least, rarest = size, context
        if not least:
            return NOTHING
        if rarest is None:
            return self.pattern.everywhere(board)
        at = rarest.edges(board)
        found = self.pattern.advance(board, pair(at, at), not rarest.forward)
        return flip(found) if rarest.forward else found


def as_names(board: Board, keys: Array) -> Array:
    """The matches that are whole words; of those over the same tokens, the one without clitics."""
    starts, ends = unpair(keys)
    tokens, cuts, letters = board.tokens, board.cuts, board.letters
    whole = (cuts.opens[starts] >= PLAUSIBLE) & (cuts.closes[ends] >= PLAUSIBLE)
    whole &= ~(letters.mid_character[starts] | letters.mid_character[ends])
    first, last = tokens.at[starts], tokens.at[ends - 1]
    misfit = 2 * (starts != cuts.heads[first]) + (ends != cuts.tails[last])
    if not misfit.any():
        return keys[whole]
    rows = whole.nonzero()[0]
    spans = pair(first, last)
    rows = rows[(spans[rows] * 4 + misfit[rows]).argsort(kind="stable")]
    return np.sort(keys[rows[run_starts(spans[rows])]])
