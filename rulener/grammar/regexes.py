"""A rule's regex: its literal letters folded as the text is, and its size and time bounded."""

import time
from collections.abc import Callable

import regex

from rulener.text.alphabet import REGEX_SECONDS, Alphabet

_PIECE = regex.compile(
    r"\\[pPNg][{<][^}>]*[}>]|\(\?P?<\w+>|\[\^?\]?(?:\[:\w+:\]|\\.|[^\]])*\]|\\.|.", regex.S
)
_MEMBER = regex.compile(
    r"\\[pPN]\{[^}]*\}|\\[\x00-\x7f]|([^\x00-\x7f])-([^\x00-\x7f])|[^\x00-\x7f]"
)
_ESCAPE = regex.compile(r"\\u([0-9a-fA-F]{4})|\\U(000[0-9a-fA-F]{5})|\\.", regex.S)
_LONGEST_RANGE = 40_000
_COUNT_OR_PIECE = regex.compile(r"\{\s*([0-9]{1,12})\s*(?:,[\s0-9]*)?\}|" + _PIECE.pattern, regex.S)
_LETTERS_A_TURN = 100_000

MAX_PARTS = 100_000


def unrolled_size(pattern: str) -> int:
    """The compiler copies a repeated part as often as it must match: `(a{9}){9}` has 81 parts."""
    sizes, last = [0], 0
    for piece in _COUNT_OR_PIECE.finditer(pattern):
        if piece[0].startswith("("):
            sizes.append(0)
            continue
        if piece[1]:
            sizes[-1] -= last
            last = min(last * max(int(piece[1]), 1), MAX_PARTS + 1)
        else:
            last = sizes.pop() if piece[0] == ")" and len(sizes) > 1 else 1
        sizes[-1] += last
    return sum(sizes)


def countdown(letters: int) -> Callable[[], float]:
    """The seconds that a regex has left for a batch, however many texts or tokens that holds."""
    end = time.thread_time() + REGEX_SECONDS * max(letters / _LETTERS_A_TURN, 1)

    def seconds_left() -> float:
        if (left := end - time.thread_time()) <= 0:
            raise TimeoutError
        return min(left, REGEX_SECONDS)

    return seconds_left


def _written_out(escape: regex.Match[str]) -> str:
    """A letter that is given by its number is a literal too, and must be folded."""
    letter = chr(int(escape[1] or escape[2] or "0", 16))
    return escape[0] if letter.isascii() else letter


def compile_folded(pattern: str, alphabet: Alphabet, exact: bool) -> regex.Pattern[str]:
    pattern = _ESCAPE.sub(_written_out, pattern)
    distinct = list(set(pattern))
    literals = dict(
        zip(distinct, map(regex.escape, alphabet.fold_all(distinct, exact)), strict=True)
    )

    def members(piece: str) -> str:
        letters: list[str] = []
        for found in _MEMBER.finditer(piece):
            if found[1] and ord(found[2]) - ord(found[1]) < _LONGEST_RANGE:
                letters += map(chr, range(ord(found[1]), ord(found[2]) + 1))
            elif not found[1] and not found[0].isascii():
                letters.append(found[0])
        folded = {letter for letter in alphabet.fold_all(letters, exact) if len(letter) == 1}
        extra = regex.escape("".join(sorted(folded.difference(letters))))
        # A closing `-` is a literal, and must stay the last member.
        body, dash = (piece[:-2], "-") if regex.search(r"[^\\]-\]$", piece) else (piece[:-1], "")
        return f"{body}{extra}{dash}]"

    def fold(found: regex.Match[str]) -> str:
        piece = found[0]
        if piece.isascii() or piece.startswith("(?"):
            return piece
        if piece.startswith("["):
            return members(piece)
        folded = " " if piece.isspace() else literals[piece[-1]]
        return folded if len(folded) == 1 else f"(?:{folded})"

    flags = regex.IGNORECASE if alphabet.settings.case and not exact else 0
    return regex.compile(_PIECE.sub(fold, pattern), flags)
