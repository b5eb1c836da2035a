"""Parquet, through the extra of that name: records in, and an entity on each row out."""

import os
from collections.abc import Iterator
from tempfile import TemporaryFile
from types import SimpleNamespace
from typing import Any

from rulener.errors import RulenerError
from rulener.files import PathLike
from rulener.files.source import stream_bytes
from rulener.formats.rows import COLUMNS, RowWriter

try:
    import pyarrow as pa
    import pyarrow.parquet as pq
except ImportError:
    message = "Parquet is an extra. Install it: pip install 'rulener[parquet]'"
    raise RulenerError(message) from None

_ROWS_AT_ONCE = 1000
_NUMBERS = {"start": pa.int64(), "end": pa.int64(), "score": pa.float64()}
_SCHEMA = pa.schema([(name, _NUMBERS.get(name, pa.string())) for name in COLUMNS])


def read_parquet(path: PathLike) -> Iterator[dict[str, Any]]:
    """Each row as a record. Only a plain file can be read a piece at a time."""
    plain = os.path.isfile(path) and not str(path).lower().endswith((".gz", ".xz", ".bz2"))
    try:
        with open(path, "rb") if plain else pa.BufferReader(b"".join(stream_bytes(path))) as file:
            for batch in pq.ParquetFile(file).iter_batches(_ROWS_AT_ONCE):
                yield from batch.to_pylist()
    except (pa.ArrowException, OSError, ValueError, OverflowError) as error:
        raise RulenerError(f"Cannot read it as Parquet: {error}", path) from None


class ParquetWriter(RowWriter):
    """The schema must name every column, so rows wait in a temporary file until the input ends."""

    batch = 20_000  # A row group.

    def begin(self) -> None:
        super().begin()
        self._spool = TemporaryFile()  # noqa: SIM115
        self._batches: list[tuple[pa.Schema, int]] = []

    def write_rows(self, rows: list[list[Any]]) -> None:
        kinds = [*_SCHEMA.types, *[None] * (len(self.columns) - len(COLUMNS))]
        batch = pa.record_batch(list(map(_array, zip(*rows, strict=True), kinds)), self.columns)
        self._batches.append((batch.schema, self._spool.write(batch.serialize())))

    def end(self) -> None:
        self.send_rows()
        others = self.columns[len(COLUMNS) :]
        schema = pa.schema([*_SCHEMA, *((name, self._common_type(name)) for name in others)])
        sink = pa.PythonFile(SimpleNamespace(write=self.emit, closed=False), "w")
        with self._spool as spool, pq.ParquetWriter(sink, schema) as file:
            spool.seek(0)
            for own, size in self._batches:
                batch = pa.ipc.read_record_batch(pa.py_buffer(spool.read(size)), own)
                columns = [*batch.columns, *[pa.nulls(len(batch))] * (len(schema) - len(own))]
                file.write(pa.record_batch(columns, schema.names).cast(schema))

    def _common_type(self, name: str) -> pa.DataType:
        kinds = {own.field(name).type for own, _ in self._batches if name in own.names}
        kinds.discard(pa.null())
        if kinds == {pa.int64(), pa.float64()}:
            return pa.float64()
        return kinds.pop() if len(kinds) == 1 else pa.string()


def _array(cells: tuple[Any, ...], kind: pa.DataType | None) -> pa.Array:
    """A column keeps its type, unless its cells disagree."""
    try:
        return pa.array(cells, kind)
    except (pa.ArrowException, OverflowError, TypeError):
        return pa.array([None if cell is None else str(cell) for cell in cells], pa.string())
