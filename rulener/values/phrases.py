"""Finds the captures in the text of a date or a time, so that no rule has to.

A text is a row of phrases, in any order, that leaves no word over and says nothing twice. A phrase
is a regex over words: `<role>` is a word that can play the role, and `(name: …)` is a capture.
"""

import re

from rulener.values.words import Memo, Vocabulary, Words

Spans = dict[str, tuple[int, int]]

_WORDS = "<number|scale> (?: <and>? <number|scale> | (?<=<ones>) <small> (?=<ones|mark.year>) )*"
_NUMBER = f"(?: <digits> (?!<digits>) <filler>?? | {_WORDS} )"
_COUNT = "<digits|number|scale> (?: <and>? <number|scale> | (?<=<scale>) <and>? <digits> )*"
_HOUR = "(?: <small> | <tens> <and> <ones> | <number|scale>{1,3} (?!<teens|scale>) )"
_MINUTES = f"(?: <minutes> | {_NUMBER} (?=<mark.minute>) )"
_BEFORE_MONTH = "<unit.day|unit.month|gone|separator|filler>* (?=<month>)"

_TIMES = (
    "<unit.hour>? (clock: <small> (?: <colon> <pair> ){1,2} ) <mark.hour|mark.minute>?",
    "<unit.hour> (clock: <small> (?: <separator|pause> <digits> ){1,2} ) <mark.minute>?",
    "(clock: <small> <separator|pause> <digits> ) (?=<period>)",
    f"<unit.hour>? (to: {_MINUTES} ) <mark.minute>? <until> <unit.hour>? (hour: {_HOUR} )",
    f"<less> (to: {_MINUTES} ) <mark.minute>? (hour: {_HOUR} ) <mark.hour>",
    f"<unit.hour>? (hour: {_HOUR} ) <mark.hour>? <less> (to: <minutes> | {_NUMBER} )"
    " <mark.minute>?",
    f"<unit.hour>? (hour: {_HOUR} ) <and>? (to: {_MINUTES} ) <mark.minute>? <less>",
    f"<unit.hour>? (hour: {_HOUR} ) <and|mark.hour> (minute: {_MINUTES} ) <mark.minute>?"
    f" (?: <and>? (second: {_NUMBER} ) <mark.second> )?",
    f"(hour: {_HOUR} ) <mark.hour> (minute: {_NUMBER} )?",
    f"<unit.hour> (hour: {_HOUR} )",
    f"(hour: {_HOUR} ) (?=<period>)",
    f"(?<=<period>) (hour: {_HOUR} ) $",
    "(period: <period>+ )",
    "(?<=<digits>) <period> $",
)
_DATES = (
    f"(count: {_COUNT} ) (?!<mark.day>) (unit: <unit> )"
    " (relative: <direction.ago|direction.later> )",
    "(relative: <direction.ago|direction.later> ) (unit: <unit> ) (count: <ones> ) $",
    f"(relative: <direction.ago|direction.later> ) (count: {_COUNT} )? (unit: <unit> )",
    f"(stretch: {_COUNT} ) (unit: <unit> ) (relative: <direction.last|direction.next> )",
    "(date: <digits> <separator> <digits> <separator> <digits> )",
    "(year: <long> ) (?!<to>) <separator> (month: <small> ) (?!<separator>)",
    "(month: <month> (?: <separator|pause|mark.month|unit.month>? <month> )? ) <unit.month>?",
    f"(leap: <leap> )? (month: {_NUMBER} | <day> ) <mark.month>",
    "(leap: <leap> ) (?=<month>)",
    f"<unit.day>? (day: {_NUMBER} | <day> ) {_BEFORE_MONTH}",
    f"(day: <unit.day> ) <gone> {_BEFORE_MONTH}",
    f"(remaining: {_NUMBER} | <unit.day> ) <unit.day>? <left>",
    f"(day: {_NUMBER} ) <mark.day>",
    f"(?<=<mark.month>) (era2: <era> )? (day: {_NUMBER} ) <mark.day>? (?!<mark>)",
    "(?<=<month>) (day: <small> ) <pause>? (?=<long>)",
    f"(year: {_NUMBER} | <day> ) <mark.year>",
    f"(?:<unit.year> | (?<=<month|name|part>) | (?<=<month><unit.month>)) (year: {_NUMBER} )",
    f"(year: <long> | {_NUMBER} (?=<era>) )",
    f"<unit.decade> (decade: {_NUMBER} ) | (decade2: {_NUMBER} ) <mark.decade>",
    f"<unit.century> (century: {_NUMBER} ) | (century2: {_NUMBER} ) <mark.century>",
    f"^ (duration: {_COUNT} ) (unit: <unit> ) $",
    f"(months: {_COUNT} ) <unit.month> (?: (part: <part|ones> ) | (?=<unit.year|relative|long>) )",
    f"(?: (?<=<unit.day>) (?=<small>) | (?<=<weekday>) ) (day: {_NUMBER} ) $",
    f"(day: {_NUMBER} ) (?=<unit.month><direction>)",
    "(unit: <unit> ) (era2: <era> )? (relative: <direction> )",
    "<unit.week|unit.decade> <ones|part> (?= <unit.month>? <month> )",
    "(relative: <direction> ) (unit: <unit> )",
    "(relative: <relative|direction> )",
    "(weekday: <weekday> )",
    "(name: <name> )",
    "(part: <part.half> <ones|part>? | <part>+ )",
    "(era: <era|reign>+ )",
    "(era3: <era> )",
    "<unit.day|unit.month|unit.year|mark.month|mark.day|pause|filler>",
    f"(number: {_NUMBER} ) $",
)
# What a regex cannot call its groups.
_NAMES = {"to": "minutes-to", "decade2": "decade", "century2": "century"}


class Phrases:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._shapes = vocabulary.shapes
        self._classes = Memo(self._class_of)
        self._patterns = Memo(self._compile)
        # Texts of one shape are many, so the patterns seldom run.
        self._spans = Memo(lambda key: self._find(*key))

    def captures(self, words: Words, time: bool) -> dict[str, Words] | None:
        spans = self._spans["".join([word.shape for word in words]), time]
        return {name: words[start:end] for name, (start, end) in spans.items()} if spans else None

    def _find(self, shape: str, time: bool) -> Spans | None:
        """The first reading, by the order of the phrases, that reaches the end."""
        phrases = _TIMES + _DATES if time else _DATES + _TIMES
        dead_ends = set()

        def read(at: int, found: Spans) -> Spans | None:
            if at == len(shape):
                return found
            if (state := (at, frozenset(found))) in dead_ends:
                return None
            dead_ends.add(state)
            for phrase in phrases:
                match = self._patterns[phrase].match(shape, at)
                if match and match.end() > at:
                    groups = (name for name, text in match.groupdict().items() if text)
                    new = {_NAMES.get(name, name): match.span(name) for name in groups}
                    if found.keys().isdisjoint(new) and (done := read(match.end(), found | new)):
                        return done
            return None

        return read(0, {})

    def _compile(self, phrase: str) -> re.Pattern[str]:
        phrase = re.sub(r"<([a-z.|]+)>", lambda match: self._classes[match[1]], phrase)
        return re.compile(re.sub(r"\((\w+):", r"(?P<\1>", phrase).replace(" ", ""))

    def _class_of(self, roles: str) -> str:
        """`!` is no word's shape, and keeps the class valid in a pack that lacks the roles."""
        wanted = roles.split("|")
        return f"[!{''.join(s for own, s in self._shapes.items() if not own.isdisjoint(wanted))}]"
