"""A table's cells: how they are kept from spreadsheets, cleaned, and held in little memory."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

# Where Excel splits on semicolons, each one begins a cell.
_FORMULA = (
    r"(?:^(?='*(?:\s*[=+\-@＝＋－＠]|[\t\r\n]))(?!-[0-9]+(?:\.[0-9]+)?\Z)"
    r"|(?<=;)(?='*[\s\"]*[=+\-@＝＋－＠]))"
)
_DITTOS = ('"', "”", "″", "〃")


def guard_cell(text: str) -> str:
    """Keep a spreadsheet from taking a cell for a formula. `read_table` undoes this."""
    return re.sub(_FORMULA, "'", text)


def clean_column(cells: Sequence[str], above: str | None) -> list[str]:
    """The cells as their author meant them. A ditto mark repeats `above`, unless that is None."""
    cleaned = list(map(str.strip, cells))
    joined = "".join(cleaned)
    if "'" in joined or '="' in joined or "_x000" in joined:
        cleaned = list(map(_unescape, cleaned))
    if above is not None and any(mark in joined for mark in _DITTOS):
        cleaned = [above := above if cell in _DITTOS and above else cell for cell in cleaned]
    return cleaned


def _unescape(cell: str) -> str:
    if kept_zeros := re.fullmatch(r'="([0-9]+)"', cell):
        return kept_zeros[1]
    # A workbook's carriage return, as converters leave it.
    return re.sub(_FORMULA + "'", "", cell.replace("_x000D_", "").strip())


class PackedRows(Sequence[list[str]]):
    """Rows of one width. Each column is held as a few long strings, in a fifth of the memory."""

    BLOCK = 256

    def __init__(self) -> None:
        self.width = self._count = 0
        self._blocks: list[list[str]] = []
        self._last: tuple[int, list[list[str]]] = (-1, [])

    def add_block(self, columns: Sequence[Sequence[str]]) -> None:
        """Every block but the last has `BLOCK` rows. No cell holds a NUL."""
        self._blocks.append(["\0".join(cells) for cells in columns])
        self.width = max(self.width, len(columns))
        self._count += len(columns[0])

    def column(self, at: int) -> Iterator[str]:
        return chain.from_iterable(_cells(block, at) for block in self._blocks)

    def respell(self, at: int, spellings: dict[str, str]) -> None:
        """Replace the cells of one column that are keys of `spellings`."""
        for block in self._blocks:
            block[at] = "\0".join([spellings.get(cell, cell) for cell in _cells(block, at)])
        self._last = (-1, [])

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[list[str]]:
        return map(list, zip(*map(self.column, range(self.width)), strict=True))

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self[each] for each in range(self._count)[index]]
        number, row = divmod(range(self._count)[index], self.BLOCK)
        last, columns = self._last
        if last != number:
            columns = [_cells(self._blocks[number], at) for at in range(self.width)]
            self._last = number, columns
        return [cells[row] for cells in columns]


def _cells(block: list[str], at: int) -> list[str]:
    return block[at].split("\0") if at < len(block) else [""] * (block[0].count("\0") + 1)
