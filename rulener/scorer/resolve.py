"""Who wins: accepted matches by rank, then the best set of scored proposals around them."""

import cython
import numpy as np
from cython.cimports.libc.string import memset
from cython.cimports.rulener.arrays.rows import Rows, Stack, Stage, add_row, push
from cython.cimports.rulener.lexicon.constants import ACCEPT
from cython.cimports.rulener.scorer import constants as c
from cython.cimports.rulener.scorer.candidates import CandidateRows
from cython.cimports.rulener.scorer.proposals import ProposalRows
from cython.cimports.rulener.text.constants import CHARACTER
from cython.cimports.rulener.text.tokens import TokenRows

# A guess that only adds a character to a name of the user's list must score this much.
NEAR_CERTAIN = cython.declare(cython.double, 0.97)


@cython.cclass
class WinnerRows(Rows):
    """In the order of the text: the `candidate` that gave each its span, and its `score`."""

    def __init__(self) -> None:
        super().__init__(candidate=np.int32, score=np.int32)


@cython.cclass
class Ranking(Stack):
    """Candidates in the order of their first tokens, of which `choose` keeps the best-ranked.

    `owner` is the candidate + 1 that holds each letter, while a group is being settled.
    """

    def __init__(self, candidates: CandidateRows) -> None:
        super().__init__()
        self.candidates, self.size = candidates, 0
        self.owner = np.zeros(candidates.tokens.passage.capacity + 2, np.int32)

    @cython.cfunc
    @cython.nogil
    def choose(self) -> cython.void:
        first = kept = 0
        while first < self.size:
            stop, reach = first + 1, self.candidates.last[self.items[first]]
            while stop < self.size and self.candidates.first[self.items[stop]] <= reach:
                reach = max(reach, self.candidates.last[self.items[stop]])
                stop += 1
            if stop == first + 1:
                self.items[kept] = self.items[first]
                kept += 1
            else:
                kept = self.settle(first, stop, kept)
            first = stop
        self.size = kept

    @cython.cfunc
    @cython.nogil
    def settle(self, first: cython.int, stop: cython.int, kept: cython.int) -> cython.int:
        """Of a group that overlaps, each by rank takes its place if that is free."""
        left = right = self.candidates.start[self.items[first]]
        # Shell sort: most groups have two or three members, and a few have thousands.
        gap = stop - first
        while gap > 1:
            gap = gap * 5 // 11 if gap > 4 else 1
            for item in range(first + gap, stop):
                row, at = self.items[item], item
                while at - gap >= first and self.outranks(row, self.items[at - gap]):
                    self.items[at] = self.items[at - gap]
                    at -= gap
                self.items[at] = row
        for item in range(first, stop):
            start, end = (
                self.candidates.start[self.items[item]],
                self.candidates.end[self.items[item]],
            )
            letter = start
            while letter < end and not self.owner[letter] and not self.owner[end - 1]:
                letter += 1
            if letter == end:
                left, right = min(left, start), max(right, end)
                for letter in range(start, end):
                    self.owner[letter] = self.items[item] + 1
        for letter in range(left, right):
            if self.owner[letter] and self.owner[letter] != self.owner[letter + 1]:
                self.items[kept] = self.owner[letter] - 1
                kept += 1
            self.owner[letter] = 0
        return kept

    @cython.cfunc
    @cython.nogil
    def outranks(self, row: cython.int, other: cython.int) -> cython.bint:
        """By priority, length, nearness to the user, position, and the order of the files."""
        if self.candidates.priority[row] != self.candidates.priority[other]:
            return self.candidates.priority[row] > self.candidates.priority[other]
        start, other_start = self.candidates.start[row], self.candidates.start[other]
        longer = self.candidates.end[row] - start - (self.candidates.end[other] - other_start)
        if longer:
            return longer > 0
        source, other_source = self.candidates.source[row], self.candidates.source[other]
        deeper = (
            self.candidates.sources[source, c.DEPTH]
            - self.candidates.sources[other_source, c.DEPTH]
        )
        if deeper:
            return deeper < 0
        if start != other_start:
            return start < other_start
        if source != other_source:
            return source < other_source
        return self.candidates.sense[row] < self.candidates.sense[other]


