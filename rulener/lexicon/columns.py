"""What each column of a lexicon may hold, and the faults that typing and spreadsheets leave."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from itertools import compress, filterfalse

from rulener.errors import RulenerError, suggestion
from rulener.files import Table
from rulener.files.header import USUAL_LABELS

ACTIONS = ("", "accept", "propose", "block")
MAX_NAME = 200
MAX_PRIORITY = 1_000_000

_YES = {"y", "yes", "1", "true"}
_NO = {"", "n", "no", "0", "false"}
_RESPELT = ("label", "lat", "lon", "weight")
_AS_TYPED = str.maketrans("−–٫٬", "--.,", " \u200e\u200f")


def faults(table: Table) -> Iterator[RulenerError]:
    """Yield what is wrong with the rows. Labels and numbers are respelt in place, in ASCII."""
    header = table.header or []
    for column in (column for column in header if column in _CHECKS):
        plain, check = _CHECKS[column]
        spellings, wrong = {}, {}
        for cell in set(filterfalse(re.compile(plain).fullmatch, table.cells(column))):
            try:
                spellings[cell] = str(check(cell))
            except ValueError as error:
                wrong[cell] = f"in the column `{column}`: {error}" if cell else str(error)
        for line, cell in zip(table.lines, table.cells(column), strict=True) if wrong else ():
            if cell in wrong:
                yield table.error(line, wrong[cell])
        if spellings and column in _RESPELT:
            table.rows.respell(header.index(column), spellings)
    if "lat" in header and "lon" in header:
        for line, lat, lon in zip(table.lines, table.cells("lat"), table.cells("lon"), strict=True):
            if bool(lat) != bool(lon):
                yield table.error(line, "the row has only one of `lat` and `lon`. Give both.")
    if "label" in header:
        yield from _unparted_rows(table)


def _unparted_rows(table: Table) -> Iterator[RulenerError]:
    """A name that holds a label was typed with a space or a comma for the separator."""
    if "" not in (labels := set(table.cells("label"))):
        return
    labels = (labels | USUAL_LABELS) - {""}
    unlabelled = (not label for label in table.cells("label"))
    for line, name in compress(zip(table.lines, table.cells("name"), strict=True), unlabelled):
        if found := labels.intersection(re.split(r"[\s,;，；،؛]+", name)[1:]):
            mark = "a tab" if table.delimiter == "\t" else f"`{table.delimiter}`"
            message = f"`{name}` is one cell. Put {mark} before the label `{min(found)}`."
            yield table.error(line, message)


def variants(cell: str) -> list[str]:
    return [form for form in map(str.strip, cell.replace("｜", "|").split("|")) if form]


def action(cell: str) -> int:
    if cell.lower() not in ACTIONS:
        raise ValueError(f"`{cell}` is not an action. {suggestion(cell, ACTIONS[1:])}")
    return ACTIONS.index(cell.lower())


def priority(cell: str) -> int:
    number = _number(cell or "0")
    if not number.is_integer() or abs(number) > MAX_PRIORITY:
        raise ValueError(f"`{cell}` is not a whole number within ±{MAX_PRIORITY:,}.")
    return int(number)


def flag(cell: str) -> bool:
    if cell.lower() not in _YES | _NO:
        raise ValueError(f"`{cell}` is neither yes nor no.")
    return cell.lower() in _YES


def _name(cell: str) -> None:
    if not cell:
        raise ValueError("the row has no name. Give it one.")
    _text(cell)
    if len(cell) > MAX_NAME:
        raise ValueError(f"`{cell[:20]}…` is over the limit of {MAX_NAME} characters for a name.")
    if cell.startswith(("```", "~~~")):
        raise ValueError("this is the edge of a Markdown block. Delete the line.")


def _variants(cell: str) -> None:
    for form in variants(cell):
        _name(form)


def _text(cell: str) -> None:
    if "\t" in cell or cell.count("\n") > 1:
        raise ValueError(f"`{cell.split()[0]}…` runs over several cells. Remove its stray quote.")
    if re.search(r"\?\?|\ufffd|\?[^\0-\u05ff]|[^\0-\u05ff]\?", cell):
        raise ValueError(
            f"`{cell}` lost letters when it was saved. Restore them, and save the file as "
            "CSV UTF-8, Unicode text or .xlsx."
        )
    if re.fullmatch(r"#(N/A|(NAME|REF|VALUE|NUM|NULL|DIV/0|SPILL)[?!])", cell):
        raise ValueError(f"`{cell}` is a spreadsheet's error. Type the value as text.")


def _label(cell: str) -> str:
    _text(cell)
    plain = unicodedata.normalize("NFKC", cell)
    bare = plain.rstrip(".。")
    return bare if bare.upper() in USUAL_LABELS else plain if plain.isascii() else cell


def _id(cell: str) -> None:
    if re.fullmatch(r"[0-9]([.,][0-9]+)?[Ee]\+[0-9]+", cell):
        raise ValueError(
            f"`{cell}` is a long number that a spreadsheet has rounded. Format the column as "
            "text, and restore its digits."
        )
    _text(cell)


def _number(cell: str) -> float:
    """NaN if it is none."""
    try:
        return float(unicodedata.normalize("NFKC", cell).translate(_AS_TYPED).replace(",", "."))
    except ValueError:
        return float("nan")


def _degrees(limit: int, sides: str) -> Callable[[str], float]:
    def check(cell: str) -> float:
        side = cell[-1].upper()
        number = _number(cell.rstrip(sides + sides.lower()).strip().removesuffix("°"))
        if not abs(number) <= limit:
            raise ValueError(f"`{cell}` is not in decimal degrees from -{limit} to {limit}.")
        return -abs(number) if side == sides[1] else number

    return check


def _weight(cell: str) -> float:
    plain = unicodedata.normalize("NFKC", cell).translate(_AS_TYPED)
    if re.fullmatch(r"(?!0)\d{1,3}(,\d{3})+(\.\d+)?", plain):
        plain = plain.replace(",", "")
    number = _number(plain)
    if not 0 <= number < float("inf"):
        raise ValueError(f"`{cell}` is not a number of 0 or more, written as 1234.5.")
    return int(number) if number.is_integer() else number


# For each column: what needs no closer look, and the closer look.
_PLAIN_NAME = rf"[^?#`~\t\n\ufffd]{{1,{MAX_NAME}}}"
_CHECKS: dict[str, tuple[str, Callable[[str], object]]] = {
    "name": (_PLAIN_NAME, _name),
    "variants": (f"(?:{_PLAIN_NAME})?", _variants),
    "label": ("[A-Za-z_]*", _label),
    **dict.fromkeys(("id", "parent"), (r"[^?#+\t\n\ufffd]*", _id)),
    "action": ("", action),
    "priority": ("", priority),
    **dict.fromkeys(("exact", "animate"), ("", flag)),
    "lat": (r"(?:-?[1-8]?[0-9](?:\.[0-9]+)?)?", _degrees(90, "NS")),
    "lon": (r"(?:-?(?:1[0-7]|[1-9])?[0-9](?:\.[0-9]+)?)?", _degrees(180, "EW")),
    "weight": (r"(?:[0-9]{1,30}(?:\.[0-9]+)?)?", _weight),
}
