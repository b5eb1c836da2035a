"""`rulener analyze`."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import tee

import rulener
from rulener.cli import options
from rulener.cli.streams import Inputs, check_output, write_results
from rulener.document import Document
from rulener.formats.buckwalter import transliterate
from rulener.formats.output import require_suffix


def analyze(
    pack: options.Pack,
    paths: options.Paths = None,
    text: options.Text = None,
    lexicons: options.Lexicons = None,
    lines: options.Lines = False,
    field: options.Field = None,
    input_format: options.InputFormat = None,
    encoding: options.Encoding = None,
    output: options.Output = None,
    scheme: options.Transliterate = None,
) -> None:
    """Print tokens, parts of speech and chunks as CoNLL-U."""
    with Inputs(paths, text, lines, field, encoding, input_format) as inputs:
        engine = rulener.load(pack, lexicons=lexicons or (), encoding=encoding)
        check_output(output, inputs.files, engine)
        require_suffix(output, ".conllu")
        results = inputs.through(partial(with_layers, engine))
        write_results(transliterate(results, scheme), output, "conllu")


def with_layers(engine: "rulener.Engine", documents: Iterator[Document]) -> Iterator[Document]:
    """Layers built a batch at a time, which is much faster than each document's own."""
    originals, copies = tee(documents)
    analyses = engine.analyze(document.text for document in copies)
    for analysis, document in zip(analyses, originals, strict=True):
        yield replace(document, layers=analysis)
