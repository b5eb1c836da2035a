"""The two Arabic packs: entities beside a plain CRF, and parts of speech."""

import warnings
from collections.abc import Iterable, Sequence
from pathlib import Path

import rulener
from benchmarks.peers import PlainCrf
from recipes import arabic_corpora as data
from rulener.document import Document
from rulener.errors import RulenerWarning
from rulener.evaluation.entities import score_entities
from rulener.evaluation.words import score_pos
from rulener.formats import read_corpus


def markdown(header: Sequence[str], rows: Iterable[Sequence[str | float]]) -> str:
    """Shares are shown as percentages."""
    lines = [header, ["---"] * len(header), *rows]
    cells = ([c if isinstance(c, str) else f"{100 * c:.1f}" for c in line] for line in lines)
    return "".join(f"| {' | '.join(line)} |\n" for line in cells)


def entity_table(corpora: Path) -> str:
    with_dates = (*data.NAMES, "DATE")
    packs = {
        "arabic-classical": (
            data.canercorpus(corpora, "train"),
            [
                ("Waq'at Siffin sample (dev)", data.siffin(corpora), with_dates),
                ("CANERCorpus test", data.canercorpus(corpora, "test"), data.NAMES),
            ],
        ),
        "arabic": (
            data.anercorp(corpora, "train"),
            [
                ("ANERcorp test", data.anercorp(corpora, "test"), data.NAMES),
                ("Wojood sample test", data.wojood(corpora, "test"), data.NAMES),
            ],
        ),
    }
    rows = []
    for pack, (training, tests) in packs.items():
        with warnings.catch_warnings(action="ignore", category=RulenerWarning):
            systems = {
                "plain CRF": PlainCrf(data.names_only(training)),
                "rules only": rulener.load(pack, rules_only=True),
                f"`{pack}`": rulener.load(pack),
            }
        for text, gold, labels in tests:
            for name, system in systems.items():
                scores = score_entities(gold, system.pipe(each.text for each in gold), labels)
                total, by_label = scores.total, [scores.labels[label].f1 for label in data.NAMES]
                rows.append([text, name, total.precision, total.recall, total.f1, *by_label])
    return markdown(["Text", "System", "Precision", "Recall", "F1", *data.NAMES], rows)


def pos_table(corpora: Path) -> str:
    tests = {
        "PADT test, clitics already apart": data.treebank(corpora, "ud-arabic-padt/test.conllu"),
        "PUD, running text": read_corpus(corpora / "arabic/ud-arabic-pud/test.conllu"),
    }
    rows = []
    for pack in ("arabic", "arabic-classical"):
        engine = rulener.load(pack)
        for name, gold in tests.items():
            texts = [document.text for document in gold]
            analyses = zip(texts, engine.analyze(texts), strict=True)
            scores = score_pos(gold, [Document(text, layers=layers) for text, layers in analyses])
            rows.append([name, f"`{pack}`", scores.words.f1, scores.accuracy])
    return markdown(["Text", "Pack", "Word F1", "Tags right, of the words cut right"], rows)


def tables(corpora: Path) -> str:
    return f"{entity_table(corpora)}\n{pos_table(corpora)}"
