"""Data files that their makers publish as npm packages."""

import subprocess
import tarfile
import tempfile
from pathlib import Path


def npm_files(package: str, *paths: str) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        packed = subprocess.check_output(
            ["npm", "pack", "--silent", package], cwd=folder, text=True
        )
        with tarfile.open(Path(folder, packed.strip())) as archive:
            return [archive.extractfile(f"package/{path}").read().decode() for path in paths]
