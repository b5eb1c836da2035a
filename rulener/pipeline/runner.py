"""Runs texts through an engine's stages, in workspaces that threads take and give back."""

import weakref
from collections import deque
from collections.abc import Iterable, Iterator, Sequence

from rulener.annotate.layers import Layers
from rulener.errors import RulenerError
from rulener.lexicon.scanner import Scan
from rulener.pipeline.reading import Reading
from rulener.pipeline.stages import Stages
from rulener.pipeline.workspace import Workspace
from rulener.text.passages import PASSAGE, Batch, Piece

# Each piece of a long text is read with this much of its neighbours, so that no name is cut.
MARGIN = 400
# Short texts are read side by side up to this size, at which the buffers stay in the cache.
BATCH_SIZE = 12_000
# Threads take more at once, since each batch ends in a wait for the GIL.
SHARED_BATCH_SIZE = 150_000

_CAPACITY = PASSAGE + BATCH_SIZE + 4 * MARGIN
_BATCHES_A_JOB = 3


class Runner:
    def __init__(self, stages: Stages) -> None:
        self._stages = stages
        self._idle = [Workspace(stages, _CAPACITY)]

    def _take(self, texts: list[str]) -> Workspace:
        """A workspace with the texts loaded."""
        try:
            space = self._idle.pop()
        except IndexError:
            space = Workspace(self._stages, _CAPACITY)
        while (needed := space.passage.load(texts)) > space.passage.capacity:
            space = Workspace(self._stages, needed + PASSAGE)
        return space

    def _match(self, space: Workspace, pieces: list[Piece] | None, recording: bool) -> bool:
        space.recorder.expect(pieces)
        space.matcher.thorough = recording
        space.resolver.least = self._stages.min_score
        if model := self._stages.model:
            space.scorer.recording = recording or model.adaboost is not None
        return space.matching.completes()

    def records(self, texts: list[str], pieces: list[Piece] | None = None) -> list[bytes] | None:
        """Each text's records, or None if a table overflowed."""
        space = self._take(texts)
        if not self._match(space, pieces, False):
            return None
        found = space.recorder.result()
        self._idle.append(space)
        return found

    def of_batch(self, batch: Batch) -> list[bytes]:
        """Where matches overlap by the hundred, memory stays bounded by reading less at once."""
        if (found := self.records(batch.texts, pieces := batch.pieces)) is not None:
            return found
        if half := len(pieces) // 2:
            return self.of_batch(Batch(pieces[:half])) + self.of_batch(Batch(pieces[half:]))
        if pieces[0].end - pieces[0].start < MARGIN // 4:
            raise _crowded()
        return [b"".join(self.of_batch(Batch([each]))[0] for each in pieces[0].halves(MARGIN))]

    def in_threads(self, work: Iterable[Batch], jobs: int) -> Iterator[tuple[Batch, list[bytes]]]:
        """In order. As in one thread, an error in the input comes after the results before it."""
        from concurrent.futures import Future, ThreadPoolExecutor

        pending: deque[tuple[Batch, Future[list[bytes]]]] = deque()
        pool, work, failure = ThreadPoolExecutor(jobs), iter(work), None
        try:
            while True:
                try:
                    while (
                        not failure
                        and len(pending) < _BATCHES_A_JOB * jobs
                        and (batch := next(work, None))
                    ):
                        pending.append((batch, pool.submit(self.of_batch, batch)))
                except Exception as error:
                    failure = error
                if not pending:
                    break
                yield pending[0][0], pending.popleft()[1].result()
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
        if failure:
            raise failure

    def layers(self, texts: Sequence[str], lexicons: bool = True) -> Layers:
        """The workspace is lent for as long as the result, or its scan, is in use."""
        space = self._take(list(map(str.__str__, texts)))
        space.scan.matches.size = 0
        if not (space.scanning if lexicons else space.wording).completes():
            raise _crowded()
        return self._lend(space)

    def read(self, texts: Sequence[str], styles: Sequence[int] = ()) -> Reading:
        """Only training gives `styles`, one for each text."""
        space = self._take(list(map(str.__str__, texts)))
        for number, style in enumerate(styles):
            space.tagger.features.styles[number] = style
        if not self._match(space, None, True):
            raise _crowded()
        return Reading(space, self._lend(space))

    def _lend(self, space: Workspace) -> Layers:
        scan = Scan(space.scan)
        weakref.finalize(scan, self._idle.append, space).atexit = False
        return Layers(space.annotator, scan)


def _crowded() -> RulenerError:
    return RulenerError(
        "Over two million matches overlap in one passage. Lower the repeats of your rules, remove "
        "entries that list the same name many times over, or give less text."
    )
