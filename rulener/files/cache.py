"""Arrays that are slow to make, kept in the user's cache folder under the hash of their inputs."""

import hashlib
import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import numpy as np

from rulener.errors import RulenerError
from rulener.files.array_file import ArrayFile
from rulener.files.folders import cache_folder, is_built_in

T = TypeVar("T")

_CACHE_FILES = 300
_ALIGNMENT = 64
_LARGE_MODEL = 1_000_000


def cached(
    inputs: Callable[[], Iterable[bytes]],
    build: Callable[[], ArrayFile],
    opened: Callable[[ArrayFile], T],
) -> T:
    """What `build` makes of the inputs, kept under the hash of their content, and then `opened`."""
    key, folder = _key(inputs()), cache_folder()
    path = folder / f"{key}.rulener.npz"
    with suppress(RulenerError), ArrayFile.checked(path):
        if (found := ArrayFile.load(path)).header.get("key") == key:
            return opened(_unpacked(found))
    built = build()
    # A cache that cannot be written costs time, never a result.
    with suppress(OSError, RulenerError):
        # A file that was saved meanwhile may have been read in its new state.
        if _key(inputs()) == key:
            _packed(built, key).save(path, compress=False)
        for old in sorted(folder.glob("*.rulener.npz"), key=os.path.getatime)[:-_CACHE_FILES]:
            old.unlink()
    return opened(built)


def load_model(path: Path) -> ArrayFile:
    """A large built-in model comes from the cache: inflating it is a tenth of a short run."""
    if not is_built_in(path) or path.stat().st_size < _LARGE_MODEL:
        return ArrayFile.load(path)
    return cached(lambda: [path.read_bytes()], lambda: ArrayFile.load(path), lambda file: file)


def _key(inputs: Iterable[bytes]) -> str:
    digest = hashlib.sha256(b"one array")
    for content in inputs:
        digest.update(hashlib.sha256(content).digest())
    return digest.hexdigest()[:32]


def _packed(file: ArrayFile, key: str) -> ArrayFile:
    """All arrays in one. A pack has dozens of caches, and each member costs time to open."""
    layout, pieces, offset = [], [], 0
    for name, array in file.arrays.items():
        layout.append((name, array.dtype.str, array.shape, offset))
        padding = np.zeros(-array.nbytes % _ALIGNMENT, np.uint8)
        pieces += [array.ravel().view(np.uint8), padding]
        offset += array.nbytes + len(padding)
    header = {"key": key, "layout": layout, "header": file.header}
    return ArrayFile(header, {"all": np.concatenate(pieces)})


def _unpacked(file: ArrayFile) -> ArrayFile:
    arrays = {
        name: np.ndarray(shape, dtype, file.arrays["all"], offset)
        for name, dtype, shape, offset in file.header["layout"]
    }
    return ArrayFile(file.header["header"], arrays)
