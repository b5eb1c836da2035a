"""Joining a corpus's words into raw text, with its gold layers as offsets into that text."""

import re
from dataclasses import dataclass, field
from functools import cache
from itertools import islice, pairwise

import regex

from rulener.document import Analysis, Document, Entity, Span, Token
from rulener.files import PathLike, display_name
from rulener.formats.notes import read_note
from rulener.formats.tags import tagged_ranges

_HAS_HAN = regex.compile(r"\p{Han}").search


@dataclass(slots=True)
class Word:
    """`gap` is the text after the word, where the file tells it."""

    form: str
    tag: str = "O"
    pos: str = ""
    features: str = ""
    gap: str | None = None
    clitic: bool = False
    note: str | None = None


@dataclass(slots=True)
class Block:
    """The sentences of one document, and the line that it starts on."""

    line: int
    sentences: list[list[Word]] = field(default_factory=list)
    id: str | None = None


def build_documents(blocks: list[Block], joiner: str | None, path: PathLike) -> list[Document]:
    words = (word for block in blocks for sentence in block.sentences for word in sentence)
    lettered = [word.form for word in islice(words, 5000) if word.form[0].isalpha()]
    chinese = joiner is None and 3 * sum(map(bool, map(_HAS_HAN, lettered))) > len(lettered)
    if joiner is None:
        joiner = "" if chinese else " "
    name = display_name(path)
    documents = []
    for block in blocks:
        if sentences := [sentence for sentence in block.sentences if sentence]:
            if chinese:
                _keep_latin_words_apart(sentences)
            documents.append(_join(sentences, joiner, block.id or f"{name}:{block.line}"))
    return documents


def _keep_latin_words_apart(sentences: list[list[Word]]) -> None:
    for sentence in sentences:
        for word, following in pairwise(sentence):
            pair = word.form + following.form
            if word.gap is None and len(pair) > 2 and pair.isascii() and pair.isalpha():
                word.gap = " "


def _join(sentences: list[list[Word]], joiner: str, id: str) -> Document:
    pieces: list[str] = []
    tokens: list[Token] = []
    layers, entities = Analysis(tokens=tokens), []
    position = 0
    for sentence in sentences:
        first, start = len(tokens), position
        parts: list[str] = []
        for word in sentence:
            end = position + len(word.form)
            tokens.append(Token(position, end, word.form, word.pos, word.features, "", word.clitic))
            gap = joiner if word.gap is None else word.gap
            parts += (word.form, gap)
            position = end + len(gap)
        text = "".join(parts[:-1])
        pieces.append(text)
        layers.sentences.append(Span(start, start + len(text), text))
        for opening, closing, label in tagged_ranges([word.tag for word in sentence]):
            left, right = tokens[first + opening].start, tokens[first + closing].end
            entities.append(Entity(left, right, text[left - start : right - start], label))
            if note := sentence[opening].note:
                read_note(entities[-1], note)
        position = start + len(text) + 2
    return Document("\n\n".join(pieces), entities, id, layers=layers)


def join_words(text: str, joiner: str) -> str:
    """Written words and numbers, and each sign or Chinese character by itself."""
    pieces = _signs().split(text)
    if len(pieces) == 3 and pieces[1] == text and text.isprintable():  # As most of Chinese is.
        return text.replace("", joiner)[len(joiner) : -len(joiner)]
    if len(pieces) > 1:
        pieces[1::2] = [signs.replace("", " ") for signs in pieces[1::2]]
    return joiner.join("".join(pieces).split())


@cache
def _signs() -> re.Pattern[str]:
    """Runs of what is in no word. `re` is faster than `regex`, but must be told the letters."""
    plane = "".join(map(chr, range(0x10000)))
    runs = regex.findall(r"[[\p{L}\p{M}\p{N}\u200c\u200d]--\p{Han}]+", plane, regex.V1)
    sign = "[^ " + "".join(f"{run[0]}-{run[-1]}" for run in runs) + "]"
    return re.compile(rf"({sign}(?<!\d[.,٫](?=\d)){sign}*)")


def cut_words(document: Document) -> list[Span]:
    """The words of a document, cut where an entity begins or ends."""
    text, words = document.text, []
    edges = {edge for entity in document.entities for edge in (entity.start, entity.end)}
    for position, end in pairwise(sorted({0, len(text), *edges})):
        for word in join_words(text[position:end], " ").split():
            position = text.index(word, position) + len(word)
            words.append(Span(position - len(word), position, word))
    return words
