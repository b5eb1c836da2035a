"""The index as one page: its data as JSON, and a script that draws the list, map and time line."""

import base64
import gzip
import hashlib
import re
from importlib.resources import files
from typing import Any

import msgspec

from rulener.formats.html import hue
from rulener.linking.headwords import Headwords

# How many characters are kept on each side of a mention.
CONTEXT = 80
_CUT_WORD = re.compile(r"^\S{0,20} ")


def land_outline() -> str:
    """Natural Earth's coasts as an SVG path: x is 50 × the longitude, y -50 × the latitude."""
    return gzip.decompress(files(__package__).joinpath("land.txt.gz").read_bytes()).decode()


def page(
    rows: list[dict[str, Any]], columns: list[str], contexts: list[list[Any]], headwords: Headwords
) -> str:
    def shown(document: str, page: str | None, before: str, name: str, after: str) -> list[Any]:
        if len(before) == CONTEXT:
            before = "…" + _CUT_WORD.sub(" ", before)
        if len(after) == CONTEXT:
            after = _CUT_WORD.sub(" ", after[::-1])[::-1] + "…"
        return [document, page, *map(headwords.without_markup, (before, name, after))]

    letters = {letter for row in rows for form in (row["name"], *row["forms"]) for letter in form}
    letters |= set(headwords.variants)
    data = {
        "columns": columns,
        "rows": [row | {"where": row["where"][:20]} for row in rows],
        "contexts": [[shown(*context) for context in kept] for kept in contexts],
        "hues": {label: 30 * int(hue(label)[1:]) for label in {row["label"] for row in rows}},
        # So that the search finds a name however it is typed.
        "folds": {each: to for each in sorted(letters) if (to := headwords.fold(each)) != each},
        "land": land_outline() if any("lat" in row for row in rows) else "",
    }
    template, style, script = (
        files(__package__).joinpath(f"page.{ending}").read_text("utf-8")
        for ending in ("html", "css", "js")
    )
    parts = {
        "STYLE": style,
        "SCRIPT": script,
        "HASH": base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        # No text can then end the element that holds it.
        "DATA": msgspec.json.encode(data, order="deterministic").decode().replace("<", "\\u003c"),
    }
    return re.sub(r"\{(STYLE|SCRIPT|HASH|DATA)\}", lambda found: parts[found[1]], template)
