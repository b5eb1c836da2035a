"""`rulener init`."""

from typing import Annotated

from rulener.cli.messages import show
from rulener.cli.parameters import Argument, Option


def init(
    folder: Annotated[str, Argument(metavar="DIR", help="A new or empty folder.")],
    base: Annotated[str, Option("--from", metavar="PACK", help="The pack to extend.")] = "blank",
) -> None:
    """Start a pack of your own."""
    from rulener.pack import init_pack

    init_pack(folder, base)
    show(f"Started {folder}. Add rules under grammars/ and names under lexicons/, then try:")
    show(f"  rulener match --pack {folder} --text '…'")
