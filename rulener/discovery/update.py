"""A reviewed sheet's way into the lexicon, and the memory of what was rejected."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from rulener.discovery.append import Changes, Conflict, LexiconFile, locked, tidy
from rulener.discovery.sheet import read_sheet
from rulener.files import PathLike, refuse_overwrite

REJECTED_SUFFIX = ".rejected.tsv"


def rejected_path(lexicon: PathLike) -> Path:
    """Where a lexicon's rejected words are kept: `local.rejected.tsv` for `local.tsv`."""
    return Path(lexicon).parent / (Path(lexicon).stem + REJECTED_SUFFIX)


def update_lexicon(
    sheet: PathLike,
    into: PathLike,
    *,
    min_score: float | None = None,
    dry_run: bool = False,
    encoding: str | None = None,
) -> Changes:
    """Add a sheet's rows marked yes, and remember those marked no.

    `min_score` also adds the unmarked rows that reach it, unless they were once rejected.
    """
    for written in (into, rejected_path(into)):
        refuse_overwrite(written, [sheet], "--into")
    marked = read_sheet(sheet, min_score, encoding)
    changes = review(
        marked.accepted,
        marked.rejected,
        into,
        likely=marked.likely,
        dry_run=dry_run,
        encoding=encoding,
    )
    changes.waiting = marked.waiting
    return changes


def review(
    accepted: Iterable[Mapping[str, str]],
    rejected: Iterable[str],
    into: PathLike,
    *,
    likely: Iterable[Mapping[str, str]] = (),
    dry_run: bool = False,
    encoding: str | None = None,
) -> Changes:
    """Record decisions that come from elsewhere than a sheet. See `update_lexicon`."""
    with locked(into, dry_run):
        lexicon, memory = LexiconFile(into, encoding), LexiconFile(rejected_path(into), encoding)
        changes = lexicon.add(map(tidy, accepted))
        for name in rejected:
            if held := lexicon.find(name):
                reason = "it is marked no, but the lexicon has it"
                changes.conflicts.append(Conflict(name, reason, held[0][0]))
            elif memory.add([tidy({"name": name})]).added:
                changes.rejected.append(name)
            else:
                changes.present.append(name)
        unreviewed = lexicon.add(row for row in map(tidy, likely) if not memory.find(row["name"]))
        changes.added += unreviewed.added
        changes.present += unreviewed.present
        changes.conflicts += unreviewed.conflicts
        if not dry_run:
            # Each file is replaced whole. After a kill between the two, a rerun does the rest.
            memory.save()
            # Rejections are found through their lexicon, so it must exist.
            lexicon.save(even_empty=bool(changes.rejected))
    return changes
