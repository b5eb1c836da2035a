"""YAML read as plain strings with line numbers, then checked against a typed structure."""

import os
import re
import zlib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec

from rulener.errors import RulenerError, suggestion
from rulener.files import atomic_write, read_text
from rulener.files.folders import cache_folder, is_built_in

T = TypeVar("T")
Place = tuple[str | int, ...]

MAX_CHARACTERS = 10_000_000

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
    raw, lines = _parse_built_in(text, path) if is_built_in(path) else _parse(text, path)
    file: YamlFile[Any] = YamlFile(Path(path), None, raw, lines)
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
        from rulener.files.yaml_text import slip

        fault = _explain(file, shape, str(error))
        # With a mistyped colon, a key and its value are read as text.
        cause = "got `str`" in str(error) and slip(text, fault.line or 1)
        raise RulenerError(cause or fault.message, path, fault.line) from None
    return file


def _parse(text: str, path: Path) -> tuple[Any, dict[Place, int]]:
    from rulener.files.yaml_text import parse_yaml

    return parse_yaml(text, path)


def _parse_built_in(text: str, path: Path) -> tuple[Any, dict[Place, int]]:
    """Through the cache: importing and running the parser would be a tenth of a short run."""
    cache = cache_folder() / f"{zlib.crc32(os.fsencode(path)):08x}.rulener.msgpack"

    def checksum(packed: bytes) -> bytes:
        return zlib.crc32(packed, zlib.crc32(text.encode())).to_bytes(4)

    with suppress(OSError, msgspec.DecodeError):
        stored = cache.read_bytes()
        if stored[:4] == checksum(stored[4:]):
            return msgspec.msgpack.decode(stored[4:], type=tuple[Any, dict[Place, int]])
    packed = msgspec.msgpack.encode(parsed := _parse(text, path))
    with suppress(RulenerError), atomic_write(cache) as file:
        file.write(checksum(packed) + packed)
    return parsed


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
