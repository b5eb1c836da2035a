"""The rows of an .xlsx workbook, as text."""

import datetime
import warnings
import zipfile
from collections.abc import Callable, Iterator
from typing import Any

from rulener.errors import RulenerError, RulenerWarning
from rulener.files.limits import MAX_FILE_SIZE
from rulener.files.source import PathLike

_TOP_ROWS = 30


def read_workbook(
    path: PathLike, has_header: Callable[[list[list[str]]], bool]
) -> Iterator[tuple[int, list[str]]]:
    """Yield the numbered rows of the first sheet with a header, or else the first with rows."""
    try:
        yield from _read(path, has_header)
    except (RulenerError, RulenerWarning):
        raise
    except OSError as error:
        raise RulenerError(f"Cannot read it: {error.strerror or error}.", path) from None
    except Exception as error:  # openpyxl lets through whatever its zip and XML parsers raise.
        message = f"This is not a sound .xlsx workbook ({error}). Save it again, or as CSV."
        raise RulenerError(message, path) from None


def _read(
    path: PathLike, has_header: Callable[[list[list[str]]], bool]
) -> Iterator[tuple[int, list[str]]]:
    import openpyxl

    with open(path, "rb") as file:
        if sum(member.file_size for member in zipfile.ZipFile(file).infolist()) > MAX_FILE_SIZE:
            message = f"Unpacked, it is over the limit of {MAX_FILE_SIZE:,} bytes. Save it as CSV."
            raise RulenerError(message, path)
        with warnings.catch_warnings(action="ignore"):  # About styles, which are not read.
            book = openpyxl.load_workbook(file, read_only=True, data_only=True)
        tops = {sheet: list(_rows(sheet, _TOP_ROWS)) for sheet in book.worksheets}
        filled = [sheet for sheet, top in tops.items() if any(map(any, top))]
        sheets = [sheet for sheet in filled if has_header(tops[sheet])] or filled
        if len(sheets) > 1:
            notice = f"{path}: only the sheet `{sheets[0].title}` was read. Save each on its own."
            warnings.warn(notice, RulenerWarning, stacklevel=2)
        if sheets:
            yield from enumerate(_rows(sheets[0], None), 1)


def _rows(sheet: Any, count: int | None) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # Some programs record a wrong size.
    for row in sheet.iter_rows(max_row=count, values_only=True):
        yield [_text(value) for value in row]


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    return "" if value is None else str(value)
