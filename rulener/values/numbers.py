"""Numbers in digits, in words and in both."""

import re
from decimal import Decimal
from typing import NamedTuple

from rulener.values.vocabulary import Vocabulary

_PIECES = re.compile(r"(\d+(?: ?[.,/٫٬،] ?\d+)*)|([^\d\s\u200c]+)")
_SEPARATORS = str.maketrans({"٫": ".", "٬": ",", "،": ",", " ": None})
_GROUPED = re.compile(r"[1-9]\d{0,2}([.,/])\d{3}(?:\1\d{3})*")
_PLAIN = re.compile(r"\d+(?:\.\d+)?")
_LONGEST_WORD = 16
# Past this, JSON readers lose digits, and the text is a code rather than a quantity.
_LARGEST = 10**21


class Piece(NamedTuple):
    role: str
    amount: Decimal
    word: str = ""


def as_json(number: Decimal) -> int | float:
    return int(number) if number == int(number) else float(number)


class NumberReader:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._words = {
            word: Piece(role, Decimal(amount), word)
            for word, (role, amount) in vocabulary.number_words.meanings.items()
        }

    def amount(self, text: str) -> Decimal | None:
        """The number that the text spells, or None if it spells none or several (三四十)."""
        pieces = self._pieces(text)
        if not pieces:
            return None
        sign = -1 if pieces[0].role == "minus" else 1
        pieces = self._join_decimals(self._join_fractions(pieces[sign < 0 :]))
        number = _add_up(_join_digits(pieces, shortest=3), self._vocabulary.short_last_place)
        return sign * number if number is not None and number < _LARGEST else None

    def whole(self, text: str | None) -> int | None:
        """A day, month, year or hour. Here 九八 is 98 and never "nine or eight"."""
        if not text:
            return None
        if text.isdecimal():
            return int(text)
        number = _add_up(_join_digits(self._pieces(text), shortest=2), short_last_place=False)
        return int(number) if number is not None and number == int(number) else None

    def scales(self, text: str) -> list[Decimal]:
        """The scale words that end the text, the last one first."""
        found = []
        for piece in reversed(self._pieces(text)):
            if piece.role != "scale":
                break
            found.append(piece.amount)
        return found

    def _pieces(self, text: str) -> list[Piece]:
        """Empty when any part of the text is unknown."""
        pieces = []
        for digits, letters in _PIECES.findall(text):
            found = self._read_digits(digits) if digits else self._read_letters(letters)
            if not found:
                return []
            pieces += found
        return [piece for piece in pieces if piece.role != "filler"]

    def _read_digits(self, text: str) -> list[Piece]:
        text = text.translate(_SEPARATORS)
        if not text.isdecimal():
            text = _with_decimal_point(text, self._vocabulary.slash_is_decimal)
        return [Piece("digits", Decimal(text), text)] if _PLAIN.fullmatch(text) else []

    def _read_letters(self, text: str) -> list[Piece]:
        """Cut unspaced words apart, the longest first: و|ثلاث|مائة, 三|百|零|五."""
        if text in self._words:
            return [self._words[text]]
        readings: dict[int, list[Piece]] = {len(text): []}
        for start in reversed(range(len(text))):
            for end in range(min(start + _LONGEST_WORD, len(text)), start, -1):
                if end in readings and (piece := self._words.get(text[start:end])):
                    readings[start] = [piece, *readings[end]]
                    break
        return readings.get(0, [])

    def _join_fractions(self, pieces: list[Piece]) -> list[Piece]:
        """A count and a denominator (هفت دهم) make one fraction; alone, نصف is one of two."""
        joined: list[Piece] = []
        for piece in pieces:
            parts = self._vocabulary.fractions.meanings.get(piece.word)
            if parts and joined and joined[-1].role in ("number", "digits"):
                count = joined.pop().amount
                # The count may itself be a compound, as in بیست و پنج صدم.
                if parts > 10 and [each.role for each in joined[-2:]] == ["number", "and"]:
                    tens = joined[-2].amount
                    if count < 10 and tens in range(20, 100, 10):
                        count += tens
                        del joined[-2:]
                joined.append(Piece("fraction", count / parts))
            elif piece.role == "fraction":
                joined.append(Piece("fraction", 1 / piece.amount))
            else:
                joined.append(piece)
        return joined

    def _join_decimals(self, pieces: list[Piece]) -> list[Piece]:
        """三点五 is 3.5, and a scale after the decimals multiplies the whole: 三点五亿."""
        roles = [piece.role for piece in pieces]
        if "point" not in roles:
            return pieces
        point = roles.index("point")
        end = roles.index("scale", point) if "scale" in roles[point:] else len(pieces)
        whole = _add_up(pieces[:point], short_last_place=False)
        decimals = pieces[point + 1 : end]
        if "and" in roles[point:end]:
            decimals = [Piece("number", _add_up(decimals, short_last_place=False) or Decimal(-1))]
        text = f"{whole}." + "".join(
            piece.word if piece.role == "digits" else str(piece.amount) for piece in decimals
        )
        return [Piece("digits", Decimal(text)), *pieces[end:]] if _PLAIN.fullmatch(text) else []


