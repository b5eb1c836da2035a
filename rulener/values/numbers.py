"""The one number grammar: digits, words or both, in any of the languages.

Every function gives None unless all its words make exactly one number.
"""

import re
from decimal import Decimal

from rulener.values.words import Vocabulary, Words

# A role in the number, and the word's amount.
Piece = tuple[str, Decimal]

_MARK = re.compile(r"(\D+)")
# Before a scale, newspapers write 1،952 for 1.952 as often as for 1,952.
_EITHER_COMMA = re.compile(r"[1-9]،\d(?!00)\d\d")
_MARKS = str.maketrans({"٬": ",", "،": ",", "’": " ", "'": " "})
_ROLES = ("digits", "number", "scale", "and", "point")
# Past this, JSON readers lose digits, and the text is a code rather than a quantity.
_LARGEST = 10**21
_LONGEST_DIGITS = 40
_ONE = Decimal(1)


def as_json(number: Decimal) -> int | float:
    return int(number) if number == int(number) else float(number)


def whole(words: Words) -> int | None:
    """A day, month, year, hour or count. Here 九八 is 98 and never "nine or eight"."""
    if len(words) == 1 and len(text := words[0].text) < 10 and text.isdecimal():
        return int(text)
    pieces: list[Piece] = []
    for word in words:
        if role := next((role for role in _ROLES if role in word.meanings), None):
            amount = word.meanings[role]
            if role == "digits":
                amount = amount.replace(",", "").replace("٬", "")
                if not amount.isdecimal() or len(amount) > _LONGEST_DIGITS:
                    return None
            pieces.append((role, Decimal(amount)))
        elif word.meanings.get("day") == "first":
            pieces.append(("number", _ONE))
        elif "filler" not in word.meanings and "unit" not in word.meanings:
            return None
    number = _spelt_out(words, shortest=2) or _add_up(pieces, short_last_place=False)
    return None if number is None else int(number)


def quantity(words: Words, vocabulary: Vocabulary, decimals: int | None = None) -> Decimal | None:
    """An amount. `decimals` is how many its currency has, which tells 125.500 from 125.5."""
    pieces: list[Piece] = []
    for at, word in enumerate(words):
        meanings = word.meanings
        if "digits" in meanings:
            scaled = at + 1 < len(words) and "scale" in words[at + 1].meanings
            number = _digits(word.text, vocabulary, None if scaled else decimals)
            if scaled and _EITHER_COMMA.fullmatch(word.text):
                return None
            if number is None:
                return None
            pieces.append(("digits", number))
        elif "fraction" in meanings:
            _add_fraction(pieces, meanings["fraction"])
        elif "dual" in meanings and (not pieces or pieces[-1][0] == "and"):
            pieces += [("number", Decimal(2)), ("scale", Decimal(meanings.get("scale", 1)))]
        elif role := next((role for role in _ROLES if role in meanings), None):
            pieces.append((role, Decimal(meanings[role])))
        elif "filler" not in meanings:
            return None
    if len(pieces) == 1 and pieces[0][0] == "digits":
        number = pieces[0][1]
    elif any("point" in word.meanings for word in words):
        number = _with_point(words, vocabulary)
    else:
        number = _spelt_out(words, shortest=3) or _add_up(pieces, vocabulary.short_last_place)
    return number if number is not None and number < _LARGEST else None


def _digits(text: str, vocabulary: Vocabulary, decimals: int | None) -> Decimal | None:
    """Digits with any marks that group thousands or part the decimals."""
    if len(text) > _LONGEST_DIGITS:
        return None
    if text.isdecimal():
        return Decimal(text)
    parts = _MARK.split(text.translate(_MARKS))
    groups, marks = parts[::2], [mark.strip() for mark in parts[1::2]]
    if "⁄" in marks or ("/" in marks and not vocabulary.slash_is_decimal):
        return None
    if _grouped(groups, marks):
        head, last = groups[0], groups[-1]
        if len(marks) > 1 or marks[0] in (",", ""):
            return Decimal("".join(groups))
        # One point before three digits.
        if decimals == 0 or (last == "000" and decimals != 3 and marks[0] != "٫"):
            return Decimal(head + last)
        if vocabulary.point_groups and marks[0] == "." and decimals not in (None, 3):
            # 3.751 may be a rate of exchange, and 12.500 dinars has either meaning.
            unsure = decimals != 2 or (len(head) == 1 and last[-1] != "0")
            return None if unsure else Decimal(head + last)
    mark = marks.pop()
    if mark and mark not in marks and (not marks or _grouped(groups[:-1], marks)):
        return Decimal(f"{''.join(groups[:-1])}.{groups[-1]}")
    return None


