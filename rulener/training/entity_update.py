"""Teaching a pack's entity model a user's text, and measuring what that changed."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from itertools import groupby

import numpy as np

from rulener.document import Document
from rulener.errors import RulenerError
from rulener.files import PathLike
from rulener.files.array_file import ArrayFile
from rulener.pack.labels import Labels
from rulener.tagger.templates import ANNOTATION_COLUMNS, OFFSETS, PLACE_COLUMNS
from rulener.text.vocabulary import Vocabulary
from rulener.training import session
from rulener.training.entities import MAX_LABELS, entity_examples, fit_entities
from rulener.training.entity_scores import Finder, Scoring, judgeable
from rulener.training.finetune import FineTuner, inherited_model
from rulener.training.gold import UNSURE
from rulener.training.partial import corrected, looked_at, with_doubts
from rulener.training.sentences import Folds, split_sentences, with_seen
from rulener.training.spelling import found_as, other_spelling, refuse_other_spellings
from rulener.training.update import Update

# A larger corpus is the whole of a model's knowledge, and not worth listing in it.
_MOST_LISTED = 2_000_000


def prepare_entities(
    pack: PathLike,
    documents: Iterable[Document],
    output: PathLike,
    raw: Iterable[str] = (),
    name_lists: Iterable[PathLike] = (),
    scorer: str | None = None,
    seed: int = 0,
    progress: session.Progress = True,
    silver: Iterable[Document] = (),
    from_scratch: bool = False,
    partial: bool | None = None,
    new_labels: Collection[str] = (),
    curve: bool = False,
) -> Update:
    """Learn the documents' entities and the pack's corrections, and save nothing yet.

    `partial` says whether the documents are only partly labelled; None is to tell from them.
    `new_labels` are meant as new, however like the pack's they look. With `curve`, there is
    always a held-out score, and one for several values of `min_score`.
    """
    target = session.Target(pack, output)
    raw, name_lists, silver = list(raw), list(name_lists), list(silver)
    documents = list(map(_with_sound_fields, documents))
    if from_scratch or not target.pack.find("models/entities.npz"):

        def fit(gold: list[Document], shown: session.Progress) -> dict[str, ArrayFile]:
            return fit_entities(target.pack, gold, raw, name_lists, scorer, seed, shown, silver)

        return _from_scratch(target, documents, fit, progress, partial, curve)
    if raw or name_lists or scorer or silver:
        raise RulenerError(
            "A new vocabulary or scorer needs a new model, which knows only your corpus. Give "
            "--from-scratch too, or leave out --raw, --names and --scorer."
        )
    return _continued(target, documents, seed, progress, partial, new_labels, curve)


def _continued(
    target: session.Target,
    documents: list[Document],
    seed: int,
    progress: session.Progress,
    partial: bool | None,
    new_labels: Collection[str],
    curve: bool,
) -> Update:
    pack, before = target.pack, Finder.of(target.pack)
    file, model = inherited_model(before.stages, "entities")
    sentences, note = _sentences(before, documents, partial)
    given = {e.label for each in sentences for e in each.entities} - {UNSURE}
    known = [*model.labels, *pack.settings.labels]
    new = sorted(given - {*known})
    meant = {x: name for x in new if x not in new_labels and (name := other_spelling(x, known))}
    refuse_other_spellings(meant)
    for label, name in (found_as(sentences, before(sentences)) if new else {}).items():
        if label in new:
            note += f" {label} takes names of {name}. To join them, give --map {label}={name}."
    # A correction of what only rules find, such as a date, is too little to learn that label from.
    ruled = {*pack.settings.labels} - {*model.labels} - given
    sentences += [x for x in _corrections(before) if not any(e.label in ruled for e in x.entities)]
    if not sentences:
        raise RulenerError("There are no entities and no corrections to learn from.")
    added = sorted({e.label for each in sentences for e in each.entities} - {UNSURE, *model.labels})
    if len(labels := model.labels + added) > MAX_LABELS:
        raise RulenerError(f"That would make {len(labels)} labels, over the limit of {MAX_LABELS}.")

    after = Finder(pack, labels).use(file) if added else before
    templates = session.parse_templates(
        pack.settings.tagger.features, (*PLACE_COLUMNS, *ANNOTATION_COLUMNS), OFFSETS, pack
    )
    folds = Folds(sentences, file)
    scoring = Scoring(before, folds, curve)
    with FineTuner(
        "entities", after.stages, model, templates, labels, pack.settings.tagger, seed
    ) as tuner:
        for fold, tagger in tuner.fits(folds, entity_examples, progress):
            tuned = ArrayFile.of_parts(
                tagger=tagger, scorer=_widened(file.part("scorer"), len(added))
            )
            after.use(tuned)
            if fold is not None:
                scoring.add(after, folds.folds[fold])
    summary = f"Continued from the pack's model with {_counted(sentences)}."
    summary += f" New labels: {', '.join(added)}." * bool(added) + note
    if any("scorer" in layer.file.raw for layer in pack.layers if not layer.built_in):
        summary += " The scorer stays as it is: its settings count only with --from-scratch."
    return scoring.update(target, {"entities": with_seen(tuned, sentences, file)}, summary, after)


def _from_scratch(
    target: session.Target,
    documents: list[Document],
    fit: Callable[[list[Document], session.Progress], dict[str, ArrayFile]],
    progress: session.Progress,
    partial: bool | None,
    curve: bool,
) -> Update:
    pack = target.pack
    try:
        before = Finder.of(pack)
    except RulenerError:
        # Training again is the remedy for a model that does not load.
        before = Finder(pack, []).use(None)
    if partial:
        documents = _sentences(before, documents, True)[0]
    listed = curve or sum(len(each.text) for each in documents) <= _MOST_LISTED
    sentences = list(split_sentences(before.stages.scanner, documents if listed else ()))
    given = {e.label for each in documents for e in each.entities} | {UNSURE}
    corrections = [x for x in _corrections(before) if all(e.label in given for e in x.entities)]
    folds = Folds(sentences if curve else [], None, most=1)
    scoring = Scoring(before, folds, curve)

    def finder(models: dict[str, ArrayFile]) -> Finder:
        vocabulary = Vocabulary(models["vocabulary"]) if "vocabulary" in models else None
        labels = models["entities"].header["tagger"]["labels"]
        return Finder(pack, labels, vocabulary).use(models["entities"])

    for fold in folds.held_out:
        scoring.add(finder(fit(folds.without(fold) + corrections, progress)), folds.folds[fold])
    models = fit(documents + corrections, progress)
    models["entities"] = with_seen(models["entities"], sentences + corrections, None)
    summary = f"Trained a new model on {_counted(documents + corrections, 'text')}."
    return scoring.update(target, models, summary, finder(models) if scoring.check_set else None)


def _with_sound_fields(document: Document) -> Document:
    """A record's own fields may be anything: its `labels` may be the classes of its whole text."""
    fields, own = dict(document.fields), {each.label for each in document.entities} - {UNSURE}
    fields.pop("correction", None)
    sought = fields.get("labels")
    names = isinstance(sought, list | tuple | set) and all(isinstance(x, str) for x in sought)
    if not (sought and names and own <= {*sought}):
        fields.pop("labels", None)
    return replace(document, fields=fields)


