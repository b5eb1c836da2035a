"""`rulener network`."""

from typing import Annotated

import rulener
from rulener.cli import options
from rulener.cli.index import BY_SUFFIX, Labels, matched, report_format
from rulener.cli.parameters import Option
from rulener.cli.streams import Inputs, check_output, open_output
from rulener.reports import NETWORK_FORMATS, build_network

Format = Annotated[
    str | None,
    Option("--format", "-f", metavar="F", help=f"{', '.join(NETWORK_FORMATS)}. {BY_SUFFIX}"),
]
Links = Annotated[
    str, Option("--links", metavar="BY", help="sentence, paragraph or isnad. [default: sentence]")
]
MinWeight = Annotated[
    int, Option("--min-weight", min=1, metavar="N", help="Keep edges read at least N times.")
]


def network(
    pack: options.Pack,
    paths: options.Paths = None,
    links: Links = "sentence",
    labels: Labels = None,
    min_weight: MinWeight = 1,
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
    """Join the names that stand together, or the narrators of chains of transmission."""
    format = report_format(format, output, NETWORK_FORMATS)
    with Inputs(paths, text, lines, field, encoding, input_format, date_field) as inputs:
        engine = rulener.load(
            pack, lexicons or (), grammars or (), rules_only, min_score, reference_date, encoding
        )
        check_output(output, inputs.files, engine)
        documents = matched(inputs, engine, jobs)
        found = build_network(
            documents, engine, links=links, labels=labels or (), min_weight=min_weight
        )
        with open_output(output) as file:
            found.write(file, format)
