"""Output files that appear whole or not at all."""

import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from rulener.errors import RulenerError
from rulener.files.source import STDIN, PathLike

_PACKAGE = Path(__file__).resolve().parents[1]


@contextmanager
def atomic_write(path: PathLike) -> Iterator[BinaryIO]:
    """Give a binary file that replaces `path` when the block ends without an exception.

    Missing folders are made. A failure to write raises `RulenerError`.
    """
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            with open(path, "wb") as device:  # A pipe or /dev/null must not be replaced.
                yield device
        else:
            with _replacing(Path(path).resolve()) as file:
                yield file
    except BrokenPipeError:
        raise
    except OSError as error:
        raise RulenerError(f"Cannot write it: {error.strerror or error}.", path) from error


@contextmanager
def _replacing(target: Path) -> Iterator[BinaryIO]:
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{target.name[:40]}.{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb") as file:
            with suppress(FileNotFoundError):
                os.chmod(draft, stat.S_IMODE(target.stat().st_mode))
            yield file
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
    finally:
        draft.unlink(missing_ok=True)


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
