"""Continuing a pack's entity model on a little text unlike its own, and what `review` saves.

`python -m benchmarks.accuracy.continuing PICTURE` also draws the learning curve.
"""

import random
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

import rulener
from benchmarks.accuracy._tables import markdown
from rulener.authoring.review import review
from rulener.document import Document
from rulener.engine import Engine
from rulener.evaluation.entities import score_entities
from rulener.files.array_file import ArrayFile
from rulener.formats import read_corpus
from rulener.tagger.model import ChainModel
from rulener.training import prepare_entities, train_entities
from rulener.training.entities import entity_examples
from rulener.training.entity_scores import Finder
from rulener.training.finetune import FineTuner, inherited_model
from rulener.training.sentences import Folds, split_sentences

NAMES = ("PER", "LOC", "ORG")
DRAWS, SIZES = 5, (25, 70, 100, 150, 200, 400)
DEV = {
    "arabic": "arabic/anercorp/dev.conll",
    "arabic-classical": "arabic/siffin-sample/dev.conll",
    "chinese": "chinese/peoples-daily-1998-01/dev.conll",
    "persian": "persian/nsurl-2019/dev.conll",
}
RENAMED = {"PERS": "PER", "NAME": "PER"}

_POOL, _SCORED = 2000, 1000


@dataclass
class Case:
    """Settings were chosen on the first half of each corpus, so only the second is read."""

    corpora: Path
    title: str
    pack: str
    file: str
    labels: tuple[str, ...] = NAMES

    @cached_property
    def engine(self) -> Engine:
        return rulener.load(self.pack)

    @cached_property
    def parts(self) -> tuple[list[Document], list[Document]]:
        """Sentences to learn from and to score on, from different documents."""
        documents = read_corpus(self.corpora / self.file, rename=RENAMED)
        documents = documents[len(documents) // 2 :]
        for each in documents:
            each.entities = [entity for entity in each.entities if entity.label in self.labels]
        random.Random(0).shuffle(documents)
        scanner, cut = self.engine.stages.scanner, min(len(documents) * 3 // 5, _POOL)
        pool, rest = documents[:cut], documents[cut : cut + _SCORED]
        return [*split_sentences(scanner, pool)][:_POOL], [*split_sentences(scanner, rest)][
            :_SCORED
        ]

    @cached_property
    def dev(self) -> list[Document]:
        return read_corpus(self.corpora / DEV[self.pack], rename=RENAMED)[:_SCORED]

    def drawn(self, seed: int, size: int) -> list[Document]:
        return random.Random(seed).sample(self.parts[0], size)

    def reviewed(self, seed: int, size: int) -> list[Document]:
        """Each draw chooses from another four fifths of the pool."""
        pool = self.drawn(seed, len(self.parts[0]) * 4 // 5)
        numbered = (Document(each.text, id=f"{number}") for number, each in enumerate(pool))
        chosen = review(self.engine, numbered, size)
        return [pool[int(str(each.id).partition("@")[0])] for each in chosen]

    @cached_property
    def unchanged(self) -> Finder:
        return Finder.of(self.engine.pack)

    def learn(self, sentences: list[Document], from_scratch: bool = False) -> Finder:
        """The pack as `train --force` would leave it."""
        if not any(each.entities for each in sentences):
            return self.unchanged
        with TemporaryDirectory() as folder:
            update = prepare_entities(
                self.pack, sentences, folder, progress=False, from_scratch=from_scratch
            )
        model = update.models["entities"]
        return Finder(self.engine.pack, model.header["tagger"]["labels"]).use(model)

    def curve(self, sentences: list[Document]) -> Iterator[float]:
        """F1 after each of SIZES, without the held-out models that `train` reports on."""
        stages = self._tuned.stages
        file, model = self._inherited
        settings = stages.pack.settings.tagger
        for size in SIZES:
            own = [replace(each, fields={"labels": self.labels}) for each in sentences[:size]]
            with FineTuner("entities", stages, model, [], model.labels, settings, 0) as tuner:
                [(_, tagger)] = tuner.fits(Folds(own, None, most=0), entity_examples, False)
            yield self.on_new(
                self._tuned.use(ArrayFile.of_parts(tagger=tagger, scorer=file.part("scorer")))
            )

    @cached_property
    def _tuned(self) -> Finder:
        return Finder.of(self.engine.pack)

    @cached_property
    def _inherited(self) -> tuple[ArrayFile, ChainModel]:
        return inherited_model(self.unchanged.stages, "entities")

    def seconds(self) -> float:
        """The CPU time of the whole of `train`: loading, the report and saving."""
        with TemporaryDirectory() as folder:
            sentences, began = self.drawn(0, 100), time.process_time()
            train_entities(self.pack, sentences, folder, progress=False, force=True)
            return time.process_time() - began

    def on_new(self, finder: Finder) -> float:
        return _f1(finder, self.parts[1], self.labels)

    def on_dev(self, finder: Finder) -> float:
        return _f1(finder, self.dev, NAMES)


def _f1(finder: Finder, gold: list[Document], labels: tuple[str, ...]) -> float:
    found = map(Document, (each.text for each in gold), finder(gold))
    return score_entities(gold, found, labels).total.f1


def new_texts(corpora: Path) -> list[Case]:
    return [
        Case(corpora, "Medieval books", "arabic", "arabic/later-classical/train.jsonl"),
        Case(corpora, "Algerian posts (DzNER)", "arabic", "arabic/dzner/train.jsonl"),
        Case(corpora, "Modern text", "arabic-classical", "arabic/varied/train.jsonl"),
        Case(corpora, "Résumés", "chinese", "chinese/resume/train.jsonl"),
        Case(corpora, "Posts (ParsNER)", "persian", "persian/parsner/train.jsonl"),
    ]


def new_labels(corpora: Path) -> list[Case]:
    wojood, caner = "arabic/wojood-sample/train.conll", "arabic/canercorpus/train.conll"
    return [
        Case(corpora, "Wojood OCC", "arabic", wojood, ("OCC",)),
        Case(corpora, "Wojood EVENT", "arabic", wojood, ("EVENT",)),
        Case(corpora, "CANERCorpus Prophet", "arabic-classical", caner, ("Prophet",)),
        Case(corpora, "CANERCorpus NatOb", "arabic-classical", caner, ("NatOb",)),
        Case(corpora, "CLUENER position", "chinese", "chinese/cluener/train.jsonl", ("position",)),
        Case(corpora, "CLUENER book", "chinese", "chinese/cluener/train.jsonl", ("book",)),
    ]


def _row(case: Case) -> list[str | float]:
    def figures(sentences: list[Document]) -> tuple[float, ...]:
        continued, anew = case.learn(sentences), case.learn(sentences, from_scratch=True)
        return case.on_new(anew), case.on_new(continued), case.on_dev(continued)

    draws = [figures(case.drawn(seed, 100)) for seed in range(DRAWS)]
    anew, continued, dev = map(mean, zip(*draws, strict=True))
    own = case.on_dev(case.unchanged)
    before: list[str | float] = [case.title, f"`{case.pack}`", case.on_new(case.unchanged)]
    return [*before, anew, continued, own, f"{100 * (dev - own):+.1f}", f"{case.seconds():.1f}"]


def tables(corpora: Path) -> str:
    header = ["Pack", "Unchanged", "From scratch", "Continued", "Own dev set", "Change", "Seconds"]
    return "\n".join(
        markdown([[title, *header], *map(_row, cases(corpora))])
        for title, cases in (("New text", new_texts), ("New label", new_labels))
    )


def curves(corpora: Path) -> Iterator[tuple[Case, dict[str, list[float]]]]:
    """F1 with no sentences and at each of SIZES."""
    for case in new_texts(corpora):
        lines = {}
        for name, choose in (("review", case.reviewed), ("random", case.drawn)):
            draws = [case.curve(choose(seed, SIZES[-1])) for seed in range(DRAWS)]
            scores = map(mean, zip(*draws, strict=True))
            lines[name] = [100 * score for score in (case.on_new(case.unchanged), *scores)]
        yield case, lines


def draw(corpora: Path, picture: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(11, 6), layout="constrained")
    *panels, last = figure.subplots(2, 3).flat
    found = [(f"{case.title}, {case.pack}", lines) for case, lines in curves(corpora)]
    means = {
        name: [*map(mean, zip(*(lines[name] for _, lines in found), strict=True))]
        for name in found[0][1]
    }
    rows = []
    for panel, (title, lines) in zip([*panels, last], [*found, ("Mean", means)], strict=True):
        for name, scores in lines.items():
            panel.plot([0, *SIZES], scores, marker="o", markersize=3, label=name)
            rows.append([title, name, *(f"{score:.1f}" for score in scores)])
        panel.set(title=title, xlabel="Sentences corrected", ylabel="F1 on other sentences")
        panel.grid(alpha=0.3)
    last.legend(title="Chosen by")
    figure.savefig(picture, dpi=90)
    print(markdown([["Text", "Chosen by", *map(str, (0, *SIZES))], *rows]))


if __name__ == "__main__":
    draw(Path(sys.argv[2] if sys.argv[2:] else "../shared/corpora"), Path(sys.argv[1]))
