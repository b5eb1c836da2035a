"""Where rulener keeps its own files."""

import os
from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).resolve().parents[1]
# A checkout has the grammars beside the package.
_BUILT_IN = (f"{PACKAGE}{os.sep}", f"{PACKAGE.with_name('grammars')}{os.sep}")


def is_built_in(path: Path) -> bool:
    return str(path).startswith(_BUILT_IN)


def cache_folder() -> Path:
    return Path(os.environ.get("RULENER_CACHE") or platformdirs.user_cache_dir("rulener"))
