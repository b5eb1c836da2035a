"""What users hold: `load` gives an engine, and the engine turns texts into documents."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from itertools import repeat
from pathlib import Path

import regex

from rulener.annotate.analysis import analyses
from rulener.annotate.layers import Layers
from rulener.document import Analysis, Document
from rulener.errors import RulenerError
from rulener.files import PathLike
from rulener.files.memory import collector_paused
from rulener.linking import Linker
from rulener.pipeline.entities import DocumentMaker
from rulener.pipeline.origin import Origin
from rulener.pipeline.reading import Reading
from rulener.pipeline.runner import BATCH_SIZE, MARGIN, SHARED_BATCH_SIZE, Runner
from rulener.pipeline.stages import Options, Stages
from rulener.text.passages import PASSAGE, batches, regroup
from rulener.values import KINDS, ValueReader


def load(
    pack: PathLike,
    lexicons: Iterable[PathLike] = (),
    grammars: Iterable[PathLike] = (),
    rules_only: bool = False,
    min_score: float | None = None,
    reference_date: date | str | None = None,
    encoding: str | None = None,
) -> "Engine":
    """Load a built-in pack or a pack's folder. A lexicon is a path, or "LABEL=path"."""
    if min_score is not None and not 0 <= min_score <= 1:
        raise RulenerError(f"the least score must be from 0 to 1, not {min_score}.")
    lexicons, grammars = (
        (files,) if isinstance(files, str | os.PathLike) else tuple(files)
        for files in (lexicons, grammars)
    )
    return Engine(
        Options(pack, lexicons, grammars, rules_only, min_score, reference_date, encoding)
    )


class Engine:
    """Threads can share it. No call's result depends on an earlier one."""

    def __init__(self, options: Options) -> None:
        self.options = options
        with collector_paused():
            self.stages = stages = Stages(options)
            self._runner = Runner(stages)
        self.pack, self.origin = stages.pack, Origin.of(stages)
        kinds = {f"rule:{x.name}": x.spec.value for x in stages.program.rules if x.spec.value}
        tables = self.pack.find_all("values.yaml")
        # Nothing that it holds refers back to the engine, so one that is dropped is freed at once.
        values = ValueReader(tables, _folding_without_markup(stages), kinds, options.reference_date)
        self.linker = Linker(self.pack, stages.alphabet.fold, stages.scanner.lexicons)
        self._make = DocumentMaker(stages, {*KINDS, *kinds}, values, self.linker)

    def __reduce__(self) -> tuple[type["Engine"], tuple[Options]]:
        """For other libraries' process pools: the engine is loaded again on arrival."""
        return Engine, (Options(**self.origin.options),)

    def __deepcopy__(self, _: object) -> "Engine":
        """A copy of a document, which refers to its engine, needs no second one."""
        return self

    def __call__(self, text: str | Document) -> Document:
        if type(text) is str and len(text) <= PASSAGE and (found := self._runner.records([text])):
            return self._make(text, text, found[0], self._analysis)
        return next(self.pipe([text]))

    def pipe(
        self, texts: Iterable[str | Document], jobs: int = 1, batch_size: int | None = None
    ) -> Iterator[Document]:
        """Lazy and in order. `jobs` counts threads, and `batch_size` the most characters that are
        read ahead for each. Neither changes a result.
        """
        if jobs < 1:
            raise RulenerError(f"`jobs` must be 1 or more, not {jobs}.")
        best = SHARED_BATCH_SIZE if jobs > 1 else BATCH_SIZE
        work, runner = batches(texts, MARGIN, min(batch_size or best, best)), self._runner
        found = (
            runner.in_threads(work, jobs) if jobs > 1 else ((b, runner.of_batch(b)) for b in work)
        )
        for piece, records in regroup(found):
            yield self._make(piece.given, piece.whole, b"".join(records), self._analysis)

    def analyze(self, texts: Iterable[str | Document]) -> Iterator[Analysis]:
        """The sentences, tokens and chunks of each text."""
        work = batches(texts, size=BATCH_SIZE)
        for _, (whole, *rest) in regroup(
            (b, analyses(self.layers(b.texts), b.shifts)) for b in work
        ):
            for more in rest:
                for chunk in more.chunks:
                    chunk.head += len(whole.tokens)
                whole.sentences += more.sentences
                whole.tokens += more.tokens
                whole.chunks += more.chunks
            yield whole

    def segment(self, texts: Iterable[str | Document]) -> Iterator[list[str]]:
        """The words of each text, as they are written there."""
        lexicons, work = self.stages.annotator.words_need_lexicons, batches(texts, size=BATCH_SIZE)
        found = ((b, self._runner.layers(b.texts, lexicons).word_lists()) for b in work)
        for _, pieces in regroup(found):
            yield pieces[0] if len(pieces) == 1 else [word for words in pieces for word in words]

    def fold(self, text: str) -> str:
        """The text as the engine compares it."""
        return self.stages.alphabet.fold(text)

    @property
    def labels(self) -> list[str]:
        """The labels that its entities may have."""
        return sorted(self.stages.given_labels())

    @property
    def paths(self) -> list[Path]:
        """Every file that it was built from."""
        return list(map(Path, self.origin.stamps))

    def read(self, texts: Sequence[str]) -> Reading:
        """Every stage's arrays for one passage, for the tools that are built on the engine."""
        return self._runner.read(texts)

    def layers(self, texts: Sequence[str]) -> Layers:
        return self._runner.layers(texts)

    def documents(self, reading: Reading) -> list[Document]:
        """The texts of a reading, with their entities."""
        texts, records = reading.workspace.passage.texts, reading.workspace.recorder.result()
        return list(map(self._make, texts, texts, records, repeat(self._analysis)))

    def _analysis(self, text: str) -> Analysis:
        return next(self.analyze([text]))


def _folding_without_markup(stages: Stages) -> Callable[[str], str]:
    fold, markup = stages.alphabet.fold, "|".join(stages.pack.settings.fold.ignore)
    blank = regex.compile(markup or "(?!)").sub
    return lambda text: fold(blank(" ", text))
