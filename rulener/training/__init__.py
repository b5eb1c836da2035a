"""Learning a pack's models from corpora. Matching imports nothing from here.

Each `train_` call continues from the pack's model unless `from_scratch` is set, and installs the
result unless that is worse on held-out text and `force` is not set.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from rulener.document import Document
from rulener.files import PathLike
from rulener.training.entity_update import prepare_entities
from rulener.training.update import Update, undo
from rulener.training.vocabulary import train_vocabulary
from rulener.training.word_update import prepare_words

__all__ = [
    "Update",
    "prepare_entities",
    "prepare_words",
    "train_entities",
    "train_pos",
    "train_segment",
    "train_vocabulary",
    "undo",
]


def train_entities(
    pack: PathLike,
    documents: Iterable[Document],
    output: PathLike,
    *more: Any,
    force: bool = False,
    **options: Any,
) -> Path:
    """Learn the documents' entities into the pack `output`. `prepare_entities` has the options."""
    return prepare_entities(pack, documents, output, *more, **options).install(force)


def train_segment(
    pack: PathLike,
    documents: Iterable[Document],
    output: PathLike,
    *more: Any,
    force: bool = False,
    **options: Any,
) -> Path:
    """Learn where words end from the documents' tokens. `prepare_words` has the options."""
    return prepare_words("segment", pack, documents, output, *more, **options).install(force)


def train_pos(
    pack: PathLike,
    documents: Iterable[Document],
    output: PathLike,
    *more: Any,
    force: bool = False,
    **options: Any,
) -> Path:
    """Learn the `pos` and `features` of the documents' tokens. `prepare_words` has the options."""
    return prepare_words("pos", pack, documents, output, *more, **options).install(force)
