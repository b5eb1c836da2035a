"""Which of a pack's files hold a word."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from rulener.discovery.append import Entry, entries_of, names_of
from rulener.discovery.merging import Identities
from rulener.discovery.update import REJECTED_SUFFIX, rejected_path
from rulener.engine import Engine
from rulener.errors import RulenerError
from rulener.files import read_table
from rulener.files.memory import collector_paused
from rulener.lexicon.entries import COLUMNS


@dataclass(frozen=True, slots=True)
class Holding:
    """A row that holds the word. `rejected` is set if its file lists rejected words."""

    path: Path
    line: int
    entry: Entry
    rejected: bool = False


def search_lexicons(engine: Engine, word: str, *, partial: bool = False) -> list[Holding]:
    """The rows whose name or variant is `word` in any spelling, or with `partial` contains it."""
    identify, scanner = Identities(engine), engine.stages.scanner
    if not (wanted := identify([word])[0]):
        raise RulenerError("Give a word to search for.")
    lexicons = sorted(scanner.lexicons + scanner.glossaries, key=lambda each: each.file.depth)
    labels = {lexicon.file.path: lexicon.file.label for lexicon in lexicons}
    rejected = _rejected_files(engine)
    found = []
    with collector_paused():
        for path in [*labels, *scanner.word_list.paths, *rejected]:
            rows = list(_rows(engine, path))
            forms = [(row, name) for row, (_, entry) in enumerate(rows) for name in names_of(entry)]
            held = zip(forms, identify([name for _, name in forms]), strict=True)
            label = {"label": given} if (given := labels.get(path)) else {}
            hits = {row for (row, _), key in held if (wanted in key if partial else wanted == key)}
            for row in sorted(hits):
                found.append(Holding(path, rows[row][0], rows[row][1] | label, path in rejected))
    return found


def rejected_names(engine: Engine) -> list[str]:
    """The words that were marked no on their way into any of the engine's lexicons."""
    files = _rejected_files(engine)
    return [name for path in files for _, entry in _rows(engine, path) for name in names_of(entry)]


def _rows(engine: Engine, path: Path) -> Iterable[tuple[int, Entry]]:
    return entries_of(read_table(path, COLUMNS, engine.options.encoding))


def _rejected_files(engine: Engine) -> list[Path]:
    paths = [rejected_path(lexicon.file.path) for lexicon in engine.stages.scanner.lexicons]
    for layer in engine.pack.layers:
        paths += sorted(layer.subfolder("lexicons").rglob(f"*{REJECTED_SUFFIX}"))
    return [path for path in dict.fromkeys(paths) if path.is_file()]
