"""The program that `pipe(jobs=N)` starts: batches come on standard input, and entities go out."""

import marshal
import os
import signal
import sys
import warnings
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from rulener.assembly import Options
from rulener.engine import Engine
from rulener.errors import RulenerError, RulenerWarning
from rulener.files.memory import collect_rarely, collector_paused
from rulener.origin import Origin
from rulener.parallel import receive, send, to_rows

# The rows of each text, or None for a batch that the parent must run itself; and notices.
Reply = tuple[list[list[tuple]] | None, list[str]]


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    collect_rarely()
    tasks, replies = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr
    # Replies leave from a thread, so the next batch starts while the parent is still reading.
    sender = ThreadPoolExecutor(1)
    if origin := receive(tasks):
        engine, notices = _rebuild(Origin(**marshal.loads(origin)))
        while task := receive(tasks):
            reply = _find(engine, *marshal.loads(task)) if engine else (None, notices)
            sender.submit(send, replies, marshal.dumps(reply))
            notices = []
    os._exit(0)  # The parent is gone, and nobody reads what is still unsent.


def _rebuild(origin: Origin) -> tuple[Engine | None, list[str]]:
    """The parent's engine, or else a notice: another engine would give other results."""
    if not (reason := origin.stale()):
        try:
            with warnings.catch_warnings(action="ignore"):  # The parent has shown them.
                engine = Engine(Options(**origin.options))
            if engine.origin.stamps == origin.stamps:
                return engine, []
        except RulenerError:
            pass
        reason = "the pack has changed since the engine was loaded"
    return None, [f"{reason}, so one process does all the work."]


def _find(engine: Engine, texts: list[str], shifts: list[int]) -> Reply:
    with warnings.catch_warnings(record=True, action="always", category=RulenerWarning) as caught:
        try:
            found = engine.find(texts, np.array(shifts, np.intp))
        except Exception:
            return None, []
    with collector_paused():
        return list(map(to_rows, found)), [str(warning.message) for warning in caught]


if __name__ == "__main__":
    main()
