"""The words and affixes that mark a label's names in a labelled corpus."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import sqrt
from typing import NamedTuple

from rulener.authoring.wordlist import LabelledWords

Cue = tuple[str, ...]


class Place(NamedTuple):
    """Where a keyword stands: whether in the name, and on which sides the name goes on."""

    inside: bool
    left: bool
    right: bool
    affix: bool = False


PLACES = {
    "before": Place(inside=False, left=False, right=True),
    "first": Place(inside=True, left=False, right=True),
    "inside": Place(inside=True, left=True, right=True),
    "last": Place(inside=True, left=True, right=False),
    "after": Place(inside=False, left=True, right=False),
    "prefix": Place(inside=True, left=False, right=True, affix=True),
    "suffix": Place(inside=True, left=True, right=False, affix=True),
}
_AFFIX_SIZES = (2, 3, 4, 5)
_SHORTEST_STEM = 2
# Fewer different names than this make a lexicon entry, not a keyword.
LEAST_NAMES = 3


@dataclass
class Keyword:
    """`count` of its `occurrences` are at that `place` of a name of that `label`."""

    label: str
    place: str
    text: str
    count: int
    occurrences: int
    spans: list[tuple[int, int]] = field(repr=False, default_factory=list)

    @property
    def share(self) -> float:
        return self.count / self.occurrences


def confidence(hits: int, trials: int) -> float:
    """The low end of Wilson's 95% interval, so that 90 of 100 ranks above 3 of 3."""
    z = 1.96
    spread = z * sqrt(hits * (trials - hits) / trials + z * z / 4)
    return (hits + z * z / 2 - spread) / (trials + z * z)


def mine_keywords(corpus: LabelledWords, min_count: int, affixes: bool = True) -> list[Keyword]:
    """The keywords of every label, the surest first."""
    words = corpus.words
    hits: dict[tuple[str, str, Cue], set[int]] = defaultdict(set)
    names: dict[tuple[str, str, Cue], set[Cue]] = defaultdict(set)
    for (start, end), label in corpus.names.items():
        for place, at, cue in _cues(words, start, end, affixes):
            hits[label, place, cue].add(at)
            # An affix must recur in different words, and a word in different names.
            span = (at, at + 1) if PLACES[place].affix else (start, end)
            names[label, place, cue].add(tuple(words[slice(*span)]))
    kept = [key for key in hits if len(hits[key]) >= min_count and len(names[key]) >= LEAST_NAMES]
    starts = defaultdict(list)
    for at, word in enumerate(words):
        starts[word].append(at)
    affixed = defaultdict(list)
    for word in starts if affixes else ():
        for side in ("prefix", "suffix"):
            for affix in _affixes(word, side):
                affixed[side, affix].append(word)

    keywords = []
    for label, place, cue in kept:
        marked = sorted(hits[label, place, cue])
        if PLACES[place].affix:
            spans = [(at, at + 1) for word in affixed[place, cue[0]] for at in starts[word]]
            text = cue[0]
        else:
            spans = _occurrences(words, starts, cue)
            spellings = Counter(corpus.text(at, at + len(cue)) for at in marked[:20])
            text = spellings.most_common(1)[0][0]
        keywords.append(Keyword(label, place, text, len(marked), len(spans), spans))
    return sorted(keywords, key=lambda each: -confidence(each.count, each.occurrences))


def _cues(
    words: Sequence[str], start: int, end: int, affixes: bool
) -> Iterator[tuple[str, int, Cue]]:
    """The runs of one and two words around and in a name, and the affixes at its two ends."""
    for size in (1, 2):
        places = [("before", start - size), ("after", end)]
        if end - start > size:
            places += [("first", start), ("last", end - size)]
            places += [("inside", at) for at in range(start + 1, end - size)]
        for place, at in places:
            cue = tuple(words[max(at, 0) : at + size])
            if all(word[:1].isalpha() for word in cue):
                yield place, at, cue
    for side, at in (("prefix", start), ("suffix", end - 1)) if affixes else ():
        yield from ((side, at, (affix,)) for affix in _affixes(words[at], side))


def _affixes(word: str, side: str) -> list[str]:
    sizes = [size for size in _AFFIX_SIZES if len(word) - size >= _SHORTEST_STEM and word.isalpha()]
    return [word[:size] if side == "prefix" else word[-size:] for size in sizes]


def _occurrences(
    words: Sequence[str], starts: dict[str, list[int]], cue: Cue
) -> list[tuple[int, int]]:
    """Sought from the rarer word, since one of a pair is often among the commonest."""
    offset = min(range(len(cue)), key=lambda number: len(starts[cue[number]]))
    spans = ((at - offset, at - offset + len(cue)) for at in starts[cue[offset]])
    return [(start, end) for start, end in spans if tuple(words[start:end]) == cue]
