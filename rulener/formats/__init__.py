"""Documents from users' files and labelled corpora, and results in their tools' formats."""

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
