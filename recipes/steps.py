"""The steps of every pack's recipe. A new vocabulary makes the pack's other models stale."""

import argparse
import gc
import tempfile
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path

from recipes.silver import silver, varied
from recipes.variants import dealt
from rulener.document import Document
from rulener.training import train_entities, train_vocabulary

PACKS = Path(__file__).parents[1] / "rulener" / "packs"


def _nothing(_: Path) -> list:
    return []


@dataclass
class Recipe:
    """Each function takes the folder of the corpora, and those of `others` the output folder too.

    `silver` and `varied` are folders of model-labelled text, with the weight of its sentences.
    """

    pack: str
    gold: Callable[[Path], list[Document]]
    silver: tuple[str, float]
    varied: tuple[str, float]
    raw: Callable[[Path], Iterable[str]] = _nothing
    names: Callable[[Path], Iterable[tuple[str, str]]] = _nothing
    others: dict[str, Callable[[Path, Path], object]] = field(default_factory=dict)

    def run(self) -> None:
        steps = ["vocabulary", *self.others, "entities"]
        parser = argparse.ArgumentParser(description=f"Rebuild the models of the pack {self.pack}.")
        parser.add_argument("--corpora", type=Path, default=Path("../shared/corpora"))
        parser.add_argument("--output", type=Path, default=PACKS / self.pack)
        parser.add_argument("--steps", nargs="+", choices=steps, default=steps)
        options = parser.parse_args()
        corpora, output = options.corpora, options.output

        gc.disable()  # Millions of spans, and no cycles among them.
        if {"vocabulary", "entities"} & set(options.steps):
            gold = self.gold(corpora), varied(corpora / self.varied[0], self.varied[1])
            more = silver(corpora / self.silver[0], self.silver[1])
        gc.freeze()
        gc.enable()
        if "vocabulary" in options.steps:
            real = [each for each in gold[0] if "made up" not in each.fields]
            raw = [*(each.text for each in more + real), *self.raw(corpora)]
            with tempfile.TemporaryDirectory() as folder:
                lists = self._name_lists(corpora, Path(folder, "names.tsv"))
                train_vocabulary(self.pack, real + gold[1] + more, output, raw, lists)
        for step, train in self.others.items():
            if step in options.steps:
                train(corpora, output)
        if "entities" in options.steps:
            train_entities(self.pack, dealt(*gold), output, silver=more, from_scratch=True)

    def _name_lists(self, corpora: Path, path: Path) -> list[Path]:
        usable = (row for row in self.names(corpora) if '"' not in row[0] and "??" not in row[0])
        rows = "".join(f"{name}\t{label}\n" for name, label in usable)
        path.write_text(f"name\tlabel\n{rows}", encoding="utf-8")
        return [path] if rows else []
