"""The one way in which a rate is taken."""

import gc
import statistics
import time
from collections import deque
from collections.abc import Callable, Iterable

Tool = Callable[[list[str]], Iterable[object]]

_ROUNDS = 3
_WARM_UP_SHARE = 50


def rates(texts: list[str], *tools: Tool) -> list[float]:
    """Characters a CPU second for each tool: the median of rounds in which the tools take turns.

    The warm-up and each round have text of their own, so that no tool sees a text twice.
    """
    first = len(texts) // _WARM_UP_SHARE + 1
    for tool in tools:
        deque(tool(texts[:first]), maxlen=0)
    # No tool should pay for the collector's walks over another's dictionaries.
    gc.collect()
    gc.freeze()
    size = (len(texts) - first) // _ROUNDS
    rounds = [texts[first + size * n : first + size * (n + 1)] for n in range(_ROUNDS)]
    measured = [[_rate(tool, own) for tool in tools] for own in rounds]
    gc.unfreeze()
    return [statistics.median(column) for column in zip(*measured, strict=True)]


def _rate(tool: Tool, texts: list[str]) -> float:
    start = time.process_time()
    deque(tool(texts), maxlen=0)
    return sum(map(len, texts)) / (time.process_time() - start)
