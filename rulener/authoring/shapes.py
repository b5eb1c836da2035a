"""From keywords to the shapes of rules: how far from a keyword its names reach."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from rulener.authoring.keywords import LEAST_NAMES, PLACES, Keyword, confidence
from rulener.authoring.wordlist import LabelledWords

_REACHES = (1, 2, 3, 4, 6)
_STOP_WORDS = 150
# A stop word is inside the label's names in less than this share of its uses.
_RARELY_INSIDE = 0.02
_KEYWORDS_A_RULE = 40
# Keywords at least this precise get rules of their own, so that weaker ones do not dilute them.
SURE = 0.9


@dataclass
class Shape:
    """Keywords whose names go on for up to `reach` words, or until a stop word."""

    label: str
    place: str
    reach: int
    sure: bool
    keywords: list[Keyword] = field(default_factory=list)


def stop_words(corpus: LabelledWords) -> dict[str, dict[str, str]]:
    """For each label, the words that often border its names and are hardly ever in them.

    Each is given as it is folded and as it is written.
    """
    words, uses = corpus.words, Counter(corpus.words)
    inside: dict[str, Counter[str]] = defaultdict(Counter)
    beside: dict[str, Counter[str]] = defaultdict(Counter)
    seen_at = {}
    for (start, end), label in corpus.names.items():
        inside[label].update(words[start:end])
        for at in (start - 1, end):
            beside[label][words[at]] += 1
            seen_at[words[at]] = at
    stops = {}
    for label, neighbours in beside.items():
        outside = [
            word
            for word, count in neighbours.most_common()
            if count > 1 and word.isalpha() and inside[label][word] < _RARELY_INSIDE * uses[word]
        ]
        stops[label] = {w: corpus.text(seen_at[w], seen_at[w] + 1) for w in outside[:_STOP_WORDS]}
    return stops


def fit_shapes(
    corpus: LabelledWords,
    keywords: list[Keyword],
    stops: dict[str, dict[str, str]],
    min_count: int,
    min_precision: float,
) -> list[Shape]:
    """Give each keyword its best reach, and keep it if it finds names that no surer one does."""
    fits = []
    for keyword in keywords:
        # A keyword's rule is right only where the keyword is, so the rest need no trial.
        if keyword.share >= min_precision:
            trials = _trials(corpus, keyword, stops[keyword.label])
            reach, right, count = max(trials, key=lambda t: confidence(len(t[1]), t[2] or 1))
            names = {tuple(corpus.words[start:end]) for start, end in right}
            if len(names) >= LEAST_NAMES and len(right) >= min_precision * count:
                fits.append((confidence(len(right), count), keyword, reach, right, count))
    shapes: dict[tuple[str, str, int, bool], Shape] = {}
    covered: set[tuple[int, int]] = set()
    for _, keyword, reach, right, count in sorted(fits, key=lambda fit: -fit[0]):
        if len(right - covered) >= min_count:
            key = (keyword.label, keyword.place, reach, len(right) >= SURE * count)
            shape = shapes.setdefault(key, Shape(*key))
            if len(shape.keywords) < _KEYWORDS_A_RULE:
                shape.keywords.append(keyword)
                covered |= right
    return list(shapes.values())


def _trials(
    corpus: LabelledWords, keyword: Keyword, stops: dict[str, str]
) -> Iterator[tuple[int, set[tuple[int, int]], int]]:
    """For each reach: the names that the keyword's rule would get right, and how many it finds."""
    place = PLACES[keyword.place]

    def run(at: int, step: int) -> int:
        words, length = corpus.words, 0
        while length < _REACHES[-1] and words[at][:1].isalnum() and words[at] not in stops:
            at, length = at + step, length + 1
        return length

    runs = []
    for start, end in keyword.spans:
        left = run(start - 1, -1) if place.left else 0
        right = run(end, 1) if place.right else 0
        if place.affix or (bool(left), bool(right)) == (place.left, place.right):
            if not place.inside:
                start = end = end if place.right else start
            runs.append((start, end, left, right))
    # A word with an affix may be a name by itself.
    for reach in (0, *_REACHES) if place.affix else _REACHES:
        found = {(a - min(left, reach), z + min(right, reach)) for a, z, left, right in runs}
        yield reach, {span for span in found if corpus.names.get(span) == keyword.label}, len(found)
