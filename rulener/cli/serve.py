"""`rulener serve`."""

from importlib.util import find_spec
from typing import Annotated

from click import launch

from rulener.cli import options
from rulener.cli.messages import show
from rulener.cli.parameters import Option
from rulener.errors import RulenerError


def serve(
    pack: options.Pack,
    port: Annotated[
        int, Option("--port", min=0, max=65535, metavar="N", help="0 takes any free port.")
    ] = 8765,
    browser: Annotated[bool, Option("--open", help="Open the page in a browser.")] = False,
) -> None:
    """Read, explain and edit in a browser, and answer a JSON API. Only this machine can connect."""
    if not (find_spec("flask") and find_spec("waitress")):
        raise RulenerError("The workbench is an extra. Install it: pip install 'rulener[serve]'")
    from rulener.workbench import Server

    server = Server(pack, port)
    show(f"The workbench is at {server.url} until you press Ctrl-C.")
    if browser:
        launch(server.url)
    server.run()
