"""A regex's literal letters, folded as the text is."""

import regex

from rulener.text.fold import Folder

_PIECE = regex.compile(
    r"\\[pPNg][{<][^}>]*[}>]|\(\?P?<\w+>|\[\^?\]?(?:\[:\w+:\]|\\.|[^\]])*\]|\\.|.", regex.S
)
_MEMBER = regex.compile(
    r"\\[pPN]\{[^}]*\}|\\[\x00-\x7f]|([^\x00-\x7f])-([^\x00-\x7f])|[^\x00-\x7f]"
)
_LONGEST_RANGE = 40_000


def compile_folded(pattern: str, folder: Folder, exact: bool) -> regex.Pattern[str]:
    def literal(letter: str) -> str:
        return regex.escape(folder.fold(letter, exact))

    def members(piece: str) -> str:
        letters: list[str] = []
        for found in _MEMBER.finditer(piece):
            if found[1] and ord(found[2]) - ord(found[1]) < _LONGEST_RANGE:
                letters += map(chr, range(ord(found[1]), ord(found[2]) + 1))
            elif not found[1] and not found[0].isascii():
                letters.append(found[0])
        folded = {letter for letter in folder.fold_all(letters, exact) if len(letter) == 1}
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
        folded = " " if piece.isspace() else literal(piece[-1])
        return folded if len(folded) == 1 else f"(?:{folded})"

    flags = regex.IGNORECASE if folder.settings.case and not exact else 0
    return regex.compile(_PIECE.sub(fold, pattern), flags)
