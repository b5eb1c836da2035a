"""What each code point folds to, by a pack's settings: the table that passage.py reads."""

import threading
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np
import regex
from numpy.typing import NDArray

from rulener.errors import RulenerError
from rulener.pack.settings import FoldSettings, TokenSettings
from rulener.text import constants as c
from rulener.text.letters import Letters, to_codes, to_text
from rulener.text.passage import Passage

REGEX_SECONDS = 5.0

_CODE_POINTS = 0x110000
_POOL = 1 << 16
_SHORT_TEXT = 1000
_HAN = slice(0x4E00, 0xA000)
_COMPOSING = regex.compile(r"[\u0300-\u036f\u0653-\u0655\u3099\u309a]")
# These only change the look of a letter or an emoji.
_DECORATING = regex.compile(
    r"[\p{Variation_Selector}\p{Emoji_Modifier}\p{Me}\U000e0020-\U000e007f]"
)
_PICTOGRAPH = regex.compile(r"\p{Extended_Pictographic}|(\p{Regional_Indicator})")
_LATIN = regex.compile(r"\p{Latin}")
# Whether such a pattern can begin at a letter depends on more than that letter.
_LOOKS_AROUND = regex.compile(r"\(\?(?:<=|<?!|[a-z]*r)|\\[BK]|\\[bmM](?!$)")


