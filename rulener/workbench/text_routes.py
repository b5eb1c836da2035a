"""The routes that read a text: match, show, search, explain and fix it."""

from bisect import bisect_left
from collections import Counter
from itertools import count
from typing import Any, Literal

from flask import request

from rulener import discovery
from rulener.authoring.explain import explain
from rulener.authoring.run import short_path
from rulener.authoring.telling import in_words
from rulener.coref import Resolver
from rulener.document import Document
from rulener.engine import Engine
from rulener.errors import RulenerError
from rulener.formats import html, read_documents
from rulener.formats.jsonl import to_record
from rulener.workbench import fixes
from rulener.workbench.bench import Bench, Draft, Step
from rulener.workbench.book import Book, Range, Shelf, namesakes
from rulener.workbench.changes import changes_elsewhere
from rulener.workbench.requests import Request, Routes, body, upload

# A longer text is not put in the box where it can be edited: browsers are slow to lay it out.
_TYPED_CHARACTERS = 20_000
_WORDS_TO_REVIEW = 300
_NUMERIC = ("parent", "weight", "lat", "lon")
_FIXES_KEPT, _CHANGES_LISTED, _PLACES_LISTED = 50, 100, 200


class Texts(Request):
    text: str | None = None
    texts: list[str] | None = None


class Question(Request):
    text: str
    span: Range | str | None = None
    rule: str | None = None
    label: str | None = None


class Reading(Request):
    """A `text` that was typed, or the key of a `book` that was opened."""

    text: str = ""
    book: str | None = None
    page: int = 0
    draft: Draft | None = None


class View(Reading):
    layer: Literal["entities", "words", "chains"] = "entities"
    query: str = ""


class Search(Reading):
    """With no `query`, for a doubtful name."""

    offset: int = 0
    query: str = ""
    backwards: bool = False


class Why(Reading):
    span: Range | None = None
    rule: str | None = None


class Fixing(Reading):
    span: Range = (0, 0)
    label: str = ""
    id: str = ""
    everywhere: bool = False


class Fixed(Reading):
    fix: int = 0


