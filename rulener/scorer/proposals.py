"""Proposed candidates, merged so that each span of tokens is scored once for each label.

Proposals come in the order of their first tokens. `candidate` gives each its span and source, and
`backing` has the kinds of source behind it. One that is not `judged` keeps a `score` of 0.
"""

import cython
import numpy as np
from cython.cimports.rulener.arrays.rows import Rows, Stage, add_row
from cython.cimports.rulener.lexicon.constants import CUT, PROPOSE, SURE
from cython.cimports.rulener.scorer import constants as c
from cython.cimports.rulener.scorer.candidates import CandidateRows
from cython.cimports.rulener.text.words import Words

_COLUMNS = ("first", "last", "label", "start", "end", "candidate", "backing", "judged", "score")


@cython.cclass
class ProposalRows(Rows):
    def __init__(self) -> None:
        super().__init__(**dict.fromkeys(_COLUMNS, np.int32), probability=np.float64)


@cython.final
@cython.cclass
class Merger(Stage):
    """With `needs_tagger`, a built-in rule or a doubtful built-in entry is only ever evidence."""

    words: Words
    candidates: CandidateRows
    proposals: ProposalRows
    needs_tagger: cython.bint
    latest: cython.int[::1]

    def __init__(
        self, words: Words, candidates: CandidateRows, proposals: ProposalRows, needs_tagger: bool
    ) -> None:
        self.words, self.candidates, self.proposals = words, candidates, proposals
        self.needs_tagger = needs_tagger
        self.latest = np.zeros(words.passage.capacity + 2, np.int32)

    @cython.cfunc
    @cython.nogil
    def run(self) -> cython.void:
        self.candidates.apply_blocks()
        self.proposals.size = 0
        for token in range(self.words.tokens.size):
            row, own = self.candidates.first_at[token], self.proposals.size
            while row >= 0:
                if self.candidates.action[row] == PROPOSE and not self.candidates.blocked[row]:
                    self.back(self.proposal_of(row, own), row)
                row = self.candidates.next[row]

    @cython.cfunc
    @cython.nogil
    def proposal_of(self, row: cython.int, own: cython.int) -> cython.int:
        """Those from the same token begin at `own`. `latest` is the last one up to each token."""
        last, label = self.candidates.last[row], self.candidates.label[row]
        latest = self.latest[last]
        if own <= latest < self.proposals.size and self.proposals.last[latest] == last:
            for proposal in range(latest, own - 1, -1):
                if (
                    self.proposals.last[proposal] == last
                    and self.proposals.label[proposal] == label
                ):
                    return proposal
        proposal = self.latest[last] = add_row(self.proposals)
        self.proposals.first[proposal], self.proposals.last[proposal] = (
            self.candidates.first[row],
            last,
        )
        self.proposals.label[proposal], self.proposals.candidate[proposal] = label, row
        self.proposals.backing[proposal] = self.proposals.judged[proposal] = 0
        self.proposals.score[proposal], self.proposals.probability[proposal] = 0, 0
        return proposal

    @cython.cfunc
    @cython.nogil
    def back(self, proposal: cython.int, row: cython.int) -> cython.void:
        source = cython.address(self.candidates.sources[self.candidates.source[row], 0])
        doubt, leader = self.candidates.doubt[row], self.proposals.candidate[proposal]
        self.candidates.proposal[row] = proposal
        self.proposals.probability[proposal] += self.candidates.probability[row]
        if doubt < CUT:
            self.proposals.backing[proposal] |= source[c.KIND] & (c.FROM_LEXICON | c.FROM_RULE)
        weak: cython.bint = source[c.BUILT_IN] and (source[c.KIND] == c.FROM_RULE or doubt != SURE)
        self.proposals.judged[proposal] |= not (weak and self.needs_tagger)
        if row == leader or self.leads(row, leader):
            self.proposals.candidate[proposal] = row
            self.proposals.start[proposal] = self.candidates.start[row]
            self.proposals.end[proposal] = self.candidates.end[row]

    @cython.cfunc
    @cython.nogil
    def leads(self, row: cython.int, other: cython.int) -> cython.bint:
        """The span without its clitics leads, then a sure one, then by the order of the sources."""
        if self.keeps_clitic(row) != self.keeps_clitic(other):
            return self.keeps_clitic(other)
        if (self.candidates.doubt[row] >= CUT) != (self.candidates.doubt[other] >= CUT):
            return self.candidates.doubt[other] >= CUT
        if self.is_written_here(row) != self.is_written_here(other):
            return self.is_written_here(row)
        return self.candidates.source[row] <= self.candidates.source[other]

    @cython.cfunc
    @cython.nogil
    def keeps_clitic(self, row: cython.int) -> cython.bint:
        head, tail = (
            self.words.heads[self.candidates.first[row]],
            self.words.tails[self.candidates.last[row]],
        )
        return self.candidates.start[row] != head or self.candidates.end[row] != tail

    @cython.cfunc
    @cython.nogil
    def is_written_here(self, row: cython.int) -> cython.bint:
        """In a file of the user's or of the pack itself, not an inherited one."""
        source = cython.address(self.candidates.sources[self.candidates.source[row], 0])
        return source[c.KIND] <= c.FROM_RULE and source[c.DEPTH] <= 1
