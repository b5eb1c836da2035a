"""Documents as one page that needs no script, font or file from elsewhere."""

import re
import zlib
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from html import escape
from importlib.resources import files
from itertools import pairwise
from operator import attrgetter

from rulener.document import Document, Entity, Span
from rulener.formats.writer import Writer

_HUES = 12
_HUE_OF = {"PER": 7, "LOC": 4, "ORG": 1, "DATE": 9, "TIME": 6, "MONEY": 2, "PERCENT": 11}
_FREE_HUES = [hue for hue in range(_HUES) if hue not in _HUE_OF.values()]
_LISTED_IN_DETAILS = 4
_KEPT_DETAILS = 50_000
# Characters of a block of lines. A browser lays out only the blocks that are in view.
_BLOCK = 3000
# Lighting a chain without a script makes a browser search the whole page at each move.
_LIT_CHAINS, _LIT_CHARACTERS = 200, 30_000

_RIGHT_TO_LEFT = re.compile(
    "[\u05d0-\u05ea\u0620-\u064a\u066e-\u06d3\u0710-\u08c9\ufb1d-\ufdfb\ufe70-\ufefc]+"
)
_HAN = "\u3400-\u9fff\U00020000-\U0003ffff"
_LEFT_TO_RIGHT = re.compile(f"[A-Za-z\u00c0-\u02af\u0370-\u058f\u0900-\u1fff\u3041-\ud7a3{_HAN}]+")
_CHINESE = re.compile(f"[{_HAN}]")
# Such as PageV01P003: a code in a line says nothing of its direction.
_CODE = re.compile(r"(?<![A-Za-z])[A-Za-z]+\d[A-Za-z\d]*")
_SPECIAL = re.compile("[&<>\0\r]")
_START, _END = attrgetter("start"), attrgetter("end")
_HEAD = """\
<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Entities</title>
"""


# An entity's opening tag, before and after its score and page, by all that decides it.
_Tags = dict[tuple[str | None, ...], tuple[str, str]]


class HtmlWriter(Writer):
    """The legend is written last, when the counts are known. The style sheet puts it on top."""

    def begin(self) -> None:
        self._counts: Counter[str] = Counter()
        self._tags: _Tags = {}
        self._chains = self._characters = 0
        self.emit_text(f'{_HEAD}<style>\n{style_sheet()}</style>\n<body class="rulener page">\n')

    def write(self, document: Document) -> None:
        for entity in document.entities:
            self._counts[entity.label] += 1
        if document.chains:
            self._chains = max(self._chains, len(document.chains))
        self._characters += len(document.text)
        self.emit_text(article(document, self._tags))

    def end(self) -> None:
        lit = _chain_styles(self._chains, self._characters)
        self.emit_text(f"{legend(self._counts)}\n<style>{lit}</style>\n</body>\n</html>\n")


def fragment(document: Document) -> str:
    """One document with its legend and styles, for a notebook or another page."""
    styles = style_sheet() + _chain_styles(len(document.chains or ()), len(document.text))
    counts = Counter(entity.label for entity in document.entities)
    return f'<div class="rulener"><style>{styles}</style>{legend(counts)}{article(document)}</div>'


@cache
def style_sheet() -> str:
    return files(__package__).joinpath("html.css").read_text("utf-8")


@lru_cache(256)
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


def article(document: Document, tags: _Tags | None = None) -> str:
    """Labels are drawn by the style sheet, so the text of `.text` is exactly the document's."""
    text, entities, tags = document.text, _outermost(document), {} if tags is None else tags
    quote = _quote if _SPECIAL.search(text) else str
    draw = _Mentions(document).draw if document.chains else lambda a, b: quote(text[a:b])
    title = f"<h2><bdi>{escape(document.id)}</bdi></h2>" if document.id else ""
    markup, drawn = [f'<article>{title}<div class="text">'], 0
    for at, end, script in _blocks(text, entities):
        markup.append(f"<p {script}>")
        first, drawn = drawn, bisect_left(entities, end, drawn, key=_START)
        for entity in entities[first:drawn]:
            before, after = _opening_tag(entity, tags)
            plain, name = draw(at, entity.start), draw(entity.start, at := entity.end)
            page = f" · page {escape(entity.page)}" if entity.page else ""
            markup.append(f"{plain}{before}{entity.score:.2f}{page}{after}{name}</mark>")
        markup.append(f"{draw(at, end)}</p>")
    markup.append(f"</div>{_chain_list(document) if document.chains else ''}</article>\n")
    return "".join(markup)


def _quote(text: str) -> str:
    # A parser would drop a NUL and turn CR into LF, and offsets into the text would then be wrong.
    return escape(text, quote=False).replace("\0", "\ufffd").replace("\r", "&#13;")


def _outermost(document: Document) -> list[Entity]:
    kept: list[Entity] = []
    free, size = 0, len(document.text)
    for entity in sorted(document.entities, key=lambda each: (each.start, -each.end)):
        if free <= entity.start < entity.end <= size:
            kept.append(entity)
            free = entity.end
    return kept


