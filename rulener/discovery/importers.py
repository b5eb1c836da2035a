"""Other tools' word lists as lexicon rows."""

import re
import warnings
from collections.abc import Callable, Iterator, Mapping
from itertools import islice, product
from math import prod
from pathlib import Path

import msgspec
import regex

from rulener.discovery.append import Changes, Entry, add_entries, entries_of, names_of, row_faults
from rulener.errors import RulenerError, RulenerWarning, suggestion
from rulener.files import (
    WORKBOOKS,
    PathLike,
    Table,
    read_lines,
    read_table,
    refuse_overwrite,
    suffix,
)
from rulener.files.header import SEARCHED_ROWS, column_names
from rulener.files.text import Report
from rulener.lexicon.entries import COLUMNS, MAX_NAME, jieba_entry

# Entries with their lines, and the table that they are from, which may be empty but for its path.
Source = tuple[Table, list[tuple[int, Entry]]]

# What other tools call the labels. Any other label is kept as it is.
_LABELS = {
    **dict.fromkeys(("person", "person_full"), "PER"),
    **dict.fromkeys(("location", "gpe"), "LOC"),
    **dict.fromkeys(("organization", "organisation"), "ORG"),
}
_GEONAMES_WIDTH = 19
_GEONAMES_COLUMNS = {
    **{"name": 1, "id": 0, "lat": 4, "lon": 5},
    **{"feature": 7, "country": 8, "population": 14},
}
_NO_SPACE = regex.compile(r"(?<=\p{Han}) | (?=\p{Han})")
_MOST_CASINGS = 27


def import_lexicon(
    source: PathLike,
    into: PathLike,
    *,
    format: str | None = None,
    label: str | None = None,
    columns: Mapping[str, str] | None = None,
    script: str | None = None,
    dry_run: bool = False,
    encoding: str | None = None,
) -> Changes:
    """Add the entries of another tool's list to a lexicon.

    `format` is one of `FORMATS`, by default the one that the file's name and first line show.
    `label` labels every entry. `columns` maps a lexicon's column names to a table's own.
    `script` keeps only the names written in one Unicode script, such as `Arabic` or `Han`.
    A bad row is left out, and listed in the result's `skipped`.
    """
    refuse_overwrite(into, [source], "--into")
    format = format or ("table" if columns else _guess_format(source, encoding))
    if format not in FORMATS:
        raise RulenerError(f"There is no format `{format}`. {suggestion(format, FORMATS)}")
    if columns and format != "table":
        raise RulenerError("Only a table has columns to name. Leave out --column or --format.")
    skipped: list[RulenerError] = []
    if format == "table":
        sources = [_read_table(source, encoding, columns or {}, skipped.append)]
    elif format == "gate" and suffix(source) == ".def":
        sources = list(_read_gate_index(source, encoding))
    else:
        sources = [(Table(source), list(_READERS[format](source, encoding, skipped.append)))]
    entries: list[Entry] = []
    for table, rows in sources:
        refuse_overwrite(into, [table.path or source], "--into")
        rows = [(n, entry | {"label": label} if label else entry) for n, entry in rows]
        entries += _sound(list(_in_script(rows, script)) if script else rows, table, skipped.append)
    if not entries:
        raise skipped[0] if skipped else RulenerError("It has no entries to import.", source)
    changes = add_entries(into, entries, homonyms=True, dry_run=dry_run, encoding=encoding)
    changes.skipped = skipped
    return changes


def _sound(rows: list[tuple[int, Entry]], table: Table, report: Report) -> list[Entry]:
    for line, entry in rows:
        if len(entry.get("variants", "")) > MAX_NAME:
            forms = names_of(entry)[1:]
            entry["variants"] = "|".join(form for form in forms if len(form) <= MAX_NAME)
            if max(map(len, forms), default=0) > MAX_NAME:
                report(table.error(line, f"a variant is over the limit of {MAX_NAME} characters."))
    numbered = [(at, entry) for at, (_, entry) in enumerate(rows)]
    source = Table(None, delimiter=table.delimiter)
    bad = {fault.line or 0: fault.message for fault in row_faults(numbered, source)}
    for at in sorted(bad):
        report(table.error(rows[at][0], bad[at]))
    return [entry for at, entry in numbered if at not in bad]


