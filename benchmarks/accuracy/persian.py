"""Persian entities in news and in other genres: python -m benchmarks.accuracy.persian"""

import argparse
import warnings
from pathlib import Path

import rulener
from benchmarks.peers import PlainCrf
from recipes.persian_corpora import nsurl, written
from rulener.errors import RulenerWarning
from rulener.evaluation.entities import score_entities


def tables(corpora: Path) -> str:
    engine = rulener.load("persian")
    labels = engine.pack.settings.labels
    with warnings.catch_warnings(action="ignore", category=RulenerWarning):
        rules_only = rulener.load("persian", rules_only=True)
    systems = {
        "plain CRF": PlainCrf(nsurl(corpora, "train")),
        "rules only": rules_only,
        "rulener": engine,
    }
    tests = {"NSURL-2019 test": nsurl(corpora, "test"), "Other genres": written("test")}
    rows = [["Text", "System", "Precision", "Recall", "F1", *labels], ["---"] * (5 + len(labels))]
    for text, gold in tests.items():
        for name, system in systems.items():
            scores = score_entities(gold, system.pipe(document.text for document in gold))
            figures = [scores.total.precision, scores.total.recall, scores.total.f1]
            figures += [scores.labels[label].f1 for label in labels]
            rows.append([text, name, *(f"{100 * figure:.1f}" for figure in figures)])
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpora", type=Path, default=Path("../shared/corpora"))
    print(tables(parser.parse_args().corpora))
