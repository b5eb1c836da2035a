"""`rulener unknown`, and `lexicon update`, `import` and `search`."""

import sys
from typing import Annotated

import rulener
from rulener import discovery
from rulener.cli import options
from rulener.cli.messages import show
from rulener.cli.parameters import Argument, Option
from rulener.cli.streams import Inputs, check_output
from rulener.discovery.search import is_taken_in, rejected_files
from rulener.discovery.sheet import earlier_rows
from rulener.errors import RulenerError
from rulener.files import STDIN
from rulener.formats.terminal import format_table, printable
from rulener.pack import built_in_packs

Into = Annotated[str, Option("--into", metavar="FILE", help="The lexicon to add to, or to make.")]
DryRun = Annotated[bool, Option("--dry-run", help="Show what would change, and write nothing.")]
_LINES_SHOWN = 200


def unknown(
    pack: options.Pack,
    paths: options.Paths = None,
    text: options.Text = None,
    lexicons: options.Lexicons = None,
    grammars: options.Grammars = None,
    min_score: Annotated[
        float, Option("--min-score", min=0, max=1, metavar="S", help="List words that reach S.")
    ] = discovery.MIN_SCORE,
    min_count: Annotated[
        int, Option("--min-count", min=1, metavar="N", help="List words seen at least N times.")
    ] = 1,
    top: Annotated[
        int | None, Option("--top", min=1, metavar="N", help="List only the N likeliest words.")
    ] = None,
    lines: options.Lines = False,
    field: options.Field = None,
    input_format: options.InputFormat = None,
    encoding: options.Encoding = None,
    output: options.Output = None,
) -> None:
    """List the words that no lexicon has, as a sheet to review."""
    with Inputs(paths, text, lines, field, encoding, input_format) as inputs:
        engine = rulener.load(pack, lexicons or (), grammars or (), encoding=encoding)
        check_output(output, [*inputs.files, *rejected_files(engine)], engine)
        sheet = None if output == STDIN else output
        earlier = sheet and earlier_rows(sheet, encoding)  # A refusal comes before the long run.
        words = discovery.find_unknown(
            engine, inputs, min_score=min_score, min_count=min_count, top=top
        )
        taken_in = is_taken_in(engine) if earlier else None
        marks = discovery.write_sheet(words, sheet or sys.stdout.buffer, encoding, taken_in)
        if output or sys.stderr.isatty():
            kept = f" Earlier marks kept: {marks:,}." if marks else ""
            show(f"Unknown words: {len(words):,}.{kept} Under `keep`, mark each y or n.")


def update(
    sheet: Annotated[str, Argument(metavar="SHEET", help="A marked sheet from `unknown`.")],
    into: Into,
    min_score: Annotated[
        float | None,
        Option(
            "--min-score", min=0, max=1, metavar="S", help="Also add unmarked rows that reach S."
        ),
    ] = None,
    dry_run: DryRun = False,
    encoding: options.Encoding = None,
) -> None:
    """Add the rows marked yes to a lexicon, and remember those marked no."""
    changes = discovery.update_lexicon(
        sheet, into, min_score=min_score, dry_run=dry_run, encoding=encoding
    )
    _report(changes, into, dry_run, rejected=len(changes.rejected), unmarked=changes.waiting)


def import_(
    source: Annotated[str, Argument(metavar="SOURCE", help="Another tool's list, or a table.")],
    into: Into,
    format: Annotated[
        str | None,
        Option(
            "--format",
            "-f",
            metavar="F",
            help=f"{', '.join(discovery.FORMATS)}. [default: detected]",
        ),
    ] = None,
    label: Annotated[
        str | None, Option("--label", metavar="LABEL", help="Give every entry this label.")
    ] = None,
    columns: Annotated[
        list[str] | None,
        Option("--column", metavar="OURS=THEIRS", help="A table's column, such as name=Village."),
    ] = None,
    script: Annotated[
        str | None,
        Option("--script", metavar="NAME", help="Keep only names in this script: Arabic, Han."),
    ] = None,
    dry_run: DryRun = False,
    encoding: options.Encoding = None,
) -> None:
    """Add a jieba dictionary, GATE lists, spaCy patterns, GeoNames or a table to a lexicon."""
    pairs = [column.partition("=")[::2] for column in columns or ()]
    if not all(ours and theirs for ours, theirs in pairs):
        raise RulenerError("Write --column as OURS=THEIRS, such as --column name=Village.")
    changes = discovery.import_lexicon(
        source,
        into,
        format=format,
        label=label,
        columns=dict(pairs),
        script=script,
        dry_run=dry_run,
        encoding=encoding,
    )
    _report(changes, into, dry_run)


def search(
    word: Annotated[str, Argument(metavar="WORD", help="The word, in any spelling.")],
    pack: Annotated[
        str | None,
        Option("--pack", "-p", metavar="PACK", help="The pack. [default: the built-in ones]"),
    ] = None,
    lexicons: options.Lexicons = None,
    partial: Annotated[bool, Option("--partial", help="Also find names that hold WORD.")] = False,
    encoding: options.Encoding = None,
) -> None:
    """Show the files and lines that hold a word. Exits with 1 if there are none."""
    found = {
        f"{holding.path}:{holding.line}": holding
        for name in ([pack] if pack else built_in_packs())
        for holding in discovery.search_lexicons(
            rulener.load(name, lexicons or (), encoding=encoding), word, partial=partial
        )
    }
    if not found:
        show(f"No lexicon has `{word}`.")
        raise SystemExit(1)
    rows = []
    for place, holding in found.items():
        entry = dict(holding.entry)
        label = "(rejected)" if holding.rejected else entry.pop("label", "")
        rows.append([place, label, entry.pop("name", ""), _cells(entry)])
    print(format_table(rows), end="")


def _cells(entry: dict[str, str]) -> str:
    return " ".join(f"{column}={cell}" for column, cell in entry.items())


def _report(changes: discovery.Changes, into: str, dry_run: bool, **others: int) -> None:
    if dry_run:
        for entry in changes.added[:_LINES_SHOWN]:
            print(printable(f"add     {_cells(entry)}"))
        for name in changes.rejected[:_LINES_SHOWN]:
            print(printable(f"reject  name={name}"))
    for conflict in changes.conflicts[:_LINES_SHOWN]:
        place = into if conflict.line is None else f"{into}:{conflict.line}"
        show(f"conflict: {place}: `{conflict.name}` was not changed: {conflict.reason}.")
    for fault in changes.skipped[:_LINES_SHOWN]:
        show(f"left out: {fault}")
    counts = {"added": len(changes.added), **others, "unchanged": len(changes.present)}
    counts["in conflict"] = len(changes.conflicts)
    if changes.skipped:
        counts["left out"] = len(changes.skipped)
    summary = ", ".join(f"{count:,} {what}" for what, count in counts.items())
    show(f"{into}: {summary}.{' Nothing was written (--dry-run).' if dry_run else ''}")
