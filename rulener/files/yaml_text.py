"""YAML text as dicts, lists and strings, with the line of each."""

import re
from pathlib import Path
from typing import Any

import yaml

from rulener.errors import RulenerError

Place = tuple[str | int, ...]

MAX_DEPTH = 40
MAX_VALUES = 1_000_000

_TOO_DEEP = f"nested past the limit of {MAX_DEPTH} levels."
# How a line begins when it was pasted from a chat, or typed with the wrong keys.
_SLIPS = {
    r"```": "this is the edge of a Markdown block. Delete the line.",
    r" *\t": "it is indented with a tab. Indent with spaces.",
    r"[ -]*[\u3000\xa0]": "it is indented with a wide or no-break space. Use plain spaces.",
    r"[^:#'\"]*：[^:]*$|[ -]*[A-Za-z_]+ *：": "`：` is a full-width colon. Type `:` and a space.",
    r"[ -]*[A-Za-z_]+ ?:[^ \t]": "a plain space must follow the colon. Type one.",
}


def parse_yaml(text: str, path: Path) -> tuple[Any, dict[Place, int]]:
    builder = _Builder(path, text)
    try:
        return builder.build(), builder.lines
    except yaml.MarkedYAMLError as error:
        raise builder.explain(error) from None
    except yaml.reader.ReaderError as error:
        line = text.encode()[: error.position].count(b"\n") + 1
        message = f"not valid YAML: it holds the control character U+{error.character:04X}."
        raise RulenerError(f"{message} Delete it.", path, line) from None


def slip(text: str, line: int) -> str | None:
    """The slip in typing that would explain a fault on this line."""
    typed = "".join(text.splitlines()[line - 1 : line])
    return next((cause for start, cause in _SLIPS.items() if re.match(start, typed)), None)


class _Builder:
    """Builds from the parser's events, so that limits apply before anything deep is made."""

    def __init__(self, path: Path, text: str) -> None:
        self.path, self.text = path, text
        self.scalar: Any = None
        self.lines: dict[Place, int] = {}
        self.anchors: dict[str, tuple[Any, int, int]] = {}
        self.values = 0
        self.deepest = 0

    def build(self) -> Any:
        self.events = yaml.parse(self.text, Loader=yaml.CBaseLoader)
        documents = []
        for event in self.events:
            if isinstance(event, yaml.DocumentStartEvent):
                if (content := self._value(next(self.events), ())) is not None:
                    documents.append(content)
                if len(documents) > 1:
                    raise self._error(event, "a second `---` section. Put it in its own file.")
        return documents[0] if documents else {}

    def explain(self, error: Any) -> RulenerError:
        """The parser stops where it cannot go on, which is often below the fault."""
        stop = line = error.problem_mark.line + 1
        if "nesting depth" in error.problem:  # The parser reads ahead of our own count.
            return RulenerError(_TOO_DEEP, self.path, stop)
        last = self.scalar
        if (
            last
            and last.style in ("", "'", '"')
            and last.start_mark.line < last.end_mark.line == stop - 1
        ):
            line = last.start_mark.line + 1  # Text ran on, for want of a colon or a closing quote.
        elif error.context_mark and "block" not in error.context:
            line = error.context_mark.line + 1
        if not slip(self.text, line) and "tab" in error.problem:
            line = stop
        where = f" (noticed on line {stop})" * (stop != line)
        cause = slip(self.text, line) or (
            f"{error.problem}{where}. Indent with spaces, close each quote and bracket, and put "
            "quotes around text that holds any of : # * [ ] { }."
        )
        return RulenerError(f"not valid YAML: {cause}", self.path, line)

    def _check_colon(self, event: Any, is_key: bool = False) -> None:
        """`- word：x` and `{word:x}` are valid YAML, but hold no key with a value."""
        suspect = is_key or re.match(r"[a-z_]+ ?(：|:\s)", event.value)
        if suspect and not event.style and (cause := slip(event.value, 1)):
            raise self._error(
                event, f"in `{event.value}`: {cause} If it is text, put it in quotes."
            )

    def _error(self, event: Any, message: str) -> RulenerError:
        return RulenerError(message, self.path, event.start_mark.line + 1)

    def _value(self, event: Any, place: Place) -> Any:
        self.lines.setdefault(place, event.start_mark.line + 1)
        values_before, deepest_before = self.values, self.deepest
        self.deepest = len(place)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise self._error(event, f"no anchor `&{event.anchor}` comes before this alias.")
            value, size, depth = self.anchors[str(event.anchor)]
            self.values += size
            self.deepest += depth
        if self.deepest > MAX_DEPTH:
            raise self._error(event, _TOO_DEEP)
        if self.values > MAX_VALUES:
            raise self._error(event, f"over the limit of {MAX_VALUES:,} values, aliases included.")
        self.values += 1
        if isinstance(event, yaml.ScalarEvent):
            self.scalar = event
            value = event.value if event.value or event.style else None
        elif isinstance(event, yaml.SequenceStartEvent):
            value = self._sequence(place, flow=bool(event.flow_style))
        elif isinstance(event, yaml.MappingStartEvent):
            value = self._mapping(place)
        if event.anchor and not isinstance(event, yaml.AliasEvent):
            size = self.values - values_before
            self.anchors[event.anchor] = (value, size, self.deepest - len(place))
        self.deepest = max(self.deepest, deepest_before)
        return value

    def _sequence(self, place: Place, flow: bool) -> list[Any]:
        items: list[Any] = []
        while not isinstance(event := next(self.events), yaml.SequenceEndEvent):
            item = self._value(event, (*place, len(items)))
            unquoted = flow and isinstance(event, yaml.ScalarEvent) and not event.style
            if isinstance(event, yaml.ScalarEvent):
                self._check_colon(event)
            if unquoted and item and (comma := re.search(r"\w\s*([،，、])\s*\w", item)):
                raise self._error(
                    event,
                    f"`{item}` is one item, because YAML does not part a list at `{comma[1]}`. "
                    "Use `,` between items, or put quotes around the item.",
                )
            if item is not None:
                items.append(item)
        return items

    def _mapping(self, place: Place) -> dict[str, Any]:
        pairs: dict[str, Any] = {}
        while not isinstance(event := next(self.events), yaml.MappingEndEvent):
            if not isinstance(event, yaml.ScalarEvent):
                raise self._error(event, "a key must be plain text. Put quotes around it.")
            if event.value in pairs:
                raise self._error(
                    event, f"`{event.value}` is given twice. Is a `-` missing before it?"
                )
            self.lines[(*place, event.value)] = event.start_mark.line + 1  # type: ignore[union-attr]
            pairs[event.value] = self._value(next(self.events), (*place, event.value))
            if pairs[event.value] is None or event.value[:1].isspace():
                self._check_colon(event, is_key=True)
        return {key: value for key, value in pairs.items() if value is not None}
