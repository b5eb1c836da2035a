"""What an engine was built from, so that another process can build the same one."""

import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import msgspec

from rulener.files.corrections import CORRECTIONS
from rulener.pack import PackFile
from rulener.pipeline.stages import Stages


@dataclass
class Origin:
    """`options` are plain values with absolute paths. `stamps` has each file's size and time."""

    options: dict[str, Any]
    stamps: dict[str, tuple[int, int] | None]

    @classmethod
    def of(cls, stages: Stages) -> "Origin":
        pack, given = stages.pack, stages.options
        options = replace(
            given,
            pack=pack.folder,
            lexicons=tuple(
                labelled(file.label, os.path.abspath(file.path))
                for file in map(PackFile.given, given.lexicons)
            ),
            grammars=tuple(map(os.path.abspath, given.grammars)),
        )
        paths = [*stages.paths, *pack.word_lists(), *pack.find_all("pack.yaml")]
        paths += [
            *pack.find_all("values.yaml"),
            *pack.find_all("linking.yaml"),
            *pack.find_all(CORRECTIONS),
            *map(pack.require, pack.settings.fold.variant_files),
        ]
        paths += [
            path for layer in pack.layers for path in sorted(layer.folder.glob("models/*.npz"))
        ]
        stamps = {os.path.abspath(path): _stamp(path) for path in paths}
        return cls(msgspec.to_builtins(options, enc_hook=str), stamps)

    def stale(self) -> str | None:
        """Why the files would now give another engine, if they would."""
        for path, stamp in self.stamps.items():
            if stamp is None:
                return f"{path} is not a regular file, and cannot be read a second time"
            if stamp != _stamp(Path(path)):
                return f"{path} has changed since the engine was loaded"
        return None


def labelled(label: str | None, path: str | Path) -> str:
    """A lexicon as `load` takes it."""
    return f"{label}={path}" if label else str(path)


def _stamp(path: Path) -> tuple[int, int] | None:
    status = path.stat() if path.is_file() else None
    return status and (status.st_size, status.st_mtime_ns)
