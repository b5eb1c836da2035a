"""The pack on the bench: its files, and an engine that follows them as they change."""

import hashlib
import re
import threading
from collections.abc import Iterable, Iterator
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path

from rulener.authoring.run import short_path
from rulener.engine import Engine
from rulener.errors import RulenerError
from rulener.files import PathLike, atomic_write, read_text
from rulener.files.corrections import CORRECTIONS
from rulener.files.output import locked
from rulener.files.rows import replace_text
from rulener.pack import Pack, built_in_packs, init_pack
from rulener.pipeline.stages import Options

MAX_EDITED_BYTES = 2_000_000

_KINDS = {".yaml": "grammar", ".yml": "grammar", ".tsv": "lexicon", ".csv": "lexicon"}
_PLAIN_NAME = re.compile(r"\w[\w-]{0,59}")
_ENGINES_KEPT = 2

# A grammar's path, and its text that is not saved yet.
Draft = tuple[str, str]


class Outdated(RulenerError):
    """The file on disk is no longer the one that was read."""


@dataclass(frozen=True)
class File:
    """`kind` is `grammar`, `lexicon` or `settings`. Only the pack's `own` files are written."""

    path: str
    kind: str
    own: bool


class Step:
    """Some files as they were before a `with` block changed them. An exception restores them."""

    def __init__(self, paths: Iterable[Path]) -> None:
        self._old = {path: _content(path) for path in paths}
        self._new: dict[Path, bytes | None] = {}

    def __enter__(self) -> "Step":
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        self._new = {p: new for p, old in self._old.items() if (new := _content(p)) != old}
        if failure:
            self.undo()

    @property
    def changed(self) -> list[Path]:
        return list(self._new)

    def undo(self) -> None:
        for path, new in self._new.items():
            if _content(path) != new:
                raise Outdated("It was changed again since, so nothing was undone. Edit it.", path)
        for path in self._new:
            if (old := self._old[path]) is None:
                path.unlink()
            else:
                with atomic_write(path) as file:
                    file.write(old)


