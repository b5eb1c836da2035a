"""The JSON API. Each route reads a typed request and makes a library call."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal, TypeVar

import msgspec
from flask import Flask, Response, abort, request
from msgspec import Struct
from werkzeug.utils import secure_filename

from rulener import discovery
from rulener.authoring.check import check_engine, finding_of
from rulener.authoring.explain import explain
from rulener.authoring.remedy import OWN_LEXICON
from rulener.authoring.trial import short_path
from rulener.coref import Resolver
from rulener.discovery.update import rejected_path
from rulener.document import Document
from rulener.errors import RulenerError
from rulener.files import read_text
from rulener.formats import html, read_corpus
from rulener.formats.jsonl import to_record
from rulener.text.passages import passages
from rulener.workbench.bench import Bench
from rulener.workbench.training import Training

T = TypeVar("T")

MAX_CORPUS_BYTES = 100_000_000

_BLOCKED_LEXICON = "blocked.tsv"
_WORDS_TO_REVIEW = 300


class Request(Struct, forbid_unknown_fields=True):
    pass


class Texts(Request):
    text: str | None = None
    texts: list[str] | None = None


class Reading(Request):
    """`draft` is a grammar's path and unsaved text. A long text is shown a `page` at a time."""

    text: str = ""
    page: int = 0
    draft: tuple[str, str] | None = None

    def pages(self) -> list[tuple[int, int]]:
        return list(passages(self.text))

    def passage(self) -> str:
        pages = self.pages()
        return self.text[slice(*pages[min(max(self.page, 0), len(pages) - 1)])]


class View(Reading):
    layer: Literal["entities", "words", "chains"] = "entities"


class Question(Reading):
    span: tuple[int, int] | str | None = None
    rule: str | None = None
    label: str | None = None


class Marking(Question):
    block: bool = False
    id: str = ""


class Check(Request):
    path: str
    draft: tuple[str, str] | None = None


class Edit(Request):
    path: str
    text: str
    version: str


class Name(Request):
    name: str


class Decisions(Request):
    accepted: list[dict[str, str]] = []
    rejected: list[str] = []


