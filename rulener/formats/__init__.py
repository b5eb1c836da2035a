"""Documents from users' files and labelled corpora, and results in their tools' formats."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rulener.formats.corpus import CORPUS_FORMATS, read_corpus
    from rulener.formats.documents import INPUT_FORMATS, read_documents
    from rulener.formats.output import OUTPUT_FORMATS, write_documents

__all__ = [
    "CORPUS_FORMATS",
    "INPUT_FORMATS",
    "OUTPUT_FORMATS",
    "read_corpus",
    "read_documents",
    "write_documents",
]

# Imported on first use, so that a run loads only the formats that it needs.
_MODULES = dict(zip(__all__, ["corpus", "documents", "output"] * 2, strict=True))


def __getattr__(name: str) -> Any:
    if name in _MODULES:
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
    raise AttributeError(name)
