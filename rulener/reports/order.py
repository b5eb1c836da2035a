"""The order of a printed index."""

import unicodedata
from collections.abc import Callable

import regex

from rulener.linking import Linker
from rulener.linking.settings import any_of

_HAN = regex.compile(r"\p{Han}")
_PRIVATE_USE = 0xF0000


def sort_key(linker: Linker) -> Callable[[str, str], str]:
    """Word by word, in the pack's alphabet, and Chinese syllable by syllable in pinyin."""
    settings, fold = linker.settings, linker.headwords.fold
    unsorted = any_of(settings.unsorted)
    letters = fold("".join(settings.alphabet)).replace(" ", "")
    alphabet = {ord(letter): _PRIVATE_USE + rank for rank, letter in enumerate(letters)}
    surnames = {fold(each[0]): each[1:].strip() for each in settings.surname_readings if each}

    def key(name: str, label: str) -> str:
        name = fold(unsorted.sub("", name) or name)
        if _HAN.search(name):
            from pypinyin import Style, lazy_pinyin

            syllables = lazy_pinyin(name, Style.TONE3)
            if label in settings.people and name[0] in surnames:
                syllables[0] = surnames[name[0]]
            # Names that start with one character stay together.
            name = " ".join([syllables[0], name[0], *syllables[1:]])
        name = unicodedata.normalize("NFKD", name.translate(alphabet).casefold())
        return "".join(c for c in name if c.isalnum() or c == " " or ord(c) >= _PRIVATE_USE)

    return key
