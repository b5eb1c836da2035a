"""`rulener coref`, `train coref`, `eval coref` and `eval agreement`."""

import json
import os
import sys
from dataclasses import asdict
from enum import StrEnum
from typing import Annotated

import rulener
from rulener.cli import options
from rulener.cli.messages import show
from rulener.cli.parameters import Argument, Option
from rulener.cli.streams import Inputs, check_output, result_format, write_results
from rulener.document import Document
from rulener.errors import RulenerError, suggestion
from rulener.formats import read_corpus
from rulener.formats.conll2012 import is_conll2012, read_chains
from rulener.formats.terminal import format_table

# The name of a format here, and the writer that shows chains in it.
_WRITERS = {
    **{"table": "chains", "jsonl": "jsonl", "json": "json", "html": "html", "conll": "conll2012"},
    **{"chains": "chains", "conll2012": "conll2012"},
}
_METRICS = {
    "mentions": "mentions",
    "muc": "MUC",
    "bcub": "B³",
    "ceafm": "CEAF-m",
    "ceafe": "CEAF-e",
}

AsJson = Annotated[bool, Option("--json", help="Print the scores as JSON.")]
MinScore = Annotated[
    float | None,
    Option("--min-score", min=0, max=1, metavar="S", help="Keep links that score at least S."),
]
Format = Annotated[
    str | None,
    Option(
        "--format",
        "-f",
        metavar="F",
        help="table, jsonl, html or conll (CoNLL-2012). "
        "[default: by the output's suffix, else a table on a terminal, else jsonl]",
    ),
]


class Layer(StrEnum):
    entities = "entities"
    links = "links"


def coref(
    pack: options.Pack,
    paths: options.Paths = None,
    text: options.Text = None,
    lexicons: options.Lexicons = None,
    grammars: options.Grammars = None,
    lines: options.Lines = False,
    field: options.Field = None,
    input_format: options.InputFormat = None,
    encoding: options.Encoding = None,
    format: Format = None,
    output: options.Output = None,
    min_score: MinScore = None,
) -> None:
    """Find the chains of mentions that refer to the same thing."""
    from rulener.coref import Resolver

    format = format.lower() if format else result_format(None, output)
    if format not in _WRITERS:
        advice = suggestion(format, ("table", "jsonl", "html", "conll"))
        raise RulenerError(f"Chains are not written as `{format}`. {advice}")
    with Inputs(paths, text, lines, field, encoding, input_format) as inputs:
        engine = rulener.load(pack, lexicons or (), grammars or (), encoding=encoding)
        check_output(output, [*inputs.files, *engine.pack.find_all("coref.yaml")], engine)
        write_results(inputs.through(Resolver(engine, min_score).pipe), output, _WRITERS[format])


def train_coref(
    corpora: options.Corpora,
    pack: options.Pack,
    output: options.OutputPack,
    svm_only: Annotated[
        bool, Option("--svm-only", help="Let the mention-pair SVM decide, with no ranking.")
    ] = False,
    mentions_first: Annotated[
        bool, Option("--mentions-first", help="Settle the mentions before weighing any link.")
    ] = False,
    force: options.Force = False,
    from_scratch: options.FromScratch = False,
    seed: options.Seed = 0,
    encoding: options.Encoding = None,
) -> None:
    """Train coreference on CoNLL-2012, or on JSON Lines with `chains`."""
    from rulener.cli.train import install
    from rulener.coref import training
    from rulener.coref.language import load_language

    is_attached = load_language(rulener.load(pack)).is_attached
    documents = [each for path in corpora for each in read_chains(path, is_attached, encoding)]
    how = not svm_only, not mentions_first, seed, sys.stderr.isatty(), from_scratch
    install(training.prepare_coref(pack, documents, output, *how), force)


def eval_coref(
    gold: options.Gold,
    pack: options.OptionalPack = None,
    predicted: options.Predicted = None,
    gold_mentions: Annotated[
        bool, Option("--gold-mentions", help="Link the gold mentions instead of finding them.")
    ] = False,
    singletons: Annotated[
        bool, Option("--singletons", help="Count one-mention chains, as the reference scorer does.")
    ] = False,
    lexicons: options.Lexicons = None,
    min_score: MinScore = None,
    as_json: AsJson = False,
    encoding: options.Encoding = None,
) -> None:
    """MUC, B³, CEAF-m, CEAF-e and the CoNLL score."""
    from rulener.evaluation.coref import score_coref

    options.require_one_system(pack, predicted)
    if pack is None:
        if gold_mentions:
            raise RulenerError("--gold-mentions runs a pack. Give --pack instead of --predicted.")
        key, found = (read_chains(path, encoding=encoding) for path in (gold, str(predicted)))
    else:
        from rulener.coref import Resolver

        resolver = Resolver(rulener.load(pack, lexicons or (), encoding=encoding), min_score)
        key = read_chains(gold, resolver.language.is_attached, encoding)
        found = list(resolver.pipe(key, given_mentions=gold_mentions))
    scores = score_coref(key, found, singletons)
    alone = sum(len(chain) == 1 for document in key + found for chain in document.chains or ())
    if alone and not singletons:
        show(f"One-mention chains left out: {alone:,}. To count them, add --singletons.")
    rows = {
        name: {
            rate: 100 * getattr(getattr(scores, name), rate)
            for rate in ("precision", "recall", "f1")
        }
        for name in _METRICS
    }
    if as_json:
        rounded = {name: {k: round(v, 3) for k, v in row.items()} for name, row in rows.items()}
        print(json.dumps(rounded | {"conll": round(100 * scores.conll, 3)}))
    else:
        cells: list[list[object]] = [[_METRICS[name], *row.values()] for name, row in rows.items()]
        heading = ["metric", "precision", "recall", "F1"]
        print(format_table([heading, *cells, ["CoNLL", "", "", 100 * scores.conll]]), end="")


def eval_agreement(
    first: Annotated[str, Argument(metavar="FIRST", help="One person's annotations.")],
    second: Annotated[str, Argument(metavar="SECOND", help="Another's, of the same text.")],
    on: Annotated[
        Layer | None,
        Option("--on", help="What to compare. [default: links if both files have chains]"),
    ] = None,
    as_json: AsJson = False,
    encoding: options.Encoding = None,
) -> None:
    """Cohen's kappa between two annotations of entities or of coreference links."""
    from rulener.evaluation.agreement import entity_agreement, link_agreement

    def read(path: str) -> list[Document]:
        if on is Layer.links or (os.path.isfile(path) and is_conll2012(path, encoding)):
            if on is Layer.entities:
                raise RulenerError("CoNLL-2012 is read for its links. Leave out --on.", path)
            return read_chains(path, encoding=encoding)
        return read_corpus(path, encoding=encoding)

    ones, others = read(first), read(second)
    chained = all(document.chains is not None for document in ones + others)
    on = on or (Layer.links if chained else Layer.entities)
    agreement = (link_agreement if on is Layer.links else entity_agreement)(ones, others)
    if as_json:
        print(json.dumps({"on": on, **asdict(agreement)}))
        return
    items, spans = ("mention pairs", "mention") if on is Layer.links else ("tokens", "entity")
    kappa = "undefined: one class only" if agreement.kappa is None else f"{agreement.kappa:.4f}"
    rows = [
        ["kappa", kappa],
        ["observed agreement", f"{agreement.observed:.4f}"],
        ["expected by chance", f"{agreement.expected:.4f}"],
        [f"{spans} F1", f"{agreement.span_f1:.4f}"],
        [items, f"{agreement.items:,}"],
    ]
    print(format_table(rows), end="")
