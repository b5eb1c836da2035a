"""Scores of word segmentation and parts of speech, as the SIGHAN bakeoffs take them."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import accumulate, zip_longest

from rulener.document import Document, Token
from rulener.errors import RulenerError
from rulener.evaluation.entities import Counts

# Words by their offsets among the corpus's characters, white space aside.
_Words = dict[tuple[int, int], Token]


@dataclass(slots=True)
class WordScores:
    """`known` and `unknown` split the words by a word list, if one was given."""

    total: Counts = field(default_factory=Counts)
    known: Counts | None = None
    unknown: Counts | None = None


@dataclass(slots=True)
class PosScores:
    """`total` counts a word as correct when both its span and its tag are."""

    words: Counts = field(default_factory=Counts)
    total: Counts = field(default_factory=Counts)
    tags: dict[str, Counts] = field(default_factory=dict)

    @property
    def accuracy(self) -> float:
        """The share of right tags among the words that were cut right."""
        return self.total.correct / self.words.correct if self.words.correct else 0.0


def score_words(
    gold: Iterable[Document],
    found: Iterable[Document],
    known: Iterable[str] | None = None,
    fold: Callable[[str], str] = str,
) -> WordScores:
    """Score the tokens of `found`. It may be spaced and cut into documents differently.

    `known` is the vocabulary of the training data, which is compared after `fold`.
    """
    wanted, given = _paired_words(gold, found)
    scores = WordScores(_count(wanted, given))
    if known is not None:
        vocabulary = set(map(fold, set(known)))
        spellings = {word.text for words in (wanted, given) for word in words.values()}
        listed = {spelling for spelling in spellings if fold(spelling) in vocabulary}
        groups = _count_by(wanted, given, lambda word: "known" if word.text in listed else "")
        scores.known, scores.unknown = groups["known"], groups[""]
    return scores


def score_pos(gold: Iterable[Document], found: Iterable[Document]) -> PosScores:
    """Score the tagged tokens of `found`, which need not be cut as the gold ones are."""
    wanted, given = _paired_words(gold, found)
    if not any(word.pos for word in wanted.values()):
        raise RulenerError("The gold corpus has no parts of speech. Give a PKU or CoNLL-U file.")
    tags = _count_by(wanted, given, lambda word: word.pos)
    total = Counts(len(wanted), len(given), sum(counts.correct for counts in tags.values()))
    return PosScores(_count(wanted, given), total, dict(sorted(tags.items())))


def _count(wanted: _Words, given: _Words) -> Counts:
    return Counts(len(wanted), len(given), len(wanted.keys() & given.keys()))


def _count_by(wanted: _Words, given: _Words, group: Callable[[Token], str]) -> dict[str, Counts]:
    counts: dict[str, Counts] = defaultdict(Counts)
    for word in wanted.values():
        counts[group(word)].gold += 1
    for span, word in given.items():
        name = group(word)
        counts[name].found += 1
        counts[name].correct += span in wanted and group(wanted[span]) == name
    return counts


def _paired_words(gold: Iterable[Document], found: Iterable[Document]) -> tuple[_Words, _Words]:
    (ours, wanted), (theirs, given) = _words(gold), _words(found)
    if not wanted:
        raise RulenerError(
            "The gold corpus has no words. Give space-separated words, or a PKU or CoNLL-U file."
        )
    if ours != theirs:
        at = next(at for at, (one, other) in enumerate(zip_longest(ours, theirs)) if one != other)
        raise RulenerError(
            f"The predicted text differs from the gold text after `{ours[max(at - 20, 0) : at]}`: "
            f"`{theirs[at : at + 20]}` for `{ours[at : at + 20]}`. Give the same text in both."
        )
    return wanted, given


def _words(documents: Iterable[Document]) -> tuple[str, _Words]:
    letters, words, count = [], {}, 0
    for document in documents:
        before = list(accumulate((not c.isspace() for c in document.text), initial=count))
        words.update({(before[word.start], before[word.end]): word for word in document.tokens})
        letters += document.text.split()
        count = before[-1]
    return "".join(letters), words
