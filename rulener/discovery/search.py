"""Which of a pack's files hold a word."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from rulener.discovery.append import Entry, entries_of, names_of
from rulener.discovery.merging import Identities
from rulener.discovery.update import REJECTED_SUFFIX, rejected_path
from rulener.engine import Engine
from rulener.errors import RulenerError
from rulener.files.memory import collector_paused
from rulener.lexicon.entries import read_lexicon
from rulener.pack import PackFile


@dataclass(frozen=True, slots=True)
class Holding:
    """A row that holds the word. `rejected` is set if its file lists rejected words."""

    path: Path
    line: int
    entry: Entry
    rejected: bool = False


def search_lexicons(engine: Engine, word: str, *, partial: bool = False) -> list[Holding]:
    """The rows whose name or variant is `word` in any spelling, or with `partial` contains it."""
    identify = Identities(engine)
    if not (wanted := identify([word])[0]):
        raise RulenerError("Give a word to search for.")
    labels = {file.path: file.label for file in _lexicons(engine)}
    rejected = rejected_files(engine)
    found = []
    with collector_paused():
        for path in [*labels, *engine.pack.word_lists(), *rejected]:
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
    files = rejected_files(engine)
    return [name for path in files for _, entry in _rows(engine, path) for name in names_of(entry)]


def is_taken_in(engine: Engine) -> Callable[[Entry, bool], bool]:
    """A test of whether the user's lexicons already hold a sheet's row, or its rejection."""
    rejected = set(rejected_names(engine))
    held = {
        (name, label.casefold())
        for file in _lexicons(engine)
        if not file.built_in and file.path.is_file()
        for _, entry in _rows(engine, file.path)
        for name in names_of(entry)
        for label in [file.label or entry.get("label", "")]
    }

    def test(row: Entry, keep: bool) -> bool:
        name = row.get("name", "")
        return (name, row.get("label", "").casefold()) in held if keep else name in rejected

    return test


def _lexicons(engine: Engine) -> list[PackFile]:
    """Those in use, the user's first."""
    disabled = engine.pack.settings.disable
    own = [file for file in engine.pack.lexicons() if file.name not in disabled]
    return sorted([*map(PackFile.given, engine.options.lexicons), *own], key=lambda f: f.depth)


def _rows(engine: Engine, path: Path) -> Iterable[tuple[int, Entry]]:
    return entries_of(read_lexicon(path, engine.options.encoding))


def rejected_files(engine: Engine) -> list[Path]:
    paths = [rejected_path(file.path) for file in _lexicons(engine)]
    for layer in engine.pack.layers:
        paths += sorted(layer.subfolder("lexicons").rglob(f"*{REJECTED_SUFFIX}"))
    return [path for path in dict.fromkeys(paths) if path.is_file()]
