"""Building millions of small objects quickly."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


def collect_rarely() -> None:
    """For a process of our own: imports and results make many objects, and few cycles."""
    gc.set_threshold(100_000)


@contextmanager
def collector_paused() -> Iterator[None]:
    """Hold off the cycle collector, which would walk the new objects again and again."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()
