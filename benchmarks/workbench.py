"""How long the workbench's server takes over a book: python -m benchmarks.workbench PACK FILE."""

import sys
import time
from contextlib import chdir
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import rulener
from rulener.workbench import create_app

_TRIALS = 5
_RULE = "rules: [{name: trial, label: TRIAL, pattern: [{word: w%d}]}]"


def measure(base: str, content: bytes) -> dict[str, list[float]]:
    """CPU seconds from each request to the page that shows its effect."""
    client = create_app(rulener.init_pack("trial", base)).test_client()
    book = client.post("/api/open", data=content, content_type="application/octet-stream").json
    times: dict[str, list[float]] = {}

    def post(route: str, **more: Any) -> Any:
        return client.post(f"/api/{route}", json=book | more).json

    def timed(name: str, *requests: tuple[str, dict[str, Any]]) -> Any:
        start = time.process_time()
        answers = [post(route, **more) for route, more in requests]
        if "error" not in answers[0]:
            times.setdefault(name, []).append(time.process_time() - start)
        return answers[0]

    starts = post("view")["starts"]
    for trial in range(1, _TRIALS + 1):
        view = ("view", {"page": (page := len(starts) * trial // (_TRIALS + 1))})
        timed("jump to a page", view)
        timed("turn a page", ("view", {"page": page + 1}))
        span = post("search", offset=starts[page])["span"]
        timed("explain a name", ("why", {"span": span}))
        fix = timed("block it everywhere", ("fix", {"span": span, "everywhere": True}), view)
        timed("list what else changed", ("changes", {"fix": fix.get("fix", 0)}))
        timed("correct it here", ("fix", {"span": span, "label": "TRIAL"}), view)
        draft = ["trial/grammars/local.yaml", _RULE % trial]
        timed("edit a grammar", ("view", {"page": page, "draft": draft}))
    return times


if __name__ == "__main__":
    text = Path(sys.argv[2]).read_bytes()
    with TemporaryDirectory() as folder, chdir(folder):
        for action, seconds in measure(sys.argv[1], text).items():
            print(f"{action:24}{median(seconds):6.2f} s")