class Routes:
    def __init__(self, bench: Bench) -> None:
        self._bench, self._training = bench, Training(bench)

    def register(self, app: Flask) -> None:
        routes: dict[str, Callable[[], Any]] = {
            "POST match": self.match,
            "POST explain": self.explain,
            "POST view": self.view,
            "POST decode": self.decode,
            "GET pack": self.pack,
            "POST pack": self.start_pack,
            "GET file": self.read,
            "PUT file": self.save,
            "POST file": lambda: {"path": self._bench.new_grammar(_body(Name).name)},
            "POST check": self.check,
            "POST entry": self.mark,
            "POST unknown": self.unknown,
            "POST review": self.review,
            "GET training": lambda: self._training.status,
            "POST training": self.train,
            "DELETE training": self._training.stop,
            "PUT training": self._training.keep,
        }
        for route, answer in routes.items():
            method, name = route.split()
            app.add_url_rule(f"/api/{name}", route, _as_json(answer), methods=[method])

    def match(self) -> Any:
        asked = _body(Texts)
        if (asked.text is None) == (asked.texts is None):
            raise RulenerError("Give either `text`, a string, or `texts`, a list of strings.")
        texts = [asked.text or ""] if asked.texts is None else asked.texts
        records = list(map(to_record, self._bench.engine().pipe(texts)))
        return records[0] if asked.texts is None else {"documents": records}

    def explain(self) -> Any:
        asked = _body(Question)
        engine = self._bench.engine(asked.draft)
        return explain(engine, asked.passage(), asked.rule, asked.span, asked.label)

    def view(self) -> Any:
        asked = _body(View)
        engine = self._bench.engine(asked.draft)
        document = (Resolver(engine) if asked.layer == "chains" else engine)(asked.passage())
        rules = engine.stages.compiler.rules.values()
        return {
            "pages": len(asked.pages()),
            "legend": html.legend(Counter(entity.label for entity in document.entities)),
            "article": html.article(document),
            "words": document.tokens if asked.layer == "words" else [],
            "labels": engine.stages.labels.names[1:],
            "rules": [{"name": rule.name, "own": not rule.file.built_in} for rule in rules],
        }

    def decode(self) -> Any:
        with _upload() as path:
            return {"text": read_text(path)}

    def pack(self) -> Any:
        pack = self._bench.pack
        return {
            "name": pack.name,
            "built_in": self._bench.built_in,
            "has_chains": pack.find("models/coref.npz") is not None,
            "files": self._bench.files(),
        }

    def start_pack(self) -> Any:
        self._bench.start_pack(_body(Name).name)
        return self.pack()

    def read(self) -> Any:
        text, version = self._bench.read(request.args["path"])
        return {"text": text, "version": version}

    def save(self) -> Any:
        edit = _body(Edit)
        return {"version": self._bench.save(edit.path, edit.text, edit.version)}

    def check(self) -> Any:
        asked = _body(Check)
        try:
            return check_engine(self._bench.engine(asked.draft), [Path(asked.path)])
        except RulenerError as error:
            return {"findings": [finding_of(error)], "examples": []}

    def mark(self) -> Any:
        """Add the row that makes a span an entity, or one that blocks it."""
        asked = _body(Marking)
        path = self._bench.own(f"lexicons/{_BLOCKED_LEXICON if asked.block else OWN_LEXICON}")
        label = (asked.label or "").strip() or "*" * asked.block
        if not label or (label == "*" and not asked.block):
            raise RulenerError("Choose a label for it.")
        engine = self._bench.engine(asked.draft)
        if not (answer := explain(engine, asked.passage(), None, asked.span, label).span):
            raise RulenerError("Select some text first.")
        row = {"name": answer.text, "label": label, "id": asked.id}
        if asked.block:
            row["action"] = "block"
        elif answer.remedy:
            row |= answer.remedy.row
        elif not answer.is_entity:
            raise RulenerError(answer.reason)
        changes = discovery.add_entries(path, [row], homonyms=asked.block)
        for conflict in changes.conflicts:
            message = f"`{conflict.name}` was not added: {conflict.reason}. Edit that row."
            raise RulenerError(message, path, conflict.line)
        if changes.present and not (asked.block or answer.is_entity):
            needs = ", ".join(f"{key} `{row[key]}`" for key in ("action", "priority") if key in row)
            raise RulenerError(f"`{row['name']}` has a row already. Give it {needs}.", path)
        return {"path": short_path(path), "added": changes.added}

    def unknown(self) -> Any:
        engine, texts = self._bench.engine(), [Document(_body(Reading).text)]
        return {"words": discovery.find_unknown(engine, texts, top=_WORDS_TO_REVIEW)}

    def review(self) -> Any:
        decisions, path = _body(Decisions), self._bench.own(f"lexicons/{OWN_LEXICON}")
        self._bench.own(rejected_path(path))
        changes = discovery.review(decisions.accepted, decisions.rejected, path)
        return {"path": short_path(path), "changes": changes}

    def train(self) -> Any:
        request.max_content_length = MAX_CORPUS_BYTES
        with _upload() as path:
            self._training.start(read_corpus(path))
        return self._training.status


def _as_json(answer: Callable[[], Any]) -> Callable[[], Response]:
    @wraps(answer)
    def respond() -> Response:
        return Response(msgspec.json.encode(answer()), mimetype="application/json")

    return respond


def _body(shape: type[T]) -> T:
    # No page can send this type to another site unasked, as it can a form.
    if request.mimetype != "application/json":
        abort(415, "Send JSON, with the header Content-Type: application/json.")
    return msgspec.json.decode(request.get_data(), type=shape)


@contextmanager
def _upload() -> Iterator[Path]:
    """The request's bytes as a file, for the readers. Errors name the file as the user knows it."""
    if request.mimetype != "application/octet-stream":
        abort(415, "Send the file's bytes, as Content-Type: application/octet-stream.")
    name = request.args.get("name", "upload")
    with TemporaryDirectory() as folder:
        path = Path(folder, secure_filename("upload" + "".join(Path(name[-40:]).suffixes)))
        path.write_bytes(request.get_data())
        try:
            yield path
        except RulenerError as error:
            raise RulenerError(error.message, error.path and name, error.line) from None
