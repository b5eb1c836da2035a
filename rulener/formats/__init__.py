"""Documents from users' files and labelled corpora, and results in their tools' formats."""

from rulener.formats.corpus import CORPUS_FORMATS, read_corpus

__all__ = ["CORPUS_FORMATS", "read_corpus"]
