"""dateparser, JioNLP and Recognizers-Text, with their answers under rulener's keys.

Each is handed the expression alone, in the languages and kinds that it has, so that it need not
find it first. Recognizers-Text needs `emoji<2`.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from benchmarks.accuracy.values_generated import Sample

Value = dict[str, Any]

TODAY = datetime(2025, 10, 16)
LANGUAGES = {"arabic": "ar", "arabic-classical": "ar", "persian": "fa", "chinese": "zh"}
KEYS = {"amount", "min", "max", "iso", "year", "month", "day", "hour", "minute"}


def comparable(sample: Sample) -> Value:
    """The expected keys that a peer can state: none for a lunar date or an unresolved month."""
    relative = sample.expected.get("relative", {})
    if relative.get("unit") == "day":
        return {"iso": (TODAY + timedelta(relative["offset"])).date().isoformat()}
    if "calendar" in sample.expected:
        return {}
    return {key: value for key, value in sample.expected.items() if key in KEYS}


def _moment(when: datetime, sample: Sample) -> Value:
    iso = when.isoformat(timespec="minutes") if sample.kind == "time" else when.date().isoformat()
    return {key: getattr(when, key) for key in ("year", "month", "day", "hour", "minute")} | {
        "iso": iso
    }


def _dateparser(sample: Sample) -> Iterator[Value]:
    import dateparser

    languages = [LANGUAGES[sample.pack]]
    if when := dateparser.parse(sample.written, None, languages, settings={"RELATIVE_BASE": TODAY}):
        yield _moment(when, sample)


def _jionlp(sample: Sample) -> Iterator[Value]:
    import jionlp

    try:
        if sample.kind != "money":
            found = jionlp.parse_time(sample.written, time_base=TODAY)["time"]
            yield _moment(datetime.fromisoformat(found[0]), sample)
        elif isinstance(number := jionlp.parse_money(sample.written)["num"], list):
            yield {"min": float(number[0]), "max": float(number[1])}
        else:
            yield {"amount": float(number)}
    except (ValueError, TypeError, KeyError):  # Its way to say that it cannot read the text.
        return


def _recognizers(sample: Sample) -> Iterator[Value]:
    from recognizers_date_time import recognize_datetime
    from recognizers_number import recognize_percentage
    from recognizers_number_with_unit import recognize_currency

    if sample.kind in ("money", "percent"):
        recognize = recognize_currency if sample.kind == "money" else recognize_percentage
        for result in recognize(sample.written, "zh-cn"):
            if number := result.resolution and result.resolution["value"]:
                yield {"amount": float(number.rstrip("%"))}
        return
    for result in recognize_datetime(sample.written, "zh-cn", reference=TODAY):
        written = (each.get("value", "") for each in (result.resolution or {}).get("values", ()))
        moments = []
        for text in written:
            with suppress(ValueError):  # "not resolved", or an hour past 23.
                day = f"{TODAY.date()} " if text[2:3] == ":" else ""
                moments.append(_moment(datetime.fromisoformat(day + text), sample))
        # It offers several readings, and gets the credit if one is right.
        right = [each for each in moments if each.items() >= comparable(sample).items()]
        yield from (right or moments)[:1]


PEERS: dict[str, tuple[Callable[[Sample], bool], Callable[[Sample], Iterator[Value]]]] = {
    "dateparser": (lambda sample: sample.kind in ("date", "time"), _dateparser),
    "JioNLP": (lambda sample: sample.pack == "chinese" and sample.kind != "percent", _jionlp),
    "Recognizers-Text": (lambda sample: sample.pack == "chinese", _recognizers),
}