def _with_decimal_point(text: str, slash_is_decimal: bool) -> str:
    """Drop the marks that group thousands. A lone point or slash before 3 digits is decimal."""
    if "/" in text and not slash_is_decimal:
        return ""
    *groups, last = re.split(r"[.,/]", text)
    head, mark = text[: -len(last) - 1], text[-len(last) - 1]
    if _GROUPED.fullmatch(text) and (mark == "," or len(groups) > 1 or last == "000"):
        return "".join(groups) + last
    if len(groups) == 1 or (_GROUPED.fullmatch(head) and mark not in head):
        return f"{''.join(groups)}.{last}"
    return ""


def _join_digits(pieces: list[Piece], shortest: int) -> list[Piece]:
    """Words that spell a number digit by digit (二〇二三) are that number."""
    if len(pieces) >= shortest and all(
        piece.role in ("number", "digits") and piece.amount in range(10) for piece in pieces
    ):
        return [Piece("digits", Decimal("".join(str(int(piece.amount)) for piece in pieces)))]
    return pieces


def _add_up(pieces: list[Piece], short_last_place: bool) -> Decimal | None:
    """Terms add up in any order (ست وثلاثين), and a scale multiplies the smaller ones before it."""
    terms: list[Decimal] = []
    roles = ["start", *(piece.role for piece in pieces), "end"]
    for index, (role, amount, _) in enumerate(pieces):
        before, after = roles[index], roles[index + 2]
        if role == "scale":
            factors = [] if before == "and" else _take_factors(terms, amount)
            factor = _sum(factors) if factors else Decimal(1)
            if factor is None:
                return None
            terms.append(factor * amount)
        elif role == "fraction" and roles[index - 1 : index + 1] == ["scale", "and"]:
            # "A million and a half": the half is of the million.
            terms.append(amount * pieces[index - 2].amount)
        elif role == before == "number" and amount < 10 and 0 < terms[-1] < 10:
            return None  # Two digits in a row are a guess: "thirty or forty".
        elif role in ("number", "digits", "fraction"):
            # 一万五 is 15,000: the last digit takes the next place down.
            short = short_last_place and (before, after) == ("scale", "end") and amount < 10
            terms.append(amount * pieces[index - 1].amount / 10 if short else amount)
        elif role != "and":
            return None
    return _sum(terms) if terms else None


def _take_factors(terms: list[Decimal], scale: Decimal) -> list[Decimal]:
    """Tens and hundreds multiply one digit; larger scales, all the smaller terms before them."""
    factors: list[Decimal] = []
    if scale < 1000:
        if terms and 0 < terms[-1] < 10:
            factors.append(terms.pop())
        return factors
    while terms and (terms[-1] < scale or not factors):
        factors.append(terms.pop())
    return factors


def _sum(terms: list[Decimal]) -> Decimal | None:
    """None when two terms fill the same decimal place, as in "two three hundred"."""
    total = Decimal(0)
    for term in sorted(filter(None, terms), reverse=True):
        if total and (total >= _LARGEST or total % Decimal(10) ** (term.adjusted() + 1)):
            return None
        total += term
    return total