def _lines(path: PathLike, encoding: str | None) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(read_lines(path, encoding), 1):
        if line.strip() and not line.startswith("# "):
            yield number, line.rstrip("\r\n")


def _guess_format(path: PathLike, encoding: str | None) -> str:
    by_suffix = {".lst": "gate", ".def": "gate", ".jsonl": "spacy", ".json": "spacy"}
    if suffix(path) in by_suffix:
        return by_suffix[suffix(path)]
    if suffix(path) in (".csv", *WORKBOOKS):
        return "table"
    if not Path(path).is_file() and (path == "-" or Path(path).exists()):
        raise RulenerError("Name a file, or say what this holds with --format.", path)
    top = [line for _, line in islice(_lines(path, encoding), SEARCHED_ROWS)] or [""]
    if any(re.match(rf"[0-9]+(\t[^\t]*){{{_GEONAMES_WIDTH - 1}}}\t*$", line) for line in top):
        return "geonames"
    if top[0].lstrip().startswith("{"):
        return "spacy"
    rows = [re.split("[\t,;]", line) for line in top]
    headed = any(
        "name" in column_names(row, COLUMNS) for row in rows if len(row) > 1 or row is rows[0]
    )
    is_table = headed or "\t" in top[0] or min(map(len, rows)) > 1
    return "table" if is_table or suffix(path) == ".tsv" else "jieba"


def _read_table(
    path: PathLike, encoding: str | None, columns: Mapping[str, str], report: Report
) -> Source:
    ours = {theirs.lower(): column.lower() for column, theirs in columns.items()}
    name = next((theirs for theirs, column in ours.items() if column == "name"), "name")
    table = read_table(path, dict.fromkeys([name, *ours, *COLUMNS]), encoding, True, report)
    if table.header is None:
        top = [cell for row in table.rows[:1] for cell in row]
        raise RulenerError(
            f"No column is named `{name}`. Say which holds the names with --column name=HEADER. "
            + suggestion(name, top),
            path,
        )
    for theirs in ours:
        if theirs not in table.header:
            message = f"No column is named `{theirs}`. {suggestion(theirs, table.header)}"
            raise RulenerError(message, path)
    # A column that has the name of a mapped one steps aside.
    table.header = [
        ours.get(column, f"source_{column}" if column in ours.values() else column)
        for column in table.header
    ]
    return table, list(entries_of(table))


def _read_jieba(path: PathLike, encoding: str | None, _: Report) -> Iterator[tuple[int, Entry]]:
    return ((n, entry) for n, line in _lines(path, encoding) if (entry := jieba_entry(line)))


def _read_gate_index(path: PathLike, encoding: str | None) -> Iterator[Source]:
    for number, line in _lines(path, encoding):
        if line.lstrip().startswith(("#", "//")):
            continue
        file, major, minor, *_ = [part.strip() for part in f"{line}::".split(":")]
        words = Path(path).parent / file
        if not words.is_file():
            raise RulenerError(f"The list `{file}` is not beside this file.", path, number)
        types = {"label": _LABELS.get(major.lower(), major.upper()), "minor_type": minor}
        given = {column: cell for column, cell in types.items() if cell}
        yield Table(words), [(n, entry | given) for n, entry in _read_gate(words, encoding)]


def _read_gate(path: PathLike, encoding: str | None, *_: Report) -> Iterator[tuple[int, Entry]]:
    for number, line in _lines(path, encoding):
        # The separator before an entry's features is a setting that the files do not record.
        found = re.search(r"([\t&:;|])\w+=", line)
        name, *features = line.split(found[1] if found else "\t")
        pairs = [feature.partition("=") for feature in features]
        if name.strip():
            yield (
                number,
                {key.strip(): cell.strip() for key, _, cell in pairs} | {"name": name.strip()},
            )


class _SpacyPattern(msgspec.Struct):
    pattern: str | list[dict[str, object]]
    label: str = ""
    id: str | int | None = None


