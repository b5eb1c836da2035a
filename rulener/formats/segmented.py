"""Corpora with a sentence or a paragraph on each line: plain words, or PKU's word/POS."""

import re

from rulener.errors import RulenerError
from rulener.files import PathLike
from rulener.formats.words import Block, Word

_LINE_ID = re.compile(r"(\d{8}-\d\d-\d{3}-\d{3})/m")
_TAGGED = re.compile(r"(\[?)(.+)/([A-Za-z][^/\]]*)(?:\]/?(\w*))?")
_LABELS = {"nr": "PER", "ns": "LOC", "nt": "ORG"}


def read_words(lines: list[str], path: PathLike) -> list[Block]:
    return [
        Block(number, [[Word(form) for form in line.split()]])
        for number, line in enumerate(lines, 1)
    ]


def read_pku(lines: list[str], path: PathLike) -> list[Block]:
    """Words tagged nr, ns and nt, and brackets closed by ns and nt, are also entities."""
    blocks = []
    for number, line in enumerate(lines, 1):
        items = line.split()
        line_id = _LINE_ID.fullmatch(items[0]) if items else None
        words: list[Word] = []
        opened = None
        for item in items[bool(line_id) :]:
            if not (match := _TAGGED.fullmatch(item)):
                message = f"`{item[:40]}` has no part of speech. Write each word as word/tag."
                raise RulenerError(message, path, number)
            bracket, form, pos, closing = match.groups()
            if bracket:
                opened = len(words)
            words.append(Word(form, _tag(pos, words[-1] if words else None), pos))
            if closing is not None:
                if opened is not None and closing in _LABELS:
                    for index, word in enumerate(words[opened:]):
                        word.tag = ("I-" if index else "B-") + _LABELS[closing]
                opened = None
        blocks.append(Block(number, [words], line_id[1] if line_id else None))
    return blocks


def _tag(pos: str, before: Word | None) -> str:
    if pos not in _LABELS:
        return "O"
    # The corpus writes a surname and a given name as two words.
    is_given_name = pos == "nr" and before and before.tag == "B-PER" and len(before.form) == 1
    return "I-PER" if is_given_name else f"B-{_LABELS[pos]}"
