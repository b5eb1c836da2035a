"""Training a coreference model into a pack."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from rulener.coref.fitting import Fitter, Gold
from rulener.coref.language import load_language
from rulener.coref.mentions import given_mentions
from rulener.coref.model import FEATURES, MODEL, Model
from rulener.coref.reading import WordReader, marked_spans
from rulener.coref.words import Words
from rulener.document import Document
from rulener.engine import load
from rulener.errors import RulenerError
from rulener.files import PathLike
from rulener.files.array_file import ArrayFile
from rulener.training.session import Target, progress_bar

_JOINT_CUT, _FIRST_CUT = -3.2, -0.5
_FOUND_THRESHOLD, _GIVEN_THRESHOLD = 0.22, 0.4


def train_coref(
    pack: PathLike,
    documents: Iterable[Document],
    output: PathLike,
    ranking: bool = True,
    joint: bool = True,
    seed: int = 0,
    progress: bool = True,
    from_scratch: bool = False,
) -> Path:
    """Learn from the documents' text and `chains`, and save the model in the pack `output`."""
    target = Target(pack, output)
    file = fit_coref(
        target.pack.folder, documents, not from_scratch, ranking, joint, seed, progress
    )
    return target.save(coref=file)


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
    if not any(len(chain) > 1 for document in marked for chain in document.chains or ()):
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
