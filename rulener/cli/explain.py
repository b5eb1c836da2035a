"""`rulener explain`."""

from typing import Annotated

import msgspec

import rulener
from rulener.authoring.explain import explain as run_explain
from rulener.authoring.telling import tell
from rulener.cli import options
from rulener.cli.parameters import Option
from rulener.cli.streams import Inputs
from rulener.errors import RulenerError


def explain(
    pack: options.Pack,
    paths: options.Paths = None,
    text: options.Text = None,
    rule: Annotated[
        str | None, Option("--rule", metavar="NAME", help="Show how far this rule got.")
    ] = None,
    span: Annotated[
        str | None, Option("--span", metavar="TEXT", help="Say why these words are no entity.")
    ] = None,
    label: Annotated[
        str | None, Option("--label", metavar="LABEL", help="The label that --span should have.")
    ] = None,
    lexicons: options.Lexicons = None,
    grammars: options.Grammars = None,
    rules_only: options.RulesOnly = False,
    min_score: options.MinScore = None,
    everything: Annotated[bool, Option("--all", help="Also show the faintest guesses.")] = False,
    as_json: Annotated[bool, Option("--json", help="Print the explanation as JSON.")] = False,
    encoding: options.Encoding = None,
) -> None:
    """Show every candidate, its evidence, and why it won or lost."""
    if label and span is None:
        raise RulenerError("--label says what --span should be. Give --span too.")
    with Inputs(paths, text, encoding=encoding) as inputs:
        engine = rulener.load(
            pack, lexicons or (), grammars or (), rules_only, min_score, encoding=encoding
        )
        for document in inputs:
            explanation = run_explain(engine, document.text, rule, span, label)
            if as_json:
                print(msgspec.json.encode(explanation).decode())
            else:
                print(tell(explanation, everything))
