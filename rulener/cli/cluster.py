"""`rulener match --scheduler`."""

from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path

import rulener
from rulener.cli.messages import show
from rulener.document import Document
from rulener.errors import RulenerError
from rulener.files import STDIN


def check_cluster_run(paths: list[str] | None, output: str | None, jobs: int) -> None:
    if not find_spec("distributed"):
        raise RulenerError("--scheduler needs Dask. Install rulener with its extra, rulener[dask].")
    if output is None or output == STDIN:
        raise RulenerError("--scheduler writes one file a partition. Name a folder with --output.")
    if jobs > 1:
        raise RulenerError("Give either --jobs or --scheduler, not both.")
    folder = Path(output).resolve()
    for path in (Path(path).resolve() for path in paths or () if path != STDIN):
        if folder.is_relative_to(path) or path.parent == folder:
            raise RulenerError(
                "The parts would lie among the input. Choose another --output.", output
            )


def match_on_cluster(
    documents: Iterable[Document],
    paths: list[str] | None,
    engine: "rulener.Engine",
    address: str,
    output: str,
    format: str,
    scheme: str | None,
) -> None:
    from rulener.integrations.dask import connect, write_parts

    named = paths and STDIN not in paths
    source = "\n".join(str(Path(path).resolve()) for path in paths or ()) if named else None
    with connect(address) as client:
        parts = write_parts(documents, engine, client, output, format, scheme, source=source)
    show(f"Parts in {output}: {len(parts.files)}, of which {parts.reused} were done already.")
