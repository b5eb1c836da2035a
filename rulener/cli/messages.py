"""Errors and notices on standard error."""

import sys

from rulener.formats.terminal import printable


def show(message: object) -> None:
    """Print a message that may quote users' text."""
    clear_progress()
    print(*map(printable, str(message).split("\n")), sep="\n", file=sys.stderr)


def clear_progress() -> None:
    """Wipe a progress bar off the terminal's last line. It draws itself again later."""
    if "tqdm" in sys.modules and sys.stderr.isatty():
        print("\r\x1b[K", end="", file=sys.stderr, flush=True)


def show_error(error: object) -> None:
    show(f"error: {error}")


def show_warning(message: Warning | str, *_: object, **__: object) -> None:
    show(f"warning: {message}")
