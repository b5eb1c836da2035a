"""Training text as hashed features, kept on disk so that memory does not grow with the corpus."""

import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from rulener.training.sgd import count_slots

SLOT_BITS = 24

_IN_MEMORY = 64 << 20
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


@dataclass(frozen=True)
class Block:
    """Some examples of one `fold`, at their place in the file."""

    fold: int
    tokens: int
    offset: int


class ExampleStore:
    """`counts` says how often each slot was seen."""

    def __init__(self) -> None:
        self._file = tempfile.SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115
        self.blocks: list[Block] = []
        self.counts = np.zeros(1 << SLOT_BITS, np.uint16)
        self.longest = 1

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()

    def add(self, examples: Examples, fold: int = 0) -> None:
        if len(examples.tags):
            self.blocks.append(Block(fold, len(examples.tags), self._file.seek(0, 2)))
            for array in vars(examples).values():
                np.lib.format.write_array(self._file, array)
            count_slots(examples.slots, self.counts)
            self.longest = max(self.longest, int(examples.lengths.max()))

    def mixed(self, blocks: Sequence[Block], random: np.random.Generator) -> Iterator[Examples]:
        """The blocks in random order, as many together as are cheap to hold."""
        parts, size = [], 0
        for count, number in enumerate(random.permutation(len(blocks)).tolist(), 1):
            self._file.seek(blocks[number].offset)
            parts.append(Examples(*(np.lib.format.read_array(self._file) for _ in range(5))))
            size += blocks[number].tokens
            if size >= _TOKENS_MIXED or count == len(blocks):
                yield Examples.join(parts)
                parts, size = [], 0
