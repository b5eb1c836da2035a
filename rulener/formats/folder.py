"""Results as a folder with files for each document."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rulener.document import Document
from rulener.errors import RulenerError
from rulener.files import PathLike
from rulener.files.output import replace_together

_UNSAFE = re.compile(r"[^\w-]+")


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._taken: set[str] = set()

    def stem(self, document: Document) -> str:
        """A part of the document's id that is a file name on any system."""
        name = os.path.basename(str(document.id or len(self._taken) + 1)).replace(".txt", "")
        return _UNSAFE.sub("-", name).strip("-")[-50:] or "document"

    def free_name(self, name: str) -> str:
        """The name, with the document's number in it if it is taken."""
        while name.lower() in self._taken:
            stem, dot, endings = name.partition(".")
            name = f"{stem}-{len(self._taken) + 1}{dot}{endings}"
        self._taken.add(name.lower())
        return name


@contextmanager
def new_folder(path: PathLike) -> Iterator[Folder]:
    """The files appear when all are written, so a run that fails can be repeated."""
    # The folder may hold the inputs, or someone's corrections.
    if os.path.exists(path) and (
        not os.path.isdir(path) or any(name[0] != "." for name in os.listdir(path))
    ):
        raise RulenerError("This output needs a new or empty folder. Choose another.", path)
    try:
        with replace_together(path) as draft:
            yield Folder(draft)
    finally:  # Nobody writes here again.
        Path(path, ".staged.lock").unlink(missing_ok=True)
