"""A pack's `values.yaml` files as one vocabulary, which cuts a text into words with meanings."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeVar

from rulener.values.schema import ValuesFile

T = TypeVar("T")
Fold = Callable[[str], str]

_SEPARATOR = "\N{SYMBOL FOR RECORD SEPARATOR}"
# A dash with a space after it is kept so, since it is no minus.
_LETTERS_OR_SIGN = r"|[^\W\d_]+|[-–] |\S"
_DATE_CHUNKS = re.compile(r"\d{1,3}(?:[,٬]\d{3})+(?!\d)|\d+" + _LETTERS_OR_SIGN)
_AMOUNT_CHUNKS = re.compile(
    r"\d+(?:(?:[,،'’⁄]| ?[./٫٬] ?| ?[,،]? ?(?=\d{3}(?!\d)))\d+)*" + _LETTERS_OR_SIGN
)
# From here on, scripts have no spaces between their words.
UNSPACED = "\u2e80"
_MOST_CACHED = 20_000
# The role of a character that means nothing alone, but is half of a word that does.
INNER = frozenset(("inner",))
_UNKNOWN = frozenset(("unknown",))
_SILENT = frozenset(("filler", "anchor"))


class Memo(dict):
    """A function's results, looked up as fast as a dictionary's. It forgets all when it is full."""

    def __init__(self, function: Callable[[Any], Any]) -> None:
        self._function = function

    def __missing__(self, key: Any) -> Any:
        if len(self) >= _MOST_CACHED:
            self.clear()
        result = self[key] = self._function(key)
        return result


class Word:
    """`meanings` maps each role that the word can play to what it then means.

    Words with the same roles have the same `shape`, one character, for patterns to match.
    """

    __slots__ = ("meanings", "shape", "text")

    def __init__(self, text: str, meanings: dict[str, Any], shape: str) -> None:
        self.text = text
        self.meanings = meanings
        self.shape = shape


Words = Sequence[Word]


def meaning(words: Words, role: str) -> Any:
    """What the first word that can play the role means, or None."""
    for word in words:
        if role in word.meanings:
            return word.meanings[role]
    return None


class Vocabulary:
    """Where two files give one word different meanings in one role, the later file wins."""

    def __init__(self, files: Sequence[ValuesFile], fold: Fold) -> None:
        self.calendar = _last((file.calendar for file in files), "gregorian")
        self.week_starts = _last((file.week_starts for file in files), [1])
        self.short_last_place = _last((file.short_last_place for file in files), False)
        self.slash_is_decimal = _last((file.slash_is_decimal for file in files), False)
        self.point_groups = _last((file.point_groups for file in files), False)
        self.weekdays_by_week = _last((file.weekdays_by_week for file in files), False)
        self.years = [span for file in reversed(files) for span in file.years]
        self.shapes: dict[frozenset[str], str] = {}
        self._fold = fold
        self._cuts = Memo(self._cut)
        sizes: Any = (["small"], ["small", "pair"], ["pair"], ["long"], [])
        self._digit_shapes = [self._shape(dict.fromkeys(["digits", *size])) for size in sizes]
        self._unknown_shape = self._shape({"unknown": True})

        rows = [row for file in files for row in _rows(file)]
        spellings = self._fold_all([word for _, _, word in rows])
        meanings: dict[str, dict[str, Any]] = {}
        for (role, sense, _), spelling in zip(rows, spellings, strict=True):
            own = meanings.setdefault(spelling.replace(" ", ""), {})
            if role in ("number", "scale"):
                own.pop("number", None), own.pop("scale", None)
            own[role] = sense
        meanings.pop("", None)
        self._entries = {text: Word(text, own, self._shape(own)) for text, own in meanings.items()}
        self._starts = {text[:end] for text in meanings for end in range(1, len(text))}
        self._inner = {
            sign for text in meanings if len(text) == 2 for sign in text if sign > UNSPACED
        }
        self._pieces = dict(self._entries)
        # The words of a phrase must be cut out before they can be joined.
        phrases = " ".join(spelling for spelling in spellings if not spelling.isalpha())
        for chunk in _DATE_CHUNKS.findall(phrases):
            if not self._cut_letters(chunk):
                self._pieces[chunk] = Word(chunk, {"piece": True}, self._unknown_shape)
                self._starts.update(chunk[:end] for end in range(1, len(chunk)))
        self._long_forms: dict[str, list[Word]] = {}
        long_forms = list(dict.fromkeys(form for file in files for form in file.short_for))
        self._long_forms = {
            form: self._read(folded, _DATE_CHUNKS)
            for form, folded in zip(long_forms, self._fold_all(long_forms), strict=True)
        }

    def words(self, text: str, amount: bool = False) -> list[Word]:
        """The words of a text, without its fillers. In an `amount`, 1,200.5 is one word."""
        return self._read(self._fold(text).lower(), _AMOUNT_CHUNKS if amount else _DATE_CHUNKS)

    def roles(self, text: str) -> frozenset[str]:
        """The roles of a text's words; just `unknown` if one of them has none."""
        folded = self._fold(text).strip().lower()
        if entry := self._entries.get(folded):
            return frozenset(entry.meanings)
        if folded in self._inner:
            return INNER
        roles: set[str] = set()
        for word in self._read(folded, _DATE_CHUNKS):
            if "unknown" in word.meanings:
                return _UNKNOWN
            roles.update(word.meanings)
        return frozenset(roles)

    def _read(self, folded: str, chunks: re.Pattern[str]) -> list[Word]:
        pieces: list[Word] = []
        for chunk in chunks.findall(folded):
            pieces += self._cuts[chunk]
        words: list[Word] = []
        at, count = 0, len(pieces)
        while at < count:
            word = pieces[at]
            at += 1
            # The longest phrase wins, however it is spaced: ربيع الأول, سه شنبه, د.إ.
            text, end = word.text, at
            while end < count and text in self._starts:
                text += pieces[end].text
                end += 1
                if text in self._entries:
                    word, at = self._entries[text], end
            if "short" in word.meanings:
                words += self._long_forms.get(word.meanings["short"], ())
            elif not word.meanings.keys() <= _SILENT:
                words.append(word)
        return words

    def _cut(self, chunk: str) -> list[Word]:
        if chunk[0].isdecimal():
            # One digit, two up to 31, two more, three or four, or any other.
            size = len(chunk) if chunk.isdecimal() else 5
            size = 4 if size > 4 else 3 if size > 2 else size - (int(chunk) < 32)
            return [Word(chunk, {"digits": chunk}, self._digit_shapes[size])]
        if chunk[-1] == " ":
            return [self._entries.get("—") or self._unknown(chunk)]
        return self._cut_letters(chunk) or [self._unknown(chunk)]

    def _cut_letters(self, text: str) -> list[Word]:
        """The fewest known pieces, the longest first: و|ثلاث|مائة, 三|百|零|五."""
        pieces, size = self._pieces, len(text)
        if text in pieces:
            return [pieces[text]]
        spaced = max(text) < UNSPACED
        best: dict[int, list[Word]] = {0: []}
        for start in range(size):
            if start not in best:
                continue
            for end in range(start + 1, size + 1):
                part = text[start:end]
                piece = pieces.get(part)
                if piece and spaced:
                    # Inside a word a filler is an affix, and no other letter stands alone: neither
                    # هفتم nor فلم ends in an era.
                    if "filler" in piece.meanings:
                        piece = Word(part, {"filler": True}, self._unknown_shape)
                    elif len(part) == 1 and "and" not in piece.meanings:
                        piece = None
                if piece and (end not in best or len(best[start]) < len(best[end])):
                    best[end] = [*best[start], piece]
                if part not in self._starts:
                    break
        return best.get(size, [])

    def _unknown(self, text: str) -> Word:
        return Word(text, {"unknown": True}, self._unknown_shape)

    def _shape(self, meanings: dict[str, Any]) -> str:
        """Besides its roles, a shape says which unit, part or direction, and a number's size."""
        roles = set(meanings)
        roles.update(
            f"{role}.{meanings[role]}" for role in roles & {"unit", "mark", "part", "direction"}
        )
        if (number := meanings.get("number", 100)) < 100:
            roles.add("ones" if number < 10 else "teens" if number < 20 else "tens")
        return self.shapes.setdefault(frozenset(roles), chr(0xC0 + len(self.shapes)))

    def _fold_all(self, texts: list[str]) -> list[str]:
        """One call for all the texts, since a call costs far more than a word does."""
        joined = _SEPARATOR.join(text.replace(_SEPARATOR, "") for text in texts)
        folded = self._fold(joined).lower().split(_SEPARATOR)
        return [text.strip() for text in folded] if texts else []


