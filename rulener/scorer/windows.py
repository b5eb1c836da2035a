"""Variable-window candidates: every short run of words that holds a cue."""

import numpy as np

from rulener.arrays import Array, sorted_unique
from rulener.grammar.edges import Board, pair, unpair
from rulener.settings import Window


def window_spans(board: Board, cues: Array, window: Window) -> tuple[Array, Array]:
    words = board.layers.words
    starts, ends = unpair(cues)
    first, last = words.at[starts], words.at[ends - 1]
    sentence = words.sentences.searchsorted(first, "right")
    before, after = (reach.ravel()[:, None] for reach in np.indices((window.longest,) * 2))
    first, last = first - before, last + after
    fits = (first >= words.sentences[sentence - 1]) & (last < words.sentences[sentence])
    fits &= (last - first < window.longest) & (last - first + 1 >= window.shortest)
    return unpair(sorted_unique(pair(words.starts[first[fits]], words.ends[last[fits]])))
