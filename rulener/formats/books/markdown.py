"""OpenITI mARkdown: a book's text without its header and tags, and the book back with name tags."""

import re
from bisect import bisect_left
from itertools import islice

from rulener.document import Document, Entity
from rulener.errors import RulenerError
from rulener.formats.books.markup import InPlaceWriter, Markup

_HEADER_END = re.compile(r"^#META#Header#End#", re.M)
_HEADER = re.compile(r"(?:[ \t]*(?:######OpenITI#|#META#|#NewRec#)[^\r\n]*|\s)*+")
# A name's tag gives the letters before the name in its first word, and its number of words.
_TAG = re.compile(r"@(?:(?:PER|TOP|SOC|SRC|[PTS])\d(?P<words>\d)@?|Y[BDYA]\d+)")
_CODES = {"PER": "PER", "LOC": "TOP", "ORG": "SOC"}
_NOT_WORDS = re.compile(r"~~|PageV\d+P\d+[AB]?|\bms[A-Z]?\d+|Milestone300")
_WORD = re.compile(rf"(?:{_NOT_WORDS.pattern})|(\S+)")
_PAGE_END = re.compile(r"PageV0*(\d*)P0*(\d*)")
_LETTER = re.compile(r"[\w\u0610-\u061a\u064b-\u065f\u0670\u06d6-\u06ed\u200c\u200d]")
_PARAGRAPH = re.compile(r"^(?=.*\S)(?!#|~~)", re.M)
_MOST = 9  # Each number of a tag is one digit.


def read_markdown(markup: Markup, name: str) -> Document:
    """Spaces stand for the header and the tags, so that offsets still count the file."""
    source = markup.source
    header = _HEADER_END.search(source) or _HEADER.match(source)
    if header is None or not source.lstrip().startswith("######OpenITI#"):
        message = "OpenITI mARkdown begins with ######OpenITI#. Read this with --input-format text."
        raise RulenerError(message, name, 1)
    blank = re.sub(r"[^\r\n]", " ", source[: header.end()])
    body = _TAG.sub(lambda tag: " " * len(tag[0]), source[header.end() :])
    return Document(blank + body, id=name, markup=markup)


def page_starts(text: str) -> list[tuple[int, str | None]]:
    """For lines that are read apart from their page's mark, which stands at its end."""
    marks = list(_PAGE_END.finditer(text))
    names = [":".join(filter(None, mark.groups())) if mark[2] else None for mark in marks]
    return list(zip([0, *(mark.end() for mark in marks)], [*names, None], strict=True))


class MarkdownWriter(InPlaceWriter):
    format = "markdown"
    head = "######OpenITI#\n\n#META#Header#End#\n\n"

    def marks(self, document: Document) -> list[tuple[int, str]]:
        text = document.text
        tags = list(_TAG.finditer(document.markup.source)) if document.markup else []
        names = [_covered(tag, text) for tag in tags if tag["words"]]
        # A year's tag stands beside its date, on either side.
        years = [(tag.start() - 2, tag.end() + 2) for tag in tags if not tag["words"]]
        marks, free = [], 0
        for entity in document.entities:
            start, tag = _tag(entity, text)
            taken = years if entity.label == "DATE" else names
            before = bisect_left(taken, (entity.end,)) - 1
            if tag and start >= free and (before < 0 or taken[before][1] <= start):
                marks.append((start, tag))
                free = entity.end
        return marks

    def write_new(self, document: Document) -> None:
        plain = Document(document.text, document.entities)
        tagged = Markup(self.format, plain.text).marked(self.marks(plain)).decode()
        if tagged.strip():
            self.emit_text(_PARAGRAPH.sub("# ", tagged.rstrip()) + "\n")

    def end(self) -> None:
        if self.marked is None and not self.begun:
            self.emit_text(self.head)


def _tag(entity: Entity, text: str) -> tuple[int, str]:
    """Where the entity's first word starts, and its tag if mARkdown has one."""
    start = entity.start
    while start and entity.start - start <= _MOST and _LETTER.match(text, start - 1):
        start -= 1
    if entity.start - start > _MOST:
        return start, ""
    if code := _CODES.get(entity.label):
        words = len(_NOT_WORDS.sub(" ", entity.text).split())
        return start, f"@{code}{entity.start - start}{min(words, _MOST)} "
    value = (entity.value if entity.label == "DATE" else None) or {}
    is_year = value.get("calendar") == "hijri" and isinstance(value.get("year"), int)
    return start, f"@YY{value['year']} " if is_year else ""


def _covered(tag: re.Match[str], text: str) -> tuple[int, int]:
    """The stretch of text that one of the file's own name tags covers."""
    ends = (word.end() for word in _WORD.finditer(text, tag.end()) if word[1])
    return tag.start(), max(islice(ends, int(tag["words"])), default=tag.end())
