"""A text as it is read: in pages, searched, and with the entities that were found so far."""

import hashlib
import re
import threading
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, lru_cache

from rulener.document import Document, Entity
from rulener.engine import Engine
from rulener.errors import RulenerError
from rulener.files.corrections import Occurrences
from rulener.text.passages import passages

MAX_CHARACTERS = 20_000_000

_PAGE = 4000
_PAGE_ENDS = [
    re.compile(end) for end in (r"\n\r?\n|[.!?؟。！？]\s*?\n", r"\n", r"[.!?؟。！？]\s?", r"\s")
]
_DOUBTFUL_SCORE = 0.7
_BOOKS_KEPT, _ENGINES_KEPT = 4, 2
_SEPARATOR = "\ue000"

Range = tuple[int, int]


class Gone(RulenerError):
    """The server no longer holds the book that the page asks for."""


class Book:
    """It is matched a section at a time, cut where the engine cuts it, and shown a page at a time.

    Offsets count from the start of the book, except in the document of a section or a page.
    """

    def __init__(self, document: Document) -> None:
        self.document, self.text = document, document.text
        self.sections = list(passages(self.text))
        self.pages = [page for section in self.sections for page in self._pages_of(*section)]
        self._found = lru_cache(_ENGINES_KEPT)(lambda engine: dict[Range, Document]())
        self._folded: _Folded | None = None

    def _pages_of(self, start: int, last: int) -> Iterator[Range]:
        while last - start > 1.5 * _PAGE:
            ends = (
                end.search(self.text, start + _PAGE, start + _PAGE * 5 // 4) for end in _PAGE_ENDS
            )
            end = next((found.end() for found in ends if found), start + _PAGE)
            yield start, end
            start = end
        yield start, last

    def section_at(self, offset: int) -> Range:
        return self.sections[max(bisect_right(self.sections, offset, key=lambda s: s[0]) - 1, 0)]

    def read(self, engine: Engine, section: Range) -> Document:
        found = self._found(engine)
        if section not in found:
            found[section] = engine(self.text[slice(*section)])
        return found[section]

    def entities(self, engine: Engine, start: int, end: int) -> list[Entity]:
        """Those that overlap a range within one section."""
        shift, _ = section = self.section_at(start)
        return [
            replace(each, start=each.start + shift, end=each.end + shift)
            for each in self.read(engine, section).entities
            if each.start + shift < end and each.end + shift > start
        ]

    def page(self, engine: Engine, number: int) -> Document:
        start, end = self.pages[number]
        entities = self.entities(engine, start, end)
        # A section alone does not know the printed page on which it lies.
        engine.linker.pages.assign(replace(self.document, entities=entities))
        for each in entities:
            each.start, each.end = max(each.start, start) - start, min(each.end, end) - start
        return Document(self.text[start:end], entities)

    def next_doubtful(self, engine: Engine, offset: int) -> Range | None:
        """The first name from there on with a low score, or with namesakes and no id."""
        for section in self.sections[self.sections.index(self.section_at(offset)) :]:
            for each in self.read(engine, section).entities:
                undecided = (
                    not each.id and each.source != "correction" and len(namesakes(engine, each)) > 1
                )
                if each.start + section[0] >= offset and (
                    each.score < _DOUBTFUL_SCORE or undecided
                ):
                    return each.start + section[0], each.end + section[0]
        return None

    def folded(self, engine: Engine) -> "_Folded":
        """Kept from one edit of the pack to the next, unless its folding changes."""
        if not (known := self._folded) or known.settings != engine.pack.settings.fold:
            known = self._folded = _Folded(self.text, engine)
        return known


class _Folded:
    """A text as a pack compares it."""

    def __init__(self, text: str, engine: Engine) -> None:
        self.settings = engine.pack.settings.fold
        self._text, self._fold, self._markup = text, engine.fold, markup_of(engine)
        self.search = lru_cache(1)(self._search)

    @cached_property
    def occurrences(self) -> Occurrences:
        return Occurrences(self._text, self._fold, self._markup)

    @cached_property
    def _spellings(self) -> dict[str, str]:
        """The text's characters by the letter that they fold to. Marks and spaces fold to none."""
        written = sorted(set(self._text) - {_SEPARATOR})
        folded = self._fold(_SEPARATOR.join(written)).lower().split(_SEPARATOR)
        spellings: dict[str, str] = defaultdict(str)
        for character, letter in zip(written, folded, strict=False):
            spellings[letter.strip()] += re.escape(character)
        return dict(spellings)

    def _search(self, query: str) -> list[Range]:
        """Where the words stand, however they are spelt, vowelled or spaced."""
        letters, spellings = "".join(self._fold(query).lower().split()), self._spellings
        if not letters or not spellings.keys() >= set(letters):
            return []
        between = f"[{spellings['']}]*+" if "" in spellings else ""
        pattern = between.join(f"[{spellings[letter]}]" for letter in letters)
        return [found.span() for found in re.finditer(pattern, self._text)]


def markup_of(engine: Engine) -> list[str]:
    return [*engine.pack.settings.fold.ignore, *engine.pack.settings.fold.breaks]


def namesakes(engine: Engine, entity: Entity) -> list[dict[str, str]]:
    """One lexicon row for each id that the name can have."""
    return list(engine.linker.rows.namesakes(entity.entries).values())


class Shelf:
    """The books that are open, so that a request need not carry one. Nothing goes to disk."""

    def __init__(self) -> None:
        self._books: dict[str, Book] = {}
        self._lock = threading.Lock()
        self.typed = lru_cache(2)(lambda text: Book(Document(text, id="text")))

    def put(self, document: Document) -> str:
        if len(text := document.text) > MAX_CHARACTERS:
            raise RulenerError(f"It is over the limit of {MAX_CHARACTERS:,} characters. Split it.")
        key, book = hashlib.sha256(text.encode()).hexdigest(), Book(document)
        with self._lock:
            self._books.pop(key, None)
            self._books = dict([*self._books.items(), (key, book)][-_BOOKS_KEPT:])
        return key

    def get(self, key: str) -> Book:
        if (book := self._books.get(key)) is None:
            raise Gone("The workbench no longer holds this text. Open the file again.")
        return book
