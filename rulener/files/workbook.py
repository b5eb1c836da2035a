"""The rows of a workbook's sheets, as the spreadsheet shows them."""

import datetime
import re
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, islice
from typing import Any, BinaryIO

from rulener.errors import RulenerError, RulenerWarning
from rulener.files.header import SEARCHED_ROWS, Row, column_names, find_header
from rulener.files.limits import MAX_CELLS, MAX_FILE_SIZE
from rulener.files.source import PathLike

# A spreadsheet keeps 15 digits of a number.
_EXACT = 1e15


def read_workbook(
    path: PathLike, known: Sequence[str], optional: bool, sheets: dict[int, str]
) -> Iterator[Row]:
    """Yield the rows of all the sheets that have the header, as if they were one.

    If there are several, `sheets` gets each one's name under the count of rows before it.
    """
    with _opened(path) as file:
        import python_calamine

        digits = _zero_padded(file, path)
        file.seek(0)
        book = python_calamine.load_workbook(file)
        found = {}
        for about in book.sheets_metadata:
            if about.typ == python_calamine.SheetTypeEnum.WorkSheet:
                rows = _rows(_sheet(book, about.name, path), digits.get(about.name, {}), path)
                top = list(islice(rows, SEARCHED_ROWS))
                if any(any(cells) for _, cells in top):
                    found[about.name] = top, rows, find_header(top, known, path, optional)
        headed = {name: at for name, (_, _, at) in found.items() if at is not None}
        if not headed:
            if len(found) > 1:
                message = f"No sheet has a column `{known[0]}`. Head the sheets to be read with it."
                raise RulenerError(message, path)
            yield from (row for top, rest, _ in found.values() for row in chain(top, rest))
            return
        if unread := ", ".join(f"`{name}`" for name in found if name not in headed):
            notice = f"{path}: the sheets with no column `{known[0]}` were not read: {unread}."
            warnings.warn(notice, RulenerWarning, stacklevel=2)
        keys = {name: _keys(found[name][0][at][1], known) for name, at in headed.items()}
        columns = list(dict.fromkeys(chain.from_iterable(keys.values())))
        before = number = 0
        for name, at in headed.items():
            top, rest, _ = found[name]
            if not before:
                yield (number := top[at][0]), [heading for heading, _ in columns]
            if len(headed) > 1:
                sheets[before] = name
            for line, cells in chain(top[at + 1 :], rest):
                named = dict(zip(keys[name], cells, strict=True))
                yield (number := before + line), [named.get(key, "") for key in columns]
            before = number


@contextmanager
def _opened(path: PathLike) -> Iterator[BinaryIO]:
    try:
        with open(path, "rb") as file:
            yield file
    except (RulenerError, RulenerWarning):
        raise
    except OSError as error:
        raise RulenerError(f"Cannot read it: {error.strerror or error}.", path) from None
    except Exception as error:  # The readers let through whatever their zip and XML parsers raise.
        message = f"This is not a sound workbook ({error}). Save it again, or as CSV UTF-8."
        raise RulenerError(message, path) from None


def _sheet(book: Any, name: str, path: PathLike) -> tuple[Any, list[Any]]:
    """A sheet and its merged ranges."""
    from python_calamine import MergedCellsNotSupported

    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
        return sheet, sheet.merged_cell_ranges
    except MergedCellsNotSupported:
        return book.get_sheet_by_name(name, load_merged_cells=False), []


def _keys(headings: list[str], known: Sequence[str]) -> list[tuple[str, int]]:
    """What tells a column from the others of its sheet, and finds it in other sheets."""
    names = column_names(headings, known)
    return [(name, names[:at].count(name)) for at, name in enumerate(names)]


def _rows(
    merged_sheet: tuple[Any, list[Any]], digits: dict[int, dict[int, int]], path: PathLike
) -> Iterator[Row]:
    sheet, merged = merged_sheet
    if sheet.start is None:
        return
    if sheet.height * sheet.width > MAX_CELLS:
        message = f"`{sheet.name}` is over the limit of {MAX_CELLS:,} cells. Clear its far cells."
        raise RulenerError(message, path)
    first, left = sheet.start
    starts: dict[int, list[tuple[int, int]]] = {}
    for (row, column), (last, _) in merged:
        starts.setdefault(row, []).append((column - left, last))
    held: list[tuple[int, int, str]] = []
    for row, values in islice(enumerate(sheet.iter_rows(preserve_errors=True)), first, None):
        cells = list(map(_text, values))
        for column, count in digits.get(row, {}).items():
            cells[column - left] = cells[column - left].zfill(count)
        # A cell that is merged downwards belongs to each of its rows.
        held += [(at, last, cells[at]) for at, last in starts.get(row, ()) if 0 <= at < len(cells)]
        held = [each for each in held if each[1] >= row]
        for at, _, cell in held:
            cells[at] = cell
        yield row + 1, cells


def _zero_padded(file: BinaryIO, path: PathLike) -> dict[str, dict[int, dict[int, int]]]:
    """By sheet, row and column, the digits of the numbers that a format shows as 00007."""
    if not zipfile.is_zipfile(file):
        return {}
    archive = zipfile.ZipFile(file)
    if sum(member.file_size for member in archive.infolist()) > MAX_FILE_SIZE:
        message = f"Unpacked, it is over the limit of {MAX_FILE_SIZE:,} bytes. Save it as CSV."
        raise RulenerError(message, path)
    styles = archive.read("xl/styles.xml") if "xl/styles.xml" in archive.namelist() else b""
    if not re.search(rb'formatCode="00+"', styles):
        return {}
    import openpyxl  # Calamine reads no formats, and this is ten times slower.

    digits: dict[str, dict[int, dict[int, int]]] = {}
    with warnings.catch_warnings(action="ignore"):
        for sheet in openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets:
            sheet.reset_dimensions()  # Some programs record a wrong size.
            for cell in chain.from_iterable(sheet.iter_rows()):
                if type(cell.value) is int and re.fullmatch("00+", cell.number_format):
                    row = digits.setdefault(sheet.title, {}).setdefault(cell.row - 1, {})
                    row[cell.column - 1] = len(cell.number_format)
    return digits


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value.replace("\r\n", "\n").replace("\0", "")
    if isinstance(value, float) and value.is_integer():
        return str(int(value)) if abs(value) < _EXACT else f"{value:.14E}"
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    return str(getattr(value, "value", value))  # An error, such as #N/A, has a value.
