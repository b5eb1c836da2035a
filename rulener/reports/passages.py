"""Where the paragraphs and sentences of a text end, found without running the engine."""

import regex

from rulener.pack import Pack

# Text with blank lines between its paragraphs is wrapped, unless its lines are longer than this.
_WRAPPED = 200
_BLANK_LINE = regex.compile(r"\S[^\S\n]*\n[^\S\n]*\n\s*\S")
_NEW_LINE = regex.compile("\n")
_WIDE = {"!": "！", "?": "？", ".": "．"}


class Passages:
    def __init__(self, pack: Pack) -> None:
        fold, tokens = pack.settings.fold, pack.settings.tokens
        self._breaks = list(map(regex.compile, fold.breaks))
        self._ignored = list(map(regex.compile, fold.ignore))
        signs = regex.escape("".join(sign + _WIDE.get(sign, "") for sign in tokens.sentence_ends))
        # A stop ends nothing in a number, after an initial or after an abbreviation.
        short = "|".join([r"[^\W\d\p{Han}]", *map(regex.escape, tokens.abbreviations)])
        stop = rf"(?<!\b(?:{short})\.)(?!(?<=\d\.)\d)"
        self._sentence_end = regex.compile(f"[{signs}]{stop}" if signs else "(?!)")

    def paragraph_ends(self, text: str) -> list[int]:
        ends = [found.start() for pattern in self._breaks for found in pattern.finditer(text)]
        if "\n" in text:
            wrapped = _BLANK_LINE.search(text)
            joins = {found.start() for each in self._ignored for found in each.finditer(text)}
            edges = [-1, *(found.start() for found in _NEW_LINE.finditer(text)), len(text)]
            for start, at, end in zip(edges, edges[1:], edges[2:], strict=False):
                long = max(at - start, end - at) > _WRAPPED
                if at not in joins and (not wrapped or long or not text[at:end].strip()):
                    ends.append(at)
        return sorted(ends)

    def sentence_ends(self, text: str) -> list[int]:
        stops = (found.start() for found in self._sentence_end.finditer(text))
        return sorted([*self.paragraph_ends(text), *stops])
