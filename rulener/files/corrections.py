"""`corrections.tsv` of a user's pack: what one occurrence of a name is, or that it is none.

A row holds the name and the words around it instead of offsets, so it survives edits elsewhere in
the text. It applies wherever `before + name + after` stands, after folding and whatever the spaces.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

import regex

from rulener.errors import RulenerError
from rulener.files.output import locked
from rulener.files.rows import edit_rows
from rulener.files.source import PathLike
from rulener.files.table import Table, read_table

CORRECTIONS = "corrections.tsv"
COLUMNS = ("before", "name", "after", "label", "id")
# Characters of the name, and of the words on each side.
MAX_NAME, MAX_CONTEXT = 1000, 200

# Fewer words would single the name out in this text, and then apply in many others.
_LEAST_WORDS = 2
# Where no spaces are written, two characters count as a word.
_WORD = r"\p{Han}{1,2}|[^\s\p{Han}]+"
_WORDS_AFTER, _WORDS_BEFORE = regex.compile(_WORD), regex.compile(_WORD, regex.REVERSE)
_LINE_END = regex.compile(r"[\r\n\f\x85\u2028\u2029]")

Fold = Callable[[str], str]


@dataclass(frozen=True, slots=True)
class Correction:
    """An empty `label` means "not a name". `line` is 0 until the row is read from a file."""

    before: str
    name: str
    after: str
    label: str = ""
    id: str = ""
    line: int = field(default=0, compare=False)

    def to_row(self) -> dict[str, str]:
        return {column: getattr(self, column) for column in COLUMNS}

    def key(self, fold: Fold) -> tuple[str, str, str]:
        """The words before, the name and the words after, as they are compared with a text."""
        before, name, after = (_letters(fold, c) for c in (self.before, self.name, self.after))
        return before, name, after


def read_corrections(path: PathLike) -> list[Correction]:
    """The rows of the file, or none if there is no such file."""
    return _read(Path(path))[1]


def edit_corrections(
    path: PathLike, add: Iterable[Correction] = (), remove: Iterable[Correction] = ()
) -> None:
    """Append and remove rows. A new row replaces an old one with the same words."""
    new = {(each.before, each.name, each.after): _checked(each, None) for each in add}
    unwanted = set(remove)
    with locked(path):
        table, old = _read(Path(path))
        lines = {c.line for c in old if c in unwanted or (c.before, c.name, c.after) in new}
        if new or lines:
            edit_rows(Path(path), table, COLUMNS, [each.to_row() for each in new.values()], lines)


def contradictions(
    corrections: Iterable[Correction], fold: Fold
) -> Iterator[tuple[Correction, Correction]]:
    """Pairs of an earlier and a later row that say different things of the same letters.

    That is so when all the words of one lie within those of the other, and their names overlap.
    """
    rows = [(each, *each.key(fold)) for each in corrections]
    numbers: dict[str, list[int]] = {}
    for number, (_, *parts) in enumerate(rows):
        numbers.setdefault("".join(parts), []).append(number)
    sizes, pairs = sorted(set(map(len, numbers))), set()
    for number, (outer, before, name, after) in enumerate(rows):
        words = before + name + after
        for size, stop in ((n, stop) for n in sizes for stop in range(n, len(words) + 1)):
            for other in numbers.get(words[stop - size : stop], ()):
                inner, _, inner_name, inner_after = rows[other]
                end = stop - len(inner_after) - len(before)
                start = end - len(inner_name)
                same = (start, end) == (0, len(name)) and _answer(inner) == _answer(outer)
                if start < len(name) and end > 0 and not same and (inner.label or outer.label):
                    pairs.add((min(number, other), max(number, other)))
    return ((rows[first][0], rows[second][0]) for first, second in sorted(pairs))


def without_markup(text: str, markup: Iterable[str]) -> str:
    """The text with spaces wherever a pattern matches, so that offsets stay."""
    for pattern in markup:
        text = regex.sub(pattern, lambda found: " " * len(found[0]), text)
    return text


class Occurrences:
    """Relates the spans of one text to corrections.

    `fold` is the engine's. `markup` holds the patterns that the pack ignores or breaks at: what
    they match is left out of a row, as it is left out of the text that a row is compared with.
    """

    def __init__(self, text: str, fold: Fold, markup: Iterable[str] = ()) -> None:
        text = without_markup(text, markup)
        self._text, self._fold, self._letters = text, fold, _letters(fold, text)

    def correction(self, start: int, end: int, label: str = "", id: str = "") -> Correction:
        """The row for a span, with the fewest words that tell it from the rest of the text.

        A passage that recurs word for word cannot be told apart, so its row applies to each copy.
        """
        name = " ".join(self._text[start:end].split())
        if not _letters(self._fold, name):
            raise RulenerError(f"There are no letters from {start} to {end} in the text.")
        best, fewest = Correction("", name, "", label, id), len(self._letters) + 1
        for before, after in self._contexts(start, end):
            row = Correction(" ".join(before.split()), name, " ".join(after.split()), label, id)
            if (count := self._letters.count("".join(row.key(self._fold)))) < fewest:
                best, fewest = row, count
            if fewest <= 1:
                break
        return _checked(best, None)

    def overlapping(self, start: int, end: int, rows: Iterable[Correction]) -> list[Correction]:
        """The rows that apply to some letter of a span."""
        text, reach = self._text, MAX_NAME + 2 * MAX_CONTEXT
        parts = text[max(start - reach, 0) : start], text[start:end], text[end : end + reach]
        left, middle, right = (_letters(self._fold, part) for part in parts)
        found = []
        for row in rows:
            before, name, after = row.key(self._fold)
            first = max(len(left) - len(before) - len(name) + 1, 0)
            last = len(left) + len(middle) + len(name) + len(after) - 1
            if before + name + after in (left + middle + right)[first:last]:
                found.append(row)
        return found

    def _contexts(self, start: int, end: int) -> Iterator[tuple[str, str]]:
        """Ever more words: first within the line, which may be read as a text of its own."""
        left = self._text[max(start - MAX_CONTEXT, 0) : start]
        right = self._text[end : end + MAX_CONTEXT]
        line = _LINE_END.split(left)[-1], _LINE_END.split(right)[0]
        for before, after in [line] * bool("".join(line).strip()) + [(left, right)]:
            starts = [len(before), *(word.start() for word in _WORDS_BEFORE.finditer(before))]
            ends = [0, *(word.end() for word in _WORDS_AFTER.finditer(after))]
            for count in range(_LEAST_WORDS, max(len(starts), len(ends), _LEAST_WORDS + 1)):
                yield before[starts[: count + 1][-1] :], after[: ends[: count + 1][-1]]


def _read(path: Path) -> tuple[Table | None, list[Correction]]:
    if not path.exists():
        return None, []
    # The header is known by the column that is named first.
    table = read_table(path, ("name", *(column for column in COLUMNS if column != "name")))
    header = table.header or []
    if (table.rows or header) and (missing := [c for c in COLUMNS[:-1] if c not in header]):
        message = f"There is no column `{missing[0]}`. Head the file with {', '.join(COLUMNS)}."
        raise RulenerError(message, path, table.header_line or table.lines[0])
    rows = zip(*(table.column(header, column) for column in COLUMNS), table.lines, strict=True)
    return table, [_checked(Correction(*row), path) for row in rows]


def _checked(row: Correction, path: Path | None) -> Correction:
    if not row.name.strip():
        fault = "A correction needs a `name`: the words that it is about."
    elif len(row.name) > MAX_NAME:
        fault = f"The name is over the limit of {MAX_NAME:,} characters. Shorten it."
    elif max(len(row.before), len(row.after)) > MAX_CONTEXT:
        fault = f"`before` and `after` take up to {MAX_CONTEXT} characters each. Shorten them."
    elif row.id and not row.label:
        fault = "It has an `id` but no `label`, which means that it is no name. Give it a label."
    elif row.label == "*":
        fault = "`*` is no label. Leave the label empty to say that it is no name."
    else:
        return row
    raise RulenerError(fault, path, row.line if path else None)


def _answer(row: Correction) -> tuple[str, str]:
    return row.label.casefold(), row.id


def _letters(fold: Fold, text: str) -> str:
    return "".join(fold(text).split())