def _last(settings: Iterable[T | None], default: T) -> T:
    return [default, *(setting for setting in settings if setting is not None)][-1]


def _rows(file: ValuesFile) -> Iterator[tuple[str, Any, str]]:
    """Each role, meaning and word of a file."""
    tables: dict[str, dict[Any, list[str]]] = {
        "filler": {True: file.fillers},
        "short": file.short_for,
        "number": file.numbers,
        "scale": file.scales,
        "dual": {True: file.duals},
        "fraction": file.fractions,
        "day": file.days,
        "weekday": file.weekdays,
        "unit": file.units,
        "mark": file.marks,
        "part": file.parts,
        "direction": file.directions,
        "period": file.periods,
        "minutes": file.minutes,
        "month": _flat(file.months),
        "relative": _flat(file.relative),
        **{role: {True: words} for role, words in file.number_words.items()},
        **{role: {True: words} for role, words in file.date_words.items()},
    }
    for role, table in tables.items():
        yield from ((role, sense, word) for sense, words in table.items() for word in words)
    yield from (("name", day, word) for day in file.named_days for word in day.words)
    yield from (("reign", reign, word) for reign in file.reigns for word in reign.words)
    yield from (("currency", each, word) for each in file.currencies for word in each.words)
    for each in file.currencies:
        yield from ((f"kind of {each.name}", each, word) for word in each.qualifiers)
    # One era word may stand for several calendars: هجری is lunar or solar.
    for word in (word for words in file.eras.values() for word in words):
        yield "era", frozenset(name for name, words in file.eras.items() if word in words), word


def _flat(tables: dict[Any, dict[int, list[str]]]) -> dict[tuple[str, int], list[str]]:
    return {(name, key): words for name, table in tables.items() for key, words in table.items()}
