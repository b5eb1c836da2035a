"""Laying another tool's results over a gold corpus whose spacing or documents differ."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

import regex

from rulener.document import Document
from rulener.errors import RulenerError

# Tokenisers drop invisible characters, a stray tatweel and the underscores of a hashtag.
_WORD = regex.compile(r"[^\s\x1c-\x1f_\u0640\p{Default_Ignorable_Code_Point}]+")


def align_entities(gold: Sequence[Document], found: Sequence[Document]) -> list[Document]:
    """Copies of the gold documents with the entities of `found`.

    Both must have the same characters in the same order, white space aside.
    """
    if [document.text for document in gold] == [document.text for document in found]:
        return list(found)
    ours, theirs = _Letters(gold), _Letters(found)
    if ours.text != theirs.text:
        pairs = enumerate(zip_longest(ours.text, theirs.text))
        at = next(index for index, (one, other) in pairs if one != other)
        place = gold[ours.locate(min(at, len(ours.text) - 1))[0]].id if ours.text else "the start"
        raise RulenerError(
            f"The predicted text differs from the gold text at {place}: "
            f"`{theirs.text[at : at + 20]}` for `{ours.text[at : at + 20]}`."
        )
    aligned = [Document(document.text, id=document.id) for document in gold]
    for index, document in enumerate(found):
        for entity in document.entities:
            home, start = ours.locate(theirs.count_before(index, entity.start))
            last_home, last = ours.locate(theirs.count_before(index, entity.end - 1))
            text = aligned[home].text
            end = last + 1 if last_home == home else len(text)
            aligned[home].entities.append(
                replace(entity, start=start, end=end, text=text[start:end])
            )
    return aligned


class _Letters:
    """A corpus without its white space, and where each of its words stands in both."""

    def __init__(self, documents: Sequence[Document]) -> None:
        self.places: list[tuple[int, int]] = []
        self.counts: list[int] = []
        words, count = [], 0
        for index, document in enumerate(documents):
            for word in _WORD.finditer(document.text):
                self.places.append((index, word.start()))
                self.counts.append(count)
                words.append(word[0])
                count += len(word[0])
        self.text = "".join(words)

    def count_before(self, document: int, offset: int) -> int:
        word = bisect_left(self.places, (document, offset + 1)) - 1
        end = self.counts[word + 1] if word + 1 < len(self.counts) else len(self.text)
        return min(self.counts[word] + offset - self.places[word][1], end - 1)

    def locate(self, count: int) -> tuple[int, int]:
        word = bisect_right(self.counts, count) - 1
        document, start = self.places[word]
        return document, start + count - self.counts[word]
