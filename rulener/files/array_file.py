"""Models and caches on disk: an `.npz` of arrays with a JSON header. Nothing in it is run."""

import json
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from rulener.errors import RulenerError
from rulener.files import atomic_write

FORMAT = 2

_MISFITS = (ArithmeticError, AttributeError, LookupError, TypeError, ValueError)


@dataclass
class ArrayFile:
    header: dict[str, Any]
    arrays: dict[str, np.ndarray]

    def save(self, path: Path, compress: bool = True) -> None:
        """The same content always gives the same bytes."""
        described = {**self.header, "format": FORMAT, "members": len(self.arrays) + 1}
        header = json.dumps(described, sort_keys=True).encode()
        members: dict[str, Any] = {"header": np.frombuffer(header, np.uint8), **self.arrays}
        path.parent.mkdir(parents=True, exist_ok=True)
        with atomic_write(path) as file:
            (np.savez_compressed if compress else np.savez)(file, **members)

    @classmethod
    def load(cls, path: Path, header_only: bool = False) -> "ArrayFile":
        try:
            with zipfile.ZipFile(path) as archive:
                members = archive.namelist()
                wanted = ["header.npy"] if header_only else members
                arrays = {name.removesuffix(".npy"): _read(archive, name) for name in wanted}
            header = json.loads(arrays.pop("header").tobytes())
            newer = header["format"] > FORMAT
            if header.pop("members", len(members)) != len(members):
                raise ValueError("a part is missing")
        except Exception as error:  # Damage reaches the zip, zlib, array and JSON parsers alike.
            raise _damaged(error, path) from None
        if newer:
            raise RulenerError(
                f"the model has format {header['format']}, and this rulener reads up to "
                f"{FORMAT}. Upgrade rulener.",
                path,
            )
        return cls(header, arrays)

    @staticmethod
    @contextmanager
    def checked(path: Path) -> Iterator[None]:
        """Around the code that opens a file's arrays: whatever does not fit is damage."""
        try:
            yield
        except _MISFITS as error:
            raise _damaged(error, path) from None

    def require(self, name: str, dtype: type, shape: tuple[int, ...]) -> np.ndarray:
        """Compiled loops trust the shape of what they are given."""
        array = self.arrays[name]
        if array.shape != shape or not np.can_cast(array.dtype, dtype, "same_kind"):
            raise ValueError(f"`{name}` has the wrong shape")
        if array.dtype.kind == "f" and not np.isfinite(array).all():
            raise ValueError(f"`{name}` holds what is no number")
        return np.ascontiguousarray(array, dtype)

    @staticmethod
    def require_indexes(indexes: np.ndarray, size: int) -> None:
        if indexes.size and not 0 <= indexes.min() <= indexes.max() < size:
            raise ValueError("an index is out of range")

    def part(self, name: str) -> "ArrayFile":
        prefix = f"{name}."
        arrays = {k.removeprefix(prefix): v for k, v in self.arrays.items() if k.startswith(prefix)}
        return ArrayFile(self.header[name], arrays)

    @classmethod
    def of_parts(cls, **parts: "ArrayFile") -> "ArrayFile":
        arrays = {f"{name}.{k}": v for name, part in parts.items() for k, v in part.arrays.items()}
        return cls({name: part.header for name, part in parts.items()}, arrays)


def _damaged(error: Exception, path: Path) -> RulenerError:
    advice = "Restore it from a copy, or train it again."
    return RulenerError(
        f"the model is damaged, or is one for another task ({error}). {advice}", path
    )


def _read(archive: zipfile.ZipFile, name: str) -> np.ndarray:
    with archive.open(name) as member:
        array = np.lib.format.read_array(member, allow_pickle=False)
        if member.read(1):  # The checksum is tested only at the member's end.
            raise ValueError(f"{name} is longer than it says")
    return array
