"""Keeps numpy's matrix products on one thread.

Ours are too small to gain from more, and BLAS's spare threads spin on the cores that other
workers need.
"""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

# For a process of our own. BLAS reads these once, when numpy is imported.
ONE_THREAD = dict.fromkeys(
    ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)

_lock = threading.Lock()
# The limit holds for the whole process, so the first thread in sets it and the last out lifts it.
_limits: list[Any] = []


@contextmanager
def one_thread() -> Iterator[None]:
    """For the caller's process, whose own setting comes back afterwards."""
    with _lock:
        limited = _limits or ONE_THREAD.items() <= os.environ.items()
        _limits.append(None if limited else _controller().limit(limits=1, user_api="blas"))
    try:
        yield
    finally:
        with _lock:
            if limit := _limits.pop():
                limit.restore_original_limits()


@cache
def _controller() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()
