"""Training a coreference model into a pack."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from rulener.coref.fitting import Fitter, Gold
from rulener.coref.language import load_language
from rulener.coref.mentions import given_mentions
from rulener.coref.model import FEATURES, MODEL, Model
from rulener.coref.reading import WordReader, marked_spans
from rulener.coref.resolver import Resolver
from rulener.coref.words import Words
from rulener.document import Document
from rulener.engine import load
from rulener.errors import RulenerError
from rulener.evaluation.coref import CorefScores, score_coref
from rulener.files import PathLike
from rulener.files.array_file import ArrayFile
from rulener.training.sentences import Folds, with_seen
from rulener.training.session import Target, progress_bar
from rulener.training.update import Comparison, Update

_JOINT_CUT, _FIRST_CUT = -3.2, -0.5
_FOUND_THRESHOLD, _GIVEN_THRESHOLD = 0.26, 0.4


def train_coref(
    pack: PathLike,
    documents: Iterable[Document],
    output: PathLike,
    *more: Any,
    force: bool = False,
    **options: Any,
) -> Path:
    """Learn the documents' `chains` into the pack `output`. `prepare_coref` has the options."""
    return prepare_coref(pack, documents, output, *more, **options).install(force)


def prepare_coref(
    pack: PathLike,
    documents: Iterable[Document],
    output: PathLike,
    ranking: bool = True,
    joint: bool = True,
    seed: int = 0,
    progress: bool = True,
    from_scratch: bool = False,
) -> Update:
    """Train, and save nothing yet. A continued model is scored on a held-out quarter."""
    target = Target(pack, output)
    documents = [document for document in documents if document.chains is not None]
    path = None if from_scratch else target.pack.find(MODEL)
    earlier = ArrayFile.load(path) if path else None

    def fit(own: list[Document]) -> ArrayFile:
        return fit_coref(target.pack.folder, own, bool(path), ranking, joint, seed, progress)

    count = sum(len(document.chains or ()) for document in documents)
    how = "Continued from the pack's model with" if path else "Trained a new model on"
    update = Update(
        target, {"coref": with_seen(fit(documents), documents, earlier)}, f"{how} {count:,} chains."
    )
    folds = Folds(documents, earlier, most=1)
    for fold in folds.held_out if path else ():
        gold, rest = folds.folds[fold], folds.without(fold)
        if _has_links(gold) and _has_links(rest):
            engine = load(target.pack.folder)
            found = (Resolver(engine, model=model).pipe(gold) for model in (earlier, fit(rest)))
            update.held_out = _compared(gold, *(score_coref(gold, own) for own in found))
            update.comparisons.append(update.held_out)
    return update


def _has_links(documents: list[Document]) -> bool:
    return any(len(chain) > 1 for document in documents for chain in document.chains or ())


def _compared(gold: list[Document], before: CorefScores, after: CorefScores) -> Comparison:
    count = sum(len(chain) for each in gold for chain in each.chains or () if len(chain) > 1)
    rows = [
        ("mentions", count, 100 * before.mentions.f1, 100 * after.mentions.f1),
        ("CoNLL", count, 100 * before.conll, 100 * after.conll),
    ]
    return Comparison(f"F1 on {len(gold):,} of your documents, held out of training", rows)


def fit_coref(
    pack: PathLike,
    documents: Iterable[Document],
    start: bool = True,
    ranking: bool = True,
    joint: bool = True,
    seed: int = 0,
    progress: bool = True,
) -> ArrayFile:
    """With `start`, continue from the pack's model if it has one.

    Without `ranking`, the mention-pair SVM decides alone. Without `joint`, mentions are settled
    before any link is weighed.
    """
    engine = load(pack)
    if not engine.stages.annotator.tags_pos:
        raise RulenerError(
            f"Coreference needs parts of speech, and the pack `{engine.pack.name}` has no tagger. "
            "Run `rulener train pos` first, on a corpus with universal tags."
        )
    marked = [document for document in documents if document.chains is not None]
    if not _has_links(marked):
        raise RulenerError(
            "The corpus has no chain of two mentions. Give CoNLL-2012 or JSON Lines."
        )
    language = load_language(engine)
    read = WordReader(engine, language)
    path = engine.pack.find(MODEL)
    old = Model.load(path) if start and path else None
    with progress_bar("Training", 4, progress) as tick:
        words = Words.join([words for words, _ in read(marked)])
        keys, chains = marked_spans(words, marked)
        keys, rows = np.unique(keys, return_index=True)
        tick()
        fitter = Fitter(language, words, Gold(keys, chains[rows]), seed)
        given, cut = given_mentions(language, words, keys), _JOINT_CUT if joint else _FIRST_CUT
        detector, found = fitter.detector(given, cut, old.detector if old else None)
        tick()
        for_found = fitter.scorer(found, _FOUND_THRESHOLD * ranking, old.for_found if old else None)
        tick()
        for_given = fitter.scorer(given, _GIVEN_THRESHOLD * ranking, old.for_given if old else None)
        tick()
    file = ArrayFile.of_parts(finder=detector, found=for_found, given=for_given)
    file.header |= {"coref_features": FEATURES, "vocabulary": read.vocabulary.fingerprint}
    return file