def _sentences(
    before: Finder, documents: list[Document], partial: bool | None
) -> tuple[list[Document], str]:
    """Each with the `labels` that its corpus has: of any other, it says nothing."""
    kept: list[Document] = []
    notes, spelt = "", Labels(before.stages.labels.names)
    for _, corpus in groupby(documents, lambda each: each.fields.get("corpus")):
        sentences = list(split_sentences(before.stages.scanner, corpus))
        for each in sentences:
            each.entities = [
                replace(e, label=spelt.names[spelt.number(e.label)]) for e in each.entities
            ]
        sought = sorted({e.label for each in sentences for e in each.entities} - {UNSURE})
        for each in sentences:
            given = each.fields.get("labels") or sought or before.stages.labels.names
            each.fields["labels"] = [spelt.names[spelt.number(name)] for name in given]
        found = before(sentences)
        own, note = looked_at(sentences, list(map(judgeable, sentences, found)), partial)
        kept, notes = kept + own, notes + note
    return kept, notes


def _corrections(before: Finder) -> list[Document]:
    names, settings = before.stages.labels, before.stages.pack.settings
    rows = (
        replace(x, label=x.label and names.names[names.number(x.label)]) for x in before.corrections
    )
    sentences = [corrected(row, settings) for row in rows]
    return list(map(with_doubts, sentences, before(sentences)))


def _counted(documents: list[Document], unit: str = "sentence") -> str:
    texts = [each for each in documents if "correction" not in each.fields]
    counts = {
        unit: len(texts),
        "name": sum(e.label != UNSURE for each in texts for e in each.entities),
        "correction": len(documents) - len(texts),
    }
    return ", ".join(f"{n:,} {noun}{'s' * (n != 1)}" for noun, n in counts.items() if n)


def _widened(scorer: ArrayFile, added: int) -> ArrayFile:
    """For a new label, MaxEnt repeats the tagger's odds."""
    if "measures" not in scorer.arrays:
        return scorer
    measures = scorer.arrays["measures"]
    more = np.tile(np.eye(1, measures.shape[1]), (added, 1))
    return ArrayFile(scorer.header, scorer.arrays | {"measures": np.vstack([measures, more])})
