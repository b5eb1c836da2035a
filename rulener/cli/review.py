"""`rulener review` and `rulener correct`."""

from pathlib import Path
from typing import Annotated

import rulener
from rulener.cli import options
from rulener.cli.messages import show
from rulener.cli.parameters import Argument, Option
from rulener.cli.streams import Inputs, check_output, open_output, write_results
from rulener.errors import RulenerError
from rulener.files import STDIN
from rulener.files.corrections import CORRECTIONS
from rulener.formats.inline import sheet_bytes
from rulener.formats.output import choose_format
from rulener.formats.terminal import format_table

_SHEETS = {"csv": ",", "tsv": "\t"}
_FORMATS = (*_SHEETS, "jsonl", "json", "conll", "label-studio", "brat")


def review(
    pack: options.Pack,
    paths: options.Paths = None,
    count: Annotated[int, Option("--count", "-n", min=1, metavar="N", help="How many.")] = 100,
    output: options.Output = None,
    format: Annotated[
        str | None,
        Option(
            "--format",
            "-f",
            metavar="F",
            help=f"{', '.join(_FORMATS)}. [default: by the output's suffix, else tsv]",
        ),
    ] = None,
    lexicons: options.Lexicons = None,
    grammars: options.Grammars = None,
    lines: options.Lines = False,
    field: options.Field = None,
    input_format: options.InputFormat = None,
    encoding: options.Encoding = None,
) -> None:
    """Pick the sentences that are most worth correcting."""
    from rulener.authoring.review import review as choose

    if (format := choose_format(format, output, "tsv")) not in _FORMATS:
        raise RulenerError(f"`train` cannot read {format} back. Use {', '.join(_FORMATS)}.")
    with Inputs(paths, None, lines, field, encoding, input_format) as inputs:
        engine = rulener.load(pack, lexicons or (), grammars or (), encoding=encoding)
        check_output(output, inputs.files, engine)
        if output and output != STDIN and Path(output).is_file() and Path(output).stat().st_size:
            raise RulenerError("It exists, and may hold corrections. Name a new file.", output)
        chosen = choose(engine, inputs, count)
        if format in _SHEETS:
            with open_output(output) as file:
                file.write(sheet_bytes(chosen, _SHEETS[format]))
        else:
            write_results(chosen, output, format)
        show(f"Sentences to correct: {len(chosen):,}. Then give them to `rulener train entities`.")


def correct(
    table: Annotated[str, Argument(metavar="TABLE", help="The results of `match`, edited.")],
    paths: Annotated[list[str], Argument(metavar="PATH", help="The texts that were matched.")],
    pack: options.Pack,
    lexicons: options.Lexicons = None,
    grammars: options.Grammars = None,
    rules_only: options.RulesOnly = False,
    min_score: options.MinScore = None,
    lines: options.Lines = False,
    field: options.Field = None,
    input_format: options.InputFormat = None,
    encoding: options.Encoding = None,
) -> None:
    """Turn the edits in a table of results into corrections of your pack."""
    from rulener.authoring.edited import read_edits
    from rulener.authoring.run import short_path

    with Inputs(paths, None, lines, field, encoding, input_format) as inputs:
        engine = rulener.load(
            pack, lexicons or (), grammars or (), rules_only, min_score, encoding=encoding
        )
        if engine.pack.layers[-1].built_in:
            advice = f"Start one with `rulener init mine --pack {pack}`, and give --pack mine."
            raise RulenerError(f"Corrections go into a pack of your own. {advice}")
        path = engine.pack.folder / CORRECTIONS
        edits = read_edits(engine, table, inputs, path)
        rows = [[x.line, x.name, x.label or "(no name)", x.id] for x in edits]
        print(format_table([["line", "name", "label", "id"], *rows]) if rows else "", end="")
        show(f"Corrections written to {short_path(path)}: {len(edits):,}.")
