"""What jieba's dictionary is worth: python -m benchmarks.accuracy.chinese_dictionary

That dictionary was partly made from the test text. This trains four models, so it is not run with
the other tables.
"""

import argparse
import tempfile
from pathlib import Path

import rulener
from benchmarks.accuracy._tables import markdown
from benchmarks.accuracy.packs import NAMES, analysed
from recipes import chinese_corpora, chinese_experiment
from rulener import training
from rulener.evaluation.words import score_words


def dictionary_table(corpora: Path) -> str:
    train = chinese_corpora.peoples_daily(corpora, "train")
    names = chinese_corpora.read(corpora, "peoples-daily-1998-01/test.conll")
    words = chinese_corpora.peoples_daily(corpora, "test")
    rows: list[list[object]] = [["Trained on People's Daily alone, test F1", "Names", "Words"]]
    for name, with_jieba in (("With jieba's dictionary", True), ("Without it", False)):
        with tempfile.TemporaryDirectory() as work:
            pack = chinese_experiment.base_pack(Path(work, "pack"), train, with_jieba)
            training.train_entities(pack, train, pack, from_scratch=True)
            training.train_segment(pack, train, pack, from_scratch=True)
            cut = score_words(words, analysed(rulener.load(pack), words)).total
            rows.append([name, chinese_experiment.score(pack, names, NAMES).f1, cut.f1])
    return markdown(rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpora", type=Path, default=Path("../shared/corpora"))
    print(dictionary_table(parser.parse_args().corpora))
