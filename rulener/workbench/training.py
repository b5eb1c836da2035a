"""Training in the background: the pack gets the model only when the user keeps it."""

import logging
import threading
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from rulener.document import Document
from rulener.errors import RulenerError
from rulener.evaluation.report import figures
from rulener.workbench.bench import Bench, Outdated, version_of

if TYPE_CHECKING:
    from rulener.training import Update

_MODELS = ("vocabulary.npz", "entities.npz", "previous.zip")


class _Stopped(Exception):
    pass


class Training:
    """`status["state"]` is `idle`, `running`, `done`, `kept`, `stopped` or `failed`."""

    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self.status: dict[str, Any] = {"state": "idle"}
        self._stop = threading.Event()
        self._update: Update | None = None
        self._versions: list[str] = []

    def start(self, documents: list[Document]) -> None:
        """The pack's corrections are learnt too, and alone if there are no documents."""
        if documents and not any(each.entities or "checked" in each.fields for each in documents):
            raise RulenerError("The corpus has no labelled entities to learn from.")
        with self._bench.writing:
            if self.status["state"] == "running":
                raise RulenerError("A model is being trained already. Wait for it, or stop it.")
            self._stop.clear()
            self._versions = self._current_versions()
            self._report("Reading the corpus", 0)
        threading.Thread(target=self._run, args=(documents,), daemon=True).start()

    def stop(self) -> None:
        self._stop.set()

    def keep(self) -> None:
        """The page has shown the scores and asked, so a worse model is kept too."""
        with self._bench.writing:
            if self.status["state"] != "done" or not self._update:
                raise RulenerError("There is no new model to keep. Train one first.")
            self._update.target.folder = self._bench.own("models").parent
            self._require_unchanged("Train again.")
            self._update.install(force=True)
            self._become("kept")

    def undo(self) -> None:
        from rulener.training import undo

        with self._bench.writing:
            if self.status["state"] != "kept":
                raise RulenerError("No model was kept, so there is none to take back.")
            self._require_unchanged("Nothing was undone.")
            undo(self._bench.folder)
            self._become("done")

    def _become(self, state: str) -> None:
        self.status, self._versions = self.status | {"state": state}, self._current_versions()

    def _require_unchanged(self, advice: str) -> None:
        if self._current_versions() != self._versions:
            raise Outdated(f"The pack's models changed on disk meanwhile. {advice}")

    def _current_versions(self) -> list[str]:
        paths = (self._bench.find(f"models/{name}") for name in _MODELS)
        return [version_of(path) if path else "" for path in paths]

    def _report(self, step: str, share: float) -> None:
        if self._stop.is_set():
            raise _Stopped
        self.status = {"state": "running", "step": step, "share": share}

    def _run(self, documents: list[Document]) -> None:
        try:
            self.status = self._train(documents)
        except _Stopped:
            self.status = {"state": "stopped"}
        except Exception as error:  # Whatever ends the thread, the page must stop waiting.
            if not isinstance(error, RulenerError):
                logging.getLogger(__name__).exception("Training failed.")
            self.status = {"state": "failed", "message": str(error) or repr(error)}

    def _train(self, documents: list[Document]) -> dict[str, Any]:
        from rulener.training import prepare_entities
        from rulener.training.spelling import other_spelling

        engine, folder = self._bench.engine(), self._bench.folder
        # The page has no --map, and says what it joined before anything is kept.
        known = engine.labels if engine.stages.model else []
        labels = sorted({entity.label for each in documents for entity in each.entities})
        meant = {label: name for label in labels if (name := other_spelling(label, known))}
        for each in documents:
            each.entities = [replace(e, label=meant.get(e.label, e.label)) for e in each.entities]
        self._update = update = prepare_entities(
            folder,
            documents,
            folder,
            progress=lambda done, total: self._report("Training", done / total),
            curve=True,
        )
        joined = "".join(f" `{label}` was taken as `{name}`." for label, name in meant.items())
        return {
            "state": "done",
            "summary": update.summary + joined,
            "worse": update.worse,
            "comparisons": update.comparisons,
            "threshold": engine.stages.min_score,
            "curve": [{"threshold": at, **figures(each)} for at, each in update.curve.items()],
        }
