"""Sums of money and percentages, alone or as a range."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any, NamedTuple

from rulener.values.numbers import as_json, quantity
from rulener.values.schema import Currency
from rulener.values.words import Vocabulary, Word, Words, meaning

Value = dict[str, Any]

_NUMERIC = frozenset(("digits", "number", "scale", "fraction", "and", "point", "vague"))
# The decimals of a dinar or a rial whose country is not named: two or three.
_UNSURE = -1


class Amount(NamedTuple):
    """`number` is None when the amount is vague."""

    number: Decimal | None
    currency: Currency | None
    words: Words


def read_amount(words: Words, vocabulary: Vocabulary) -> Value | None:
    """The value of a whole span."""
    if words and "between" in words[0].meanings:
        return _range(words[1:], ("to", "and"), vocabulary) or read_amount(words[1:], vocabulary)
    if amount := _single(words, vocabulary):
        return _value(amount.number, amount.number, amount.currency)
    return _range(words, ("to",), vocabulary)


def read_captured_amount(captures: Mapping[str, Words], vocabulary: Vocabulary) -> Value | None:
    unit = captures.get("currency", ())
    # The last scale word may be typed against the currency: هزارتومان.
    scales = [word for word in unit if "scale" in word.meanings]
    named = [word for word in unit if "currency" in word.meanings]
    currency = _currency(unit) if named else None
    end = _single(
        [*captures.get("sign", ()), *captures.get("amount", ()), *scales], vocabulary, currency
    )
    if end is None or "from" not in captures:
        return _value(end and end.number, end and end.number, currency)
    start = _single(captures["from"], vocabulary, currency)
    if start is None or start.number is None or end.number is None:
        return _value(None, None, currency)
    low, high = sorted((_scaled(start.number, start.words, end), end.number))
    return _value(low, high, currency)


def _value(low: Decimal | None, high: Decimal | None, currency: Currency | None) -> Value | None:
    value: Value = {}
    if low is not None and high is not None:
        ends = as_json(low), as_json(high)
        value = {"amount": ends[0]} if low is high else {"min": ends[0], "max": ends[1]}
    if currency:
        value["currency"] = currency.name
        if currency.code:
            value["code"] = currency.code
    return value or None


def _range(words: Words, joints: tuple[str, ...], vocabulary: Vocabulary) -> Value | None:
    """A range, if the words can be parted into a smaller and a larger amount in just one way."""
    found = []
    for at in range(1, len(words) - 1):
        if words[at].meanings.keys().isdisjoint(joints):
            continue
        end = _single(words[at + 1 :], vocabulary, _currency(words[:at]))
        start = end and _single(words[:at], vocabulary, end.currency)
        if not (start and end):
            continue
        if start.number is None or end.number is None:
            return _value(None, None, end.currency)
        if start.currency and end.currency and start.currency.name != end.currency.name:
            continue
        low = start.number
        # An end that names its currency is whole: 5 dollars to 10 thousand dollars.
        if not meaning(words[:at][-1:], "currency"):
            low = _scaled(low, start.words, end)
        if low < end.number:
            currency = start.currency if start.currency and start.currency.code else end.currency
            found.append(_value(low, end.number, currency))
    return found[0] if len(found) == 1 else None


def _scaled(start: Decimal, words: Words, end: Amount) -> Decimal:
    """ "15 to 20 million" says its scale once."""
    own = max((word.meanings.get("scale", 10) for word in words), default=10)
    for word in reversed(end.words):
        scale = word.meanings.get("scale")
        if scale is None:
            break
        if scale > own and abs(start * scale) < abs(end.number or 0):
            start *= scale
    return start


def _single(words: Words, vocabulary: Vocabulary, default: Currency | None = None) -> Amount | None:
    """A sign, a number and its unit in any order, and then perhaps the coins: 12元5角."""
    numbers: list[list[Word]] = [[]]
    units: list[list[Word]] = [[]]
    negative = closed = False
    for at, word in enumerate(words):
        meanings = word.meanings
        if not _NUMERIC.isdisjoint(meanings):
            if closed or (units[-1] and "and" in meanings):
                numbers.append([])
                units.append([])
            closed = False
            if numbers[-1] or len(numbers) == 1 or "and" not in meanings:
                numbers[-1].append(word)
        elif "currency" in meanings or "percent" in meanings:
            units[-1].append(word)
            closed = bool(numbers[-1])
        elif (
            ("minus" in meanings or (numbers[0] and "to" in meanings and "pause" in meanings))
            and len(numbers) == 1
            and not negative
            and not closed
        ):
            # Right-to-left text often has the sign between the number and its unit.
            if numbers[0] and not all(_NUMERIC.isdisjoint(w.meanings) for w in words[at:]):
                return None
            negative = True
        elif units[-1] and any(role.startswith("kind of") for role in meanings):
            units[-1].append(word)
        elif "filler" not in meanings and not (at == 0 and "pause" in meanings):
            return None
    currency = _currency(units[0]) or default
    if meaning(words, "vague"):
        return Amount(None, currency, numbers[0])
    if numbers[0] or len(numbers) == 1:
        decimals = currency.decimals if currency else None
        if currency and decimals == 3 and not currency.code:
            decimals = _UNSURE
        total = quantity(numbers[0], vocabulary, decimals)
    else:
        total = Decimal(1)  # دينار ونصف
    for number, unit in zip(numbers[1:], units[1:], strict=True):
        coins = _coins(number, unit, currency, vocabulary)
        total = None if total is None or coins is None else total + coins
    if total is None:
        return None
    return Amount(-total if negative else total, currency, numbers[0])


def _coins(
    number: Words, unit: Words, currency: Currency | None, vocabulary: Vocabulary
) -> Decimal | None:
    """What follows the currency, as a part of it: fifty cents, a half, or the 五 of 三块五."""
    count = quantity(number, vocabulary)
    if count is None or currency is None:
        return None
    if coin := _currency(unit):
        per = coin.per.get(currency.name, 1 if coin.name == currency.name else 0)
    elif meaning(number, "fraction"):
        per = 1
    elif currency.tenths:
        digits = "".join(str(word.meanings.get("number", word.text)) for word in number)
        per = 10 ** len(digits) if digits.isdecimal() else 0
    else:
        per = 0
    return count / per if count < per else None


def _currency(words: Words) -> Currency | None:
    """Of several words for the currency, the one that says most: 新台币…元, 元美金, ريال سعودي."""
    found = None
    for word in words:
        other = word.meanings.get(f"kind of {found.name}") if found else None
        other = other or word.meanings.get("currency")
        if other and (found is None or (other.code and not found.code)):
            found = other
    return found