class Alphabet:
    """A code point's row is filled the first time that it is seen."""

    def __init__(self, settings: FoldSettings, tokens: TokenSettings) -> None:
        self.settings = settings
        self._marks = regex.compile(settings.marks or "(?!)")
        self._characters = regex.compile(tokens.characters or "(?!)")
        self._markup = [(regex.compile(pattern), ord(" ")) for pattern in settings.ignore]
        self._markup += [(regex.compile(pattern), ord("\f")) for pattern in settings.breaks]
        self.unscreened = _bits([bool(_LOOKS_AROUND.search(p.pattern)) for p, _ in self._markup])
        self.table = np.zeros((_CODE_POINTS, 4), np.uint32)
        self.pool, self._pooled = np.zeros(_POOL, np.uint32), 0
        self._lock = threading.RLock()
        self._idle: list[Passage] = []
        self._roles = dict.fromkeys(tokens.closers, c.CLOSER)
        for sign in unicodedata.normalize("NFKC", tokens.sentence_ends):
            self._roles[self._folded(settings.letters.get(sign, sign))] = c.ENDER
        for sign in tokens.number_marks:
            self._roles[sign] = self._roles.get(sign, 0) | c.IN_NUMBER
        self.compose = cache(self._compose)
        self._learn_han()
        for blank in " \f":
            self.learn(ord(blank))

    def passage(self, texts: Sequence[str], markup: bool = True) -> Passage:
        """The texts folded, in a passage of their own size."""
        texts = list(map(str.__str__, texts))
        passage = Passage(self, sum(map(len, texts)) + len(texts))
        while (needed := passage.load(texts, markup)) > passage.capacity:
            passage = Passage(self, needed)
        passage()
        passage.check()
        return passage

    def letters(self, texts: Sequence[str], markup: bool = True) -> Letters:
        return Letters(self.passage(texts, markup))

    def fold_all(self, texts: Sequence[str], exact: bool = False) -> list[str]:
        return [self.fold(text, exact) for text in texts]

    def fold(self, text: str, exact: bool = False) -> str:
        """The text as the engine compares it, with single spaces between its words."""
        try:
            passage = self._idle.pop()
        except IndexError:
            passage = Passage(self, _SHORT_TEXT)
        folded = passage.fold(str.__str__(text), exact)
        self._idle.append(passage)
        if folded is None:
            passage = self.passage([text], markup=False)
            return passage.folded(0, passage.size, exact)
        return folded

    def hashes(self, words: Sequence[str]) -> NDArray:
        letters = self.letters(words, markup=False)
        return letters.hash(letters.bounds[:-1], letters.bounds[1:])

    def markup(self, text: str, patterns: int) -> Iterator[tuple[int, int, int]]:
        """Where the patterns with these bits match, and the blank that takes their place."""
        for number, (pattern, blank) in enumerate(self._markup):
            try:
                if patterns >> min(number, 31) & 1:
                    for found in pattern.finditer(text, timeout=REGEX_SECONDS):
                        yield found.start(), found.end(), blank
            except TimeoutError:
                raise RulenerError(
                    f"the markup pattern `{pattern.pattern}` in pack.yaml ran past the limit of "
                    f"{REGEX_SECONDS:g} seconds. Bound its repeats."
                ) from None

    def drops(self, code: int) -> bool:
        return bool(self._marks.match(chr(code)))

    def learn(self, code: int) -> None:
        character, letters = chr(code), self.settings.letters
        plain = letters.get(character) or unicodedata.normalize("NFKC", character)
        row = self.table[code]
        with self._lock:
            if row[c.KIND_AND_TRAITS]:
                return
            begins = [bool(p.match(character, partial=True)) for p, _ in self._markup]
            row[c.MARKUP] = _bits(begins)
            if len(plain) > 1 and not self.drops(code):
                # The isolated form of a vowel mark is written out with a space that nobody typed.
                row[:2], kind = self._pool(to_codes(plain.lstrip(" "))), c.EXPANDS
            else:
                spelt = letters.get(plain, plain[-1])
                spelt = str(int(spelt)) if spelt.isdecimal() else spelt
                folded = self._folded(spelt)
                # The automaton keeps code 0 for its empty slots.
                row[:2] = max(ord(folded), 1), ord(spelt)
                kind = self._kind(spelt) | (self._traits(spelt) | self._roles.get(folded, 0)) << 8
            # Written last: another thread takes a known kind to mean that the rest is there.
            row[c.KIND_AND_TRAITS] = kind

    def _folded(self, spelt: str) -> str:
        folded = spelt.lower()[0] if self.settings.case else spelt
        return self.settings.variants.get(folded, folded)

    def _pool(self, codes: NDArray) -> tuple[int, int]:
        for code in codes.tolist():
            self.learn(code)
        start, self._pooled = self._pooled, self._pooled + len(codes)
        self.pool[start : self._pooled] = codes
        return start, self._pooled

    def _compose(self, letter: int, mark: int) -> int:
        """The one code point that Unicode has for both, or 0."""
        joined = unicodedata.normalize("NFC", chr(letter) + chr(mark))
        if len(joined) > 1:
            return 0
        self.learn(ord(joined))
        return ord(joined)

    def _kind(self, character: str) -> int:
        category = unicodedata.category(character)
        if character in "\n\x85\u2028":
            return c.NEWLINE
        if character in "\f\u2029":
            return c.BREAK
        if character.isspace() or category == "Cc":
            return c.BLANK
        if _COMPOSING.match(character):
            return c.COMBINES
        if self._marks.match(character) or _DECORATING.match(character):
            return c.MARK
        if category == "Cf":
            return c.INVISIBLE
        if self._characters.match(character):
            return c.CHARACTER
        if category == "Nd":
            return c.DIGIT
        if category[0] in "LM":
            return c.LATIN if _LATIN.match(character) else c.LETTER
        return c.SIGN

    @staticmethod
    def _traits(character: str) -> int:
        if pictograph := _PICTOGRAPH.match(character):
            return c.PICTOGRAPH | c.REGIONAL * bool(pictograph[1])
        return c.CAPITAL * character.isupper() | c.JOINED * (
            unicodedata.category(character)[0] == "M"
        )

    def _learn_han(self) -> None:
        """The common Han characters at once: a page of Chinese holds hundreds of new ones."""
        codes = np.arange(_HAN.start, _HAN.stop, dtype=np.uint32)
        block = to_text(codes)
        if self._markup or self._marks.search(block) or self._characters.sub("", block):
            return
        self.table[_HAN, c.FOLDED_CODE] = to_codes(
            block.translate(str.maketrans(self.settings.variants))
        )
        self.table[_HAN, c.SPELT_CODE] = codes
        self.table[_HAN, c.KIND_AND_TRAITS] = c.CHARACTER
        self.table[to_codes("".join([*self.settings.letters, *self._roles]))] = 0


def _bits(flags: list[bool]) -> int:
    """One bit for each of the first markup patterns. The rest share the last."""
    return sum({1 << min(number, 31) for number, flag in enumerate(flags) if flag})