@cython.final
@cython.cclass
class Resolver(Stage):
    """Unless `scored`, proposals too go by rank, and score 1. They need the `least` score."""

    winners = cython.declare(WinnerRows, visibility="readonly")
    accepted = cython.declare(Ranking, visibility="readonly")
    least = cython.declare(cython.double, visibility="public")
    tokens: TokenRows
    candidates: CandidateRows
    proposals: ProposalRows
    ranked: Ranking
    scored: cython.bint
    holder: cython.int[::1]
    best: cython.double[::1]
    chosen: cython.int[::1]

    def __init__(self, candidates: CandidateRows, proposals: ProposalRows, scored: bool) -> None:
        self.tokens, self.candidates, self.proposals = candidates.tokens, candidates, proposals
        self.winners, self.scored = WinnerRows(), scored
        self.accepted, self.ranked = Ranking(candidates), Ranking(candidates)
        room = self.tokens.passage.capacity + 2
        self.holder, self.chosen = np.zeros((2, room), np.int32)
        self.best = np.zeros(room)

    @cython.cfunc
    @cython.nogil
    def run(self) -> cython.void:
        self.rank_accepted()
        if self.proposals.size:
            if not self.scored:
                self.rank_proposals()
            self.schedule()
        self.winners.size = number = token = 0
        while self.proposals.size and token < self.tokens.size:
            proposal = self.chosen[token]
            token += 1
            if proposal >= 0:
                number = self.keep_accepted(
                    number, self.proposals.start[proposal], self.proposals.end[proposal]
                )
                self.win(self.proposals.candidate[proposal], self.proposals.score[proposal])
                token = self.proposals.last[proposal] + 1
        self.keep_accepted(number, self.tokens.passage.size, self.tokens.passage.size)

    @cython.cfunc
    @cython.nogil
    def rank_accepted(self) -> cython.void:
        self.accepted.size = 0
        for token in range(self.tokens.size):
            row = self.candidates.first_at[token]
            while row >= 0:
                if self.candidates.action[row] == ACCEPT and not self.candidates.blocked[row]:
                    push(self.accepted, row)
                row = self.candidates.next[row]
        self.accepted.choose()

    @cython.cfunc
    @cython.nogil
    def rank_proposals(self) -> cython.void:
        self.ranked.size = 0
        for proposal in range(self.proposals.size):
            push(self.ranked, self.proposals.candidate[proposal])
        self.ranked.choose()
        for item in range(self.ranked.size):
            self.proposals.score[self.candidates.proposal[self.ranked.items[item]]] = c.SCORE_STEPS

    @cython.cfunc
    @cython.nogil
    def schedule(self) -> cython.void:
        """Weighted interval scheduling, from the last token back.

        The set with the most score above the threshold is the one with the best expected F1.
        """
        memset(cython.address(self.holder[0]), 0xFF, 4 * self.tokens.passage.size)
        for item in range(self.accepted.size):
            row = self.accepted.items[item]
            for letter in range(self.candidates.start[row], self.candidates.end[row]):
                self.holder[letter] = row
        proposal, self.best[self.tokens.size] = self.proposals.size - 1, 0
        for token in range(self.tokens.size - 1, -1, -1):
            self.best[token], self.chosen[token] = self.best[token + 1], -1
            while proposal >= 0 and self.proposals.first[proposal] == token:
                score = self.proposals.score[proposal]
                gain = cython.cast(cython.double, score) / c.SCORE_STEPS - self.least
                if gain >= 0 and (score or self.scored):
                    # Whole numbers add up exactly, so no text's winners depend on its neighbours.
                    total = self.best[self.proposals.last[proposal] + 1] + cython.cast(
                        cython.int, gain * 1e6 + 1.5
                    )
                    if total > self.best[token] and self.obstacle(proposal) < 0:
                        self.best[token], self.chosen[token] = total, proposal
                proposal -= 1

    @cython.cfunc
    @cython.nogil
    def obstacle(self, proposal: cython.int) -> cython.int:
        """An accepted match that the proposal overlaps and that cannot be a part of it, or -1."""
        start, end = self.proposals.start[proposal], self.proposals.end[proposal]
        for letter in range(start, end):
            row = self.holder[letter]
            if row < 0:
                continue
            inside: cython.bint = (
                start <= self.candidates.start[row] and self.candidates.end[row] <= end
            )
            added = self.candidates.first[row] - self.proposals.first[proposal]
            added += self.proposals.last[proposal] - self.candidates.last[row]
            # A span that adds only a clitic is not a longer name.
            if not inside or not added or self.candidates.priority[row] > 0:
                return row
            if added == 1 and self.only_guesses_more(proposal, row):
                return row
        return -1

    def obstacle_to(self, proposal: int) -> int:
        return self.obstacle(proposal) if 0 <= proposal < self.proposals.size else -1

    @cython.cfunc
    @cython.nogil
    def only_guesses_more(self, proposal: cython.int, row: cython.int) -> cython.bint:
        """As 鴻海會 does of the user's 鴻海, where 會 is the next word."""
        if (
            self.candidates.sense[row] < 0
            or self.candidates.sources[self.candidates.source[row], c.BUILT_IN]
        ):
            return False
        if (
            self.candidates.first[row] == self.candidates.last[row]
            or self.proposals.backing[proposal]
        ):
            return False
        characters: cython.bint = self.tokens.kinds[self.proposals.last[proposal]] == CHARACTER
        return characters and self.proposals.score[proposal] < NEAR_CERTAIN * c.SCORE_STEPS

    @cython.cfunc
    @cython.nogil
    def keep_accepted(self, number: cython.int, start: cython.int, end: cython.int) -> cython.int:
        """Those before `start` win, and those up to `end` are parts. Returns the next one."""
        while (
            number < self.accepted.size and self.candidates.start[self.accepted.items[number]] < end
        ):
            if self.candidates.start[self.accepted.items[number]] < start:
                self.win(self.accepted.items[number], c.SCORE_STEPS)
            number += 1
        return number

    @cython.cfunc
    @cython.nogil
    def win(self, candidate: cython.int, score: cython.int) -> cython.void:
        row = add_row(self.winners)
        self.winners.candidate[row], self.winners.score[row] = candidate, score
