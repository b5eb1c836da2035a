"""Measure speed and memory beside the peers, and print the tables of docs/speed.md."""

import argparse
import os
import sys
import tempfile
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Before numpy is imported, for the peers too.

from benchmarks.speed import features, matching, pipelines, processes
from benchmarks.speed.inputs import Inputs
from benchmarks.speed.tables import machine, markdown, updated

MEASURES = {
    "arabic": pipelines.arabic,
    "classical": pipelines.classical,
    "persian": pipelines.persian,
    "chinese": pipelines.chinese,
    "segment": pipelines.segment,
    "sentence": pipelines.sentence,
    "lexicon": matching.lexicon,
    "rules": matching.rules,
    "start": processes.start,
    "loading": processes.loading,
    "million": processes.million,
    "jobs": processes.jobs,
    "tasks": features.tasks,
    "training": features.training,
    "formats": features.formats,
}
PAGE = Path(__file__).resolve().parents[2] / "docs" / "speed.md"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(MEASURES)}")
    parser.add_argument("--corpora", type=Path, default=Path("../shared/corpora"))
    parser.add_argument("--write", action="store_true", help="put the rows into docs/speed.md")
    parser.add_argument("--size", type=float, default=1, help="scale the texts: 0.2 for a trial")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(MEASURES):
        parser.error(f"no row {', '.join(sorted(unknown))}; choose from {', '.join(MEASURES)}")
    if not arguments.corpora.is_dir():
        parser.error(f"{arguments.corpora} is no folder; name the corpora with --corpora")
    if arguments.write and arguments.size != 1:
        parser.error("the page holds only runs of full size")

    rows = list(machine())
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["RULENER_CACHE"] = os.path.join(scratch, "cache")
        inputs = Inputs(arguments.corpora, Path(scratch), arguments.size)
        for name in arguments.names or MEASURES:
            print(f"measuring {name}", file=sys.stderr)
            rows += MEASURES[name](inputs)
    print(markdown(rows))
    if arguments.write:
        PAGE.write_text(updated(PAGE.read_text("utf-8"), rows), "utf-8")


if __name__ == "__main__":
    main()