def _grouped(groups: list[str], marks: list[str]) -> bool:
    head = groups[0]
    even = all(len(group) == 3 for group in groups[1:])
    return even and len(set(marks)) == 1 and len(head) <= 3 and head[0] != "0"


def _digit_by_digit(words: Words) -> str | None:
    digits = [word.meanings.get("digits") or word.meanings.get("number", 10) for word in words]
    if all(each.isdecimal() if isinstance(each, str) else each < 10 for each in digits):
        return "".join(map(str, digits))
    return None


def _spelt_out(words: Words, shortest: int) -> Decimal | None:
    """Words that spell a number digit by digit: 二〇二三, or 二00八."""
    if len(words) < shortest or "number" not in words[0].meanings:
        return None
    digits = _digit_by_digit(words)
    return Decimal(digits) if digits else None


def _add_fraction(pieces: list[Piece], parts: int) -> None:
    """A count and a denominator (هفت دهم) make one fraction; alone, نصف is one of two."""
    count = _ONE
    if pieces and pieces[-1][0] in ("number", "digits") and (parts > 2 or pieces[-1][1] == 1):
        count = pieces.pop()[1]
        # The count may itself be a compound, as in بیست و پنج صدم.
        compound = [role for role, _ in pieces[-2:]] == ["number", "and"]
        if compound and parts > 10 and count < 10 and pieces[-2][1] in range(20, 100, 10):
            count += pieces[-2][1]
            del pieces[-2:]
    pieces.append(("fraction", count / parts))


def _with_point(words: Words, vocabulary: Vocabulary) -> Decimal | None:
    """三点五 is 3.5, and a scale after the decimals multiplies the whole: 三点五亿."""
    point = next(at for at, word in enumerate(words) if "point" in word.meanings)
    end = len(words)
    while end > point + 2 and words[end - 1].meanings.get("scale", 0) >= 100:
        end -= 1
    after = words[point + 1 : end]
    if any("point" in word.meanings for word in after):
        return None
    units, decimals = quantity(words[:point], vocabulary), _digit_by_digit(after) or whole(after)
    if units is None or units % 1 or not decimals:
        return None
    number = Decimal(f"{int(units)}.{decimals}")
    for word in words[end:]:
        number *= word.meanings["scale"]
    return number


def _add_up(pieces: list[Piece], short_last_place: bool) -> Decimal | None:
    """Terms add up in any order (ست وثلاثين), and a scale multiplies the smaller ones before it."""
    terms: list[Decimal] = []
    roles = ["start", *(role for role, _ in pieces), "end"]
    for at, (role, amount) in enumerate(pieces):
        before, after = roles[at], roles[at + 2]
        if role == "scale":
            factors = [] if before == "and" else _take_factors(terms, amount)
            factor = _sum(factors) if factors else _ONE
            if factor is None:
                return None
            terms.append(factor * amount)
        elif role == "and":
            if "and" in (before, after) or before == "start" or after == "end":
                return None
            # Fifteen is never "five and ten", nor "5 and 10": those are two numbers.
            pair = pieces[at - 1][1], pieces[at + 1][1]
            hundreds = pieces[at + 2 : at + 3] == [("scale", 100)]
            if before == after == "digits" or (max(pair) == 10 <= 10 * min(pair) and not hundreds):
                return None
        elif role == "fraction" and after != "scale" and roles[at - 1 : at + 1] == ["scale", "and"]:
            terms.append(amount * pieces[at - 2][1])  # In "a million and a half", of the million.
        elif role == "point" or role == before == "digits":
            return None
        elif {role, before} == {"digits", "number"} and pieces[at - 1][1]:
            return None  # "One 50" is two numbers, but 零5 is one.
        elif role == before == "number" and amount < 10 and 0 < terms[-1] < 10:
            return None  # Two digits in a row are a guess: "thirty or forty".
        elif short_last_place and before == "scale" and amount < 10 and after == "end":
            terms.append(amount * pieces[at - 1][1] / 10)  # 一万五 is 15,000.
        else:
            terms.append(amount)
    return _sum(terms) if terms else None


def _take_factors(terms: list[Decimal], scale: Decimal) -> list[Decimal]:
    """Tens and hundreds multiply one digit; larger scales, all the smaller terms before them."""
    if scale < 1000:
        return [terms.pop()] if terms and 0 < terms[-1] < 10 else []
    factors: list[Decimal] = []
    while terms and (terms[-1] < scale or not factors):
        factors.append(terms.pop())
    return factors


def _sum(terms: list[Decimal]) -> Decimal | None:
    """None when two terms fill the same decimal place, as in "two three hundred"."""
    total = Decimal(0)
    for term in sorted(filter(None, terms), reverse=True):
        if term >= _LARGEST or (total and total.normalize().as_tuple()[2] <= term.adjusted()):  # type: ignore[operator]
            return None
        total += term
    return total
