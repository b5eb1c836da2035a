"""Output files that appear whole or not at all."""

import os
import re
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from rulener.errors import RulenerError
from rulener.files.source import STDIN, PathLike

if sys.platform != "win32":
    import fcntl

_PACKAGE = Path(__file__).resolve().parents[1]
_COMMITTED = ".committed"
_DRAFT = re.compile(r"\..+\.[0-9a-f]{12}\.tmp")
_LOCK_SECONDS = 60
# These are searched for drafts only once, or writing many files would take quadratic time.
_LARGE_FOLDER = 200
_large_folders: set[Path] = set()


@contextmanager
def atomic_write(path: PathLike) -> Iterator[BinaryIO]:
    """Give a binary file that replaces `path` when the block ends without an exception.

    Missing folders are made. A failure to write raises `RulenerError`.
    """
    with _writing(path):
        if os.path.exists(path) and not os.path.isfile(path):
            with open(path, "wb") as device:  # A pipe or /dev/null must not be replaced.
                yield device
        else:
            with _replacing(Path(path).resolve()) as file:
                yield file


@contextmanager
def replace_together(folder: PathLike) -> Iterator[Path]:
    """Give an empty folder, whose files all replace their namesakes in `folder`, or none does.

    One rename commits them. Readers call `finish_replacing`, in case a kill came just after it.
    """
    import shutil

    staging = Path(folder, ".staged")
    with _writing(folder), _lock(staging):
        finish_replacing(folder)
        shutil.rmtree(staging, ignore_errors=True)
        staging.mkdir()
        try:
            yield staging
            for name in os.listdir(staging):
                if (target := Path(folder, name)).is_dir():
                    raise RulenerError("This is a folder, where a file must go. Move it.", target)
            staging.rename(Path(folder, _COMMITTED))
        finally:
            shutil.rmtree(staging, ignore_errors=True)
            finish_replacing(folder)


def finish_replacing(folder: PathLike) -> None:
    """Move into place the files that `replace_together` has committed."""
    committed = Path(folder, _COMMITTED)
    if committed.is_dir() and not committed.is_symlink():
        # Another process may be doing the same.
        with _writing(folder), suppress(FileNotFoundError):
            for name in os.listdir(committed):
                with suppress(FileNotFoundError):
                    os.replace(committed / name, Path(folder, name))
            committed.rmdir()


def locked(path: PathLike) -> AbstractContextManager[None]:
    """Keep other writers off a user's file. The system frees the lock of a killed process."""
    refuse_package(path)
    return _lock(path)


@contextmanager
def _lock(path: PathLike) -> Iterator[None]:
    from filelock import FileLock, Timeout

    target = Path(path).resolve()
    lock = FileLock(target.with_name(f".{target.name.lstrip('.')}.lock"), timeout=_LOCK_SECONDS)
    with _writing(path):
        try:
            lock.acquire()
        except Timeout:
            raise RulenerError("Another run is still writing it. Try again.", path) from None
    try:
        yield
    finally:
        lock.release()


def refuse_overwrite(
    output: PathLike, inputs: Iterable[PathLike], option: str = "--output"
) -> None:
    """Raise if `output` is one of `inputs`, under any name or as redirected standard input."""
    if not os.path.isfile(output):
        return
    written = os.stat(output)
    for path in inputs:
        with suppress(OSError):
            if os.path.samestat(written, os.stat(0 if path == STDIN else path)):
                raise RulenerError(f"This is also an input. Choose another {option}.", output)


def refuse_package(path: PathLike) -> None:
    """An upgrade would delete what is written there."""
    if Path(path).resolve().is_relative_to(_PACKAGE):
        message = "This is inside the installed package. Start your own pack with `rulener init`."
        raise RulenerError(message, path)


@contextmanager
def _writing(path: PathLike) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise RulenerError(f"Cannot write it: {error.strerror or error}.", path) from error


@contextmanager
def _replacing(target: Path) -> Iterator[BinaryIO]:
    target.parent.mkdir(parents=True, exist_ok=True)
    _remove_abandoned_drafts(target.parent)
    while True:
        draft = target.with_name(f".{target.name[:40]}.{os.urandom(6).hex()}.tmp")
        try:
            with open(draft, "xb") as file:
                if sys.platform != "win32":  # There, an open file cannot be removed anyway.
                    with suppress(OSError):  # Some network drives have no locks.
                        fcntl.flock(file, fcntl.LOCK_EX)
                if not draft.exists():  # Another run removed it just before it was locked.
                    continue
                with suppress(FileNotFoundError):
                    os.chmod(draft, stat.S_IMODE(target.stat().st_mode))
                yield file
                file.flush()
                os.fsync(file.fileno())
                if sys.platform == "win32":
                    file.close()
                os.replace(draft, target)
                return
        finally:
            draft.unlink(missing_ok=True)


def _remove_abandoned_drafts(folder: Path) -> None:
    """A draft that nobody has locked was left by a killed run."""
    names = []
    if folder not in _large_folders:
        with suppress(OSError):
            names = os.listdir(folder)
    if len(names) > _LARGE_FOLDER:
        _large_folders.add(folder)
    for draft in (folder / name for name in names if _DRAFT.fullmatch(name)):
        with suppress(OSError):
            if sys.platform == "win32":
                draft.unlink()
            elif draft.is_file():
                with open(draft, "rb") as file:
                    fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
                    draft.unlink()
