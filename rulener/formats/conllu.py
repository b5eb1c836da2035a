"""CoNLL-U, the format of Universal Dependencies. Entities are `NE=` tags in the last column."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, starmap

from rulener.document import Document, Token
from rulener.errors import RulenerError
from rulener.files import PathLike
from rulener.formats.notes import write_note
from rulener.formats.tags import iob2_tags, is_tag
from rulener.formats.words import Block, Word
from rulener.formats.writer import Writer

_NEW_DOCUMENT = re.compile(r"#\s*newdoc(?:\s+id\s*=?\s*(.*\S))?")
_ENTITY_TAG = re.compile(r"(?:^|\|)(?:NER|NE|ner|name)=([^|]+)")
_NOTE = re.compile(r"(?:^|\|)NENote=([^|]+)")
_UNIVERSAL = {
    *("ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM", "PART", "PRON"),
    *("PROPN", "PUNCT", "SCONJ", "SYM", "VERB", "X"),
}
_ROW_ID = re.compile(r"([0-9]{1,9})(?:([-.])([0-9]{1,9}))?")


def read_conllu(lines: list[str], path: PathLike) -> list[Block]:
    has_documents = any(map(_NEW_DOCUMENT.match, lines))
    has_spacing = any("SpaceAfter=No" in line for line in lines)
    blocks = [Block(1)]
    rows: list[list[str]] = []
    for number, line in enumerate([*lines, ""], 1):
        if opening := _NEW_DOCUMENT.match(line):
            blocks.append(Block(number, id=opening[1]))
        elif line.startswith("#"):
            continue
        elif line.strip():
            row = [cell.strip() for cell in line.strip().split("\t")]
            if len(row) != 10 or not _ROW_ID.fullmatch(row[0]) or not row[1]:
                message = "A CoNLL-U line holds a number, a word and 8 more columns, between tabs."
                raise RulenerError(message, path, number)
            if not rows and not has_documents:
                blocks.append(Block(number))
            rows.append(row)
        elif rows:
            blocks[-1].sentences.append(list(_read_sentence(rows, has_spacing)))
            rows = []
    return blocks


def _read_sentence(rows: list[list[str]], has_spacing: bool) -> Iterator[Word]:
    rows = [row for row in rows if "." not in row[0]]  # Empty nodes stand for no text.
    index = 0
    while index < len(rows):
        row = rows[index]
        first, _, last = row[0].partition("-")
        count = max(int(last) - int(first) + 1, 0) if last else 0
        parts = [_word(part) for part in rows[index + 1 : index + 1 + count]]
        words = _share_letters(row[1], parts) if parts else [_word(row)]
        words[-1].gap = "" if "SpaceAfter=No" in row[9] else " " if has_spacing else None
        yield from words
        index += 1 + count


def _word(row: list[str]) -> Word:
    tag = _ENTITY_TAG.search(row[9])
    universal, own, features = ("" if cell == "_" else cell for cell in row[3:6])
    word = Word(row[1], tag[1] if tag and is_tag(tag[1]) else "O", universal or own, features)
    if note := _NOTE.search(row[9]):
        word.note = note[1]
    return word


def _share_letters(surface: str, parts: list[Word]) -> list[Word]:
    """Give each part of a written word its own letters. The longest part absorbs a respelling."""
    host = max(parts, key=lambda part: len(part.form))
    spare = len(surface) - sum(len(part.form) for part in parts if part is not host)
    if spare < 1:
        parts, spare = [host], len(surface)
    position = 0
    for part in parts:
        size = spare if part is host else len(part.form)
        part.form, part.gap, part.clitic = surface[position : position + size], "", part is not host
        position += size
    return parts


class ConlluWriter(Writer):
    """Tokens, parts of speech and features; chunks, concept classes and entities under MISC."""

    _sentences = 0

    def write(self, document: Document) -> None:
        tokens, text = list(_cut_tokens(document)), document.text
        tags = iob2_tags(tokens, document.entities)
        notes = _notes(document, tokens, tags)
        starts = [token.start for token in tokens]
        # A sentence does not begin inside an entity.
        firsts = {bisect_left(starts, sentence.start) for sentence in document.sentences}
        edges = {0, len(tokens), *(at for at in firsts if at < len(tags) and tags[at][0] != "I")}
        lines = [f"# newdoc id = {_one_line(str(document.id))}" if document.id else "# newdoc"]
        for indices in starmap(range, pairwise(sorted(edges))):
            self._sentences += 1
            rows, written = [], []
            for group in _written_words(tokens, indices):
                first, last = tokens[group[0]], tokens[group[-1]]
                surface = _one_line(text[first.start : last.end]) or "_"
                joined = group[-1] + 1 < len(tokens) and tokens[group[-1] + 1].start == last.end
                spacing = ["SpaceAfter=No"] if joined else []
                written.append(surface + ("" if joined else " "))
                number = group[0] - indices.start + 1
                if len(group) > 1:
                    rows.append(_row(f"{number}-{number + len(group) - 1}", surface, None, spacing))
                    spacing = []
                for offset, index in enumerate(group):
                    token = tokens[index]
                    rows.append(_row(number + offset, token.text, token, notes[index] + spacing))
            lines += [f"# sent_id = {self._sentences}", f"# text = {''.join(written).rstrip()}"]
            lines += [*rows, ""]
        if len(lines) > 1:
            self.emit_text("\n".join(lines) + "\n")


def _cut_tokens(document: Document) -> Iterator[Token]:
    """A token is cut where an entity begins or ends in it, so that spans stay exact."""
    edges = sorted({edge for entity in document.entities for edge in (entity.start, entity.end)})
    for token in document.tokens:
        inside = edges[bisect_right(edges, token.start) : bisect_left(edges, token.end)]
        if not inside:
            yield token
            continue
        for start, end in pairwise([token.start, *inside, token.end]):
            if (text := document.text[start:end]).strip():
                yield replace(token, start=start, end=end, text=text)


def _written_words(tokens: list[Token], indices: range) -> list[list[int]]:
    """Group each host with the clitics that touch it."""
    groups: list[list[int]] = []
    for index in indices:
        token, before = tokens[index], tokens[index - 1]
        touching = bool(groups) and before.end == token.start and (before.clitic or token.clitic)
        if touching and all(any(map(str.isalnum, part.text)) for part in (before, token)):
            groups[-1].append(index)
        else:
            groups.append([index])
    return groups


def _notes(document: Document, tokens: list[Token], entity_tags: list[str]) -> list[list[str]]:
    notes: list[list[str]] = [[] for _ in tokens]
    chunk_tags = iob2_tags(tokens, document.chunks)
    for note, token, chunk, entity in zip(notes, tokens, chunk_tags, entity_tags, strict=True):
        note += [f"Chunk={chunk}"] if chunk != "O" else []
        note += [f"Concept={token.concept}"] if token.concept else []
        note += [f"NE={entity}"] if entity != "O" else []
    ends = [token.end for token in tokens]
    for found in document.entities:
        first = bisect_right(ends, found.start)
        if (about := write_note(found)) and first < len(tokens) and entity_tags[first][0] == "B":
            # These two signs part the cell, and JSON can spell them otherwise.
            notes[first].append("NENote=" + about.replace("|", r"\u007c").replace("=", r"\u003d"))
    return notes


def _row(number: int | str, form: str, token: Token | None, notes: list[str]) -> str:
    pos, features = (token.pos, token.features) if token else ("", "")
    # A pack's own tag set belongs in the XPOS column.
    universal, own = (pos, "") if pos in _UNIVERSAL else ("", pos)
    cells = [
        str(number),
        _one_line(form),
        "",
        universal,
        own,
        features,
        "",
        "",
        "",
        "|".join(notes),
    ]
    return "\t".join(cell or "_" for cell in cells)


def _one_line(text: str) -> str:
    return " ".join(text.split())
