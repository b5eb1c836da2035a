"""Other tools' word lists as lexicon rows."""

import re
import warnings
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

import msgspec
import regex

from rulener.discovery.append import Changes, Entry, add_entries, check_rows, entries_of, names_of
from rulener.errors import RulenerError, RulenerWarning, suggestion
from rulener.files import PathLike, read_lines, read_table, refuse_overwrite, suffix
from rulener.lexicon.entries import COLUMNS

# What other tools call the labels. Any other label is kept as it is.
_LABELS = {
    **dict.fromkeys(("person", "person_full"), "PER"),
    **dict.fromkeys(("location", "gpe"), "LOC"),
    **dict.fromkeys(("organization", "organisation"), "ORG"),
}
_JIEBA_LABELS = {"nr": "PER", "nrfg": "PER", "nrt": "PER", "ns": "LOC", "nt": "ORG"}
_JIEBA_LINE = re.compile(r"(?P<name>.+?)(\s+(?P<count>[0-9]+))?(\s+(?P<pos>[a-z]+))?")
_GEONAMES_WIDTH = 19
_GEONAMES_COLUMNS = {
    **{"name": 1, "id": 0, "latitude": 4, "longitude": 5},
    **{"feature": 7, "country": 8, "population": 14},
}
_HAN = regex.compile(r"\p{Han}")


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
    """
    refuse_overwrite(into, [source], "--into")
    format = format or ("table" if columns else _guess_format(source, encoding))
    if format not in FORMATS:
        raise RulenerError(f"There is no format `{format}`. {suggestion(format, FORMATS)}")
    if columns and format != "table":
        raise RulenerError("Only a table has columns to name. Leave out --column or --format.")
    if format == "table":
        entries = _read_table(source, encoding, columns or {})
    else:
        entries = _READERS[format](source, encoding)
    if script:
        entries = _in_script(entries, script)
    if label:
        entries = (entry | {"label": label} for entry in entries)
    if not (rows := list(entries)):
        raise RulenerError("It has no entries to import.", source)
    return add_entries(into, rows, homonyms=True, dry_run=dry_run)


def _lines(path: PathLike, encoding: str | None) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(read_lines(path, encoding), 1):
        if line.strip():
            yield number, line.rstrip("\r\n")


def _guess_format(path: PathLike, encoding: str | None) -> str:
    by_suffix = {".lst": "gate", ".def": "gate", ".jsonl": "spacy", ".json": "spacy"}
    if suffix(path) in by_suffix:
        return by_suffix[suffix(path)]
    if suffix(path) in (".csv", ".xlsx", ".xlsm"):
        return "table"
    if not Path(path).is_file() and (path == "-" or Path(path).exists()):
        raise RulenerError("Name a file, or say what this holds with --format.", path)
    _, line = next(_lines(path, encoding), (0, ""))
    cells = line.split("\t")
    if len(cells) == _GEONAMES_WIDTH and cells[0].isdigit():
        return "geonames"
    if line.lstrip().startswith("{"):
        return "spacy"
    is_table = len(cells) > 1 or "name" in re.split("[,;]", line.strip().lower())
    return "table" if is_table or suffix(path) == ".tsv" else "jieba"


def _read_table(
    path: PathLike, encoding: str | None, columns: Mapping[str, str]
) -> Iterator[Entry]:
    ours = {theirs.lower(): column.lower() for column, theirs in columns.items()}
    name = next((theirs for theirs, column in ours.items() if column == "name"), "name")
    table = read_table(path, dict.fromkeys([name, *ours, *COLUMNS]), encoding)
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
    rows = list(entries_of(table))
    check_rows(rows, path)
    return (entry for _, entry in rows)


def _read_jieba(path: PathLike, encoding: str | None) -> Iterator[Entry]:
    for _, line in _lines(path, encoding):
        if found := _JIEBA_LINE.fullmatch(line.strip()):
            entry = found.groupdict("")
            # A count of 0 tells jieba that this is not a word.
            if entry["count"] != "0":
                yield entry | {"label": _JIEBA_LABELS.get(entry["pos"], "")}


def _read_gate(path: PathLike, encoding: str | None) -> Iterator[Entry]:
    if suffix(path) != ".def":
        yield from _read_gate_list(path, encoding)
        return
    for number, line in _lines(path, encoding):
        if line.lstrip().startswith(("#", "//")):
            continue
        file, major, minor, *_ = [part.strip() for part in f"{line}::".split(":")]
        words = Path(path).parent / file
        if not words.is_file():
            raise RulenerError(f"The list `{file}` is not beside this file.", path, number)
        types = {"label": _LABELS.get(major.lower(), major.upper()), "minor_type": minor}
        for entry in _read_gate_list(words, encoding):
            yield entry | {column: cell for column, cell in types.items() if cell}


def _read_gate_list(path: PathLike, encoding: str | None) -> Iterator[Entry]:
    for _, line in _lines(path, encoding):
        # The separator before an entry's features is a setting that the files do not record.
        found = re.search(r"([\t&:;|])\w+=", line)
        name, *features = line.split(found[1] if found else "\t")
        pairs = [feature.partition("=") for feature in features]
        if name.strip():
            yield {key.strip(): value for key, _, value in pairs} | {"name": name}


class _SpacyPattern(msgspec.Struct):
    pattern: str | list[dict[str, object]]
    label: str = ""
    id: str | int | None = None


def _read_spacy(path: PathLike, encoding: str | None) -> Iterator[Entry]:
    skipped = []
    for number, line in _lines(path, encoding):
        try:
            row = msgspec.json.decode(line, type=_SpacyPattern)
        except msgspec.DecodeError as error:
            message = f"Expected one JSON object a line, with a `label` and a `pattern`. {error}."
            raise RulenerError(message, path, number) from None
        name = row.pattern if isinstance(row.pattern, str) else _literal(row.pattern)
        if name.strip():
            label = _LABELS.get(row.label.strip().lower(), row.label)
            yield {"name": name, "label": label, "id": "" if row.id is None else str(row.id)}
        else:
            skipped.append(number)
    if skipped:
        notice = (
            f"{path}: left out {len(skipped)} patterns that test more than literal words "
            f"(the first is on line {skipped[0]}). Write those as rules."
        )
        warnings.warn(notice, RulenerWarning, stacklevel=2)


def _literal(tokens: list[dict[str, object]]) -> str:
    """The one string that a token pattern matches, or nothing if it matches others."""
    name = ""
    for token in tokens:
        words = [word for key, word in token.items() if key.upper() in ("ORTH", "TEXT", "LOWER")]
        if len(token) != 1 or not words or not isinstance(words[0], str):
            return ""
        touches = not name or _HAN.match(name[-1]) or _HAN.match(words[0])
        name += words[0] if touches else f" {words[0]}"
    return name


def _read_geonames(path: PathLike, encoding: str | None) -> Iterator[Entry]:
    for number, line in _lines(path, encoding):
        cells = line.split("\t")
        if len(cells) != _GEONAMES_WIDTH:
            message = f"A GeoNames row has {_GEONAMES_WIDTH} columns; this has {len(cells)}."
            raise RulenerError(message, path, number)
        entry = {column: cells[index] for column, index in _GEONAMES_COLUMNS.items()}
        # Airport and postal codes are listed among the names, and would match other things.
        variants = dict.fromkeys(
            name
            for name in [cells[2], *cells[3].split(",")]
            if name != entry["name"] and not re.fullmatch(r"[A-Z]{0,4}|[\d -]+", name)
        )
        yield entry | {"label": "LOC", "variants": "|".join(variants)}


def _in_script(entries: Iterator[Entry], script: str) -> Iterator[Entry]:
    try:
        letter = regex.compile(rf"\p{{Script={regex.escape(script)}}}")
    except regex.error:
        raise RulenerError(f"`{script}` is not a script. Try Arabic, Han or Latin.") from None
    for entry in entries:
        if names := [name for name in names_of(entry) if letter.search(name)]:
            yield entry | {"name": names[0], "variants": "|".join(names[1:])}


_READERS: dict[str, Callable[[PathLike, str | None], Iterator[Entry]]] = {
    "jieba": _read_jieba,
    "gate": _read_gate,
    "spacy": _read_spacy,
    "geonames": _read_geonames,
}
FORMATS = (*_READERS, "table")
