"""What needs processes of its own: start-up, large lexicons and the second core."""

import os
import resource
import statistics
import subprocess
import sys
import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import rulener
from benchmarks.speed.inputs import Inputs
from benchmarks.speed.tables import Row, millions, times

_SENTENCES = {
    "arabic": ("ar", "وصل الوزير محمد حسن إلى بغداد يوم 5 مارس 2019"),
    "arabic-classical": ("ar", "قدم سعد بن أبي وقاص الكوفة سنة سبع عشرة"),
    "chinese": ("zh", "王小明于2019年3月5日到了北京"),
    "persian": ("fa", "علی رضایی ۵ اسفند ۱۳۹۷ به تهران رفت"),
}
_STARTS = 3


def start(inputs: Inputs) -> Iterator[Row]:
    for pack, (language, text) in _SENTENCES.items():
        ours = ("-m", "rulener", "match", "--pack", pack, "--text", text)
        peer = ("-c", f"import spacy; spacy.blank({language!r})({text!r})")
        for arguments in (ours, peer):  # Compiles the bytecode, as installing does.
            _python(inputs, *arguments)
        first = _python(inputs, *ours, RULENER_CACHE=str(inputs.scratch / f"empty-{pack}"))[0]
        runs = [(_python(inputs, *ours)[0], _python(inputs, *peer)[0]) for _ in range(_STARTS)]
        later, theirs = map(statistics.median, zip(*runs, strict=True))
        seconds = (f"{each:.2f} s" for each in (first, later, theirs))
        yield Row("start", (f"`{pack}`", *seconds, times(theirs / later)))


def loading(inputs: Inputs) -> Iterator[Row]:
    lexicon = inputs.lexicon("chinese", 300_000)
    peer, first, second = (_load(inputs, tool, lexicon) for tool in ("spacy", "rulener", "rulener"))
    yield _loaded("300,000 names, spaCy `PhraseMatcher`", peer)
    yield _loaded("300,000 names, first load", first)
    note = f"{times(peer[0] / second[0])} spaCy's speed, in {second[1] / peer[1]:.0%} of its memory"
    yield _loaded("300,000 names, later loads", second, note)


def million(inputs: Inputs) -> Iterator[Row]:
    lexicon = inputs.lexicon("chinese", 1_000_000)
    yield _loaded("1,000,000 names, first load", _load(inputs, "rulener", lexicon))
    second = _load(inputs, "rulener", lexicon, _text_file(inputs, inputs.lines("chinese", 700_000)))
    note = f"then matches {millions(second[2])} M characters a second"
    yield _loaded("1,000,000 names, later loads", second, note)


def jobs(inputs: Inputs) -> Iterator[Row]:
    """Wall-clock time, which for the command includes its start, reading and writing."""
    lines = inputs.lines("arabic", 30_000_000)
    path = _text_file(inputs, lines)
    command = ("-m", "rulener", "match", "--pack", "arabic")
    _python(inputs, *command, "--text", "بغداد")
    seconds = []
    for count in (1, 2):
        begun = time.perf_counter()
        _python(inputs, *command, path, "--lines", "-j", count, "-o", os.devnull)
        seconds.append(time.perf_counter() - begun)
    yield _sped_up("`rulener match --jobs 2`, Arabic, JSON Lines", lines, *seconds)

    lines, seconds = inputs.lines("persian", 15_000_000), []
    for count in (1, 2):
        engine, begun = rulener.load("persian"), time.perf_counter()
        deque(engine.pipe(lines, jobs=count), maxlen=0)
        seconds.append(time.perf_counter() - begun)
    yield _sped_up("`engine.pipe(texts, jobs=2)`, Persian", lines, *seconds)

    halves, seconds = (lines[::2], lines[1::2]), []
    for count in (1, 2):
        engine, begun = rulener.load("persian"), time.perf_counter()
        with ThreadPoolExecutor(count) as threads:
            list(threads.map(partial(deque, maxlen=0), map(engine.pipe, halves)))
        seconds.append(time.perf_counter() - begun)
    yield _sped_up("Two threads of your own that share an engine", lines, *seconds)


def _python(inputs: Inputs, *arguments: object, **variables: str) -> tuple[float, str]:
    """The CPU time and the output of a fresh interpreter that may keep its bytecode."""
    keep = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(inputs.scratch / "bytecode")}
    environment = {
        name: value for name, value in {**os.environ, **keep, **variables}.items() if value
    }
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [sys.executable, *map(str, arguments)]
    output = subprocess.check_output(command, env=environment, encoding="utf-8")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, output


def _load(inputs: Inputs, *arguments: object) -> list[float]:
    output = _python(inputs, "-m", "benchmarks.speed.loader", *arguments)[1]
    return list(map(float, output.split()))


def _loaded(name: str, measured: list[float], note: str = "") -> Row:
    return Row("loading", (name, f"{measured[0]:.2f} s", f"{measured[1]:,.0f} MB", note))


def _sped_up(name: str, lines: list[str], one: float, two: float) -> Row:
    size = f"{sum(map(len, lines)) / 1e6:.0f} M"
    return Row("jobs", (name, size, f"{one:.1f} s", f"{two:.1f} s", times(one / two)))


def _text_file(inputs: Inputs, lines: list[str]) -> Path:
    path = inputs.scratch / "lines.txt"
    path.write_text("\n".join(lines), "utf-8")
    return path
