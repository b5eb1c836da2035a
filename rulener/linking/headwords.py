"""A name as an index prints it, and the key by which its spellings are told to be one."""

import unicodedata
from collections.abc import Callable
from functools import lru_cache

import regex

from rulener.linking.settings import LinkingSettings, any_of
from rulener.pack import Pack

REMEMBERED = 1 << 16
# The zero-width non-joiner is part of Persian spelling.
_INVISIBLE = r"[^\P{Cf}\u200c]|\p{Variation_Selector}"


class Headwords:
    def __init__(self, pack: Pack, settings: LinkingSettings, fold: Callable[[str], str]) -> None:
        text, tokens = pack.settings.fold, pack.settings.tokens
        self._markup = any_of(text.ignore)
        self._marks = regex.compile(f"(?:{text.marks or '(?!)'}|{_INVISIBLE})+")
        self._letters = str.maketrans(text.letters)
        self.variants = [*text.letters, *text.variants]
        unspaced = tokens.characters or "(?!)"
        # Letters that cleaning is known to leave alone. Most names have no other.
        self._kept = {" "}
        self._wrapped = regex.compile(f" (?={unspaced})(?<={unspaced} )")
        self._rewrites: dict[str, list[tuple[regex.Pattern[str], str]]] = {}
        for rewrite in settings.rewrites:
            for label in rewrite.labels:
                pair = regex.compile(rewrite.find), rewrite.write
                self._rewrites.setdefault(label, []).append(pair)
        self._rewritten = {
            label: any_of(pattern.pattern for pattern, _ in pairs)
            for label, pairs in self._rewrites.items()
        }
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
        text = self.without_markup(text)
        if not self._kept.issuperset(text):
            text = self._marks.sub("", unicodedata.normalize("NFKC", text)).translate(self._letters)
            self._kept.update(c for c in text if c.isalpha() and ord(c) not in self._letters)
        words = text.split()
        return words[0] if len(words) == 1 else self._wrapped.sub("", " ".join(words))

    def without_markup(self, text: str) -> str:
        return self._markup.sub(" ", text)

    def _of(self, text: str, label: str) -> tuple[str, str]:
        """The headword of a name that no lexicon has, and its key."""
        name = self.plain(text) or text
        if label in self._rewrites and self._rewritten[label].search(name):
            for pattern, write in self._rewrites[label]:
                name = pattern.sub(write, name)
        return name, self.key(name)