class Bench:
    def __init__(self, pack: PathLike) -> None:
        self._loading, self.writing = threading.Lock(), threading.Lock()
        self._engines: dict[object, Engine] = {}
        self._open(pack)

    def _open(self, name: PathLike) -> None:
        """A user's pack is taken even if its settings do not load: this is where to mend them."""
        try:
            pack = Pack(name)
            self.folder, self._layers = pack.folder, pack.layers
        except RulenerError:
            folder = Path(name).resolve()
            folder = folder.parent if folder.name == "pack.yaml" else folder
            if not (folder / "pack.yaml").is_file():
                raise
            self.folder, self._layers = folder, []

    @property
    def built_in(self) -> bool:
        return bool(self._layers) and self._layers[-1].built_in

    @property
    def name(self) -> str:
        """What `--pack` takes for it. A folder named like a built-in pack needs its `./`."""
        if self.built_in:
            return self.folder.name
        path = short_path(self.folder)
        return f"./{path}" if path.lower() in built_in_packs() else path

    def find(self, name: str) -> Path | None:
        """That file of the pack, or else the inherited one."""
        paths = (layer.folder / name for layer in reversed(self._layers))
        return next((path for path in paths if path.is_file()), None)

    def engine(self, draft: Draft | None = None) -> Engine:
        """An engine for the files as they are now."""
        drafts = ((self._listed(draft[0]), draft[1]),) if draft else ()
        with self._loading:
            key = (self._stamps(), drafts)
            engine = self._engines.pop(key, None) or Engine(Options(self.folder, drafts=drafts))
            self._engines = dict([*self._engines.items(), (key, engine)][-_ENGINES_KEPT:])
            self._layers = engine.pack.layers
        return engine

    def _stamps(self) -> tuple[object, ...]:
        stamps: list[object] = [self.folder]
        paths = [self.folder / "pack.yaml"]
        for layer in self._layers:
            paths += [*layer.folder.glob("*.*"), *layer.folder.glob("models/*")]
            paths += [layer.folder / name for name in layer.file.data.lexicons]
            paths += [
                *layer.subfolder("grammars").rglob("*"),
                *layer.subfolder("lexicons").rglob("*"),
            ]
        for path in paths:
            with suppress(OSError):
                status = path.stat()
                if not path.name.startswith("."):  # Locks and drafts.
                    stamps.append((path, status.st_mtime_ns, status.st_size, status.st_ino))
        return tuple(stamps)

    def start_pack(self, name: str) -> None:
        """Put the user's pack of that name in the working folder on the bench, made if need be."""
        folder = Path.cwd() / _plain(name.removeprefix("./"))
        with self.writing:
            if not self.built_in:
                raise RulenerError("This pack is your own already.")
            if not folder.exists():
                init_pack(folder, self.folder)
            elif not (folder / "pack.yaml").is_file():
                raise RulenerError(f"`{name}` exists already. Choose another name.")
            self._open(folder)

    def own(self, path: PathLike) -> Path:
        """A path to write to. It must lie in the user's pack, whatever links lead elsewhere."""
        if self.built_in:
            raise RulenerError("A built-in pack is never changed. Start your own pack first.")
        target = self.folder / path
        if not target.resolve().is_relative_to(self.folder):
            raise RulenerError("This file lies outside your pack, so it is not changed.", target)
        return target

    def files(self) -> list[File]:
        """The user's own files first."""
        with suppress(RulenerError):  # If the settings are broken, as they last loaded.
            self._layers = Pack(self.folder).layers
        return [File(short_path(path), _kind(path), own) for path, own in self._listing()]

    def _listing(self) -> Iterator[tuple[Path, bool]]:
        if not self._layers:
            yield self.folder / "pack.yaml", True
        for layer in reversed(self._layers):
            paths = [*layer.files("grammars", (".yaml", ".yml"))]
            paths += [*layer.files("lexicons", (".tsv", ".csv")), *layer.folder.glob(CORRECTIONS)]
            for path in (*paths, layer.folder / "pack.yaml"):
                if path.suffix.lower() in _KINDS:
                    yield path, layer.folder == self.folder and not layer.built_in

    def _listed(self, name: str) -> Path:
        """A request names a file only by choosing from the list."""
        for path, _ in self._listing():
            if short_path(path) == name:
                return path
        raise RulenerError(f"The pack has no file `{name}` that can be opened here.")

    def read(self, name: str) -> tuple[str, str]:
        """A file's text with plain line ends, and its version."""
        path = self._listed(name)
        if path.stat().st_size > MAX_EDITED_BYTES:
            limit = f"{MAX_EDITED_BYTES:,} bytes"
            raise RulenerError(f"It is over the editor's limit of {limit}. Use another.", name)
        # In this order, a change between the two reads is caught when the file is saved.
        version = version_of(path)
        return read_text(path).replace("\r\n", "\n"), version

    def save(self, name: str, text: str, version: str) -> str:
        """Write UTF-8 with the file's line ends, and return the new version."""
        path = self.own(self._listed(name))
        with self.writing, locked(path) if _kind(path) == "lexicon" else nullcontext():
            if version_of(path) != version:
                raise Outdated("It changed on disk after you opened it, so it was not saved.", name)
            old = read_text(path)
            replace_text(path, old, text.replace("\n", "\r\n" if "\r\n" in old else "\n"))
            return version_of(path)

    def new_grammar(self, name: str) -> str:
        path = self.own(f"grammars/{_plain(name.removesuffix('.yaml'))}.yaml")
        with self.writing:
            if path.exists():
                raise RulenerError(f"`{path.name}` exists already. Choose another name.")
            with atomic_write(path) as file:
                file.write(b"format: 1\n\nrules:\n")
        return short_path(path)


def version_of(path: Path) -> str:
    return hashlib.sha256(_content(path) or b"").hexdigest()


def _content(path: Path) -> bytes | None:
    return path.read_bytes() if path.exists() else None


def _kind(path: Path) -> str:
    return "settings" if path.name == "pack.yaml" else _KINDS[path.suffix.lower()]


def _plain(name: str) -> str:
    if not _PLAIN_NAME.fullmatch(name):
        raise RulenerError("A name takes letters, digits, `-` and `_`, up to 60 of them.")
    return name
