"""A trained CRF: templates, weights in one byte each, and transitions."""

from itertools import pairwise
from typing import Any

import numpy as np

from rulener.arrays import Array, sorted_unique
from rulener.files.array_file import ArrayFile
from rulener.tagger.columns import Columns
from rulener.tagger.crf import Chain, Lattice, Packing, sweep
from rulener.tagger.features import SlotTable, Template, TokenFeatures

_BLOCK_WEIGHTS = 500_000


class ChainModel:
    """`labels` are the labels of its spans, or its tags if it finds no spans."""

    def __init__(self, file: ArrayFile) -> None:
        self.file = file
        self.header: dict[str, Any] = file.header
        self.labels: list[str] = file.header["labels"]
        arrays = file.arrays
        self.chain = Chain(arrays["transitions"], arrays["first"], arrays["last"])
        self._features = TokenFeatures(templates_from(file.header["templates"]))
        self._scale = np.float32(file.header["scale"])
        self._tags = len(self.chain.first)
        # Rows of 8, 16 or 32 bytes are the ones that numpy gathers fastest.
        width = next((size for size in (4, 8, 16) if size >= self._tags), self._tags)
        weights = np.zeros((len(arrays["steps"]), width), np.int16)
        weights[:, : self._tags] = arrays["weights"].T
        self._table = SlotTable(arrays["steps"].cumsum(), weights)

    def lattice(
        self,
        columns: Columns,
        settled: float = -1,
        handicap: tuple[Array, Array] | None = None,
    ) -> Lattice:
        """`handicap` is an amount for each token, and a mask of the tags that lose it."""
        sentences, size = columns.tokens.sentences, len(columns.tokens)
        lattice = Lattice.empty(self.chain, size, settled)
        total_of = self._features.totals(columns, self._table)
        # A block at a time, so that the working arrays stay in the processor's cache.
        block = _BLOCK_WEIGHTS // self._tags
        cuts = sorted_unique(sentences.searchsorted([*range(0, size, block), size]))
        for first, last in pairwise(cuts.tolist()):
            own = slice(sentences[first], sentences[last])
            packing = Packing(sentences[first : last + 1] - own.start)
            totals = total_of(own).take(packing.tokens, axis=0, mode="wrap")
            scores = totals[:, : self._tags].astype(np.float32)
            scores *= self._scale
            if handicap is not None:
                amounts = handicap[0][own][packing.tokens]
                rows = amounts.nonzero()[0]
                scores[rows] -= amounts[rows, None] * handicap[1]
            sweep(scores, packing, lattice[own])
        return lattice


def templates_from(stored: list[Any]) -> list[Template]:
    return [Template(name, tuple((column, at) for column, at in parts)) for name, parts in stored]
