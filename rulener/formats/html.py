"""Documents as one page that needs no script, font or file from elsewhere."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from html import escape
from importlib.resources import files
from itertools import pairwise

import regex

from rulener.document import Document, Entity
from rulener.formats.writer import Writer

_HUES = 12
_HUE_OF = {"PER": 7, "LOC": 4, "ORG": 1, "DATE": 9, "TIME": 6, "MONEY": 2, "PERCENT": 11}
_FREE_HUES = [hue for hue in range(_HUES) if hue not in _HUE_OF.values()]
_SAMPLE = 2000
_LISTED_IN_DETAILS = 4
_LIT_CHAINS = 200
# A parser would drop a NUL and turn CR into LF, and offsets into the text would then be wrong.
_KEPT = str.maketrans({"\0": "\ufffd", "\r": "&#13;"})
_HEAD = """\
<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Entities</title>
"""


class HtmlWriter(Writer):
    """The legend is written last, when the counts are known. The style sheet puts it on top."""

    def begin(self) -> None:
        self._counts: Counter[str] = Counter()
        self._chains = 0
        self.emit_text(f'{_HEAD}<style>\n{style_sheet()}</style>\n<body class="rulener page">\n')

    def write(self, document: Document) -> None:
        self._counts.update(entity.label for entity in document.entities)
        self._chains = max(self._chains, len(document.chains or ()))
        self.emit_text(article(document))

    def end(self) -> None:
        lit = _chain_styles(self._chains)
        self.emit_text(f"{legend(self._counts)}\n<style>{lit}</style>\n</body>\n</html>\n")


def fragment(document: Document) -> str:
    """One document with its legend and styles, for a notebook or another page."""
    styles = style_sheet() + _chain_styles(len(document.chains or ()))
    counts = Counter(entity.label for entity in document.entities)
    return f'<div class="rulener"><style>{styles}</style>{legend(counts)}{article(document)}</div>'


def style_sheet() -> str:
    return files(__package__).joinpath("html.css").read_text("utf-8")


def hue(label: str) -> str:
    """The class that colours a label."""
    other = _FREE_HUES[zlib.crc32(label.encode(errors="replace")) % len(_FREE_HUES)]
    return f"h{_HUE_OF.get(label, other)}"


def legend(counts: Counter[str]) -> str:
    items = [
        f'<li class="{hue(label)}"><bdi>{escape(label)}</bdi> <b>{count:,}</b></li>'
        for label, count in counts.most_common()
    ]
    return f'<ul class="legend">{"".join(items) or "<li>No entities</li>"}</ul>'


def article(document: Document) -> str:
    title = f"<h2><bdi>{escape(document.id)}</bdi></h2>" if document.id else ""
    script = _script(document.text)
    chains = "".join(
        f'<li class="c{number}">'
        + " · ".join(f"<bdi>{escape(mention.text)}</bdi>" for mention in chain)
        + "</li>"
        for number, chain in enumerate(document.chains or (), 1)
    )
    text = f'<div class="text" {script}>{"".join(_marked(document))}</div>'
    listed = f'<ol class="chains" {script}>{chains}</ol>' if chains else ""
    return f"<article>{title}{text}{listed}</article>\n"


def _script(text: str) -> str:
    """The direction of most letters, which `dir=auto` would take from the first one alone.

    The language only chooses among fonts and letter shapes.
    """

    def count(letters: str) -> int:
        return len(regex.findall(letters, text[:_SAMPLE]))

    if 2 * count(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]") <= count(r"\p{L}"):
        return 'dir="ltr" lang="zh"' if count(r"\p{Han}") else 'dir="ltr" lang=""'
    language = "fa" if count("[پچژگکی]") > count("[يكةإ]") else "ar" * bool(count(r"\p{Arabic}"))
    return f'dir="rtl" lang="{language}"'


def _marked(document: Document) -> Iterator[str]:
    """Mentions nest and may cross entities, so they are drawn piece by piece inside the marks."""
    text = document.text
    opening: dict[int, Entity] = {}
    free = 0
    for entity in sorted(document.entities, key=lambda each: (each.start, -each.end)):
        if free <= entity.start < entity.end <= len(text):
            opening[entity.start], free = entity, entity.end
    closing = {entity.end for entity in opening.values()}
    begun, ended = defaultdict(list), defaultdict(list)
    for number, chain in enumerate(document.chains or (), 1):
        for mention in chain:
            begun[mention.start].append(number)
            ended[mention.end].append(number)
    inside: Counter[int] = Counter()
    for start, end in pairwise(sorted({0, len(text), *opening, *closing, *begun, *ended})):
        if start in opening:
            yield _opening_tag(opening[start])
        inside += Counter(begun.get(start, ()))
        piece = escape(text[start:end], quote=False).translate(_KEPT)
        classes = " ".join(f"c{number}" for number in inside)
        yield f'<span class="mention {classes}">{piece}</span>' if inside else piece
        if end in closing:
            yield "</mark>"
        for number in ended.get(end, ()):
            yield f'<sub class="c{number}" data-chain="{number}"></sub>'
        inside -= Counter(ended.get(end, ()))


def _opening_tag(entity: Entity) -> str:
    data = {"label": entity.label, "start": entity.start, "end": entity.end}
    data["details"] = "\n".join(_details(entity))
    attributes = " ".join(f'data-{key}="{escape(str(value))}"' for key, value in data.items())
    return f'<mark class="{hue(entity.label)}" tabindex="0" {attributes}>'


def _details(entity: Entity) -> Iterator[str]:
    def pairs(items: dict) -> str:
        # Each value is isolated, so that right-to-left ones keep their places in the line.
        return ", ".join(f"{key} \u2068{value}\u2069" for key, value in items.items() if value)

    yield " · ".join(filter(None, [entity.label, f"{entity.score:.2f}", entity.source]))
    if entity.id and not entity.entries:
        yield pairs({"id": entity.id})
    if entity.value:
        yield pairs(entity.value)
    for entry in entity.entries[:_LISTED_IN_DETAILS]:
        if more := pairs({k: v for k, v in entry.items() if k not in ("name", "label")}):
            yield more
    if len(entity.entries) > _LISTED_IN_DETAILS:
        yield f"{len(entity.entries)} entries in all"
    for part in entity.parts[:_LISTED_IN_DETAILS] if not entity.value else ():
        yield pairs({part.label: part.text, "id": part.id})


def _chain_styles(count: int) -> str:
    """Pointing at a mention lights up its chain."""
    return "".join(
        f".rulener article:has(.c{number}:hover) .c{number}{{background:#fd46}}"
        for number in range(1, min(count, _LIT_CHAINS) + 1)
    )
