"""Training the entity model. The scorer learns from taggers that have not seen its sentences."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from rulener.arrays.hashing import combined
from rulener.document import Analysis, Document
from rulener.errors import RulenerError, RulenerWarning, suggestion
from rulener.files import PathLike
from rulener.files.array_file import ArrayFile
from rulener.pack import Pack
from rulener.pack.labels import Labels
from rulener.pipeline.runner import Runner
from rulener.pipeline.stages import Options, Stages
from rulener.scorer.model import PLACES, SPAN_COLUMNS, EntityModel
from rulener.tagger.spans import allowed
from rulener.tagger.templates import ANNOTATION_COLUMNS, OFFSETS, PLACE_COLUMNS
from rulener.text.constants import ROLE
from rulener.text.vocabulary import Vocabulary
from rulener.training import session
from rulener.training.chain import ChainTrainer, Tick, Weights, tokens_in
from rulener.training.constants import UNKNOWN
from rulener.training.examples import Block, Examples, ExampleStore
from rulener.training.gold import UNSURE, Gold
from rulener.training.reader import ExampleReader, groups, styles, weights, whole_sentences
from rulener.training.roles import RoleCounts, name_priors
from rulener.training.scorers import FITTERS, Lesson
from rulener.training.vocabulary import learn_vocabulary

MAX_LABELS = 60

_BLOCKS_A_FOLD = 8
_SENTENCES_JOINED = (1, 1, 1, 1, 1, 1, 4, 8, 16, 32)
_SHORT_DOCUMENT = 1000
# With fewer names than this, a scorer learns less than the tagger's probability already says.
_FEWEST_NAMES = 200
_POORER_SHARE = 0.1
# Silver text falls into this many folds, and one document in so many is kept for the scorer.
_SILVER_FOLDS, _SILVER_HELD_OUT = 8, 25


def fit_entities(
    pack: Pack,
    documents: Iterable[Document],
    raw: Iterable[str] = (),
    name_lists: Iterable[PathLike] = (),
    scorer: str | None = None,
    seed: int = 0,
    progress: session.Progress = True,
    silver: Iterable[Document] = (),
) -> dict[str, ArrayFile]:
    """A new model of the documents' entities, and the vocabulary if that is new too.

    `silver` is more text, with labels of less worth: it is learned first. The pack's vocabulary is
    kept unless it has none, or `raw` texts or `name_lists` are given.
    """
    kind = scorer or pack.settings.scorer.kind
    if kind not in (kinds := [*FITTERS, "none"]):
        raise RulenerError(f"there is no scorer `{kind}`. {suggestion(kind, kinds)}")
    documents, silver, raw, name_lists = list(documents), list(silver), list(raw), list(name_lists)
    labels = _labels(documents + silver, pack.settings.labels)
    if sum(len(document.entities) for document in documents) < _FEWEST_NAMES or len(documents) < 20:
        kind = "none"

    models, vocabulary = {}, None
    if raw or name_lists or not pack.find("models/vocabulary.npz"):
        models["vocabulary"] = learn_vocabulary(pack, documents, raw, name_lists, seed)
        vocabulary = Vocabulary(models["vocabulary"])
        _warn_if_poorer(vocabulary, Vocabulary.load(pack.find("models/vocabulary.npz")))
    stages = Stages(Options(pack.folder), vocabulary, labels)
    with ExampleStore() as store:
        training = EntityTraining(stages, labels, store, seed)
        training.read(documents, silver)
        models["entities"] = training.fit(kind, progress)
    return models


class EntityTraining:
    """The gold folds come first, then those of the silver, and last the silver that is held out."""

    def __init__(self, stages: Stages, labels: list[str], store: ExampleStore, seed: int) -> None:
        self._stages, self._labels, self._store, self._seed = stages, labels, store, seed
        self._settings = settings = stages.pack.settings
        columns = (*PLACE_COLUMNS, *ANNOTATION_COLUMNS)
        templates = session.parse_templates(settings.tagger.features, columns, OFFSETS, stages.pack)
        self._scorer_templates = session.parse_templates(
            settings.scorer.features, (*columns, *SPAN_COLUMNS), PLACES, stages.pack
        )
        self._reader = ExampleReader(stages, templates)
        self._trainer = ChainTrainer(
            store, templates, allowed(len(labels), True), settings.tagger, seed
        )
        self._used = {
            name for each in (*templates, *self._scorer_templates) for name, _ in each.parts
        }
        self._roles: RoleCounts | None = None
        self._names: dict[int, list[tuple[NDArray, NDArray]]] = {}

    def read(self, gold: list[Document], silver: list[Document]) -> None:
        kept = [each for number, each in enumerate(silver) if number % _SILVER_HELD_OUT]
        self._folds = _folds(gold, self._settings.scorer.folds)
        self._folds += (
            [kept[fold::_SILVER_FOLDS] for fold in range(_SILVER_FOLDS)] if silver else []
        )
        self._folds.append(silver[::_SILVER_HELD_OUT])
        if self._used & {"role", "pair_role", "prior"}:
            self._count_roles()
        for fold, documents in enumerate(self._folds):
            self._use_roles(fold)
            for group in groups(documents):
                self._store.add(entity_examples(self._reader, group, self._labels), fold)

    def _count_roles(self) -> None:
        self._roles = RoleCounts(
            self._stages.scanner.vocabulary, len(self._labels), len(self._folds)
        )
        for fold, documents in enumerate(self._folds):
            for group in groups(each for each in documents if not each.fields.get("made up")):
                scan = self._reader.scan(group)
                tokens, cuts, spans = (
                    scan.tokens,
                    scan.cuts,
                    Gold.of(scan.tokens, group, self._labels),
                )
                self._roles.add(
                    fold, tokens, cuts.stems, spans.tags(tokens, group, self._labels)[0]
                )
                sure = spans[spans.label >= 0]
                strings = tokens.letters.hash(cuts.heads[sure.first], cuts.tails[sure.last])
                self._names.setdefault(fold, []).append((strings, sure.label))

    def _use_roles(self, without: int) -> None:
        if self._roles:
            self._stages.scanner.vocabulary.table[:, ROLE] = self._roles.roles(without)
            self._reader.renew()

    def fit(self, kind: str, progress: session.Progress) -> ArrayFile:
        settings, gold_folds = self._settings, self._settings.scorer.folds
        filled = [number for number, fold in enumerate(self._folds[:gold_folds]) if fold]
        held_out = (
            filled[: settings.scorer.folds_used] if kind != "none" and len(filled) > 1 else []
        )
        silver = [
            block for block in self._store.blocks if gold_folds <= block.fold < len(self._folds) - 1
        ]
        first = [silver] * settings.tagger.silver_epochs
        then = {fold: self._epochs(fold, silver) for fold in [*held_out, None]}
        with session.progress_bar(
            "Training", tokens_in(first) + sum(tokens_in(own) for own in then.values()), progress
        ) as tick:
            start = self._trainer.blank()
            self._trainer.learn(start, first, tick, (1, 1))
            lessons = [
                lesson
                for fold in held_out
                for lesson in self._lessons(start, then[fold], fold, tick)
            ]
            final = self._trainer.fit(start, then[None], tick)

        judge = ArrayFile({"kind": "none"}, {})
        # A scorer needs both right and wrong proposals to learn from.
        if any(each.right.any() for each in lessons) and not all(
            each.right.all() for each in lessons
        ):
            judge = FITTERS[kind](lessons, settings.scorer, len(self._labels), self._seed)
            judge.header["kind"] = kind
        return self._model(final, judge, None)

    def _epochs(self, held_out: int | None, silver: list[Block]) -> list[Sequence[Block]]:
        """Each holds the gold, and other blocks of the silver, so that this is not forgotten."""
        folds, random = self._settings.scorer.folds, np.random.default_rng(self._seed)
        gold = [
            block for block in self._store.blocks if block.fold < folds and block.fold != held_out
        ]
        if held_out is None:
            silver = [block for block in self._store.blocks if block.fold >= folds]
        order = random.permutation(len(silver)).tolist()
        count, epochs = (
            round(self._settings.tagger.silver_share * len(silver)),
            self._trainer.epochs(gold),
        )
        return [
            [
                *gold,
                *(
                    silver[order[at % len(order)]]
                    for at in range(epoch * count, (epoch + 1) * count)
                ),
            ]
            for epoch in range(len(epochs))
        ]

    def _model(self, state: Weights, judge: ArrayFile, without: int | None) -> ArrayFile:
        """With the tables that every fold but one gives."""
        tagger = self._trainer.export(state, self._reader.header(self._labels))
        if self._roles:
            tagger.arrays["roles"] = self._roles.roles(without)
        if "prior" in self._used:
            unseen = () if without is None else (without, len(self._folds) - 1)
            judge.arrays |= name_priors(
                each for fold, own in self._names.items() if fold not in unseen for each in own
            )
        judge.header["templates"] = [[each.name, each.parts] for each in self._scorer_templates]
        judge.header |= {
            "floor": self._settings.scorer.floor,
            "ceiling": self._settings.scorer.ceiling,
        }
        return ArrayFile.of_parts(tagger=tagger, scorer=judge)

    def _lessons(
        self, start: Weights, epochs: list[Sequence[Block]], fold: int, tick: Tick
    ) -> Iterator[Lesson]:
        stages = self._stages
        state = self._trainer.fit(start.only(np.arange(len(start.slots))), epochs, tick)
        # The held-out silver is read once, beside the first fold.
        for own in [fold, len(self._folds) - 1] if not fold else [fold]:
            file = self._model(state, ArrayFile({"kind": "none"}, {}), own)
            stages.model = EntityModel(
                file, stages.scanner, stages.scanner.vocabulary, stages.sources, stages.labels
            )
            runner = Runner(stages)
            for group in groups(_as_running_text(self._folds[own], self._seed)):
                yield self._lesson(runner, group)

    def _lesson(self, runner: Runner, group: list[Document]) -> Lesson:
        reading = runner.read([document.text for document in group], styles(group))
        tokens, proposals = reading.scan.tokens, reading.proposals[reading.proposals.judged]
        evidence = reading.evidence
        assert evidence
        gold = Gold.of(tokens, group, self._labels)
        spans, names = combined(proposals.first, proposals.last), combined(gold.first, gold.last)
        right = np.isin(combined(spans, evidence.label), combined(names, gold.label))
        # Where the corpus says nothing, a proposal is neither right nor wrong.
        tags, unlabelled = gold.tags(tokens, group, self._labels)
        text, unknown = (
            tokens.letters.text_of(proposals.start),
            np.append(0, (tags == UNKNOWN).cumsum()),
        )
        known = (unknown[proposals.last + 1] == unknown[proposals.first]) & ~unlabelled[
            text, 1 + 4 * evidence.label
        ].view(bool)
        return Lesson(evidence, np.isin(spans, names), right, weights(group)[text] * known)


def entity_examples(reader: ExampleReader, group: list[Document], labels: list[str]) -> Examples:
    tokens = reader.scan(group).tokens
    spans = Gold.of(tokens, group, labels)
    sure = spans[spans.label >= 0]
    tokens = whole_sentences(tokens, tokens.starts[sure.first], tokens.ends[sure.last])
    return reader.examples(tokens, *spans.tags(tokens, group, labels))


def _warn_if_poorer(new: Vocabulary, old: Vocabulary) -> None:
    if new.total < old.total * _POORER_SHARE:
        warnings.warn(
            f"word counts from {new.total:,} words replace the pack's, from {old.total:,}, so "
            "clitics and common words will be judged worse. Give more --raw text, or leave out "
            "--raw and --names.",
            RulenerWarning,
            stacklevel=3,
        )


def _labels(documents: list[Document], known: list[str]) -> list[str]:
    labels = Labels(known)
    names = dict.fromkeys(entity.label for each in documents for entity in each.entities)
    numbers = {labels.number(name) for name in names if name != UNSURE}
    if not numbers:
        raise RulenerError("the corpus has no entities to learn from.")
    if len(numbers) > MAX_LABELS:
        raise RulenerError(f"the corpus has {len(numbers)} labels, over the limit of {MAX_LABELS}.")
    return sorted(labels.names[number] for number in numbers)


def _folds(documents: list[Document], count: int) -> list[list[Document]]:
    """Neighbouring documents share names, so folds take long runs of them. Copies stay together."""
    block = sum(len(document.text) for document in documents) / (count * _BLOCKS_A_FOLD)
    folds: list[list[Document]] = [[] for _ in range(count)]
    fold_of: dict[str, int] = {}
    position = 0
    for document in documents:
        folds[fold_of.setdefault(document.text, int(position / block) % count)].append(document)
        position += len(document.text)
    return folds


def _as_running_text(documents: list[Document], seed: int) -> Iterator[Document]:
    """Join runs of short documents, so that the scorer also sees names recur."""
    random = np.random.default_rng(seed)
    for _, alike in groupby(
        documents, lambda d: [*map(d.fields.get, ("style", "weight", "labels"))]
    ):
        waiting = list(alike)[::-1]
        while waiting:
            first = waiting.pop()
            joined = replace(first, entities=list(first.entities), layers=Analysis())
            wanted = random.choice(_SENTENCES_JOINED) if len(first.text) < _SHORT_DOCUMENT else 1
            for _ in range(min(wanted - 1, len(waiting))):
                more, shift = waiting.pop(), len(joined.text) + 2
                joined.text += f"\n\n{more.text}"
                joined.entities += [
                    replace(e, start=e.start + shift, end=e.end + shift) for e in more.entities
                ]
            yield joined
