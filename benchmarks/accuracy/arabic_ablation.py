"""What each kind of evidence adds: python -m benchmarks.accuracy.arabic_ablation

It trains fourteen models, so it is not run with the other tables.
"""

import argparse
import tempfile
import time
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

import rulener
from benchmarks.accuracy._tables import markdown
from recipes import arabic, arabic_classical
from recipes import arabic_corpora as data
from rulener.document import Document
from rulener.errors import RulenerWarning
from rulener.evaluation.entities import score_entities
from rulener.pack import Pack
from rulener.training import train_entities

GAZETTEER_COLUMNS = ("lexicon", "labels", "longest", "listed")
# Half of the scorer's folds: this saves two of a variant's five fits.
FOLDS_USED = 2
TIMED_PARAGRAPHS = 400


def variants(pack: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each variant's name, and the settings of a pack that extends `pack`."""
    settings, stages = Pack(pack).settings, rulener.load(pack).stages
    lexicons = [lexicon.name for lexicon in stages.scanner.lexicons]
    name_rules = [r.name for r in stages.program.rules if r.spec.label in data.NAMES]

    def changed(
        kind: str = "maxent", add: tuple[str, ...] = (), drop: tuple[str, ...] = ()
    ) -> dict[str, Any]:
        tagger, scorer = (
            [name for name in model.features if not any(column in name for column in drop)]
            for model in (settings.tagger, settings.scorer)
        )
        tagger += [f"{column}@{offset}" for column in add for offset in (-1, 0, 1)]
        scorer += [f"{column}@{place}" for column in add for place in ("first", "before", "after")]
        return {
            "tagger": {"features": tagger},
            "scorer": {"features": scorer, "kind": kind, "folds_used": FOLDS_USED},
        }

    yield "Tagger only", changed("none") | {"disable": name_rules}
    yield "Rules and tagger, MaxEnt (default)", changed()
    yield "Rules and tagger, AdaBoost", changed("adaboost")
    yield "Default without gazetteers", changed(drop=GAZETTEER_COLUMNS) | {"disable": lexicons}
    yield "Default without keyword features", changed(drop=("cue",))
    yield "Default with POS", changed(add=("pos",))
    yield "Default with POS and chunks", changed(add=("pos", "chunk"))


def measure(engine: rulener.Engine, tests: list[list[Document]], raw: list[str]) -> list[Any]:
    figures = [
        score_entities(gold, engine.pipe(each.text for each in gold), data.NAMES).total.f1
        for gold in tests
    ]
    start = time.process_time()
    list(engine.pipe(raw))
    return [*figures, f"{sum(map(len, raw)) / (time.process_time() - start) / 1e6:.1f}"]


def ablation(pack: str, corpora: Path) -> str:
    if pack == "arabic":
        recipe, labelled, raw_file = arabic, "news", "raw-saudinewsnet/news.txt"
        name, dev = "ANERcorp dev", data.anercorp(corpora, "dev")
    else:
        recipe, labelled, raw_file = arabic_classical, "classical", data.BOOKS[1]
        name, dev = "Siffin sample", data.siffin(corpora)
    tests = [dev, data.model_labelled(corpora, labelled)[1]]
    raw = list(data.raw_text(corpora, [raw_file]))[:TIMED_PARAGRAPHS]
    training = recipe.training_documents(corpora, hold_out=True)
    rows = [["Rules only", *measure(rulener.load(pack, rules_only=True), tests, raw)]]
    for variant, settings in variants(pack):
        with tempfile.TemporaryDirectory() as folder:
            text = yaml.safe_dump({"format": 1, "extends": pack, **settings})
            Path(folder, "pack.yaml").write_text(text, encoding="utf-8")
            train_entities(pack, training, folder, from_scratch=True)
            rows.append([variant, *measure(rulener.load(folder), tests, raw)])
    return markdown([[f"`{pack}`", name, f"Held-out {labelled}", "M characters/s"], *rows])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("packs", nargs="*", default=["arabic-classical", "arabic"])
    parser.add_argument("--corpora", type=Path, default=Path("../shared/corpora"))
    options = parser.parse_args()
    warnings.simplefilter("ignore", RulenerWarning)
    for each in options.packs:
        print(ablation(each, options.corpora), flush=True)
