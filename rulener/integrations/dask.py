"""Tagging on a Dask cluster: a bag, a dataframe, or documents into a folder of partitions."""

import hashlib
import io
import warnings
from collections.abc import Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from operator import attrgetter
from pathlib import Path
from typing import Any

import dask
from distributed import Client, Future, KilledWorker, as_completed
from distributed.client import ClosedClientError

from rulener.document import Document
from rulener.engine import Engine
from rulener.errors import RulenerError, RulenerWarning
from rulener.files import PathLike, atomic_write
from rulener.formats.buckwalter import transliterate
from rulener.formats.jsonl import record_document, to_record
from rulener.formats.output import WRITERS, choose_format, write_documents
from rulener.integrations.bundle import Bundle

PARTITION_CHARACTERS = 2_000_000

_FIELDS = ("text", "id", "fields", "reference_date", "pages")
_CARRIED = attrgetter(*_FIELDS)
_CONNECT_SECONDS = 10
_TASKS_FOR_A_THREAD = 2
# Even an empty document takes some room.
_DOCUMENT_OVERHEAD = 50


def tag_bag(bag: Any, engine: Engine, field: str = "text") -> Any:
    """A bag of strings, or of records with the text under `field`, to one of JSON Lines records."""
    return bag.map_partitions(_tag_items, _shared(engine), field)


def tag_series(texts: Any, engine: Engine) -> Any:
    """A dataframe's column of texts to a dataframe of entities, as `entity_frame` makes it.

    A Dask column has one type, so those that hold dictionaries and lists come as JSON.
    """
    from rulener.integrations.pandas import entity_frame

    meta = entity_frame(texts._meta, engine, as_json=True)
    return texts.map_partitions(_tag_rows, _shared(engine), meta=meta)


@dataclass
class Parts:
    """The files of a run in the order of its input, and how many an earlier run had made."""

    files: list[Path]
    reused: int = 0


def write_parts(
    documents: Iterable[str | Document],
    engine: Engine,
    client: Client,
    folder: PathLike,
    format: str = "jsonl",
    scheme: str | None = None,
    size: int = PARTITION_CHARACTERS,
    source: str | None = None,
) -> Parts:
    """Tag on the cluster, and write a file on this machine for about every `size` characters.

    A file's name holds a hash of its input and of the engine, so a rerun skips just what is still
    right, and removes the parts that it outdates. Those of another `source` stay. Without one, an
    input is known by its first document.
    """
    if (format := choose_format(format, None)) not in WRITERS:
        raise RulenerError(f"A cluster writes one file a partition, so not `{format}`.")
    transliterate([], scheme)  # A wrong scheme is refused here, not on a worker.
    folder, bundle = Path(folder), Bundle(engine)
    if folder.exists() and not folder.is_dir():
        raise RulenerError("A cluster's output is a folder, and this is a file.", folder)
    ending = next(iter(WRITERS[format][2]), ".json" if format == "label-studio" else ".txt")
    # As a task's result, the bundle is sent once and made again if its workers die.
    shared = client.submit(partial(_same, bundle), key=f"rulener-pack-{bundle.digest}")
    parts, running, prefix = Parts([]), _Running(client), None
    for number, partition in enumerate(_partitions(documents, size)):
        if not scheme and (
            own := [d.id for d in partition if d.markup and d.markup.format == format]
        ):
            message = "A cluster writes parts, and cannot give this file back. Use --jobs instead."
            raise RulenerError(message, own[0])
        content = [_CARRIED(each) for each in partition]
        if not number:
            prefix = f"part-{_hash(format, source or content[0][:2])[:8]}-"
        key = _hash(bundle.digest, format, scheme, content)
        parts.files.append(path := folder / f"{prefix}{number:06}-{key[:16]}{ending}")
        if path.is_file():
            parts.reused += 1
        else:
            task = partial(_render, content, format, scheme)
            running.add(client.submit(task, shared, key=f"rulener-{number}-{key}"), path)
    running.finish()
    folder.mkdir(parents=True, exist_ok=True)
    for path in set(folder.glob(f"{prefix}*{ending}") if prefix else ()) - set(parts.files):
        path.unlink()
    return parts


@contextmanager
def connect(address: str) -> Iterator[Client]:
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise RulenerError(
            f"No Dask scheduler answers at `{address}` ({error}). Start one with `dask scheduler`."
        ) from None
    with client:
        try:
            yield client
        except (CancelledError, ClosedClientError, OSError) as error:
            if getattr(error, "filename", None):  # The disk's fault, not the network's.
                raise
            raise RulenerError(
                f"The scheduler at `{address}` went away. Run again: finished parts are kept."
            ) from None


class _Running:
    """The tasks on the cluster: enough to keep it busy, and few enough to bound the memory."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._paths: dict[Any, Path] = {}
        self._finished = as_completed(loop=client.loop)

    def add(self, future: Future, path: Path) -> None:
        self._paths[future.key] = path
        self._finished.add(future)
        if not (threads := sum(self._client.nthreads().values())):
            notice = "the scheduler has no workers; waiting for one."
            warnings.warn(notice, RulenerWarning, stacklevel=1)
        while self._finished.has_ready() or len(self._paths) > _TASKS_FOR_A_THREAD * threads:
            self._write_next()

    def finish(self) -> None:
        while self._paths:
            self._write_next()

    def _write_next(self) -> None:
        future = next(self._finished)
        try:
            content = future.result()
        except KilledWorker:
            raise RulenerError(
                "This partition ended every worker that took it. Give the workers more memory, "
                "and run again: finished parts are kept.",
                self._paths[future.key],
            ) from None
        with atomic_write(self._paths.pop(future.key)) as file:
            file.write(content)
        future.release()


def _partitions(documents: Iterable[str | Document], size: int) -> Iterator[list[Document]]:
    partition, filled = [], 0
    for given in documents:
        partition.append(Document(given) if isinstance(given, str) else given)
        filled += len(partition[-1].text) + _DOCUMENT_OVERHEAD
        if filled >= size:
            yield partition
            partition, filled = [], 0
    if partition:
        yield partition


def _shared(engine: Engine) -> Any:
    """One node of the graph for all partitions."""
    bundle = Bundle(engine)
    return dask.delayed(bundle, name=f"rulener-pack-{bundle.digest}", traverse=False)


def _hash(*values: object) -> str:
    return hashlib.sha256(ascii(values).encode()).hexdigest()


def _same(bundle: Bundle) -> Bundle:
    return bundle


def _render(content: list[tuple], format: str, scheme: str | None, bundle: Bundle) -> bytes:
    documents = (Document(**dict(zip(_FIELDS, values, strict=True))) for values in content)
    file = io.BytesIO()
    write_documents(transliterate(bundle.engine().pipe(documents), scheme), file, format)
    return file.getvalue()


def _tag_items(items: Iterable[Any], bundle: Bundle, field: str) -> list[dict[str, Any]]:
    documents = (_document(item, field, number) for number, item in enumerate(items, 1))
    return list(map(to_record, bundle.engine().pipe(documents)))


def _document(item: Any, field: str, number: int) -> Document:
    if isinstance(item, str):
        return Document(item)
    document = record_document(dict(item) if isinstance(item, dict) else item, field, "bag", number)
    if item.get("id") in (None, ""):  # Its place in a partition would not identify it.
        document.id = None
    return document


def _tag_rows(texts: Any, bundle: Bundle) -> Any:
    from rulener.integrations.pandas import entity_frame

    return entity_frame(texts, bundle.engine(), as_json=True)
