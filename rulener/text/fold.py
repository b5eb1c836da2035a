"""Folding: every way to type a letter becomes one code, and offsets stay exact."""

import unicodedata
from collections.abc import Sequence

import numpy as np
import regex

from rulener.arrays import Array, ranges, sorted_unique
from rulener.errors import RulenerError
from rulener.text.letters import Gap, Kind, Letters, to_codes
from rulener.text.settings import FoldSettings

REGEX_SECONDS = 5.0

_CODE_POINTS = 0x110000
_COMPOSING = regex.compile(r"[\u0300-\u036f\u0653-\u0655\u3099\u309a]")
_INVISIBLE = regex.compile(r"[\p{Cf}\p{Variation_Selector}]")
_LATIN = regex.compile(r"\p{Latin}")
_ANCHOR = regex.compile(r"\\[AZzG]|(?<!\[)\^|\$|\(\?(?:<?[=!]|>)|[*+?}]\+")
_MOST_MARKS = 8


class Folder:
    """Looks code points up in tables that are filled the first time each one is seen."""

    def __init__(self, settings: FoldSettings, characters: str = "") -> None:
        self.settings = settings
        self._marks = regex.compile(settings.marks or "(?!)")
        self._characters = regex.compile(characters or "(?!)")
        self._markup = [(regex.compile(p), Kind.SPACE) for p in settings.ignore]
        self._markup += [(regex.compile(p), Kind.BREAK) for p in settings.breaks]
        self._kinds = np.zeros(_CODE_POINTS, np.uint8)
        self._spelt = np.zeros(_CODE_POINTS, np.uint32)
        self._folded = np.zeros(_CODE_POINTS, np.uint32)

    def __call__(self, texts: Sequence[str], markup: bool = True) -> Letters:
        offsets = np.zeros(len(texts) + 1, np.intp)
        np.cumsum([len(text) + 1 for text in texts], out=offsets[1:])
        codes = to_codes(" ".join([*texts, ""])).astype(np.intp)
        kinds = self._kinds_of(codes)
        if markup and self._markup:
            self._blank_markup(texts, offsets, kinds)
        source = None
        if (kinds == Kind.EXPANDS).any():
            codes, kinds, source = self._expand(codes, kinds)
        if (kinds == Kind.COMBINES).any():
            self._compose(codes, kinds)

        is_letter = kinds < Kind.SPACE
        kept, removed = is_letter.nonzero()[0], (~is_letter).nonzero()[0]
        following = removed - np.arange(len(removed))
        removed_kinds = kinds[removed]
        last = _last_marks(kept, removed, removed_kinds, following)
        origin, origin_end = (
            (kept, last + 1) if source is None else (source[kept], source[last] + 1)
        )
        bounds = origin.searchsorted(offsets)
        gaps = _gaps(len(kept), removed_kinds, following, bounds)
        codes = codes[kept]
        folded, spelt = self._folded[codes], self._spelt[codes]
        return Letters(texts, folded, spelt, kinds[kept], gaps, origin, origin_end, offsets, bounds)

    def fold_all(self, texts: Sequence[str], exact: bool = False) -> list[str]:
        """Each text as the engine compares it, with single spaces between its words."""
        letters = self(texts, markup=False)
        spaced, index = letters.spaced(exact)
        spaced = spaced.replace("\n", " ")
        cuts = np.append(index, len(spaced))[letters.bounds].tolist()
        return [spaced[cuts[i] : cuts[i + 1]].strip() for i in range(len(texts))]

    def fold(self, text: str, exact: bool = False) -> str:
        return self.fold_all([text], exact)[0]

    def hashes(self, words: Sequence[str]) -> Array:
        letters = self(words, markup=False)
        return letters.hash(letters.bounds[:-1], letters.bounds[1:])

    def _kinds_of(self, codes: Array) -> Array:
        kinds = self._kinds[codes]
        if kinds.all():
            return kinds
        for code in sorted_unique(codes[kinds == Kind.UNSEEN]).tolist():
            self._learn(chr(code))
        return self._kinds[codes]

    def _learn(self, character: str) -> None:
        plain = self.settings.letters.get(character) or unicodedata.normalize("NFKC", character)
        if len(plain) > 1 and not self._marks.match(character):
            self._kinds[ord(character)] = Kind.EXPANDS
            return
        spelt = self.settings.letters.get(plain, plain[-1])
        if spelt.isdecimal():
            spelt = str(int(spelt))
        folded = spelt.lower()[0] if self.settings.case else spelt
        self._spelt[ord(character)] = ord(spelt)
        self._folded[ord(character)] = ord(self.settings.variants.get(folded, folded))
        # Written last: another thread takes a known kind to mean that the rest is there.
        self._kinds[ord(character)] = self._kind(spelt)

    def _kind(self, character: str) -> int:
        category = unicodedata.category(character)
        if character in "\n\x85\u2028":
            return Kind.NEWLINE
        if character in "\f\u2029":
            return Kind.BREAK
        if character.isspace() or category == "Cc":
            return Kind.SPACE
        if _COMPOSING.match(character):
            return Kind.COMBINES
        if self._marks.match(character):
            return Kind.MARK
        if _INVISIBLE.match(character):
            return Kind.INVISIBLE
        if self._characters.match(character):
            return Kind.CHARACTER
        if category == "Nd":
            return Kind.DIGIT
        if category[0] in "LM":
            return Kind.LATIN if _LATIN.match(character) else Kind.LETTER
        return Kind.SIGN

    def _blank_markup(self, texts: Sequence[str], offsets: Array, kinds: Array) -> None:
        joined = " ".join(texts)
        for pattern, kind in self._markup:
            try:
                # One search of the whole batch spares one for each text, unless position matters.
                unanchored = not _ANCHOR.search(pattern.pattern)
                if unanchored and not pattern.search(joined, timeout=REGEX_SECONDS):
                    continue
                for text, offset in zip(texts, offsets.tolist(), strict=False):
                    for found in pattern.finditer(text, timeout=REGEX_SECONDS):
                        kinds[offset + found.start() : offset + found.end()] = kind
            except TimeoutError:
                raise RulenerError(
                    f"the markup pattern `{pattern.pattern}` in pack.yaml ran past the limit of "
                    f"{REGEX_SECONDS:g} seconds. Bound its repeats."
                ) from None

    def _expand(self, codes: Array, kinds: Array) -> tuple[Array, Array, Array]:
        """Write ligatures out. Also returns the character that each new code came from."""
        at = (kinds == Kind.EXPANDS).nonzero()[0]
        forms = [unicodedata.normalize("NFKC", chr(code)) for code in codes[at].tolist()]
        # The isolated form of a vowel mark is written out with a space that was never typed.
        forms = [form.lstrip(" ") for form in forms]
        lengths = np.ones(len(codes), np.intp)
        lengths[at] = [len(form) for form in forms]
        source = np.arange(len(codes)).repeat(lengths)
        codes, kinds = codes[source], kinds[source]
        _, written = ranges(source.searchsorted(at), lengths[at])
        codes[written] = to_codes("".join(forms))
        kinds[written] = self._kinds_of(codes[written])
        kinds[kinds == Kind.EXPANDS] = Kind.LETTER
        return codes, kinds, source

    def _compose(self, codes: Array, kinds: Array) -> None:
        """Join a combining accent or hamza to its letter where Unicode has one code for both."""
        for at in (kinds == Kind.COMBINES).nonzero()[0].tolist():
            base = at - 1
            while base > max(at - _MOST_MARKS, 0) and kinds[base] == Kind.MARK:
                base -= 1
            mark = chr(codes[at])
            follows_letter = base >= 0 and kinds[base] in (Kind.LETTER, Kind.LATIN)
            pair = chr(self._spelt[codes[base]]) + mark if follows_letter else ""
            if len(joined := unicodedata.normalize("NFC", pair)) == 1:
                self._learn(joined)
                codes[base], kinds[at] = ord(joined), Kind.MARK
            elif follows_letter and not self._marks.match(mark):
                kinds[at] = kinds[base]
            else:
                kinds[at] = Kind.MARK


def _last_marks(kept: Array, removed: Array, kinds: Array, following: Array) -> Array:
    """For each letter, where it or the last mark on it stands."""
    marks = ((kinds == Kind.MARK) & (following > 0)).nonzero()[0]
    if not len(marks):
        return kept
    last_blank = np.maximum.accumulate(np.where(kinds <= Kind.BREAK, removed, -1))
    marks = marks[last_blank[marks] < kept[following[marks] - 1]]
    last = kept.copy()
    np.maximum.at(last, following[marks] - 1, removed[marks])
    return last


def _gaps(size: int, kinds: Array, following: Array, bounds: Array) -> Array:
    gaps = np.zeros(size + 1, np.uint8)
    gaps[following[kinds == Kind.SPACE]] = Gap.SPACE
    lines = following[kinds == Kind.NEWLINE]
    gaps[lines] = Gap.LINE
    gaps[lines[1:][lines[1:] == lines[:-1]]] = Gap.PARAGRAPH
    gaps[following[kinds == Kind.BREAK]] = Gap.PARAGRAPH
    gaps[bounds] = Gap.TEXT
    return gaps
