"""Where a pack's corrections apply: at their name, between the words that they give."""

from collections.abc import Iterator

import numpy as np

from rulener.arrays.intervals import first_come
from rulener.lexicon.compiled import automaton_of
from rulener.lexicon.constants import ACCEPT, BLOCK
from rulener.pack.labels import EVERY_LABEL, Labels
from rulener.scorer.sources import Sources
from rulener.text.alphabet import Alphabet
from rulener.text.letters import to_codes
from rulener.text.passage import Passage


class Corrections:
    def __init__(self, sources: Sources, alphabet: Alphabet, labels: Labels) -> None:
        rows = [source.correction for source in sources.all if source.correction]
        self._first_source = sources.first_correction
        self._labels = [labels.number(row.label) if row.label else EVERY_LABEL for row in rows]
        keys = [row.key(alphabet.fold) for row in rows]
        self._sizes = [(len(before), len(name)) for before, name, _ in keys]
        lengths = [len(name) and len(before + name + after) for before, name, after in keys]
        codes = to_codes("".join("".join(key) for key in keys if key[1]))
        self._automaton = automaton_of(codes, np.array(lengths, np.int32))

    def __len__(self) -> int:
        return len(self._labels)

    def candidates(self, passage: Passage) -> Iterator[tuple[int, int, int, int, int]]:
        """Each one's start, end, label, action and source. Where two overlap, the later wins."""
        bounds, found = np.asarray(passage.bounds)[: len(passage.texts) + 1], []
        for start, end, row in self._automaton.find(passage.codes[: passage.size]):
            if bounds[bounds.searchsorted(start, "right")] >= end:
                before, size = self._sizes[row]
                found.append((start + before, start + before + size, row))
        starts, ends, rows = np.array(found, np.intp).reshape(-1, 3).T
        for at in first_come(starts, ends, (-rows).argsort(kind="stable")).nonzero()[0]:
            start, end, row = found[at]
            label = self._labels[row]
            yield start, end, label, ACCEPT if label else BLOCK, self._first_source + row
