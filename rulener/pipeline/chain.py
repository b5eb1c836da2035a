"""Stages run in a row, without the GIL."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

import cython
from cython.cimports.rulener.arrays.rows import Rows, Stage
from cython.cimports.rulener.text.passage import Passage


@cython.final
@cython.cclass
class Chain(Stage):
    """Stops at a stage that fails, or after which one of the `tables` has overflowed."""

    passage: Passage
    stage: Stage
    rest: Chain | None
    watch: Watch

    def __init__(self, passage: Passage, stages: list[Any], watch: Watch) -> None:
        self.passage, self.stage, self.watch = passage, stages[0], watch
        self.rest = Chain(passage, stages[1:], watch) if stages[1:] else None

    @cython.cfunc
    @cython.nogil
    def run(self) -> cython.void:
        self.stage.run()
        if self.rest is not None and not self.passage.failed and not self.watch.overflowed():
            self.rest.run()

    def completes(self) -> bool:
        """Run, and say whether every table had room."""
        with cython.nogil:
            self.run()
        self.passage.check()
        return not self.watch.overflowed()


@cython.final
@cython.cclass
class Watch:
    rows: Rows
    rest: Watch | None

    def __init__(self, tables: Iterable[Any]) -> None:
        self.rows, *rest = tables
        self.rest = Watch(rest) if rest else None

    @cython.cfunc
    @cython.nogil
    def overflowed(self) -> cython.bint:
        return self.rows.overflowed or (self.rest is not None and self.rest.overflowed())


@cython.final
@cython.cclass
class InPython(Stage):
    """A stage that few packs have, and that is not worth compiling."""

    passage: Passage
    work: Any

    def __init__(self, passage: Passage, work: Callable[[], object]) -> None:
        self.passage, self.work = passage, work

    @cython.cfunc
    @cython.nogil
    def run(self) -> cython.void:
        with cython.gil:
            try:
                self.work()
            except BaseException as error:
                self.passage.fail(error)
