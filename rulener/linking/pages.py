"""The page on which each entity starts."""

from bisect import bisect_right

import regex

from rulener.document import Document
from rulener.errors import RulenerError
from rulener.linking.settings import PageMark

Starts = list[tuple[int, str | None]]
_SECONDS = 5
_FORM_FEED = regex.compile("\f")


class Pages:
    def __init__(self, marks: list[PageMark]) -> None:
        self._marks = [(regex.compile(mark.find), mark.stands) for mark in reversed(marks)]

    def assign(self, document: Document) -> None:
        starts = document.pages or self.starts(document.text)
        if not starts:
            for entity in document.entities:
                entity.page = None
            return
        offsets, pages = [offset for offset, _ in starts], [None, *(page for _, page in starts)]
        for entity in document.entities:
            entity.page = pages[bisect_right(offsets, entity.start)]

    def starts(self, text: str) -> Starts:
        """The offset at which each page starts, with its number. Printed numbers go first."""
        for pattern, stands in self._marks:
            if found := _find(pattern, text):
                offsets, pages = [mark.end() for mark in found], list(map(_number, found))
                if stands == "after":
                    offsets, pages = [0, *offsets], [*pages, None]
                return list(zip(offsets, pages, strict=True))
        if "\f" not in text:
            return []
        offsets = [0, *(feed.end() for feed in _FORM_FEED.finditer(text))]
        return [(offset, str(number)) for number, offset in enumerate(offsets, 1)]


def _find(pattern: regex.Pattern[str], text: str) -> list[regex.Match[str]]:
    try:
        return list(pattern.finditer(text, timeout=_SECONDS + len(text) / 1e6))
    except TimeoutError:
        message = f"the page mark `{pattern.pattern}` of linking.yaml takes too long. Simplify it."
        raise RulenerError(message) from None


def _number(mark: regex.Match[str]) -> str | None:
    """`volume:page`. Zero stands for a number that is not known."""
    groups = mark.groupdict("")
    volume, page = groups.get("volume", "").lstrip("0"), groups["page"].lstrip("0")
    return (f"{volume}:{page}" if volume else page) if page else None
