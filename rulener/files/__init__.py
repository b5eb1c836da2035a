"""The one path by which users' files come in and results go out."""

from rulener.files.cells import guard_cell
from rulener.files.output import atomic_write, finish_replacing, refuse_overwrite, replace_together
from rulener.files.source import STDIN, WORKBOOKS, PathLike, display_name, list_files, suffix
from rulener.files.table import Table, read_table, stream_table
from rulener.files.text import read_lines, read_text, stream_text

__all__ = [
    "STDIN",
    "WORKBOOKS",
    "PathLike",
    "Table",
    "atomic_write",
    "display_name",
    "finish_replacing",
    "guard_cell",
    "list_files",
    "read_lines",
    "read_table",
    "read_text",
    "refuse_overwrite",
    "replace_together",
    "stream_table",
    "stream_text",
    "suffix",
]
