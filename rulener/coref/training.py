"""Training a coreference model into a pack."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from rulener.coref.fitting import STEPS, Gold, fit_model
from rulener.coref.language import load_language
from rulener.coref.reading import WordReader, marked_spans
from rulener.coref.storage import model_file
from rulener.coref.words import Words
from rulener.document import Document
from rulener.engine import load
from rulener.errors import RulenerError
from rulener.files import PathLike
from rulener.training.session import Target, progress_bar


def train_coref(
    pack: PathLike,
    documents: Iterable[Document],
    output: PathLike,
    ranking: bool = True,
    joint: bool = True,
    seed: int = 0,
    progress: bool = True,
) -> Path:
    """Learn from the documents' text and `chains`, and save the model in the pack `output`.

    Without `ranking`, the mention-pair SVM decides alone. Without `joint`, mentions are settled
    before any link is weighed.
    """
    target = Target(pack, output)
    engine = load(target.pack.folder)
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
    with progress_bar("Training", STEPS + 1, progress) as tick:
        words = Words.join([words for words, _ in read(marked)])
        keys, chains = marked_spans(words, marked)
        keys, rows = np.unique(keys, return_index=True)
        tick()
        gold = Gold(keys, chains[rows])
        model = fit_model(language, words, gold, ranking, joint, seed, tick)
    return target.save(coref=model_file(model, read.vocabulary.fingerprint))
