"""A span as a lexicon should write it, and the text around it."""

import numpy as np
from numpy.typing import NDArray

from rulener.arrays import ranges
from rulener.arrays.hashing import BASE, hash_of
from rulener.engine import Engine
from rulener.lexicon.scanner import Scan
from rulener.text.constants import CHARACTER
from rulener.text.letters import Tokens

_CONTEXT_WORDS = 7
_CONTEXT_LETTERS = 60


class SurfaceForms:
    """Copies spans out of the texts in their own spelling."""

    def __init__(self, engine: Engine) -> None:
        rewrites = {
            (clitic.stem, len(clitic.written))
            for clitic in engine.pack.settings.clitics
            if clitic.before and clitic.written is not None and clitic.written != clitic.stem
        }
        self._rewrites = [(stem, engine.fold(stem), size) for stem, size in sorted(rewrites)]

    def names(self, scan: Scan, start: NDArray, end: NDArray) -> list[str]:
        """Each span on one line, without the markup between its words."""
        letters = scan.tokens.letters
        text = " ".join(letters.texts)
        names = _slices(text, letters.origin[start], letters.origin_end[end - 1])

        span, at = ranges(start + 1, end - start - 1)
        span, at = span[letters.gaps[at] > 0], at[letters.gaps[at] > 0]
        base = letters.origin[start[span]]
        unspaced = (letters.kinds[at] == CHARACTER) & (letters.kinds[at - 1] == CHARACTER)
        gaps = (span, letters.origin_end[at - 1] - base, letters.origin[at] - base, unspaced)
        for row, low, high, closed in zip(*(each[::-1].tolist() for each in gaps), strict=True):
            names[row] = names[row][:low] + ("" if closed else " ") + names[row][high:]

        for stem, folded, written in self._rewrites:
            for row in _rewritten(scan, start, folded, written).tolist():
                skipped = letters.origin[start[row] + written] - letters.origin[start[row]]
                names[row] = stem + names[row][skipped:]
        return names


def contexts(words: Tokens, start: NDArray, end: NDArray) -> tuple[NDArray, NDArray]:
    """Each span with a few words of its sentence either side, and its offsets in that string."""
    letters, edges = words.letters, words.sentence_bounds
    low = words.starts.take(words.at[start] - _CONTEXT_WORDS, mode="clip")
    high = words.ends.take(words.at[end - 1] + _CONTEXT_WORDS, mode="clip")
    low = np.maximum(low, edges[edges.searchsorted(start, "right") - 1])
    high = np.minimum(high, edges[edges.searchsorted(end)])
    first, last = letters.origin[start], letters.origin_end[end - 1]
    low = np.maximum(letters.origin[low], first - _CONTEXT_LETTERS)
    high = np.minimum(letters.origin_end[high - 1], last + _CONTEXT_LETTERS)
    strings = _slices(" ".join(letters.texts), low, high)
    return np.array(strings, object), np.stack([first - low, last - low], axis=1)


def _rewritten(scan: Scan, start: NDArray, stem: str, written: int) -> NDArray:
    """The spans in which a clitic has changed the letters `stem`: الكوفة in للكوفة."""
    tokens, cuts = scan.tokens, scan.cuts
    token = tokens.at[start]
    rest = tokens.letters.hash(np.minimum(start + written, tokens.ends[token]), tokens.ends[token])
    restored = np.uint64(hash_of(stem)) + np.uint64(pow(BASE, len(stem), 2**64)) * rest
    is_cut = (start > tokens.starts[token]) & (start + written < tokens.ends[token])
    return (is_cut & (restored == cuts.stems[token])).nonzero()[0]


def _slices(text: str, starts: NDArray, ends: NDArray) -> list[str]:
    return [text[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]
