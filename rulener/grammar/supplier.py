"""What the compiled matcher asks of Python: a regex's verdict, and other models' spans."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache

import numpy as np
import regex
from numpy.typing import NDArray

from rulener.annotate.layers import Layers
from rulener.errors import RulenerError
from rulener.grammar.program import Program
from rulener.grammar.regexes import countdown
from rulener.grammar.steps import Annotated, TextRegex
from rulener.text.alphabet import REGEX_SECONDS
from rulener.text.constants import DIGIT, DOUBTFUL, LATIN
from rulener.text.passage import Passage

_WORD_END = r"(?!(?<=\p{L})\p{L}|(?<=\d)(?:[.٫٬]?\d|,\d{3}(?!\d)))"
_PARAGRAPH = regex.compile(".+")

# A capture's name, start and end.
Group = tuple[int, int, int]


class Supplier:
    """`layers` gives those of the passage that is being read."""

    def __init__(self, program: Program, passage: Passage, layers: Callable[[], Layers]) -> None:
        self._program, self._passage, self._layers = program, passage, layers
        self._groups: dict[int, dict[tuple[int, int], list[Group]]] = {}
        self._timed: list[str] = []
        self._seconds_left = countdown(0)

    def fits(self, number: int, start: int, end: int, rule: int) -> bool:
        test = self._program.regexes[number]
        word = self._passage.folded(start, end, test.exact, False)
        # Watching the clock costs more than the match, and the built-in patterns are bounded.
        if test.trusted:
            return bool(test.pattern.fullmatch(word))
        if self._timed is not self._passage.texts:
            self._timed, self._seconds_left = self._passage.texts, countdown(self._passage.size)
        with self._in_time(rule):
            return bool(test.pattern.fullmatch(word, timeout=self._seconds_left()))

    def spans(self, source: int, rule: int) -> Iterable[tuple[int, int]]:
        step = self._program.supplied[source - self._program.first_supplied]
        if isinstance(step, Annotated):
            starts, ends = _annotated(step, self._layers())
            return zip(starts.tolist(), ends.tolist(), strict=True)
        with self._in_time(rule):
            self._groups[source] = dict(self._matches(step))
        return self._groups[source]

    def groups(self, source: int, start: int, end: int) -> list[Group]:
        return self._groups[source].get((start, end), [])

    @contextmanager
    def _in_time(self, number: int) -> Iterator[None]:
        try:
            yield
        except TimeoutError:
            rule = self._program.rules[number]
            raise RulenerError(
                f"a regex of the rule `{rule.name}` ran past the limit of {REGEX_SECONDS:g} "
                "seconds. Bound its repeats, as in `{1,8}` for `+`.",
                rule.path,
                rule.line,
            ) from None

    def _matches(self, step: TextRegex) -> Iterator[tuple[tuple[int, int], list[Group]]]:
        """Those that start and end on the edges of words, with their named groups."""
        scan = self._layers().scan
        letters, cuts = scan.tokens.letters, scan.cuts
        (spaced, index), seconds_left = letters.spaced(step.exact), countdown(len(letters))
        # The letter at or after each place of the spaced text.
        letter = index.searchsorted(np.arange(len(spaced) + 1)).data
        opens, closes = (cuts.opens > DOUBTFUL).data, (cuts.closes > DOUBTFUL).data
        coded = (letters.kinds == LATIN) | (letters.kinds == DIGIT)
        inside = letters.mid_character.copy()
        inside[1:-1] |= coded[1:] & coded[:-1] & (letters.gaps[1:-1] == 0)
        names = [(self._program.capture_names[name], name) for name in step.pattern.groupindex]
        for paragraph in _PARAGRAPH.finditer(spaced):
            text, at = paragraph[0], letter[paragraph.start() :]
            for found in step.pattern.finditer(text, overlapped=True, timeout=seconds_left()):
                if not opens[start := at[found.start()]] or inside[start]:
                    continue
                if not closes[at[found.end()]]:
                    longer = _to_word_end(step.pattern)
                    found = longer.match(text, found.start(), timeout=seconds_left()) or found
                if start < (end := at[found.end()]) and closes[end] and not inside[end]:
                    groups = [(n, *found.span(name)) for n, name in names if found[name]]
                    yield (start, end), [(n, at[a], at[b]) for n, a, b in groups if at[a] < at[b]]


@cache
def _to_word_end(pattern: regex.Pattern[str]) -> regex.Pattern[str]:
    """The pattern, made to try its other choices where one stops inside a word or a number."""
    comment_end = "\n" * bool(pattern.flags & regex.VERBOSE)
    return regex.compile(f"(?:{pattern.pattern}{comment_end}){_WORD_END}", pattern.flags)


def _annotated(step: Annotated, layers: Layers) -> tuple[NDArray, NDArray]:
    annotator, words = layers.annotator, layers.words
    if step.layer == "word":
        return words.starts, words.ends
    if step.layer == "chunk":
        chunks = layers.chunks[np.isin(annotator.chunker.labels, step.names)[layers.chunks.label]]
        return words.bounds[chunks.first], words.bounds[chunks.stop]
    if step.layer == "pos":
        wanted = np.isin(annotator.pos_names, step.names)[layers.tags]
    else:
        wanted = np.isin(annotator.concepts, step.names)[layers.concepts]
    return words.starts[wanted], words.ends[wanted]
