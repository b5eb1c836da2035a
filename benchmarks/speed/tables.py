"""Rows of figures, as Markdown and in their places on the page."""

import os
import platform
import re
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from benchmarks.speed.timing import Rates

HEADERS = {
    "peers": ("Task", "rulener", "Peer", "Peer's rate", "Ratio", "Ratio when warm"),
    "training": ("Training", "Tokens", "Million tokens a second"),
    "start": ("Pack", "First run", "Later runs", "Blank spaCy", "Ratio"),
    "loading": ("Lexicon", "Time to load", "Peak memory", "Note"),
    "jobs": ("Run", "Characters", "One thread", "Two", "Speed-up"),
    "tasks": ("Pack", "`match`", "`match --rules-only`", "`segment`", "`analyze`", "`coref`"),
    "formats": ("Format", "Matching and writing", "Time against matching alone"),
    "machine": ("Measured on", ""),
}
_PACKAGES = ("numpy", "cython", "spacy", "python-crfsuite", "jieba", "rjieba")


class Row(NamedTuple):
    """The first cell identifies a row in its table."""

    table: str
    cells: tuple[str, ...]


def millions(rate: float) -> str:
    return f"{rate / 1e6:.{3 if rate < 1e5 else 2}f}"


def times(ratio: float) -> str:
    return f"{ratio:.{2 if ratio < 3 else 1}f}x"


def against(task: str, ours: Rates, peer: str, theirs: Rates) -> Row:
    ratios = times(ours.first / theirs.first), times(ours.warm / theirs.warm)
    return Row("peers", (task, millions(ours.first), peer, millions(theirs.first), *ratios))


def machine() -> Iterator[Row]:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    yield Row("machine", ("Processor", f"{model[1] if model else '?'}, {os.cpu_count()} cores"))
    yield Row("machine", ("Python", f"{platform.python_version()} on {platform.system()}"))
    yield Row("machine", ("Libraries", ", ".join(f"{name} {version(name)}" for name in _PACKAGES)))


def markdown(rows: list[Row]) -> str:
    tables = (_table(name, _lines(rows, name)) for name in HEADERS if _lines(rows, name))
    return "\n".join(tables)


def updated(page: str, rows: list[Row]) -> str:
    """Between `<!-- NAME -->` and `<!-- end -->`, new rows replace the old ones of their names."""
    for name in HEADERS:
        place = re.search(rf"(?s)<!-- {name} -->\n(.*?)<!-- end -->", page)
        if not place:
            raise SystemExit(f"The page has no `<!-- {name} -->` and `<!-- end -->` for a table.")
        old = {line.split("|")[1].strip(): line + "\n" for line in place[1].splitlines()[2:]}
        table = _table(name, old | _lines(rows, name))
        page = page[: place.start(1)] + table + page[place.end(1) :]
    return page


def _lines(rows: list[Row], table: str) -> dict[str, str]:
    return {row.cells[0]: _line(row.cells) for row in rows if row.table == table}


def _line(cells: tuple[str, ...]) -> str:
    return f"| {' | '.join(cells)} |\n"


def _table(name: str, lines: dict[str, str]) -> str:
    return _line(HEADERS[name]) + "|---" * len(HEADERS[name]) + "|\n" + "".join(lines.values())
