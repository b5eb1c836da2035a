"""CPU time and memory of `index` and `network` beside `match`, on a million mentions.

python -m benchmarks.linking.speed CORPORA
"""

import json
import lzma
import os
import subprocess
import sys
import tempfile
from pathlib import Path

# The ten books hold about a fifth of a million mentions.
COPIES = 5
RUNS = [
    ("match", "found.jsonl"),
    ("index", "index.csv"),
    ("index", "index.html"),
    ("network", "network.csv"),
]


def main(corpora: Path) -> None:
    books = lzma.decompress((corpora / "arabic/raw-openiti/ten-more-books.txt.xz").read_bytes())
    print("| Command | Output | CPU seconds | Peak MB |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        (text := Path(folder, "books.txt")).write_bytes(books * COPIES)
        for command, output in RUNS:
            arguments = [
                command,
                text,
                "--lines",
                "-p",
                "arabic-classical",
                "-o",
                Path(folder, output),
            ]
            process = subprocess.Popen([sys.executable, "-m", "rulener", *arguments])
            _, status, used = os.wait4(process.pid, 0)
            if status:
                sys.exit(f"{command} failed.")
            seconds = used.ru_utime + used.ru_stime
            print(
                f"| `{command}` | {output} | {seconds:.1f} | {used.ru_maxrss // 1024} |", flush=True
            )
        with Path(folder, "found.jsonl").open("rb") as found:
            print(f"{sum(len(json.loads(line)['entities']) for line in found):,} mentions")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
