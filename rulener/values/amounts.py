"""Sums of money and percentages."""

from collections.abc import Mapping
from typing import Any

from rulener.values.numbers import NumberReader, as_json
from rulener.values.vocabulary import Vocabulary


def read_amount(captures: Mapping[str, str], numbers: NumberReader) -> dict[str, Any]:
    """One `amount`, or the `min` and `max` of a range."""
    text = f"{captures.get('sign', '')} {captures.get('amount', '')}"
    amount = numbers.amount(text)
    if amount is None:
        return {}
    if "from" not in captures:
        return {"amount": as_json(amount)}
    start = numbers.amount(captures["from"])
    if start is None:
        return {}
    if not numbers.scales(captures["from"]):
        # "15 to 20 million" says its scale once.
        for scale in numbers.scales(text):
            if start < 1000 and start * scale < amount * 10:
                start *= scale
    return {"min": as_json(min(start, amount)), "max": as_json(max(start, amount))}


def read_money(
    captures: Mapping[str, str], words: Vocabulary, numbers: NumberReader
) -> dict[str, Any]:
    """The amount, the currency's name, and its ISO 4217 `code` when the words leave no doubt."""
    text = captures.get("currency", "")
    # In "Swiss francs", a country that the table lacks still leaves francs.
    currency = words.currencies.get(text) or words.currencies.get(text.partition(" ")[0])
    # The last scale word may be typed against the currency: هزارتومان.
    for cut in range(1, len(text)) if currency is None else ():
        if numbers.scales(text[:cut]) and (currency := words.currencies.get(text[cut:])):
            captures = {**captures, "amount": f"{captures.get('amount', '')} {text[:cut]}"}
            break
    value = read_amount(captures, numbers)
    if currency is None:
        return value
    return value | {"currency": currency.name} | ({"code": currency.code} if currency.code else {})
