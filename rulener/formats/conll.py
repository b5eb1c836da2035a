"""CoNLL: a word and its tag on each line, and a blank line after each sentence."""

from itertools import islice

from rulener.document import Document, Span
from rulener.errors import RulenerError
from rulener.files import PathLike
from rulener.formats.tags import iob2_tags, is_tag
from rulener.formats.words import Block, Word, cut_words
from rulener.formats.writer import Writer

_DOCUMENT_START = "-DOCSTART-"
_HEADINGS = {"tag", "tags", "label", "labels", "ner"}
_SENTENCE_ENDS = set(".!?؟。！？")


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
    """The word is first, or follows its number. The tag is in the last column that holds tags."""
    filled = (line for line in lines if line.strip() and not line.startswith(("#", "-DOC")))
    rows = [_cells(line) for line in islice(filled, 200)]
    width = sorted(map(len, rows))[len(rows) // 2] if rows else 2
    rows = [row for row in rows if len(row) == width]
    tagged = [at for at in range(1, width) if 2 * sum(is_tag(row[at]) for row in rows) > len(rows)]
    numbered = width > 2 and all(row[0].isdigit() for row in rows) and tagged != [1]
    # Files with numbered words put inner names after the outer ones; others put chunks first.
    column = tagged[0 if numbered else -1] if tagged else width - 1
    return int(numbered), -1 if column == width - 1 else column


def _tag_message(tag: str) -> str:
    fault = f"`{tag[:40]}` is not a tag" if tag else "The tag is missing"
    return f"{fault}. A line holds a word, a tab and a tag such as O, B-PER or I-PER."


class ConllWriter(Writer):
    """IOB2. A word is cut where an entity begins or ends in it, so that spans stay exact."""

    def write(self, document: Document) -> None:
        words = cut_words(document)
        lines = [f"{_DOCUMENT_START}\tO\n"]
        before = Span(0, 0, ".")
        for word, tag in zip(words, iob2_tags(words, document.entities), strict=True):
            ended = before.text in _SENTENCE_ENDS and (word.text[0].isalnum() or len(lines) == 1)
            if tag[0] != "I" and (ended or "\n" in document.text[before.end : word.start]):
                lines.append("\n")
            lines.append(f"{word.text}\t{tag}\n")
            before = word
        self.emit_text("".join(lines) + "\n")
