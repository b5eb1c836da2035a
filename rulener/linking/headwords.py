"""A name as an index prints it, and the key by which its spellings are told to be one."""

import unicodedata
from collections.abc import Callable
from functools import lru_cache

import regex

from rulener.linking.settings import LinkingSettings
from rulener.pack import Pack

REMEMBERED = 1 << 16
# The zero-width non-joiner is part of Persian spelling.
_INVISIBLE = r"[^\P{Cf}\u200c]|\p{Variation_Selector}"


class Headwords:
    def __init__(self, pack: Pack, settings: LinkingSettings, fold: Callable[[str], str]) -> None:
        text, tokens = pack.settings.fold, pack.settings.tokens
        self._markup = [regex.compile(pattern) for pattern in text.ignore]
        self._marks = regex.compile(f"(?:{text.marks or '(?!)'}|{_INVISIBLE})+")
        self._letters = str.maketrans(text.letters)
        self.variants = [*text.letters, *text.variants]
        unspaced = tokens.characters or "(?!)"
        self._wrapped = regex.compile(f"(?<={unspaced}) (?={unspaced})")
        self._rewrites: dict[str, list[tuple[regex.Pattern[str], str]]] = {}
        for rewrite in settings.rewrites:
            for label in rewrite.labels:
                pair = regex.compile(rewrite.find), rewrite.write
                self._rewrites.setdefault(label, []).append(pair)
        # For the last letter of a clitic, how the word after it starts and how it then is written.
        self.elisions: dict[str, list[tuple[str, str]]] = {}
        for clitic in pack.settings.clitics:
            if clitic.written is not None:
                for letter in {form[-1] for form in clitic.before}:
                    self.elisions.setdefault(letter, []).append((clitic.stem, clitic.written))
        self.fold = lru_cache(REMEMBERED)(fold)
        self.of = lru_cache(REMEMBERED)(self._of)

    def key(self, name: str) -> str:
        return self.fold(name).replace(" ", "")

    def restored(self, text: str, before: str) -> list[str]:
        """What a word may have been before the clitic that ends in `before` changed it."""
        pairs = self.elisions[before]
        return [stem + text[len(written) :] for stem, written in pairs if text.startswith(written)]

    def plain(self, text: str) -> str:
        """The text on one line, without markup, vowel marks or invisible characters."""
        text = unicodedata.normalize("NFKC", self.without_markup(text))
        text = self._marks.sub("", text).translate(self._letters)
        return self._wrapped.sub("", " ".join(text.split()))

    def without_markup(self, text: str) -> str:
        for markup in self._markup:
            text = markup.sub(" ", text)
        return text

    def _of(self, text: str, label: str) -> tuple[str, str]:
        """The headword of a name that no lexicon has, and its key."""
        name = self.plain(text) or text
        for pattern, write in self._rewrites.get(label, ()):
            name = pattern.sub(write, name)
        return name, self.key(name)