class TextRoutes:
    def __init__(self, bench: Bench) -> None:
        self._bench, self._shelf = bench, Shelf()
        self._numbers = count(1)
        self._steps: dict[int, Step] = {}
        self._last: tuple[int, fixes.Applied] | None = None

    def routes(self) -> Routes:
        names = "match explain open view search why fix changes undo unknown"
        return {f"POST {name}": getattr(self, name) for name in names.split()}

    def read(self, asked: Reading) -> tuple[Engine, Book, int]:
        book = self._shelf.get(asked.book) if asked.book else self._shelf.typed(asked.text)
        return self._bench.engine(asked.draft), book, min(max(asked.page, 0), len(book.pages) - 1)

    def match(self) -> Any:
        asked = body(Texts)
        if (asked.text is None) == (asked.texts is None):
            raise RulenerError("Give either `text`, a string, or `texts`, a list of strings.")
        texts = [asked.text or ""] if asked.texts is None else asked.texts
        records = list(map(to_record, self._bench.engine().pipe(texts)))
        return records[0] if asked.texts is None else {"documents": records}

    def explain(self) -> Any:
        asked = body(Question)
        return explain(self._bench.engine(), asked.text, asked.rule, asked.span, asked.label)

    def open(self) -> Any:
        with upload() as path:
            documents = list(read_documents(path))
        text = "\n\n".join(document.text for document in documents)
        if len(text) <= _TYPED_CHARACTERS:
            return {"text": text}
        whole = documents[0] if len(documents) == 1 else Document(text)
        whole.id = request.args.get("name")
        return {"book": self._shelf.put(whole)}

    def view(self) -> Any:
        engine, book, page = self.read(asked := body(View))
        (start, end), document = book.pages[page], book.page(engine, page)
        if asked.layer == "chains":
            document.chains = Resolver(engine)(document.text).chains
        hits = book.folded(engine).search(asked.query) if asked.query else []
        rules = engine.stages.compiler.rules.values()
        return {
            "page": page,
            "starts": [start for start, _ in book.pages],
            "legend": html.legend(Counter(entity.label for entity in document.entities)),
            "article": html.article(document),
            "words": engine(document.text).tokens if asked.layer == "words" else [],
            "chains": document.chains or [],
            "hits": hits[bisect_left(hits, (start,)) : bisect_left(hits, (end,))],
            "labels": engine.stages.labels.names[1:],
            "rules": [{"name": rule.name, "own": not rule.file.built_in} for rule in rules],
        }

    def search(self) -> Any:
        engine, book, _ = self.read(asked := body(Search))
        if not asked.query:
            return {"span": book.next_doubtful(engine, asked.offset)}
        if not (hits := book.folded(engine).search(asked.query)):
            return {"span": None}
        number = (bisect_left(hits, (asked.offset,)) - asked.backwards) % len(hits)
        return {"span": hits[number], "number": number + 1, "count": len(hits)}

    def why(self) -> Any:
        engine, book, page = self.read(asked := body(Why))
        shift, end = book.section_at(asked.span[0]) if asked.span else book.pages[page]
        span = asked.span and (asked.span[0] - shift, min(asked.span[1], end) - shift)
        told = explain(engine, book.text[shift:end], asked.rule, span, remedy=False, links=False)
        answer: dict[str, Any] = {"rule": told.rule, "shift": shift, "span": told.span}
        if told.span:
            answer |= {"words": in_words(told), "candidates": told.candidates}
            document = book.read(engine, (shift, end))
            for number, entity in enumerate(document.entities):
                if (entity.start, entity.end) == (told.span.start, told.span.end):
                    answer["identity"] = engine.linker.reasons(document)[number]
                    answer["namesakes"] = [_placed(engine, r) for r in namesakes(engine, entity)]
                    answer["id"] = entity.id
        return answer

    def fix(self) -> Any:
        _, book, _ = self.read(asked := body(Fixing))
        fix = fixes.Fix(*asked.span, asked.label.strip(), asked.id.strip(), asked.everywhere)
        applied, number = fixes.apply(self._bench, book, fix, asked.draft), next(self._numbers)
        self._steps[number], self._last = applied.step, (number, applied)
        self._steps.pop(number - _FIXES_KEPT, None)
        return {
            "fix": number,
            "outcome": applied.outcome,
            "path": short_path(applied.path),
            "row": applied.row,
            "changed": list(map(short_path, applied.step.changed)),
        }

    def changes(self) -> Any:
        """Asked for after the page is drawn again, since it reads the whole book."""
        _, book, _ = self.read(asked := body(Fixed))
        if not (last := self._last) or last[0] != asked.fix:
            raise RulenerError("A later fix was made before the changes were counted.")
        changes = changes_elsewhere(book, last[1])
        return {
            "count": sum(len(each.places) for each in changes),
            "broken": sum(len(each.places) for each in changes if each.breaks_a_name),
            "changes": [
                vars(each) | {"count": len(each.places), "places": each.places[:_PLACES_LISTED]}
                for each in changes[:_CHANGES_LISTED]
            ],
        }

    def undo(self) -> None:
        with self._bench.writing:
            if (step := self._steps.get(number := body(Fixed).fix)) is None:
                raise RulenerError("This fix can no longer be undone here. Delete its row.")
            step.undo()
            del self._steps[number]

    def unknown(self) -> Any:
        engine, book, _ = self.read(body(Reading))
        return {
            "words": discovery.find_unknown(engine, [Document(book.text)], top=_WORDS_TO_REVIEW)
        }


def _placed(engine: Engine, row: dict[str, str]) -> dict[str, str]:
    """A place's row with the names of those that contain it, which say more than their ids."""
    if not (above := engine.linker.rows.above(row)):
        return row
    shown = {column: cell for column, cell in row.items() if column not in _NUMERIC}
    return {"in": " › ".join(unit["name"] for unit in above)} | shown