def _blocks(text: str, entities: list[Entity]) -> Iterator[tuple[int, int, str]]:
    """Runs of whole lines that share a direction, each with its `dir` and `lang`."""

    def line_end(at: int) -> int:
        """The next one that no entity runs over."""
        while at := text.find("\n", at) + 1:
            holder = bisect_right(entities, at, key=_END)
            if holder == len(entities) or entities[holder].start >= at:
                return at
        return len(text)

    end = 0
    while (start := end) < len(text):
        end = line_end(start + _BLOCK)
        block = text[start:end]
        rightwards = _RIGHT_TO_LEFT.search(block) is None
        if not rightwards and _LEFT_TO_RIGHT.search(block):
            at, known = start, None
            while at < end:
                own = _runs_rightwards(text[at : (after := line_end(at))])
                if own is not None and known is not None and own != known:
                    yield start, at, _script(text[start:at], known)
                    start = at
                at, known = after, known if own is None else own
            rightwards, block = bool(known), text[start:end]
        yield start, end, _script(block, rightwards)


def _runs_rightwards(line: str) -> bool | None:
    """By most of its letters, where `dir=auto` would go by the first. None if it has none."""
    if not (latin := _LEFT_TO_RIGHT.search(line) and _LEFT_TO_RIGHT.findall(_CODE.sub("", line))):
        return False if _RIGHT_TO_LEFT.search(line) else None
    return len("".join(latin)) >= len("".join(_RIGHT_TO_LEFT.findall(line)))


def _script(text: str, rightwards: bool) -> str:
    """The language only chooses among fonts and letter shapes."""
    if rightwards:
        return 'dir="ltr" lang="zh"' if _CHINESE.search(text) else 'dir="ltr" lang=""'
    persian = text.count("ی") + text.count("ک") > text.count("ي") + text.count("ك")
    return 'dir="rtl" lang="fa"' if persian else 'dir="rtl" lang="ar"'


def _opening_tag(entity: Entity, tags: _Tags) -> tuple[str, str]:
    key = (entity.text, entity.label, entity.source, entity.id, entity.name)
    if not entity.value and (known := tags.get(key)):
        return known
    label, details = escape(entity.label), escape("\n".join(_details(entity)))
    start = f'<mark class="{hue(entity.label)}" data-label="{label}"'
    tag = f'{start} data-details="{label} · ', f'{details}">'
    if len(tags) < _KEPT_DETAILS and not entity.value:
        tags[key] = tag
    return tag


def _details(entity: Entity) -> Iterator[str]:
    """The lines that follow the label and the score."""
    yield f" · {entity.source}" if entity.source else ""
    known: dict[str, object] = {"name": entity.name != entity.text and entity.name}
    known["id"] = len(entity.entries) != 1 and entity.id
    known["within"] = " › ".join([unit["name"] for unit in entity.within])
    rows = [known, entity.value or {}]
    rows += [{**entry, "name": "", "label": ""} for entry in entity.entries[:_LISTED_IN_DETAILS]]
    if not entity.value:
        rows += [{p.label: p.text, "id": p.id} for p in entity.parts[:_LISTED_IN_DETAILS]]
    for row in rows:
        # Each value is isolated, so that right-to-left ones keep their places in the line.
        if pairs := [f"{key} \u2068{value}\u2069" for key, value in row.items() if value]:
            yield ", ".join(pairs)
    if len(entity.entries) > _LISTED_IN_DETAILS:
        yield f"{len(entity.entries)} entries in all"


class _Mentions:
    """Mentions nest and may cross entities, so they are drawn piece by piece, in order."""

    def __init__(self, document: Document) -> None:
        self._text = document.text
        self._begun: dict[int, list[tuple[int, str]]] = defaultdict(list)
        self._ended: dict[int, list[tuple[int, str]]] = defaultdict(list)
        self._open: list[tuple[int, str]] = []
        for number, chain in enumerate(document.chains or (), 1):
            for mention in chain:
                self._begun[mention.start].append((number, _link(mention, chain)))
                self._ended[mention.end].append(self._begun[mention.start][-1])
        self._edges = sorted({*self._begun, *self._ended})

    def draw(self, start: int, end: int) -> str:
        inner = self._edges[bisect_right(self._edges, start) : bisect_left(self._edges, end)]
        markup = []
        for left, right in pairwise([start, *inner, end] if start < end else ()):
            self._open += self._begun.get(left, ())
            piece = _quote(self._text[left:right])
            if self._open:
                classes = " ".join(f"c{number}" for number, _ in self._open)
                piece = f'<span class="mention {classes}"{self._open[-1][1]}>{piece}</span>'
            markup.append(piece)
            for number, link in self._ended.get(right, ()):
                markup.append(f'<sub class="c{number}" data-chain="{number}"{link}></sub>')
                self._open.remove((number, link))
        return "".join(markup)


def _link(mention: Span, chain: list[Span]) -> str:
    """The attribute that says why a mention is in its chain, if the resolver said."""
    if (antecedent := getattr(mention, "antecedent", None)) is None:
        return ""
    why = f"{getattr(mention, 'reason', '')} ({getattr(mention, 'score', 1.0):.2f})"
    return f' title="Refers to \u2068{escape(chain[antecedent].text)}\u2069: {escape(why)}"'


def _chain_list(document: Document) -> str:
    items = [
        " · ".join(f"<bdi{_link(each, chain)}>{escape(each.text)}</bdi>" for each in chain)
        for chain in document.chains or ()
    ]
    script = _script(document.text, _runs_rightwards(document.text) is not False)
    listed = "".join(f'<li class="c{number}">{item}</li>' for number, item in enumerate(items, 1))
    return f'<ol class="chains" {script}>{listed}</ol>'


def _chain_styles(count: int, characters: int) -> str:
    """Pointing at a mention lights up its chain."""
    return "".join(
        f".rulener article:has(.c{number}:hover) .c{number}{{background:#fd46}}"
        for number in range(1, min(count, _LIT_CHAINS) + 1)
        if characters <= _LIT_CHARACTERS
    )
