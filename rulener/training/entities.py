"""Training the entity model. The scorer learns from taggers that have not seen its sentences."""

import warnings
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from rulener.annotate.layers import ANNOTATION_COLUMNS, Layers
from rulener.arrays.hashing import combined
from rulener.arrays.intervals import first_come
from rulener.document import Analysis, Document
from rulener.errors import RulenerError, RulenerWarning, suggestion
from rulener.files import PathLike
from rulener.files.array_file import ArrayFile
from rulener.grammar.edges import pair
from rulener.lexicon.scanner import Scan
from rulener.pack.labels import Labels
from rulener.pipeline import read
from rulener.pipeline.stages import Options, Stages
from rulener.scorer.evidence import PLACES, SPAN_COLUMNS
from rulener.scorer.model import EntityModel
from rulener.tagger.context import CONTEXT_COLUMNS
from rulener.tagger.features import TokenFeatures
from rulener.tagger.model import ChainModel
from rulener.tagger.spans import allowed, to_tags
from rulener.tagger.tagger import Viewpoint, channel_names
from rulener.text.letters import Tokens
from rulener.text.vocabulary import Vocabulary
from rulener.training import session
from rulener.training.chain import ChainTrainer, Examples
from rulener.training.scorers import FITTERS, Lesson
from rulener.training.vocabulary import learn_vocabulary

MAX_LABELS = 60

_BLOCKS_A_FOLD = 8
_SENTENCES_JOINED = (1, 1, 1, 1, 1, 1, 4, 8, 16, 32)
_SHORT_DOCUMENT = 1000
# With fewer names than this, a scorer learns less than the tagger's probability already says.
_FEWEST_NAMES = 200
_POORER_SHARE = 0.1


def train_entities(
    pack: PathLike,
    documents: Iterable[Document],
    output: PathLike,
    raw: Iterable[str] = (),
    name_lists: Iterable[PathLike] = (),
    scorer: str | None = None,
    seed: int = 0,
    progress: session.Progress = True,
) -> Path:
    """Learn the documents' entities, and save the model in the pack `output`.

    The pack's vocabulary is kept unless it has none, or `raw` texts or `name_lists` are given.
    """
    target = session.Target(pack, output)
    settings = target.pack.settings
    kind = scorer or settings.scorer.kind
    if kind not in (kinds := [*FITTERS, "none"]):
        raise RulenerError(f"there is no scorer `{kind}`. {suggestion(kind, kinds)}")
    documents, raw, name_lists = list(documents), list(raw), list(name_lists)
    labels = _labels(documents, settings.labels)
    if sum(len(document.entities) for document in documents) < _FEWEST_NAMES or len(documents) < 20:
        kind = "none"
    columns = (*CONTEXT_COLUMNS, *ANNOTATION_COLUMNS)
    features = session.token_features(settings.tagger, columns, target.pack)
    templates = session.parse_templates(
        settings.scorer.features, (*columns, *SPAN_COLUMNS), PLACES, target.pack
    )

    models, vocabulary = {}, None
    if raw or name_lists or not target.pack.find("models/vocabulary.npz"):
        models["vocabulary"] = learn_vocabulary(target.pack, documents, raw, name_lists, seed)
        vocabulary = Vocabulary(models["vocabulary"])
        _warn_if_poorer(vocabulary, Vocabulary.load(target.pack.find("models/vocabulary.npz")))
    stages = Stages(Options(target.pack.folder), vocabulary, labels)
    scanner = stages.scanner
    viewpoint = Viewpoint(scanner, stages.labels, scanner.vocabulary, channel_names(scanner))
    header = session.model_header(labels, viewpoint)

    folds = _folds(documents, settings.scorer.folds)
    examples = Examples.join(list(_examples(stages, viewpoint, features, folds, labels)))
    trainer = ChainTrainer(
        examples, features.templates, allowed(len(labels), True), settings.tagger, seed
    )
    del examples
    filled = [number for number, fold in enumerate(folds) if fold]
    held_out = filled[: settings.scorer.folds_used] if kind != "none" and len(filled) > 1 else []
    lessons: list[Lesson] = []
    with session.progress_bar(
        "Training", sum(map(trainer.steps, [-1, *held_out])), progress
    ) as tick:
        for fold in held_out:
            tagger = ChainModel(trainer.fit(header, tick, fold))
            stages.model = EntityModel(
                tagger, viewpoint, templates, None, stages.sources, stages.labels
            )
            lessons += _lessons(stages, _as_running_text(folds[fold], seed))
        final = trainer.fit(header, tick)

    judge = ArrayFile({"kind": "none"}, {})
    # A scorer needs both right and wrong proposals to learn from.
    if any(each.right.any() for each in lessons) and not all(each.right.all() for each in lessons):
        judge = FITTERS[kind](lessons, settings.scorer, len(labels), seed)
        judge.header["kind"] = kind
    judge.header["templates"] = [[template.name, template.parts] for template in templates]
    return target.save(**models, entities=ArrayFile.of_parts(tagger=final, scorer=judge))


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
    numbers = {labels.number(entity.label) for each in documents for entity in each.entities}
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


def _gold(
    tokens: Tokens, group: list[Document], labels: Labels
) -> tuple[NDArray, NDArray, NDArray]:
    """The first token, last token and label of each gold entity, outermost ones only."""
    starts, ends = session.letter_spans(tokens.letters, [each.entities for each in group])
    label = np.array([labels.number(e.label) for each in group for e in each.entities], np.intp)
    real = starts < ends
    first, last, label = tokens.at[starts[real]], tokens.at[ends[real] - 1], label[real]
    kept = first_come(first, last + 1, np.lexsort((first, first - last)))
    return first[kept], last[kept], label[kept]


def _examples(
    stages: Stages,
    viewpoint: Viewpoint,
    features: TokenFeatures,
    folds: list[list[Document]],
    labels: list[str],
) -> Iterator[Examples]:
    own_number = np.zeros(len(stages.labels), np.intp)
    own_number[[stages.labels.number(name) for name in labels]] = np.arange(len(labels))
    for fold, documents in enumerate(folds):
        for group in session.groups(documents):
            scan = stages.scanner([document.text for document in group])
            tokens = scan.tokens
            first, last, label = _gold(tokens, group, stages.labels)
            tokens = session.whole_sentences(tokens, tokens.starts[first], tokens.ends[last])
            scan = Scan(tokens, scan.cuts, scan.matches, scan.known)
            makers = Layers(stages.annotator, scan).column_makers()
            columns = viewpoint.of_tokens(scan, makers, session.styles(group))
            tags = to_tags(len(tokens), first, last, own_number[label])
            yield session.examples(features, columns, tags, group, fold)


def _as_running_text(documents: list[Document], seed: int) -> Iterator[Document]:
    """Join runs of short documents, so that the scorer also sees names recur."""
    random = np.random.default_rng(seed)
    for _, alike in groupby(documents, lambda d: (d.fields.get("style"), d.fields.get("weight"))):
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


def _lessons(stages: Stages, documents: Iterable[Document]) -> Iterator[Lesson]:
    for group in session.groups(documents):
        reading = read(stages, [document.text for document in group], session.styles(group))
        tokens, proposals = reading.scan.tokens, reading.proposals
        first, last, label = _gold(tokens, group, stages.labels)
        spans, gold = pair(proposals.first, proposals.last), pair(first, last)
        right = np.isin(combined(spans, proposals.label), combined(gold, label))
        weights = session.weights(group)[tokens.letters.text_of(proposals.start)]
        assert reading.evidence
        yield Lesson(reading.evidence, np.isin(spans, gold), right, weights)
