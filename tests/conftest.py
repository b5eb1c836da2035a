import io
import os
import re
import sys
import tempfile
from dataclasses import dataclass
from functools import cache
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import rulener
from rulener.cli import run

PACKAGE = Path(__file__).parents[1] / "rulener"
REBUILD = "Run: python setup.py build_ext --inplace"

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


def pytest_configure(config):
    if problem := stale_build():
        raise pytest.UsageError(problem)
    folder = tempfile.TemporaryDirectory(prefix="rulener-cache-", ignore_cleanup_errors=True)
    config.add_cleanup(folder.cleanup)
    os.environ["RULENER_CACHE"] = folder.name


def stale_build():
    """Python prefers a compiled module to its source, so the tests would not see an edit."""
    sources, built = [*PACKAGE.rglob("*.pxd"), *PACKAGE.rglob("constants.py")], []
    for source in PACKAGE.rglob("*.py"):
        compiled = source.with_suffix(EXTENSION_SUFFIXES[0])
        if re.search(rb"^import cython\r?$", source.read_bytes(), re.MULTILINE):
            sources.append(source)
            built.append(compiled)
        elif compiled.exists():
            return f"{compiled} hides {source.name}, which is no longer compiled. Delete it."
    if not all(map(Path.exists, built)):
        return f"The core is not compiled. {REBUILD}"
    # A build puts its modules in place only when all of them have compiled.
    newest = max(built + sources, key=os.path.getmtime, default=None)
    return f"{newest} has changed since it was compiled. {REBUILD}" if newest in sources else None


@pytest.fixture(scope="session")
def built_in():
    """`built_in("chinese")` is that pack's engine, loaded once."""
    return cache(rulener.load)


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
