"""The one way in which a rate is taken."""

import gc
import statistics
import time
from collections import deque
from collections.abc import Callable, Iterable
from typing import NamedTuple

Tool = Callable[[list[str]], Iterable[object]]

_ROUNDS = 4
_WARM_UP = 20


class Rates(NamedTuple):
    """Characters a CPU second: in the `first` round, and the median of the later ones."""

    first: float
    warm: float


def rates(texts: list[str], *tools: Tool) -> list[Rates]:
    """The tools take turns. The warm-up and each round have text of their own."""
    for tool in tools:
        deque(tool(texts[:_WARM_UP]), maxlen=0)
    # No tool should pay for the collector's walks over another's dictionaries.
    gc.collect()
    gc.freeze()
    size = (len(texts) - _WARM_UP) // _ROUNDS
    rounds = [texts[_WARM_UP + size * n : _WARM_UP + size * (n + 1)] for n in range(_ROUNDS)]
    measured = [[_rate(tool, own) for tool in tools] for own in rounds]
    gc.unfreeze()
    return [Rates(first, statistics.median(later)) for first, *later in zip(*measured, strict=True)]


def _rate(tool: Tool, texts: list[str]) -> float:
    start = time.process_time()
    deque(tool(texts), maxlen=0)
    return sum(map(len, texts)) / (time.process_time() - start)
