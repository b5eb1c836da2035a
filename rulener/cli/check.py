"""`rulener check`."""

from collections import Counter
from typing import Annotated

from rulener.authoring.check import check as run_check
from rulener.authoring.findings import ERROR, NOTE, WARNING, Report, RuleUse
from rulener.cli import options
from rulener.cli.entities import Rename, read_labelled
from rulener.cli.parameters import Argument, Option
from rulener.formats.terminal import format_table, printable

_NOTES_A_FILE = 10


def check(
    pack: options.Pack,
    files: Annotated[
        list[str] | None,
        Argument(metavar="FILE", help="Grammars and lexicons. [default: the pack's own]"),
    ] = None,
    corpus: Annotated[
        str | None,
        Option("--corpus", metavar="PATH", help="Count each rule's hits, and its precision."),
    ] = None,
    rename: Rename = None,
    everything: Annotated[
        bool, Option("--all", help=f"List every note, not {_NOTES_A_FILE} a file.")
    ] = False,
    encoding: options.Encoding = None,
) -> None:
    """Validate grammars and lexicons, and run the rules' examples."""
    documents = read_labelled([corpus], rename, encoding, need_spans=False) if corpus else None
    report = run_check(pack, files or (), documents, encoding)
    notes: Counter[str | None] = Counter()
    for finding in report.findings:
        notes[finding.path] += finding.level == NOTE
        if everything or finding.level != NOTE or notes[finding.path] <= _NOTES_A_FILE:
            print(printable(str(finding)))
    for path, count in notes.items():
        if count > _NOTES_A_FILE and not everything:
            print(printable(f"{path}: {count - _NOTES_A_FILE:,} more notes; --all lists them."))
    if report.uses:
        print(_uses(report.uses))
    print(_summary(report))
    raise SystemExit(0 if report.ok else 1)


def _uses(uses: list[RuleUse]) -> str:
    rows: list[list[object]] = [["rule", "label", "action", "hits", "won", "correct", "precision"]]
    for use in uses:
        rows.append([use.rule, use.label, use.action, use.hits, use.won])
        rows[-1] += ["-", "-"] if use.precision is None else [use.correct, 100 * use.precision]
    return format_table(rows)


def _summary(report: Report) -> str:
    def counted(number: int, noun: str) -> str:
        return f"{number:,} {noun}{'' if number == 1 else 's'}"

    levels = ", ".join(counted(report.count(level), level) for level in (ERROR, WARNING, NOTE))
    if not (report.ok or report.rules or report.entries):
        return f"{levels}."
    passed = sum(example.passed for example in report.examples)
    return (
        f"{counted(report.rules, 'rule')} and {counted(report.entries, 'lexicon row')}; "
        f"{passed:,} of {counted(len(report.examples), 'example')} passed; {levels}."
    )