def _read_spacy(
    path: PathLike, encoding: str | None, report: Report
) -> Iterator[tuple[int, Entry]]:
    skipped = []
    for number, line in _lines(path, encoding):
        try:
            row = msgspec.json.decode(line, type=_SpacyPattern)
        except msgspec.DecodeError as error:
            message = f"Expected one JSON object a line, with a `label` and a `pattern`. {error}."
            report(RulenerError(message, path, number))
            continue
        name, *others = [row.pattern] if isinstance(row.pattern, str) else _spellings(row.pattern)
        if "\0" in f"{name}{row.label}{row.id}":
            report(RulenerError("The pattern holds a NUL.", path, number))
        elif name.strip():
            label = _LABELS.get(row.label.strip().lower(), row.label)
            entry = {
                "name": name.strip(),
                "label": label,
                "id": "" if row.id is None else str(row.id),
            }
            yield number, entry | {"variants": "|".join(others)}
        else:
            skipped.append(number)
    if skipped:
        notice = (
            f"{path}: left out {len(skipped)} patterns that test more than literal words "
            f"(the first is on line {skipped[0]}). Write those as rules."
        )
        warnings.warn(notice, RulenerWarning, stacklevel=2)


def _spellings(tokens: list[dict[str, object]]) -> list[str]:
    """The strings that a token pattern matches, or an empty one if it tests more than words.

    A lexicon heeds letter case, so a `LOWER` word is given in each of its usual cases.
    """
    cases = []
    for token in tokens:
        key, word = next(iter(token.items()), ("", None))
        if (
            len(token) != 1
            or key.upper() not in ("ORTH", "TEXT", "LOWER")
            or not isinstance(word, str)
        ):
            return [""]
        cased = word[:1].upper() + word[1:], word.title(), word, word.upper()
        cases.append(cased if key.upper() == "LOWER" else (word,) * len(cased))
    distinct = [dict.fromkeys(forms) for forms in cases]
    if prod(map(len, distinct)) <= _MOST_CASINGS:
        phrases = list(product(*distinct))
    else:
        titled = tuple(
            forms[0] if len(forms[0]) > 3 or not n else forms[2] for n, forms in enumerate(cases)
        )
        phrases = [*zip(*cases, strict=True), titled]
    return list(dict.fromkeys(_NO_SPACE.sub("", " ".join(words)) for words in phrases))


def _read_geonames(
    path: PathLike, encoding: str | None, report: Report
) -> Iterator[tuple[int, Entry]]:
    for number, line in _lines(path, encoding):
        cells = line.split("\t")
        if len(cells) < _GEONAMES_WIDTH or any(cells[_GEONAMES_WIDTH:]):
            message = f"A GeoNames row has {_GEONAMES_WIDTH} columns; this has {len(cells)}."
            report(RulenerError(message, path, number))
            continue
        entry = {column: cells[index] for column, index in _GEONAMES_COLUMNS.items()}
        # Airport and postal codes are listed among the names, and would match other things.
        variants = dict.fromkeys(
            name
            for name in [cells[2], *cells[3].split(",")]
            if name != entry["name"] and not re.fullmatch(r"[A-Z]{0,4}|[\d -]+", name)
        )
        yield number, entry | {"label": "LOC", "variants": "|".join(variants), "weight": cells[14]}


def _in_script(rows: list[tuple[int, Entry]], script: str) -> Iterator[tuple[int, Entry]]:
    try:
        letter = regex.compile(rf"\p{{Script={regex.escape(script)}}}")
    except regex.error:
        raise RulenerError(f"`{script}` is not a script. Try Arabic, Han or Latin.") from None
    for number, entry in rows:
        if names := [name for name in names_of(entry) if letter.search(name)]:
            yield number, entry | {"name": names[0], "variants": "|".join(names[1:])}


_READERS: dict[str, Callable[[PathLike, str | None, Report], Iterator[tuple[int, Entry]]]] = {
    "jieba": _read_jieba,
    "gate": _read_gate,
    "spacy": _read_spacy,
    "geonames": _read_geonames,
}
FORMATS = (*_READERS, "table")
