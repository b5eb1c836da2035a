"""The one path by which users' files come in and results go out."""

from rulener.files.output import atomic_write, refuse_overwrite
from rulener.files.source import STDIN, PathLike, display_name, suffix
from rulener.files.table import Table, read_table, stream_table
from rulener.files.text import read_text, split_lines, stream_text

__all__ = [
    "STDIN",
    "PathLike",
    "Table",
    "atomic_write",
    "display_name",
    "read_table",
    "read_text",
    "refuse_overwrite",
    "split_lines",
    "stream_table",
    "stream_text",
    "suffix",
]
