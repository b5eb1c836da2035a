"""The one exception that users are meant to see."""

from collections.abc import Iterable
from os import PathLike


class RulenerError(Exception):
    """A fault in the user's input. The message gives the place, the cause and what to do."""

    def __init__(
        self, message: str, path: str | PathLike[str] | None = None, line: int | None = None
    ) -> None:
        super().__init__(message, path, line)
        self.message = message
        self.path = path
        self.line = line

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.path, self.line) if part is not None)
        return f"{place}: {self.message}" if place else self.message


class RulenerWarning(UserWarning):
    """Something the user should know that does not stop the run."""


def suggestion(wrong: str, choices: Iterable[str]) -> str:
    """The sentence that follows a misspelt name: its nearest neighbour, or else the choices."""
    from difflib import get_close_matches

    known = {choice.lower(): choice for choice in choices}
    if near := get_close_matches(wrong.lower(), known, n=1):
        return f"Did you mean `{known[near[0]]}`?"
    return f"Choose from: {', '.join(sorted(known.values())[:30])}." if known else "There are none."
