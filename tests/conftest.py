import io
import sys
from dataclasses import dataclass

import pytest
from hypothesis import HealthCheck, settings

from rulener.cli import run

settings.register_profile(
    "quick",
    max_examples=60,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
# For a longer search: pytest --hypothesis-profile fuzz
settings.register_profile(
    "fuzz", settings.get_profile("quick"), max_examples=2000, derandomize=False
)
settings.load_profile("quick")


@dataclass
class Outcome:
    status: int
    out: str
    err: str


@pytest.fixture
def cli(capsysbinary, monkeypatch):
    """Run a command line in this process: `cli("match", "--pack", "blank", stdin="…")`."""

    def invoke(*arguments, stdin=""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data), encoding="utf-8"))
        status = run([str(argument) for argument in arguments])
        captured = capsysbinary.readouterr()
        return Outcome(status, captured.out.decode(), captured.err.decode())

    return invoke
