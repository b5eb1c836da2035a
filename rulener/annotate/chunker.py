"""Base phrases, from regular expressions over tags such as `<DET>?(?<head><NOUN|PROPN>)<ADJ>*`."""

from dataclasses import dataclass

import numpy as np
import regex
from numpy.typing import NDArray

from rulener.arrays import Columns
from rulener.text.alphabet import REGEX_SECONDS
from rulener.text.letters import Tokens, to_text

_FIRST_SYMBOL = 0xE000
_TAG = regex.compile(r"(?<!\?P?)<([^<>]+)>")


@dataclass
class Chunks(Columns):
    """Ranges of words, with the number of each one's label and its head word."""

    first: NDArray
    stop: NDArray
    label: NDArray
    head: NDArray


class Chunker:
    """`tags` are the tagger's, as `NOUN` or `NOUN Ezafe=Yes|Number=Plur`."""

    def __init__(self, patterns: dict[str, str], tags: list[str]) -> None:
        self.labels = list(patterns)
        traits = [set(tag.replace("|", " ").split()) for tag in tags]

        def symbols(found: regex.Match[str]) -> str:
            wanted = [set(choice.split()) for choice in found[1].split("|")]
            fits = [n for n, has in enumerate(traits) if any(want <= has for want in wanted)]
            return "[\0" + "".join(chr(_FIRST_SYMBOL + number) for number in fits) + "]"

        choices = [f"(?<c{n}>{_TAG.sub(symbols, p)})" for n, p in enumerate(patterns.values())]
        self._pattern = regex.compile("|".join([*choices, "(?<head>(?!))"]), regex.VERBOSE)
        self._numbers = {f"c{number}": number for number in range(len(patterns))}

    def _label(self, found: regex.Match[str]) -> int:
        return next(number for group, number in self._numbers.items() if found.start(group) >= 0)

    def __call__(self, words: Tokens, tags: NDArray) -> Chunks:
        breaks = words.sentences[1:]
        text = to_text(np.insert(tags + _FIRST_SYMBOL, breaks, ord("\n")))
        rows = [
            (*found.span(), self._label(found), found.start("head"))
            for found in self._pattern.finditer(text, timeout=REGEX_SECONDS)
            if found[0]
        ]
        first, stop, label, head = np.array(rows, np.intp).reshape(-1, 4).T
        shift = (breaks + np.arange(len(breaks))).searchsorted(first)
        return Chunks(first - shift, stop - shift, label, np.maximum(head, first) - shift)
