"""`rulener index`, and what `rulener network` shares with it."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from itertools import groupby
from typing import Annotated

import rulener
from rulener.cli import options
from rulener.cli.messages import show
from rulener.cli.parameters import Option
from rulener.cli.streams import Inputs, check_output, open_output
from rulener.document import Document
from rulener.errors import RulenerError
from rulener.files import STDIN
from rulener.formats.records import read_labels
from rulener.reports import INDEX_FORMATS, build_index
from rulener.reports.tables import choose_format

BY_SUFFIX = "[default: by the output's suffix, else a table on a terminal, else jsonl]"
Format = Annotated[
    str | None,
    Option("--format", "-f", metavar="F", help=f"{', '.join(INDEX_FORMATS)}. {BY_SUFFIX}"),
]
Labels = Annotated[
    list[str] | None,
    Option("--label", metavar="LABEL", help="Take only entities of this label. May be repeated."),
]
Against = Annotated[
    list[str] | None,
    Option("--against", metavar="PATH", help="Compare with this corpus. May be repeated."),
]
Sort = Annotated[
    str | None,
    Option("--sort", metavar="BY", help="count, name or change. [default: count, or change]"),
]


def index(
    pack: options.Pack,
    paths: options.Paths = None,
    against: Against = None,
    labels: Labels = None,
    sort: Sort = None,
    format: Format = None,
    output: options.Output = None,
    text: options.Text = None,
    lexicons: options.Lexicons = None,
    grammars: options.Grammars = None,
    rules_only: options.RulesOnly = False,
    lines: options.Lines = False,
    field: options.Field = None,
    input_format: options.InputFormat = None,
    encoding: options.Encoding = None,
    min_score: options.MinScore = None,
    reference_date: options.ReferenceDate = None,
    date_field: options.DateField = None,
    jobs: options.Jobs = 1,
) -> None:
    """List who and what is named, how often and where: as a table, a map or a page."""
    format = report_format(format, output, INDEX_FORMATS)
    with ExitStack() as stack:
        reading = lines, field, encoding, input_format, date_field
        inputs = stack.enter_context(Inputs(paths, text, *reading))
        others = stack.enter_context(Inputs(against, None, *reading)) if against else None
        engine = rulener.load(
            pack, lexicons or (), grammars or (), rules_only, min_score, reference_date, encoding
        )
        check_output(output, [*inputs.files, *(others.files if others else ())], engine)
        found = build_index(
            matched(inputs, engine, jobs),
            engine,
            against=matched(others, engine, jobs) if others else None,
            labels=labels or (),
            sort=sort,
            contexts=100 if format == "html" else 0,
        )
        with open_output(output) as file:
            found.write(file, format)
        unplaced = sum(row["label"] == "LOC" and "lat" not in row for row in found.rows)
        if format == "geojson" and unplaced:
            show(f"Places left out: {unplaced:,}. They have no `lat` and `lon`, or are in doubt.")


def report_format(format: str | None, output: str | None, formats: Iterable[str]) -> str:
    if output in (None, STDIN):
        return choose_format(format or ("table" if sys.stdout.isatty() else "jsonl"), None, formats)
    return choose_format(format, output, formats)


def matched(inputs: Inputs, engine: "rulener.Engine", jobs: int) -> Iterator[Document]:
    """Texts go through the engine. The results of `match` are taken as they are."""
    for done, documents in groupby(inputs, lambda d: isinstance(d.fields.get("entities"), list)):
        if not done:
            yield from engine.pipe(documents, jobs=jobs)
        for document in documents if done else ():
            try:
                read_labels(document)
            except RulenerError as error:
                raise RulenerError(error.message, document.id) from None
            yield document
