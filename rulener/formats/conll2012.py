"""Coreference chains in the CoNLL-2012 layout: a token a line, brackets in the last column."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator

from rulener.document import Analysis, Document, Span, Token
from rulener.errors import RulenerError
from rulener.files import PathLike, display_name, list_files, read_lines, suffix
from rulener.formats.corpus import read_corpus
from rulener.formats.writer import Writer

_BEGIN = re.compile(r"#\s*begin document\s*\(?(.*?)\)?(?:;\s*(?:part\s*(\d{1,9}))?)?$")
_END = re.compile(r"#\s*end document")
_MARK = re.compile(r"(\()?(\d+)(\))?")
_MARKS = re.compile(r"(?:(?:\(\d++\)?|\d++\))\|?)++")
_NO_MARK = ("-", "_", "*")
_WORD_COLUMN, _POS_COLUMN = 3, 4


def read_chains(
    path: PathLike,
    is_attached: Callable[[str], bool] | None = None,
    encoding: str | None = None,
) -> list[Document]:
    """Read a file or a folder of CoNLL-2012, or of JSON Lines as `rulener coref` writes them."""
    documents = []
    for file in list_files([path]):
        if suffix(file) in (".jsonl", ".ndjson", ".json"):
            documents += read_corpus(file, encoding=encoding, format="jsonl")
        else:
            documents += read_conll2012(file, is_attached, encoding)
    if not documents:
        raise RulenerError("There is no document in this corpus.", path)
    return documents


def is_conll2012(path: PathLike, encoding: str | None = None) -> bool:
    return any(_BEGIN.match(line.strip()) for line in read_lines(path, encoding)[:50])


def read_conll2012(
    path: PathLike,
    is_attached: Callable[[str], bool] | None = None,
    encoding: str | None = None,
) -> list[Document]:
    """Read documents with their sentences, tokens and chains.

    The text is the tokens joined by spaces. A token for which `is_attached` holds is written
    onto the word before it, as in raw text, so that a corpus's splits give nothing away.
    """
    name = display_name(path)
    documents = []
    for identifier, rows in conll2012_rows(path, encoding):
        analysis, text = _layers(rows, is_attached)
        chains = _chains(rows, analysis.tokens, text, name)
        documents.append(Document(text, id=identifier, chains=chains, layers=analysis))
    return documents


def conll2012_rows(
    path: PathLike, encoding: str | None = None
) -> Iterator[tuple[str, list[tuple[int, list[str]]]]]:
    """Each document's id and its numbered lines as columns. A sentence break has no columns."""
    name = display_name(path)
    identifier: str | None = None
    rows: list[tuple[int, list[str]]] = []
    begun = 0
    for number, raw in enumerate(read_lines(path, encoding), 1):
        line = raw.strip().removeprefix("\ufeff")
        if begin := _BEGIN.match(line):
            if identifier is not None:
                raise RulenerError("Add `#end document` before this line.", name, number)
            part = int(begin[2] or 0)
            identifier, rows, begun = f"{begin[1]}/{part}" if part else begin[1], [], number
        elif identifier is None:
            if line and not line.startswith("#"):
                message = "This is not CoNLL-2012: a document starts with `#begin document (name)`."
                raise RulenerError(message, name, number)
        elif _END.match(line):
            yield identifier, rows
            identifier = None
        elif not line.startswith("#"):
            rows.append((number, _columns(line)))
    if identifier is not None:
        raise RulenerError("This document has no `#end document`. Is it cut short?", name, begun)


def _columns(line: str) -> list[str]:
    return [cell.strip() for cell in line.split("\t")] if "\t" in line else line.split()


