"""YAML read as plain strings with line numbers, then checked against a typed structure."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec
import yaml

from rulener.errors import RulenerError, suggestion
from rulener.files import read_text

T = TypeVar("T")
Place = tuple[str | int, ...]

MAX_CHARACTERS = 10_000_000
MAX_DEPTH = 40
MAX_VALUES = 1_000_000

_TOO_DEEP = f"nested past the limit of {MAX_DEPTH} levels."
_TYPE_NAMES = {
    "`object`": "`key: value` lines",
    "`array`": "a list",
    "`str`": "text",
    "`int`": "a whole number",
    "`float`": "a number",
    "`bool`": "true or false",
    "`str | array`": "text or a list",
    " | null": "",
}


@dataclass
class YamlFile(Generic[T]):
    """`data` is the typed content; `raw` is the same as dicts, lists and strings."""

    path: Path
    data: T
    raw: Any
    lines: dict[Place, int]

    def line(self, place: Place) -> int:
        while place and place not in self.lines:
            place = place[:-1]
        return self.lines.get(place, 1)

    def error(self, place: Place, message: str) -> RulenerError:
        return RulenerError(message, self.path, self.line(place))


def load_yaml(
    path: Path,
    shape: type[T],
    encoding: str | None = None,
    newest_format: int = 1,
    draft: str | None = None,
) -> YamlFile[T]:
    """`draft` is an editor's unsaved text, to be read in place of the file's."""
    text = read_text(path, encoding) if draft is None else draft
    if len(text) > MAX_CHARACTERS:
        raise RulenerError(
            f"over the limit of {MAX_CHARACTERS:,} characters. Move long lists to a lexicon.", path
        )
    builder = _Builder(path)
    try:
        raw = builder.build(text)
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark
        if "nesting depth" in str(error.problem):  # The parser reads ahead of our own count.
            raise RulenerError(_TOO_DEEP, path, mark.line + 1 if mark else None) from None
        raise RulenerError(
            f"not valid YAML: {error.problem}. Indent with spaces, and put quotes around text "
            "that holds any of : # * [ ] { }.",
            path,
            mark.line + 1 if mark else None,
        ) from None
    except yaml.YAMLError as error:
        raise RulenerError(f"not valid YAML: {str(error).splitlines()[0]}.", path) from None
    file: YamlFile[Any] = YamlFile(Path(path), None, raw, builder.lines)
    # Checked first, since a newer file's keys would otherwise be reported as misspelt.
    version = str(raw.get("format", "")) if isinstance(raw, dict) else ""
    if version.isdecimal() and float(version) > newest_format:
        raise file.error(
            ("format",),
            f"the file has format {version}, and this rulener reads up to {newest_format}. "
            "Upgrade rulener.",
        )
    try:
        file.data = msgspec.convert(raw, shape, strict=False)
    except msgspec.ValidationError as error:
        raise _explain(file, shape, str(error)) from None
    return file


class _Builder:
    """Builds from the parser's events, so that limits apply before anything deep is made."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.lines: dict[Place, int] = {}
        self.anchors: dict[str, tuple[Any, int, int]] = {}
        self.values = 0
        self.deepest = 0

    def build(self, text: str) -> Any:
        self.events = yaml.parse(text, Loader=yaml.CBaseLoader)
        documents = []
        for event in self.events:
            if isinstance(event, yaml.DocumentStartEvent):
                if (content := self._value(next(self.events), ())) is not None:
                    documents.append(content)
                if len(documents) > 1:
                    raise self._error(event, "a second `---` section. Put it in its own file.")
        return documents[0] if documents else {}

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
        return {key: value for key, value in pairs.items() if value is not None}


def _explain(file: YamlFile[Any], shape: type, message: str) -> RulenerError:
    """Turn msgspec's `cause - at $.path` into a line number and advice."""
    cause, _, path = message.partition(" - at `")
    place: Place = ()
    for key, index in re.findall(r"\.(\w+)|\[(\d+|\.\.\.)\]", path):
        if index == "...":
            break
        place += (key or int(index),)
    if unknown := re.search(r"unknown field `(.*)`", cause):
        advice = suggestion(unknown[1], _choices(shape, place))
        return file.error((*place, unknown[1]), f"unknown key `{unknown[1]}`. {advice}")
    if missing := re.search(r"missing required field `(.*)`", cause):
        return file.error(place, f"`{missing[1]}` is missing. Add a line `{missing[1]}: …`.")
    if invalid := re.search(r"Invalid enum value '(.*)'", cause):
        advice = suggestion(invalid[1], _choices(shape, place))
        return file.error(place, f"`{invalid[1]}` is not allowed here. {advice}")
    for name, words in reversed(_TYPE_NAMES.items()):
        cause = cause.replace(name, words)
    keys = [key for key in place if isinstance(key, str)]
    subject = f"in `{keys[-1]}`" if keys else "at the top of the file"
    return file.error(place, f"{subject}: {cause[0].lower()}{cause[1:]}.")


def _choices(shape: type, place: Place) -> list[str]:
    """The keys, or the fixed values, that the structure allows at a place."""
    from msgspec import inspect

    kinds: list[Any] = [inspect.type_info(shape)]
    for key in (*place, None):
        kinds = [getattr(kind, "type", kind) for kind in kinds]
        kinds = [member for kind in kinds for member in getattr(kind, "types", [kind])]
        fields = {f.encode_name: f.type for kind in kinds for f in getattr(kind, "fields", [])}
        if isinstance(key, int):
            kinds = [kind.item_type for kind in kinds if hasattr(kind, "item_type")]
        elif key is not None:
            kinds = [fields[key]] if key in fields else []
    return [*fields, *(str(value) for kind in kinds for value in getattr(kind, "values", []))]
