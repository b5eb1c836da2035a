"""The steps that the recipes of the two Arabic packs share."""

import argparse
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

from recipes import arabic_corpora
from rulener.document import Document
from rulener.training import train_entities, train_pos, train_vocabulary

PACKS = Path(__file__).parents[1] / "rulener" / "packs"
STEPS = ("vocabulary", "pos", "entities")


def run(
    pack: str,
    documents_of: Callable[[Path], list[Document]],
    raw_files: Iterable[str],
    names_of: Callable[[Path], Iterable[tuple[str, str]]],
) -> None:
    parser = argparse.ArgumentParser(description=f"Rebuild the models of the pack {pack}.")
    parser.add_argument("--corpora", type=Path, default=Path("../shared/corpora"))
    parser.add_argument("--output", type=Path, default=PACKS / pack)
    parser.add_argument("--steps", nargs="+", choices=STEPS, default=STEPS)
    options = parser.parse_args()
    corpora, output = options.corpora, options.output

    documents = documents_of(corpora)
    if "vocabulary" in options.steps:
        with tempfile.TemporaryDirectory() as folder:
            names = Path(folder, "names.tsv")
            rows = (f"{name}\t{label}\n" for name, label in names_of(corpora) if '"' not in name)
            names.write_text("name\tlabel\n" + "".join(rows), encoding="utf-8")
            raw = arabic_corpora.raw_text(corpora, raw_files)
            train_vocabulary(pack, documents, output, raw, [names])
    if "pos" in options.steps:
        train_pos(pack, arabic_corpora.treebank(corpora, "ud-arabic-padt/dev.conllu"), output)
    if "entities" in options.steps:
        train_entities(pack, documents, output)