def _layers(
    rows: list[tuple[int, list[str]]], is_attached: Callable[[str], bool] | None
) -> tuple[Analysis, str]:
    tokens: list[Token] = []
    pieces: list[str] = []
    bounds: list[list[int]] = []
    position, opens_sentence = 0, True
    for _, columns in rows:
        if not columns:
            opens_sentence = True
            continue
        word = columns[min(_WORD_COLUMN, len(columns) - 2)] or "_"
        pos = columns[_POS_COLUMN] if len(columns) > _POS_COLUMN + 1 else ""
        follows_word = not opens_sentence and tokens[-1].text.rstrip("\u200c")[-1:].isalpha()
        clitic = bool(follows_word and is_attached and is_attached(word))
        pieces.append(word if clitic or not tokens else " " + word)
        position += len(pieces[-1])
        start = position - len(word)
        tokens.append(Token(start, position, word, "" if pos in _NO_MARK else pos, clitic=clitic))
        if opens_sentence:
            bounds.append([start, position])
        bounds[-1][1], opens_sentence = position, False
    text = "".join(pieces)
    return Analysis([Span(start, end, text[start:end]) for start, end in bounds], tokens), text


def _chains(
    rows: list[tuple[int, list[str]]], tokens: list[Token], text: str, path: str
) -> list[list[Span]]:
    chains: dict[str, list[Span]] = {}
    opened: dict[str, list[tuple[int, int]]] = {}
    cells = ((number, columns[-1]) for number, columns in rows if columns)
    for token, (number, cell) in zip(tokens, cells, strict=True):
        if cell in _NO_MARK:
            continue
        if not _MARKS.fullmatch(cell):
            message = f"The last column holds `{cell[:40]}`. Write `-`, or marks like `(1|(2)`."
            raise RulenerError(message, path, number)
        for opens, chain, closes in _MARK.findall(cell):
            if opens:
                chains.setdefault(chain, [])
                opened.setdefault(chain, []).append((token.start, number))
            if closes:
                if not opened.get(chain):
                    message = f"`{chain})` closes no mention. Add `({chain}` where it starts."
                    raise RulenerError(message, path, number)
                start, _ = opened[chain].pop()
                chains[chain].append(Span(start, token.end, text[start : token.end]))
    for chain, starts in opened.items():
        if starts:
            message = f"`({chain}` is never closed. Add `{chain})` where the mention ends."
            raise RulenerError(message, path, starts[0][1])
    return [sorted(chain, key=lambda span: (span.start, -span.end)) for chain in chains.values()]


class Conll2012Writer(Writer):
    """Six columns: document, part, index, word, part of speech and chain marks."""

    _written = 0

    def write(self, document: Document) -> None:
        self._written += 1
        name = "_".join((document.id or str(self._written)).split()).lstrip("#") or "_"
        self.emit_text(_format(document, name))


def _format(document: Document, name: str) -> str:
    marks = _marks(document)
    sentence_starts = {sentence.start for sentence in document.sentences}
    lines = [f"#begin document ({name}); part 000"]
    index = 0
    for token, mark in zip(document.tokens, marks, strict=True):
        if index and token.start in sentence_starts:
            lines.append("")
            index = 0
        word = "\u200c".join(token.text.split()) or "_"
        lines.append(f"{name}\t0\t{index}\t{word}\t{token.pos or '-'}\t{'|'.join(mark) or '-'}")
        index += 1
    return "\n".join([*lines, "", "#end document", ""])


def _marks(document: Document) -> list[list[str]]:
    starts = [token.start for token in document.tokens]
    ends = [token.end for token in document.tokens]
    mentions = sorted(
        (bisect_right(ends, span.start), -bisect_left(starts, span.end), chain)
        for chain, spans in enumerate(document.chains or [], 1)
        for span in spans
    )
    marks: list[list[str]] = [[] for _ in starts]
    for first, negated_stop, chain in mentions:
        last = -negated_stop - 1
        if first == last:
            marks[first].append(f"({chain})")
        elif first < last:
            marks[first].append(f"({chain}")
            marks[last].insert(0, f"{chain})")
    return marks
