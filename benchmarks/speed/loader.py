"""Loads one lexicon in a process of its own, and prints its CPU time, peak memory and rate."""

import re
import sys
import time
from pathlib import Path

from benchmarks.speed.timing import rates


def main(tool: str, lexicon: str, text: str | None = None) -> None:
    # Imports are left out of the time, and are part of the memory.
    if tool == "spacy":
        from benchmarks.speed.spacy_peer import SpacyPeer

        matcher = SpacyPeer("chinese")
        start = time.process_time()
        matcher.add_names(Path(lexicon))
    else:
        from rulener.engine import load

        start = time.process_time()
        matcher = load("blank", lexicons=[lexicon])
    list(matcher.pipe(["他住在北京市"]))
    seconds = time.process_time() - start
    # Unlike getrusage, this does not start from the parent's peak.
    kilobytes = re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]
    rate = rates(Path(text).read_text("utf-8").splitlines(), matcher.pipe)[0].warm if text else 0
    print(seconds, int(kilobytes) / 1024, rate)


if __name__ == "__main__":
    main(*sys.argv[1:])
