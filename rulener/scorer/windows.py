"""Variable-window candidates: every short run of words that holds a cue."""

import numpy as np
from numpy.typing import NDArray

from rulener.pack.settings import Window
from rulener.text.letters import Tokens


def window_spans(
    words: Tokens, starts: NDArray, ends: NDArray, window: Window
) -> tuple[NDArray, NDArray]:
    """`starts` and `ends` are those of the cues."""
    first, last = words.at[starts], words.at[ends - 1]
    sentence = words.sentences.searchsorted(first, "right")
    before, after = (reach.ravel()[:, None] for reach in np.indices((window.longest,) * 2))
    first, last = first - before, last + after
    fits = (first >= words.sentences[sentence - 1]) & (last < words.sentences[sentence])
    fits &= (last - first < window.longest) & (last - first + 1 >= window.shortest)
    spans = np.unique([words.starts[first[fits]], words.ends[last[fits]]], axis=1)
    return spans[0], spans[1]
