"""`rulener match`."""

from collections.abc import Iterator
from typing import Annotated

import rulener
from rulener.cli import options
from rulener.cli.analyze import with_layers
from rulener.cli.cluster import check_cluster_run, match_on_cluster
from rulener.cli.parameters import Option
from rulener.cli.streams import Inputs, check_output, result_format, write_results
from rulener.document import Document
from rulener.errors import RulenerError
from rulener.formats.buckwalter import transliterate
from rulener.formats.output import ENTITY_FORMATS, choose_format

Format = Annotated[
    str | None,
    Option(
        "--format",
        "-f",
        metavar="F",
        help=f"{', '.join(ENTITY_FORMATS)}. "
        "[default: by the output's suffix, else a table on a terminal, else jsonl]",
    ),
]
Scheduler = Annotated[
    str | None,
    Option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster, into a folder."),
]


def match(
    pack: options.Pack,
    paths: options.Paths = None,
    text: options.Text = None,
    lexicons: options.Lexicons = None,
    grammars: options.Grammars = None,
    rules_only: options.RulesOnly = False,
    lines: options.Lines = False,
    field: options.Field = None,
    input_format: options.InputFormat = None,
    encoding: options.Encoding = None,
    format: Format = None,
    output: options.Output = None,
    scheme: options.Transliterate = None,
    min_score: options.MinScore = None,
    reference_date: options.ReferenceDate = None,
    date_field: options.DateField = None,
    jobs: options.Jobs = 1,
    scheduler: Scheduler = None,
) -> None:
    """Find the entities in text."""
    if scheduler is not None:
        check_cluster_run(paths, output, jobs)
    # A cluster's output is a folder, whatever its name.
    format = result_format(format, output) if scheduler is None else choose_format(format, None)
    if format not in ENTITY_FORMATS:
        raise RulenerError(f"`{format}` holds chains, not entities. Use it with `rulener coref`.")
    with Inputs(paths, text, lines, field, encoding, input_format, date_field) as inputs:
        engine = rulener.load(
            pack,
            lexicons=lexicons or (),
            grammars=grammars or (),
            rules_only=rules_only,
            min_score=min_score,
            reference_date=reference_date,
            encoding=encoding,
        )

        def tagged(documents: Iterator[Document]) -> Iterator[Document]:
            found = engine.pipe(documents, jobs=jobs)
            return with_layers(engine, found) if format == "conllu" else found

        check_output(output, inputs.files, engine)
        if scheduler is not None and output:
            match_on_cluster(inputs, paths, engine, scheduler, output, format, scheme)
        else:
            write_results(transliterate(inputs.through(tagged), scheme), output, format)
