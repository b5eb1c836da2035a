"""Shares batches between this process and worker processes, and keeps them in order.

A worker is a fresh interpreter, not a fork: the caller may have threads, and its script needs no
`__main__` guard. Each worker has pipes of its own, so its death is an end of file, where a pool's
shared queue can be left half written and wait for ever.
"""

import marshal
import os
import subprocess
import sys
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from itertools import chain, islice
from operator import attrgetter
from typing import IO, NamedTuple

from rulener.batches import Batch
from rulener.blas import ONE_THREAD
from rulener.document import Entity
from rulener.errors import RulenerError, RulenerWarning
from rulener.files.memory import collector_paused
from rulener.origin import Origin

Found = list[list[Entity]]

# A worker holds its next batches already, and so does not wait while this process is busy.
_BATCHES_EACH = 3
_PENDING_FOR_A_JOB = 5
_SIZE_BYTES = 8

_fields = attrgetter("start", "end", "text", "label", "score", "source", "id", "entries", "value")


class _Task(NamedTuple):
    batch: Batch
    done: Callable[[], bool]
    result: Callable[[], Found]


def share(
    work: Iterable[Batch], find: Callable[[Batch], Found], origin: Origin, jobs: int
) -> Iterator[tuple[Batch, Found]]:
    """This process is one of the `jobs`: it takes a batch whenever the workers have enough."""
    pending: deque[_Task] = deque()
    workers: list[_Worker] = []
    failure: list[Exception] = []
    work = _until_failure(work, failure)
    first = list(islice(work, jobs))
    with ExitStack() as running:
        # One batch starts no worker, so a short input pays nothing for `jobs`.
        for _ in first[1:]:
            workers.append(running.enter_context(closing(_Worker(origin, find))))
        for batch in chain(first, work):
            idlest = min(workers, key=_Worker.backlog, default=None)
            if idlest and idlest.backlog() < _BATCHES_EACH:
                pending.append(idlest.submit(batch))
            else:
                pending.append(_run_here(find, batch))
            while pending and (pending[0].done() or len(pending) >= _PENDING_FOR_A_JOB * jobs):
                yield pending[0].batch, pending.popleft().result()
        while pending:
            waiting = [at for at, task in enumerate(pending) if not task.done()]
            if not pending[0].done() and len(waiting) > len(workers):
                # Rather than idle at the end, take back a batch that no worker has begun.
                pending[waiting[-1]] = _run_here(find, pending[waiting[-1]].batch)
            else:
                yield pending[0].batch, pending.popleft().result()
    if failure:
        raise failure[0]


def _until_failure(work: Iterable[Batch], failure: list[Exception]) -> Iterator[Batch]:
    """As in one process, an error in the input comes after the results that precede it."""
    try:
        yield from work
    except Exception as error:
        failure.append(error)


def _run_here(find: Callable[[Batch], Found], batch: Batch) -> _Task:
    outcome: Future[Found] = Future()
    try:
        outcome.set_result(find(batch))
    except Exception as error:
        outcome.set_exception(error)
    return _Task(batch, outcome.done, outcome.result)


class _Worker:
    """One thread feeds the process and another reads it, so that neither end ever blocks both."""

    def __init__(self, origin: Origin, find: Callable[[Batch], Found]) -> None:
        self._find = find
        paths = os.pathsep.join(os.path.abspath(path) for path in sys.path)
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "rulener.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, **ONE_THREAD, "PYTHONPATH": paths},
            # Ctrl-C is for the parent alone, also while the worker is still starting.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        assert self._process.stdin and self._process.stdout
        self._input, self._output = self._process.stdin, self._process.stdout
        self._feeder, self._reader = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._replies: list[Future[bytes]] = []
        self._feeder.submit(send, self._input, marshal.dumps(vars(origin)))

    def backlog(self) -> int:
        self._replies = [reply for reply in self._replies if not reply.done()]
        return len(self._replies)

    def submit(self, batch: Batch) -> _Task:
        # A subclass of str, such as numpy's, would not arrive as text.
        task = list(map(str.__str__, batch.texts)), batch.shifts.tolist()
        self._feeder.submit(send, self._input, marshal.dumps(task))
        reply = self._reader.submit(receive, self._output)
        self._replies.append(reply)
        return _Task(batch, reply.done, lambda: self._result(batch, reply))

    def _result(self, batch: Batch, reply: Future[bytes]) -> Found:
        if not (message := reply.result()):
            raise RulenerError(
                f"A worker process ended with status {self._process.wait()}, so the results stop "
                "here. If memory ran out, use fewer jobs."
            )
        with collector_paused():
            rows, notices = marshal.loads(message)
            found = None if rows is None else list(map(from_rows, rows))
        for notice in notices:
            warnings.warn(notice, RulenerWarning, stacklevel=2)
        # A batch that failed there is run here, to give or raise just what one process would.
        return self._find(batch) if found is None else found

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        for thread, pipe in ((self._feeder, self._input), (self._reader, self._output)):
            thread.shutdown(wait=False, cancel_futures=True)
            with suppress(OSError):
                pipe.close()


def send(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(len(message).to_bytes(_SIZE_BYTES) + message)
    pipe.flush()


def receive(pipe: IO[bytes]) -> bytes:
    """The next message, or nothing once the other process has ended."""
    size = int.from_bytes(pipe.read(_SIZE_BYTES))
    message = pipe.read(size)
    return message if len(message) == size else b""


def to_rows(entities: list[Entity]) -> list[tuple]:
    """Entities as plain tuples, which cross a pipe several times faster than objects."""
    return [(_fields(entity), entity.parts and to_rows(entity.parts)) for entity in entities]


def from_rows(rows: list[tuple]) -> list[Entity]:
    return [Entity(*fields, parts and from_rows(parts)) for fields, parts in rows]  # type: ignore[call-arg, misc]
