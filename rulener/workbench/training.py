"""Training in the background, on trial: the pack gets the model only when the user keeps it."""

import logging
import threading
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from rulener.document import Document
from rulener.engine import load
from rulener.errors import RulenerError
from rulener.evaluation.entities import EntityScores, score_entities
from rulener.evaluation.report import figures, scores_record
from rulener.files import atomic_write
from rulener.workbench.bench import Bench, Outdated, Step, version_of

_THRESHOLDS = (0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95)
_BLOCKS = 50
_HELD_OUT_EVERY = 5
_MODELS = ("vocabulary.npz", "entities.npz")


class _Stopped(Exception):
    pass


class Training:
    """`status["state"]` is `idle`, `running`, `done`, `kept`, `stopped` or `failed`."""

    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self.status: dict[str, Any] = {"state": "idle"}
        self._stop = threading.Event()
        self._models: dict[str, bytes] = {}
        self._versions: list[str] = []
        self._step = Step(())

    def start(self, documents: list[Document]) -> None:
        train, held_out = _split(documents)
        if not all(any(each.entities for each in part) for part in (train, held_out)):
            raise RulenerError(
                "The corpus has too few labelled entities to learn from most of it and score on "
                "the rest. Give CoNLL or JSON Lines with entities in five or more documents."
            )
        with self._bench.writing:
            if self.status["state"] == "running":
                raise RulenerError("A model is being trained already. Wait for it, or stop it.")
            self._stop.clear()
            self._versions = self._current_versions()
            self._report("Reading the corpus", 0)
        threading.Thread(target=self._run, args=(train, held_out), daemon=True).start()

    def stop(self) -> None:
        self._stop.set()

    def keep(self) -> None:
        with self._bench.writing:
            if self.status["state"] != "done":
                raise RulenerError("There is no new model to keep. Train one first.")
            if self._current_versions() != self._versions:
                raise Outdated("The pack's models changed on disk meanwhile. Train again.")
            models = {self._bench.own(f"models/{name}"): new for name, new in self._models.items()}
            with Step(models) as self._step:
                for path, content in models.items():
                    with atomic_write(path) as file:
                        file.write(content)
            self.status = self.status | {"state": "kept"}

    def undo(self) -> None:
        with self._bench.writing:
            if self.status["state"] != "kept":
                raise RulenerError("No model was kept, so there is none to take back.")
            self._step.undo()
            self.status = self.status | {"state": "done"}

    def _current_versions(self) -> list[str]:
        paths = (self._bench.find(f"models/{name}") for name in _MODELS)
        return [version_of(path) if path else "" for path in paths]

    def _report(self, step: str, share: float) -> None:
        if self._stop.is_set():
            raise _Stopped
        self.status = {"state": "running", "step": step, "share": share}

    def _run(self, train: list[Document], held_out: list[Document]) -> None:
        try:
            with TemporaryDirectory() as folder:
                self.status = self._train(train, held_out, Path(folder))
        except _Stopped:
            self.status = {"state": "stopped"}
        except Exception as error:  # Whatever ends the thread, the page must stop waiting.
            if not isinstance(error, RulenerError):
                logging.getLogger(__name__).exception("Training failed.")
            self.status = {"state": "failed", "message": str(error) or repr(error)}

    def _train(
        self, train: list[Document], held_out: list[Document], folder: Path
    ) -> dict[str, Any]:
        from rulener.training import train_entities

        train_entities(
            self._bench.folder,
            train,
            folder,
            progress=lambda done, total: self._report("Training", 0.8 * done / total),
        )
        engine, texts = load(folder), [document.text for document in held_out]
        labels = {entity.label for each in (*train, *held_out) for entity in each.entities}

        def scored(found: Any) -> EntityScores:
            return score_entities(held_out, found, labels)

        before, threshold = scored(self._bench.engine().pipe(texts)), engine.stages.min_score
        thresholds, results = sorted({*_THRESHOLDS, threshold}), {}
        for number, least in enumerate(thresholds):
            self._report("Scoring", 0.8 + 0.2 * number / len(thresholds))
            engine.stages.min_score = least
            results[least] = scored(engine.pipe(texts))
        paths = (folder / "models" / name for name in _MODELS)
        self._models = {path.name: path.read_bytes() for path in paths if path.exists()}
        return {
            "state": "done",
            "trained_on": len(train),
            "scored_on": len(held_out),
            "threshold": threshold,
            "before": scores_record(before),
            "after": scores_record(results[threshold]),
            "curve": [{"threshold": at, **figures(each.total)} for at, each in results.items()],
        }


def _split(documents: Sequence[Document]) -> tuple[list[Document], list[Document]]:
    """A fifth is held out in runs, since neighbouring sentences share their names."""
    size = max(len(documents) // _BLOCKS, 1)
    parts: tuple[list[Document], list[Document]] = ([], [])
    for number, document in enumerate(documents):
        parts[(number // size + 1) % _HELD_OUT_EVERY == 0].append(document)
    return parts
