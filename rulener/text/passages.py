"""Long texts in pieces of bounded size. Where a text is cut depends on that text alone."""

from collections.abc import Iterator

import regex

PASSAGE = 40_000

# Searched from the right, best kind of place first.
_PLACES = [
    regex.compile(pattern, regex.REVERSE)
    for pattern in (r"\n\r?\n", r"[.!?؟。！？]\r?\n", r"[!?؟。！？]|\w\w\.\s", r"\n", r"\s", r"\W")
]


def passages(text: str) -> Iterator[tuple[int, int]]:
    """The (start, end) of each piece. An empty text has one."""
    start = 0
    while len(text) - start > PASSAGE:
        limit = start + PASSAGE
        places = (place.search(text, start + PASSAGE // 2, limit) for place in _PLACES)
        end = next((found.end() for found in places if found), limit)
        yield start, end
        start = end
    yield start, len(text)
