"""What users hold: `load` gives an engine, and the engine turns texts into documents."""

import os
from collections.abc import Iterable, Iterator, Sequence
from datetime import date

import regex

from rulener.annotate.analysis import analyses, word_lists
from rulener.annotate.layers import Layers
from rulener.arrays import Array
from rulener.assembly import Options, Stages
from rulener.batches import BATCH_CHARACTERS, Batch, Piece, batches, regroup
from rulener.crowding import extend_within, in_parts_if_crowded
from rulener.document import Analysis, Document, Entity
from rulener.entities import EntityMaker
from rulener.errors import RulenerError
from rulener.files import PathLike
from rulener.files.memory import collector_paused
from rulener.linking import Linker
from rulener.origin import Origin
from rulener.pipeline import Reading, read
from rulener.values import ValueReader

# Each piece of a long text is read with this much of its neighbours, so that no name is cut.
_MARGIN = 400
# Every rule has a fixed cost for each batch, so matching takes larger ones than other tasks.
_BATCH = 2 * BATCH_CHARACTERS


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
    """Holds no state between calls, so threads can share it."""

    def __init__(self, options: Options) -> None:
        self.options = options
        with collector_paused():
            self.stages = Stages(options)
        self.pack = self.stages.pack
        self.origin = Origin.of(self.stages)
        self._make_entities = EntityMaker(self.stages)
        kinds = {
            source.name: source.rule.spec.value
            for source in self.stages.sources.all
            if source.rule and source.rule.spec.value
        }
        ignored = regex.compile("|".join(self.pack.settings.fold.ignore) or "(?!)")

        def fold(text: str) -> str:
            return self.fold(ignored.sub(" ", text))

        tables = self.pack.find_all("values.yaml")
        self._values = ValueReader(tables, fold, kinds, options.reference_date)
        self.linker = Linker(self.pack, self.fold, self.stages.scanner.lexicons)

    def __reduce__(self) -> tuple[type["Engine"], tuple[Options]]:
        """For other libraries' process pools: the engine is loaded again on arrival."""
        return Engine, (Options(**self.origin.options),)

    def __deepcopy__(self, _: object) -> "Engine":
        """A copy of a document, which refers to its engine, needs no second one."""
        return self

    def __call__(self, text: str | Document) -> Document:
        return next(self.pipe([text]))

    def pipe(
        self, texts: Iterable[str | Document], jobs: int = 1, batch_size: int = _BATCH
    ) -> Iterator[Document]:
        """Lazy and in order. `jobs` counts processes, this one included, and `batch_size`
        characters. Neither changes a result.
        """
        if jobs < 1:
            raise RulenerError(f"`jobs` must be 1 or more, not {jobs}.")

        def find(batch: Batch) -> list[list[Entity]]:
            return self.find(batch.texts, batch.shifts)

        work = batches(texts, _MARGIN, batch_size)
        results: Iterator[tuple[Batch, list[list[Entity]]]] = ((b, find(b)) for b in work)
        if jobs > 1:
            from rulener.parallel import share

            results = share(work, find, self.origin, jobs)
        for pieces in regroup(results):
            given = pieces[0][0].document
            document = Document(
                given.text, _stitch(pieces), given.id, given.fields, None, self._analysis
            )
            document.reference_date = given.reference_date
            document.pages, document.markup = given.pages, given.markup
            self._values.fill(document)
            for entity in document.entities:
                if entity.parts:
                    self._values.fill(document, entity.parts)
            self.linker.link(document)
            yield document

    def analyze(self, texts: Iterable[str | Document]) -> Iterator[Analysis]:
        """The sentences, tokens and chunks of each text."""
        found = ((b, analyses(self.layers(b.texts), b.shifts)) for b in batches(texts))
        for (_, whole), *rest in regroup(found):
            for _, more in rest:
                for chunk in more.chunks:
                    chunk.head += len(whole.tokens)
                whole.sentences += more.sentences
                whole.tokens += more.tokens
                whole.chunks += more.chunks
            yield whole

    def segment(self, texts: Iterable[str | Document]) -> Iterator[list[str]]:
        """The words of each text, as they are written there."""
        for pieces in regroup((b, word_lists(self.layers(b.texts))) for b in batches(texts)):
            yield pieces[0][1] if len(pieces) == 1 else [w for _, words in pieces for w in words]

    def fold(self, text: str) -> str:
        """The text as the engine compares it."""
        return self.stages.folder.fold(text)

    def read(self, texts: Sequence[str]) -> Reading:
        """Every stage's arrays for one batch, for the tools that are built on the engine."""
        return read(self.stages, texts)

    def layers(self, texts: Sequence[str]) -> Layers:
        return Layers(self.stages.annotator, self.stages.scanner(texts))

    def entities(self, reading: Reading, shifts: Array | None = None) -> list[list[Entity]]:
        with collector_paused():
            no_shifts = reading.scan.tokens.letters.offsets * 0
            return self._make_entities(reading, no_shifts if shifts is None else shifts)

    def find(self, texts: Sequence[str], shifts: Array) -> list[list[Entity]]:
        """The entities of one batch: the unit of work of a worker."""
        return in_parts_if_crowded(self._find_at_once, texts, shifts, _MARGIN)

    def _find_at_once(self, texts: Sequence[str], shifts: Array) -> list[list[Entity]]:
        return self.entities(self.read(texts), shifts)

    def _analysis(self, text: str) -> Analysis:
        return next(self.analyze([text]))


def _stitch(pieces: list[tuple[Piece, list[Entity]]]) -> list[Entity]:
    """An entity belongs to the piece in which it starts."""
    if len(pieces) == 1:
        return pieces[0][1]
    entities: list[Entity] = []
    for piece, found in pieces:
        extend_within(entities, found, piece.start, piece.end)
    return entities
