"""The routes that read and change the pack. Each reads a typed request and makes a library call."""

from pathlib import Path
from typing import Any

from flask import request

from rulener import discovery
from rulener.authoring.check import check_engine, finding_of
from rulener.authoring.remedy import OWN_LEXICON
from rulener.authoring.run import short_path
from rulener.discovery.update import rejected_path
from rulener.errors import RulenerError
from rulener.formats import read_corpus
from rulener.workbench.bench import Bench, Draft
from rulener.workbench.requests import Request, Routes, body, upload
from rulener.workbench.training import Training


class Check(Request):
    path: str
    draft: Draft | None = None


class Edit(Request):
    path: str
    text: str
    version: str


class Name(Request):
    name: str


class Decisions(Request):
    accepted: list[dict[str, str]]
    rejected: list[str]


class PackRoutes:
    def __init__(self, bench: Bench) -> None:
        self._bench, self._training = bench, Training(bench)

    def routes(self) -> Routes:
        return {
            "GET pack": self.pack,
            "POST pack": self.start_pack,
            "GET file": self.read,
            "PUT file": self.save,
            "POST file": lambda: {"path": self._bench.new_grammar(body(Name).name)},
            "POST check": self.check,
            "POST review": self.review,
            "GET training": lambda: self._training.status,
            "POST training": self.train,
            "POST corrections": self.learn_corrections,
            "DELETE training": self._training.stop,
            "PUT training": self._training.keep,
            "PATCH training": self._training.undo,
        }

    def pack(self) -> Any:
        bench = self._bench
        return {
            "files": bench.files(),
            "name": bench.name,
            "built_in": bench.built_in,
            "has_namesake": bench.built_in and Path(bench.name, "pack.yaml").is_file(),
            "has_chains": bench.find("models/coref.npz") is not None,
        }

    def start_pack(self) -> Any:
        self._bench.start_pack(body(Name).name)
        return self.pack()

    def read(self) -> Any:
        text, version = self._bench.read(request.args["path"])
        return {"text": text, "version": version}

    def save(self) -> Any:
        edit = body(Edit)
        return {"version": self._bench.save(edit.path, edit.text, edit.version)}

    def check(self) -> Any:
        asked = body(Check)
        try:
            return check_engine(self._bench.engine(asked.draft), [Path(asked.path)])
        except RulenerError as error:
            return {"findings": [finding_of(error)], "examples": []}

    def review(self) -> Any:
        decisions, path = body(Decisions), self._bench.own(f"lexicons/{OWN_LEXICON}")
        self._bench.own(rejected_path(path))
        changes = discovery.review(decisions.accepted, decisions.rejected, path)
        return {"path": short_path(path), "changes": changes}

    def learn_corrections(self) -> Any:
        body(Request)
        self._training.start([])
        return self._training.status

    def train(self) -> Any:
        with upload() as path:
            self._training.start(read_corpus(path))
        return self._training.status
