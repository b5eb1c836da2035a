"""Compiles the core: every module of the package that imports `cython`.

RULENER_CHECKS=bounds builds it with every index checked.
"""

import os
import platform
import re
import runpy
import shutil
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build import build

CHECKED = os.environ.get("RULENER_CHECKS") == "bounds"
GENERATED = Path("build", "cython")
# Stands there while the generated code has the checks.
CHECKED_MARK = GENERATED / "checked"
SHARED = "rulener.arrays._memoryviews"


def declare_constants() -> None:
    """Compiled code sees the whole numbers of each `constants.py` as C constants."""
    for source in Path("rulener").rglob("constants.py"):
        values = runpy.run_path(str(source)).items()
        lines = [f"    {name} = {value}\n" for name, value in values if type(value) is int]
        target = source.with_suffix(".pxd")
        if not target.exists() or target.stat().st_mtime < source.stat().st_mtime:
            target.write_text("cdef enum:\n" + "".join(lines))


def extensions() -> list[Extension]:
    flags = []
    if sys.platform != "win32":
        flags += ["-O1" if CHECKED else "-O3", "-g0", "-fno-math-errno", "-Wno-sign-compare"]
    # numpy asks for the same processors.
    if sys.platform == "linux" and platform.machine() == "x86_64":
        flags += ["-msse4.2", "-mpopcnt"]
    return [
        Extension(".".join(path.with_suffix("").parts), [path.as_posix()], extra_compile_args=flags)
        for path in sorted(Path("rulener").rglob("*.py"))
        if re.search("^import cython$", path.read_text("utf-8"), re.MULTILINE)
    ]


class FreshBuild(build):
    """Setuptools would pack whatever an earlier build left, such as a deleted lexicon."""

    def run(self) -> None:
        shutil.rmtree(self.build_lib, ignore_errors=True)
        super().run()


declare_constants()
if CHECKED_MARK.exists() != CHECKED:
    shutil.rmtree(GENERATED, ignore_errors=True)
    if CHECKED:
        CHECKED_MARK.mkdir(parents=True)
setup(
    cmdclass={"build": FreshBuild},
    ext_modules=cythonize(
        [Extension(SHARED, []), *extensions()],
        build_dir=str(GENERATED),
        shared_utility_qualified_name=SHARED,
        compiler_directives={
            "language_level": 3,
            "boundscheck": CHECKED,
            "initializedcheck": CHECKED,
            "wraparound": False,
            "cdivision": True,
            "infer_types": True,
            "auto_pickle": False,
            "show_performance_hints": not CHECKED,
            # Loops that run without the GIL report a failure in their tables, and never raise.
            "legacy_implicit_noexcept": True,
        },
    ),
    options={"build_ext": {"parallel": os.cpu_count()}},
)
