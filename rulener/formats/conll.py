"""CoNLL: a word and its tag on each line, and a blank line after each sentence."""

import re
from functools import lru_cache
from itertools import islice

from rulener.document import Document
from rulener.errors import RulenerError
from rulener.files import PathLike
from rulener.formats.tags import is_tag, plain_label
from rulener.formats.words import Block, Word, join_words
from rulener.formats.writer import Writer

_DOCUMENT_START = "-DOCSTART-"
_HEADINGS = {"tag", "tags", "label", "labels", "ner"}
_CHUNKS = {
    "NP",
    "VP",
    "PP",
    "ADJP",
    "ADVP",
    "SBAR",
    "PRT",
    "CONJP",
    "INTJ",
    "LST",
    "UCP",
    "NC",
    "VC",
    "PC",
}
_SENTENCE_END = re.compile(r"[.!?؟。！？]\tO\n(?=\w)")


def read_conll(lines: list[str], path: PathLike) -> list[Block]:
    word_column, tag_column = _find_columns(lines)
    has_documents = any(line.startswith(_DOCUMENT_START) for line in lines)
    blocks = [Block(1)]
    sentence: list[Word] = []
    for number, line in enumerate(lines, 1):
        if not line.strip() or line.startswith(_DOCUMENT_START):
            sentence = []
            if line.strip():
                blocks.append(Block(number))
            continue
        cells = _cells(line)
        tag = cells[tag_column] if len(cells) > max(tag_column, word_column, 1) else ""
        if not is_tag(tag):
            if line[0] == "#" or (number == 1 and cells[-1].lower() in _HEADINGS):
                continue
            if is_tag(line.strip()) and line[0].isspace():  # The word is a space.
                continue
            raise RulenerError(_tag_message(tag), path, number)
        if not sentence:
            if not has_documents:
                blocks.append(Block(number))
            blocks[-1].sentences.append(sentence)
        if form := cells[word_column]:
            sentence.append(
                Word(form, tag, cells[1] if len(cells) == 4 and word_column == 0 else "")
            )
    return blocks


def _cells(line: str) -> list[str]:
    # Between tabs, a word may hold a space.
    return [cell.strip() for cell in line.rstrip().split("\t")] if "\t" in line else line.split()


def _find_columns(lines: list[str]) -> tuple[int, int]:
    """The word is first, or follows its number. The tag is in a column of names, not of chunks."""
    filled = (line for line in lines if line.strip() and not line.startswith(("#", "-DOC")))
    rows = [_cells(line) for line in islice(filled, 2000)]
    width = sorted(map(len, rows))[len(rows) // 2] if rows else 2
    rows = [row for row in rows if len(row) == width]
    tagged = [at for at in range(1, width) if 2 * sum(is_tag(row[at]) for row in rows) > len(rows)]
    numbered = (
        width > 2 and tagged != [1] and 10 * sum(r[0].isdigit() for r in rows) > 9 * len(rows)
    )
    labels = {at: [row[at][2:] for row in rows if row[at][1:] and is_tag(row[at])] for at in tagged}
    names = [at for at in tagged if not _are_chunks(labels[at])] or tagged or [width - 1]
    column = names[-1]
    for earlier in reversed(names[:-1]):
        # Inner names come after the outer ones, and have the same labels.
        if numbered or not labels[column] or set(labels[column]) & set(labels[earlier]):
            column = earlier
    return int(numbered), -1 if column == width - 1 else column


def _are_chunks(labels: list[str]) -> bool:
    return 2 * sum(label.upper() in _CHUNKS for label in labels) > len(labels)


def _tag_message(tag: str) -> str:
    fault = f"`{tag[:40]}` is not a tag" if tag else "The tag is missing"
    return f"{fault}. A line holds a word, a tab and a tag such as O, B-PER or I-PER."


class ConllWriter(Writer):
    """IOB2. A word is cut where an entity begins or ends in it, so that spans stay exact."""

    def write(self, document: Document) -> None:
        text, position = document.text, 0
        # spaCy's converter knows a new document by just this line.
        pieces = [f"{_DOCUMENT_START} -X- O O\n\n"]
        for entity in document.entities:
            pieces += (_outside(text[position : entity.start]), _name(entity.text, entity.label))
            position = entity.end
        pieces += (_outside(text[position:]), "\n")
        lines = _SENTENCE_END.sub(_with_blank_line, "".join(pieces))
        while "\n\n\n" in lines:
            lines = lines.replace("\n\n\n", "\n\n")
        self.emit_text(lines)


def _outside(text: str) -> str:
    if "\n" in text:
        return "\n".join(map(_outside, text.split("\n")))
    lines = join_words(text, "\tO\n")
    return lines and lines + "\tO\n"


@lru_cache(1 << 14)
def _name(text: str, label: str) -> str:
    tag = f"-{plain_label(label)}\n"
    return (join_words(text, f"\tI{tag}") + f"\tI{tag}").replace("\tI", "\tB", 1)


def _with_blank_line(match: re.Match[str]) -> str:
    return match[0] + "\n"
