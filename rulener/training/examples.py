"""Training text as hashed features, kept on disk so that memory does not grow with the corpus."""

import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from typing import Self

import numpy as np
from numpy.typing import NDArray

from rulener.training.sgd import count_slots

SLOT_BITS = 24

_TOKENS_MIXED = 400_000


@dataclass
class Examples:
    """Tokens with their slots and gold tags; sentences with their lengths and weights.

    A tag may be one of constants.py. Then a sentence's row of `unlabelled` marks the tags that
    OUTSIDE_OR_UNLABELLED allows.
    """

    slots: NDArray
    tags: NDArray
    lengths: NDArray
    weights: NDArray
    unlabelled: NDArray

    @classmethod
    def join(cls, parts: Sequence["Examples"]) -> "Examples":
        return cls(*map(np.concatenate, zip(*(vars(part).values() for part in parts), strict=True)))


@dataclass(eq=False)
class Block:
    """Some examples of one `fold`: the first few themselves, the rest by their place on disk."""

    fold: int
    tokens: int
    place: Examples | int


class ExampleStore:
    """`counts` says how often each slot was seen."""

    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        self.blocks: list[Block] = []
        self.counts = np.zeros(1 << SLOT_BITS, np.uint16)
        self.longest, self._tokens = 1, 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()

    def add(self, examples: Examples, fold: int = 0) -> None:
        if not (tokens := len(examples.tags)):
            return
        self._tokens += tokens
        fits = self._tokens <= _TOKENS_MIXED
        self.blocks.append(Block(fold, tokens, examples if fits else self._file.seek(0, 2)))
        for array in () if fits else vars(examples).values():
            np.lib.format.write_array(self._file, array)
        count_slots(examples.slots, self.counts)
        self.longest = max(self.longest, int(examples.lengths.max()))

    def _read(self, block: Block) -> Examples:
        if isinstance(block.place, Examples):
            return block.place
        self._file.seek(block.place)
        return Examples(*(np.lib.format.read_array(self._file) for _ in fields(Examples)))

    def mixed(self, blocks: Sequence[Block], random: np.random.Generator) -> Iterator[Examples]:
        """The blocks in random order, as many together as are cheap to hold."""
        parts, size = [], 0
        for count, number in enumerate(random.permutation(len(blocks)).tolist(), 1):
            parts.append(self._read(blocks[number]))
            size += blocks[number].tokens
            if size >= _TOKENS_MIXED or count == len(blocks):
                yield Examples.join(parts)
                parts, size = [], 0
