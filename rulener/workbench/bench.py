"""The pack on the bench: its files, and an engine that follows them as they change."""

import codecs
import hashlib
import re
import threading
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path

from rulener.assembly import Options
from rulener.authoring.trial import short_path
from rulener.discovery.append import locked
from rulener.engine import Engine
from rulener.errors import RulenerError
from rulener.files import PathLike, atomic_write, read_text
from rulener.pack import Pack, init_pack

MAX_EDITED_BYTES = 2_000_000

_KINDS = {".yaml": "grammar", ".yml": "grammar", ".tsv": "lexicon", ".csv": "lexicon"}
_PLAIN_NAME = re.compile(r"\w[\w-]{0,59}")
_ENGINES_KEPT = 2


class Outdated(RulenerError):
    """The file on disk is no longer the one that was read."""


@dataclass(frozen=True)
class File:
    """`kind` is `grammar`, `lexicon` or `settings`. Only the pack's `own` files are written."""

    path: str
    kind: str
    own: bool


class Bench:
    def __init__(self, pack: PathLike) -> None:
        self._pack = Pack(pack)
        self._loading, self.writing = threading.Lock(), threading.Lock()
        self._engines: dict[object, Engine] = {}

    @property
    def pack(self) -> Pack:
        """As it last loaded, so that a broken pack.yaml can still be opened and mended."""
        with suppress(RulenerError):
            self._pack = Pack(self._pack.folder)
        return self._pack

    @property
    def built_in(self) -> bool:
        return self._pack.layers[-1].built_in

    def engine(self, draft: tuple[str, str] | None = None) -> Engine:
        """An engine for the files as they are now. `draft` is a grammar's unsaved text."""
        drafts = ((self._find(draft[0]), draft[1]),) if draft else ()
        with self._loading:
            key = (self._stamps(), drafts)
            engine = self._engines.pop(key, None) or Engine(
                Options(self._pack.folder, drafts=drafts)
            )
            self._engines = dict([*self._engines.items(), (key, engine)][-_ENGINES_KEPT:])
        return engine

    def _stamps(self) -> tuple[object, ...]:
        stamps: list[object] = [self._pack.folder]
        for layer in self._pack.layers:
            folders = (layer.subfolder("grammars"), layer.subfolder("lexicons"))
            paths = [*layer.folder.glob("*.*"), *layer.folder.glob("models/*")]
            paths += [layer.folder / name for name in layer.file.data.lexicons]
            for path in (*paths, *(path for folder in folders for path in folder.rglob("*"))):
                with suppress(OSError):
                    status = path.stat()
                    stamps.append((path, status.st_mtime_ns, status.st_size, status.st_ino))
        return tuple(stamps)

    def start_pack(self, name: str) -> None:
        """Make a user's pack in the working folder, and put it on the bench."""
        folder = Path.cwd() / _plain(name)
        with self.writing:
            if not self.built_in:
                raise RulenerError("This pack is your own already.")
            if folder.exists():
                raise RulenerError(f"`{name}` exists already. Choose another name.")
            self._pack = Pack(init_pack(folder, self._pack.folder))

    def own(self, path: PathLike) -> Path:
        """A path to write to. It must lie in the user's pack, whatever links lead elsewhere."""
        if self.built_in:
            raise RulenerError("A built-in pack is never changed. Start your own pack first.")
        target = self._pack.folder / path
        if not target.resolve().is_relative_to(self._pack.folder):
            raise RulenerError("This file lies outside your pack, so it is not changed.", target)
        return target

    def files(self) -> list[File]:
        """The user's own files first."""
        return [
            File(short_path(path), "settings" if path.name == "pack.yaml" else kind, own)
            for path, kind, own in self._listing()
        ]

    def _listing(self) -> list[tuple[Path, str, bool]]:
        layers = self.pack.layers
        listing = []
        for layer in reversed(layers):
            paths = [*layer.files("grammars", (".yaml", ".yml"))]
            paths += [*layer.files("lexicons", (".tsv", ".csv")), layer.folder / "pack.yaml"]
            own = layer is layers[-1] and not layer.built_in
            listing += [
                (p, _KINDS[p.suffix.lower()], own) for p in paths if p.suffix.lower() in _KINDS
            ]
        return listing

    def _find(self, name: str) -> Path:
        """A request names a file only by choosing from the list."""
        for path, _, _ in self._listing():
            if short_path(path) == name:
                return path
        raise RulenerError(f"The pack has no file `{name}` that can be opened here.")

    def read(self, name: str) -> tuple[str, str]:
        """A file's text with plain line ends, and its version."""
        path = self._find(name)
        if path.stat().st_size > MAX_EDITED_BYTES:
            limit = f"{MAX_EDITED_BYTES:,} bytes"
            raise RulenerError(f"It is over the editor's limit of {limit}. Use another.", name)
        # In this order, a change between the two reads is caught when the file is saved.
        version = version_of(path)
        return read_text(path).replace("\r\n", "\n"), version

    def save(self, name: str, text: str, version: str) -> str:
        """Write UTF-8 with the file's line ends, and return the new version."""
        path = self.own(self._find(name))
        is_lexicon = _KINDS[path.suffix.lower()] == "lexicon"
        with self.writing, locked(path) if is_lexicon else nullcontext():
            old = path.read_bytes()
            if _version(old) != version:
                raise Outdated("It changed on disk after you opened it, so it was not saved.", name)
            before = read_text(path)
            content = text.replace("\n", "\r\n" if "\r\n" in before else "\n").encode()
            # Without the mark, spreadsheets take UTF-8 for the system's old encoding.
            content = content if old == before.encode() else codecs.BOM_UTF8 + content
            with atomic_write(path) as file:
                file.write(content)
        return _version(content)

    def new_grammar(self, name: str) -> str:
        path = self.own(f"grammars/{_plain(name.removesuffix('.yaml'))}.yaml")
        with self.writing:
            if path.exists():
                raise RulenerError(f"`{path.name}` exists already. Choose another name.")
            with atomic_write(path) as file:
                file.write(b"format: 1\n\nrules:\n")
        return short_path(path)


def version_of(path: Path) -> str:
    return _version(path.read_bytes()) if path.exists() else ""


def _version(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _plain(name: str) -> str:
    if not _PLAIN_NAME.fullmatch(name):
        raise RulenerError("A name takes letters, digits, `-` and `_`, up to 60 of them.")
    return name
