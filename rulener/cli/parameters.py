"""A function's annotated parameters as a click command.

Typer does the same, but importing it and pydantic takes longer than a short run.
"""

import inspect
from collections.abc import Callable
from enum import Enum
from types import UnionType
from typing import Any, get_args, get_origin

import click


class Option:
    """The annotation of an option. `callback` checks or changes its value."""

    def __init__(
        self,
        *flags: str,
        help: str,
        metavar: str | None = None,
        min: int | None = None,
        max: int | None = None,
        callback: Callable[[Any], Any] | None = None,
    ) -> None:
        self.flags, self.help, self.metavar = flags, help, metavar
        self.min, self.max, self.callback = min, max, callback


class Argument(Option):
    """The annotation of a parameter that is given by its position."""


def command(function: Callable[..., None]) -> click.Command:
    parameters = inspect.signature(function).parameters.values()
    summary = inspect.getdoc(function) or ""
    arguments = [
        f"{about.metavar}: {about.help}"
        for about in (get_args(parameter.annotation)[1] for parameter in parameters)
        if isinstance(about, Argument)
    ]
    return click.Command(
        function.__name__,
        callback=function,
        params=list(map(_parameter, parameters)),
        help="\n\n".join([summary, *arguments]),
        short_help=summary,
    )


def _parameter(parameter: inspect.Parameter) -> click.Parameter:
    kind, about = get_args(parameter.annotation)
    if get_origin(kind) is UnionType:
        kind = get_args(kind)[0]
    if many := get_origin(kind) is list:
        kind = get_args(kind)[0]

    def convert(_context: object, _parameter: object, value: Any) -> Any:
        if many:
            value = list(value) or None
        return about.callback(value) if about.callback else value

    required = parameter.default is parameter.empty
    settings: dict[str, Any] = {"type": _type(kind, about), "callback": convert}
    settings |= {"required": required} | ({} if required else {"default": parameter.default})
    if isinstance(about, Argument):
        shown = f"{about.metavar}{'...' * many}"
        settings |= {"nargs": -1 if many else 1, "metavar": shown if required else f"[{shown}]"}
        return click.Argument([parameter.name], **settings)
    if kind is bool:
        return click.Option([*about.flags, parameter.name], is_flag=True, help=about.help)
    settings |= {"multiple": many, "metavar": about.metavar, "show_default": True}
    return click.Option([*about.flags, parameter.name], help=about.help, **settings)


def _type(kind: type, about: Option) -> Any:
    if issubclass(kind, Enum):
        return click.Choice(list(kind), case_sensitive=False)
    if about.min is None and about.max is None:
        return kind
    return (click.IntRange if kind is int else click.FloatRange)(about.min, about.max)
