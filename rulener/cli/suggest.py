"""`rulener suggest`."""

from typing import Annotated

import rulener
from rulener.cli import options
from rulener.cli.entities import Rename, read_labelled
from rulener.cli.messages import show
from rulener.cli.parameters import Option
from rulener.cli.streams import check_output, open_output
from rulener.errors import RulenerError
from rulener.files import list_files
from rulener.formats.output import require_suffix


def suggest(
    corpora: options.Corpora,
    pack: options.Pack,
    output: options.Output = None,
    keywords: Annotated[
        bool, Option("--keywords", help="Write the ranked keywords (TSV) instead of a grammar.")
    ] = False,
    labels: Annotated[
        str | None, Option("--labels", metavar="A,B", help="Mine only these labels.")
    ] = None,
    rename: Rename = None,
    min_count: Annotated[
        int, Option("--min-count", min=1, metavar="N", help="Names that a keyword must find.")
    ] = 3,
    min_precision: Annotated[
        float,
        Option("--min-precision", min=0, max=1, metavar="P", help="Leave out less precise rules."),
    ] = 0.6,
    encoding: options.Encoding = None,
) -> None:
    """Mine keywords and affixes from labelled text, and draft a grammar from them."""
    from rulener.authoring import suggest as authoring

    check_output(output, list_files(corpora), rulener.load(pack) if output else None)
    require_suffix(output, ".tsv" if keywords else ".yaml")
    wanted = [label.strip() for label in labels.split(",")] if labels else []
    documents = read_labelled(corpora, rename, encoding)
    draft = authoring.suggest(pack, documents, wanted, min_count, min_precision)
    if not (draft.keywords if keywords else draft.rules):
        raise RulenerError(
            "Nothing is frequent and precise enough. Give more labelled text, or lower "
            "--min-count or --min-precision."
        )
    with open_output(output) as file:
        file.write((draft.keyword_table() if keywords else draft.grammar()).encode())
    show(f"Keywords: {len(draft.keywords):,}. Rules: {len(draft.rules):,}.")
