"""Running text from the pieces between a file's tags, with white space as a reader sees it."""

import re

PARAGRAPH, LINE, SPACE = "\n\n", "\n", " "
# Where a line was wrapped: a space between words, and nothing in Chinese.
WRAP = "\r"
_STRENGTH = {"": 0, WRAP: 1, SPACE: 2, LINE: 3, PARAGRAPH: 4}
_PIECES = re.compile(r"([^ \t\r\n\f]+(?: [^ \t\r\n\f]+)*)|[ \t\r\n\f]+")
_UNSPACED = re.compile(
    "[\u3000-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U000323af]"
)


class Prose:
    def __init__(self) -> None:
        self.size = 0
        self._pieces: list[str] = []
        self._gap = ""
        self._joining = False

    def text(self) -> str:
        return "".join(self._pieces)

    def gap(self, kind: str) -> None:
        """Of the gaps between two words, the strongest counts. Indentation is part of a wrap."""
        if kind in (WRAP, SPACE) and self._gap in ("", WRAP, SPACE):
            self._gap = "" if self._joining else WRAP if self._gap == WRAP else kind
        elif _STRENGTH[kind] > _STRENGTH[self._gap]:
            self._gap = kind

    def join(self) -> None:
        """The word goes on, whatever white space stands around this place."""
        self._joining = True
        self._gap = "" if self._gap in (WRAP, SPACE) else self._gap

    def add(self, data: str) -> list[tuple[int, int, int]]:
        """Return each stretch that was copied: its offset in the text and in `data`, its size."""
        copied = []
        for found in _PIECES.finditer(data):
            if not (piece := found[1]):
                self.gap(WRAP if "\n" in found[0] else SPACE)
                continue
            gap = self._gap if self._pieces else ""
            if gap == WRAP:
                unspaced = _UNSPACED.match(self._pieces[-1][-1]) or _UNSPACED.match(piece)
                gap = "" if unspaced else SPACE
            self._pieces.append(gap + piece)
            copied.append((self.size + len(gap), found.start(), len(piece)))
            self.size += len(gap) + len(piece)
            self._gap, self._joining = "", False
        return copied
