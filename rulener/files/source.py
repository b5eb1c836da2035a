"""The bytes of a file, a compressed file or standard input."""

import os
import select
import sys
import zlib
from collections.abc import Iterable, Iterator
from importlib import import_module
from pathlib import PurePath

from rulener.errors import RulenerError

PathLike = str | os.PathLike[str]
STDIN = "-"
WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")

_BLOCK_SIZE = 1 << 20
_HIDDEN = (".", "~$", "__MACOSX", "Thumbs.db", "desktop.ini")
_UNPACKERS = {".gz": "gzip", ".xz": "lzma", ".bz2": "bz2"}


def display_name(path: PathLike) -> str:
    """The name of a file in messages and document ids, printable whatever its bytes."""
    return "stdin" if path == STDIN else os.fsencode(path).decode(errors="replace")


def suffix(path: PathLike) -> str:
    """The lower-cased suffix that tells what a file holds: `.csv` for `News.CSV.gz`."""
    name = PurePath(path)
    if name.suffix.lower() in _UNPACKERS:
        name = name.with_suffix("")
    return name.suffix.lower()


def stream_bytes(path: PathLike) -> Iterator[bytes]:
    """Yield a file's unpacked bytes in blocks. A pipe's bytes come as soon as they arrive."""
    try:
        if path == STDIN:
            yield from iter(lambda: sys.stdin.buffer.read1(_BLOCK_SIZE), b"")  # type: ignore[union-attr]
        elif unpacker := _UNPACKERS.get(PurePath(path).suffix.lower()):
            yield from _unpack(path, unpacker)
        else:
            with open(path, "rb", buffering=0) as file:
                yield from iter(lambda: file.read(_BLOCK_SIZE), b"")
    except FileNotFoundError:
        raise RulenerError("There is no such file. Check the path.", path) from None
    except OSError as error:
        raise RulenerError(f"Cannot read it: {error.strerror or error}.", path) from None


def is_idle(path: PathLike, patience: float) -> bool:
    """Whether the next read may have to wait, after `patience` seconds, for a pipe's writer."""
    if path != STDIN:
        return not os.path.isfile(path)
    try:
        return not select.select([sys.stdin], [], [], patience)[0]
    except (OSError, ValueError):  # Windows can only ask this of sockets.
        return True


def list_files(paths: Iterable[PathLike]) -> list[PathLike]:
    """Replace each folder by the files under it, in name order, without the hidden ones."""
    files: list[PathLike] = []
    for path in paths:
        if path == STDIN or not os.path.isdir(path):
            files.append(path)
            continue
        before = len(files)
        # A folder that cannot be listed is kept as a file, so that reading it reports it.
        for root, folders, names in os.walk(path, onerror=lambda e: files.append(e.filename)):
            folders[:] = sorted(name for name in folders if not name.startswith(_HIDDEN))
            shown = sorted(name for name in names if not name.startswith(_HIDDEN))
            files.extend(os.path.join(root, name) for name in shown)
        if len(files) == before:
            raise RulenerError("This folder holds no files.", path)
    return files


def _unpack(path: PathLike, unpacker: str) -> Iterator[bytes]:
    from lzma import LZMAError

    with open(path, "rb") as packed, import_module(unpacker).open(packed) as file:
        try:
            yield from iter(lambda: file.read(_BLOCK_SIZE), b"")
        except (OSError, EOFError, LZMAError, zlib.error) as error:
            message = f"Cannot unpack it ({error}). It is damaged, cut short or wrongly named."
            raise RulenerError(message, path) from None
