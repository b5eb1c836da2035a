"""`rulener segment`, and `eval` for `segment` and `pos`."""

import json
from collections.abc import Iterator
from typing import Annotated

import rulener
from rulener.cli import options
from rulener.cli.parameters import Option
from rulener.cli.streams import Inputs, check_output, open_output
from rulener.document import Document
from rulener.errors import RulenerError
from rulener.evaluation.entities import Counts
from rulener.evaluation.report import figures as figures
from rulener.evaluation.words import score_pos, score_words
from rulener.formats import read_corpus
from rulener.formats.output import require_suffix
from rulener.formats.terminal import format_table

AsJson = Annotated[bool, Option("--json", help="Print the scores as JSON.")]


def segment(
    pack: options.Pack,
    paths: options.Paths = None,
    text: options.Text = None,
    lexicons: options.Lexicons = None,
    mark_unknown: Annotated[
        bool, Option("--mark-unknown", help="Put the words that no lexicon has in ⟦ ⟧.")
    ] = False,
    field: options.Field = None,
    input_format: options.InputFormat = None,
    encoding: options.Encoding = None,
    output: options.Output = None,
) -> None:
    """Print words separated by spaces, one line out for each line or record in."""
    with Inputs(paths, text, True, field, encoding, input_format) as inputs:
        engine = rulener.load(pack, lexicons=lexicons or (), encoding=encoding)
        check_output(output, inputs.files, engine)
        require_suffix(output, ".txt")

        def words(documents: Iterator[Document]) -> Iterator[list[str]]:
            texts = (document.text for document in documents)
            if not mark_unknown:
                return engine.segment(texts)
            from rulener import discovery

            return discovery.mark_unknown(engine, texts)

        with open_output(output) as file:
            for line in inputs.through(words):
                if line is None:
                    file.flush()
                else:
                    file.write(f"{' '.join(line)}\n".encode())


def eval_segment(
    gold: options.Gold,
    pack: options.OptionalPack = None,
    predicted: options.Predicted = None,
    lexicons: options.Lexicons = None,
    train: Annotated[
        list[str] | None,
        Option(
            "--train", metavar="CORPUS", help="Also score the words that this corpus or list lacks."
        ),
    ] = None,
    as_json: AsJson = False,
    encoding: options.Encoding = None,
) -> None:
    """Precision, recall and F1 of words."""
    documents, found = _gold_and_found(gold, pack, predicted, lexicons, encoding)
    known = [w.text for d in read_worded(train, encoding) for w in d.tokens] if train else None
    scores = score_words(documents, found, known)
    groups = {"known": scores.known, "unknown": scores.unknown}
    rows = {name: counts for name, counts in groups.items() if counts}
    if as_json:
        print(json.dumps(figures(scores.total) | {n: figures(c) for n, c in rows.items()}))
    else:
        _print_table("words", {"all": scores.total} | rows)


def eval_pos(
    gold: options.Gold,
    pack: options.OptionalPack = None,
    predicted: options.Predicted = None,
    lexicons: options.Lexicons = None,
    as_json: AsJson = False,
    encoding: options.Encoding = None,
) -> None:
    """Precision, recall and F1 of words with their parts of speech, by tag."""
    scores = score_pos(*_gold_and_found(gold, pack, predicted, lexicons, encoding))
    accuracy = round(100 * scores.accuracy, 2)
    if as_json:
        tags = {tag: figures(counts) for tag, counts in scores.tags.items()}
        rest = {"accuracy": accuracy, "words": figures(scores.words), "tags": tags}
        print(json.dumps(figures(scores.total) | rest, ensure_ascii=False))
    else:
        _print_table("tag", scores.tags | {"all": scores.total, "words alone": scores.words})
        print(f"Accuracy on the words that were cut right: {accuracy:.2f}")


def read_worded(paths: list[str], encoding: str | None) -> list[Document]:
    documents = []
    for path in paths:
        corpus = read_corpus(path, encoding=encoding)
        if not any(document.tokens for document in corpus):
            message = "This corpus has no words. Give space-separated words, PKU or CoNLL-U."
            raise RulenerError(message, path)
        documents += corpus
    return documents


def _gold_and_found(
    gold: str,
    pack: str | None,
    predicted: str | None,
    lexicons: list[str] | None,
    encoding: str | None,
) -> tuple[list[Document], list[Document]]:
    options.require_one_system(pack, predicted)
    documents = read_worded([gold], encoding)
    if pack is None:
        return documents, read_worded([str(predicted)], encoding)
    engine = rulener.load(pack, lexicons=lexicons or (), encoding=encoding)
    texts = [document.text for document in documents]
    analysed = zip(texts, engine.analyze(texts), strict=True)
    return documents, [Document(text, layers=analysis) for text, analysis in analysed]


def _print_table(heading: str, rows: dict[str, Counts]) -> None:
    columns = [heading, "precision", "recall", "F1", "gold", "found", "correct"]
    cells = [[name, *figures(counts).values()] for name, counts in rows.items()]
    print(format_table([columns, *cells]), end="")
