"""A passage's letters and tokens as numpy arrays, for the tools that are built on the engine."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from rulener.arrays.hashing import hash_spans
from rulener.text.constants import JOINED, PARAGRAPH_GAP
from rulener.text.passage import Passage


def to_codes(text: str) -> NDArray:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def to_text(codes: NDArray) -> str:
    return str(np.ascontiguousarray(codes, np.uint32).data, "utf-32-le", "surrogatepass")


class Letters:
    """A copy of a `Passage`, whose arrays passage.py describes."""

    def __init__(self, passage: Passage) -> None:
        size, texts = passage.size, len(passage.texts) + 1
        self.texts: list[str] = passage.texts
        self.codes, self.spelt = np.array(passage.codes[:size]), np.array(passage.spelt[:size])
        self.kinds, self.gaps = np.array(passage.kinds[:size]), np.array(passage.gaps[: size + 1])
        # The positions inside one written character (ﷺ, a flag), where no span may end.
        self.mid_character = np.array(passage.traits[: size + 1]) & JOINED > 0
        self.origin = np.array(passage.origin[:size], np.intp)
        self.origin_end = np.array(passage.origin_end[:size], np.intp)
        self.offsets = np.array(passage.offsets[:texts], np.intp)
        self.bounds = np.array(passage.bounds[:texts], np.intp)

    def __len__(self) -> int:
        return len(self.codes)

    def hash(self, starts: NDArray, ends: NDArray) -> NDArray:
        return hash_spans(self.codes, starts, ends)

    def spelt_hash(self, starts: NDArray, ends: NDArray) -> NDArray:
        return hash_spans(self.spelt, starts, ends)

    @cached_property
    def joined(self) -> str:
        return " ".join(self.texts)

    @cached_property
    def folded(self) -> str:
        return to_text(self.codes)

    def text_of(self, positions: NDArray) -> NDArray:
        return self.bounds.searchsorted(positions, "right") - 1

    def locate(self, starts: NDArray, ends: NDArray) -> tuple[NDArray, NDArray, NDArray]:
        """Spans of letters as (which text, start, end) in the texts as given."""
        text = self.text_of(starts)
        base = self.offsets[text]
        return text, self.origin[starts] - base, self.origin_end[ends - 1] - base

    def positions(self, text: NDArray, offsets: NDArray) -> NDArray:
        """The first letter at or after each offset of a text as given."""
        return self.origin.searchsorted(self.offsets[text] + offsets)

    def strings(self, starts: NDArray, ends: NDArray) -> list[str]:
        """Spans of letters as they are written in the texts."""
        joined, first, last = self.joined, self.origin[starts], self.origin_end[ends - 1]
        return [joined[start:end] for start, end in zip(first.tolist(), last.tolist(), strict=True)]

    def spans(
        self, starts: NDArray, ends: NDArray, shifts: NDArray
    ) -> tuple[list[int], list[int], list[str]]:
        """Spans of letters as offsets and text. `shifts` is where each text is in its document."""
        text, first, last = self.locate(starts, ends)
        shift = shifts[text]
        return (first + shift).tolist(), (last + shift).tolist(), self.strings(starts, ends)

    def by_text(self, items: list, starts: NDArray) -> list[list]:
        """Part items, which are in the order of their first letters, into a list for each text."""
        return [items[a:b] for a, b in pairwise(starts.searchsorted(self.bounds).tolist())]

    def spaced(self, exact: bool = False) -> tuple[str, NDArray]:
        """The letters with one space or line break for each gap, and each letter's index there."""
        gaps = self.gaps[:-1]
        index = np.arange(len(self)) + (gaps > 0).cumsum()
        codes = np.full(index[-1] + 1 if len(self) else 0, ord(" "), np.uint32)
        codes[index] = self.spelt if exact else self.codes
        codes[index[gaps >= PARAGRAPH_GAP] - 1] = ord("\n")
        return to_text(codes), index


@dataclass
class Tokens:
    """One way to cut the letters: token i is `bounds[i]:bounds[i + 1]`.

    `sentence_bounds` holds positions of letters too, so it serves any other cutting of them.
    """

    letters: Letters
    bounds: NDArray
    sentence_bounds: NDArray

    def __post_init__(self) -> None:
        self.starts, self.ends = self.bounds[:-1], self.bounds[1:]
        self.lengths = self.ends - self.starts

    def __len__(self) -> int:
        return len(self.starts)

    def recut(self, bounds: NDArray) -> "Tokens":
        return Tokens(self.letters, bounds, self.sentence_bounds)

    @cached_property
    def hashes(self) -> NDArray:
        return self.letters.hash(self.starts, self.ends)

    @cached_property
    def kinds(self) -> NDArray:
        return self.letters.kinds[self.starts]

    @cached_property
    def gaps(self) -> NDArray:
        return self.letters.gaps[self.starts]

    @cached_property
    def at(self) -> NDArray:
        """The token that holds each letter. The position after the last letter gives `len`."""
        return np.append(np.arange(len(self)).repeat(self.lengths), len(self))

    @cached_property
    def sentences(self) -> NDArray:
        """The first token of each sentence, and then `len`."""
        return self.bounds.searchsorted(self.sentence_bounds)

    def neighbours(self, offset: int) -> NDArray:
        """The token `offset` places from each token, or -1 where that is outside its sentence."""
        index = np.arange(offset, len(self) + offset)
        edges = self.sentences[1:] - 1 if offset > 0 else self.sentences[:-1]
        for step in range(abs(offset) if len(self) else 0):
            # A step that leaves a short sentence lands as near the edge of the next one.
            index.put(edges - step if offset > 0 else edges + step, -1, mode="clip")
        return index


@dataclass
class Cuts:
    """`opens` and `closes` grade each position as the start and the end of a word.

    `heads` and `tails` are where each token starts and ends without the clitics it most likely
    has. `stems` is the hash of that bare word, by word counts alone.
    """

    opens: NDArray
    closes: NDArray
    heads: NDArray
    tails: NDArray
    stems: NDArray
