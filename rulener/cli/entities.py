"""`rulener eval entities`."""

import json
import warnings
from typing import Annotated

import rulener
from rulener.cli import options
from rulener.cli.parameters import Option
from rulener.document import Document
from rulener.errors import RulenerError, RulenerWarning, suggestion
from rulener.evaluation.alignment import align_entities
from rulener.evaluation.entities import score_entities
from rulener.evaluation.report import format_mistakes, format_scores, scores_record
from rulener.formats import read_corpus

Rename = Annotated[
    list[str] | None,
    Option("--map", metavar="OLD=NEW", help="Rename a corpus label; OLD= drops it. Repeatable."),
]


def eval_entities(
    gold: options.Gold,
    pack: options.OptionalPack = None,
    predicted: options.Predicted = None,
    lexicons: options.Lexicons = None,
    grammars: options.Grammars = None,
    rules_only: options.RulesOnly = False,
    min_score: options.MinScore = None,
    labels: Annotated[
        str | None, Option("--labels", metavar="A,B", help="Score only these labels.")
    ] = None,
    rename: Rename = None,
    train: Annotated[
        list[str] | None,
        Option("--train", metavar="CORPUS", help="Also score the names that this corpus lacks."),
    ] = None,
    against: Annotated[
        str | None,
        Option("--against", metavar="PACK", help="Show what was gained and lost since this pack."),
    ] = None,
    errors: Annotated[bool, Option("--errors", help="List the mistakes in context.")] = False,
    as_json: Annotated[bool, Option("--json", help="Print the scores as JSON.")] = False,
    encoding: options.Encoding = None,
    jobs: options.Jobs = 1,
) -> None:
    """Precision, recall and F1 of entities, by label."""
    options.require_one_system(pack, predicted)
    documents = read_labelled([gold], rename, encoding)
    in_gold = _labels(documents)
    if not in_gold:
        raise RulenerError("This corpus has no labelled entities to score against.", gold)
    fold = str
    if pack is None:
        found = align_entities(documents, read_labelled([str(predicted)], rename, encoding))
    else:
        engine = rulener.load(
            pack, lexicons or (), grammars or (), rules_only, min_score, encoding=encoding
        )
        found = list(engine.pipe((document.text for document in documents), jobs=jobs))
        fold = engine.fold  # type: ignore[assignment]
    # A pack finds dates, say, whether or not the corpus marks them.
    scored = _choose_labels(labels, in_gold, _labels(found), only_gold=pack is not None)
    if against:
        from rulener.authoring.compare import compare, comparison_record, format_comparison

        # Added files are part of the edit, so the earlier pack runs without them.
        earlier = rulener.load(against, (), (), rules_only, min_score, encoding=encoding)
        before = earlier.pipe((document.text for document in documents), jobs=jobs)
        comparison = compare(documents, before, found, scored)
        if as_json:
            print(json.dumps(comparison_record(comparison), ensure_ascii=False))
        else:
            print(format_comparison(comparison, None if errors else 10), end="")
        return
    seen = (
        [e.text for item in read_labelled(train, rename, encoding) for e in item.entities]
        if train
        else None
    )
    scores = score_entities(documents, found, scored, seen, fold)
    if as_json:
        print(json.dumps(scores_record(scores, errors), ensure_ascii=False))
    else:
        print((format_mistakes(scores) if errors else "") + format_scores(scores), end="")


def renaming(rename: list[str] | None) -> dict[str, str]:
    pairs = [pair.partition("=") for option in rename or () for pair in option.split(",")]
    if not all(old and equals for old, equals, _ in pairs):
        raise RulenerError("--map takes OLD=NEW, such as PERS=PER.")
    return {old.strip(): new.strip() for old, _, new in pairs}


def read_labelled(
    paths: list[str], rename: list[str] | None, encoding: str | None, need_spans: bool = True
) -> list[Document]:
    mapping = renaming(rename)
    return [
        item
        for path in paths
        for item in read_corpus(path, None, encoding, None, mapping, need_spans)
    ]


def _labels(documents: list[Document]) -> set[str]:
    return {entity.label for document in documents for entity in document.entities}


def _choose_labels(asked: str | None, gold: set[str], found: set[str], only_gold: bool) -> set[str]:
    known = gold | found
    if asked:
        chosen = {label.strip() for label in asked.split(",")}
        for label in chosen - known:
            raise RulenerError(f"No entity is labelled `{label}`. {suggestion(label, known)}")
        return chosen
    if only_gold and found - gold:
        notice = f"Not scored, as the gold corpus has none: {', '.join(sorted(found - gold))}."
        if gold - found:
            notice += f" Never found: {', '.join(sorted(gold - found))}. --map OLD=NEW renames."
        warnings.warn(notice, RulenerWarning, stacklevel=2)
    return gold if only_gold else known
