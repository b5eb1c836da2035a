"""An engine's own files in one value, for machines that do not share its disk."""

import atexit
import hashlib
import os
import shutil
import tempfile
import threading
import warnings
import zlib
from importlib.metadata import version
from itertools import pairwise
from pathlib import Path
from typing import Any

import yaml

from rulener.engine import Engine
from rulener.errors import RulenerError, RulenerWarning
from rulener.pack import Layer, PackFile
from rulener.pipeline.origin import labelled
from rulener.pipeline.stages import Options

# A worker outlives many jobs, and keeps only the engines of the latest.
_ENGINES_KEPT = 3
_engines: dict[str, Engine] = {}
_lock = threading.Lock()


class Bundle:
    """The user's files travel, in their places relative to each other. Built-in ones do not.

    `digest` covers everything that decides a result.
    """

    def __init__(self, engine: Engine) -> None:
        origin, layers = engine.origin, engine.pack.layers
        if reason := origin.stale():
            raise RulenerError(f"{reason}, so it cannot be sent to the workers.")
        self._built_in = _built_in_digest(engine)
        self._own_pack = not layers[-1].built_in
        contents = {path: Path(path).read_bytes() for path in _files(engine, built_in=False)}
        for parent, layer in pairwise(layers):
            if not layer.built_in:
                contents[str(layer.folder / "pack.yaml")] = _relocatable(layer, parent, contents)
        self._files = {path: zlib.compress(content, 1) for path, content in contents.items()}
        # A built-in pack goes by its name, since it may be installed elsewhere on a worker.
        self._options = origin.options | ({} if self._own_pack else {"pack": engine.pack.name})
        hashes = {path: hashlib.sha256(content).hexdigest() for path, content in contents.items()}
        self.digest = _digest(self._built_in, self._options, hashes)

    def __dask_tokenize__(self) -> str:
        return self.digest

    def engine(self) -> Engine:
        """Built once in each process, however many threads and tasks ask."""
        with _lock:
            if self.digest not in _engines:
                _engines[self.digest] = self._build()
                for old in list(_engines)[:-_ENGINES_KEPT]:
                    del _engines[old]
            return _engines[self.digest]

    def _build(self) -> Engine:
        # The folder stays, since some of a pack's files are read on first use.
        root = Path(tempfile.mkdtemp(prefix="rulener-"))
        atexit.register(shutil.rmtree, root, ignore_errors=True)

        def here(path: str | Path) -> Path:
            return root.joinpath(*Path(path).parts[1:])

        for path, packed in self._files.items():
            here(path).parent.mkdir(parents=True, exist_ok=True)
            here(path).write_bytes(zlib.decompress(packed))
        options: dict[str, Any] = dict(self._options)
        options["pack"] = here(options["pack"]) if self._own_pack else options["pack"]
        options["grammars"] = tuple(map(here, options["grammars"]))
        options["lexicons"] = tuple(
            labelled(file.label, here(file.path))
            for file in map(PackFile.given, options["lexicons"])
        )
        with warnings.catch_warnings(action="ignore", category=RulenerWarning):
            engine = Engine(Options(**options))
        if _built_in_digest(engine) != self._built_in:
            raise RulenerError(
                "A worker's rulener differs from this one in its version or built-in packs. "
                "Install the same release on every machine."
            )
        return engine


def _files(engine: Engine, built_in: bool) -> list[str]:
    """A file that was given to `load` is the user's, wherever it lies."""
    folders = tuple(
        f"{folder}{os.sep}"
        for layer in engine.pack.layers
        if layer.built_in
        for folder in (layer.folder, layer.subfolder("grammars"), layer.subfolder("lexicons"))
    )
    options = engine.origin.options
    given = {*options["grammars"], *(str(PackFile.given(x).path) for x in options["lexicons"])}
    return [
        path
        for path in engine.origin.stamps
        if (path.startswith(folders) and path not in given) == built_in
    ]


def _built_in_digest(engine: Engine) -> str:
    hashes = [hashlib.sha256(Path(p).read_bytes()).hexdigest() for p in _files(engine, True)]
    return _digest(version("rulener"), sorted(hashes))


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def _relocatable(layer: Layer, parent: Layer, carried: dict[str, bytes]) -> bytes:
    """A `pack.yaml` in which the absolute paths have become relative ones."""

    def relative(value: Any) -> Any:
        if isinstance(value, dict):
            return {relative(key): relative(inner) for key, inner in value.items()}
        if isinstance(value, list):
            return list(map(relative, value))
        is_path = os.path.isabs(value) and os.path.abspath(value) in carried
        return os.path.relpath(value, layer.folder) if is_path else value

    settings = relative(layer.file.raw)
    settings["extends"] = (
        parent.folder.name
        if parent.built_in
        else os.path.join(".", os.path.relpath(parent.folder, layer.folder))
    )
    return yaml.safe_dump(settings, sort_keys=False).encode()
