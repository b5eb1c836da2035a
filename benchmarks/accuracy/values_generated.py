"""Amounts, dates and times as num2words, cn2an and Babel write them, each in a sentence."""

import random
from collections.abc import Iterator
from datetime import date, time, timedelta
from decimal import Decimal
from typing import Any, NamedTuple

from babel.dates import format_date, format_time, format_timedelta
from babel.numbers import format_compact_decimal, format_currency, format_decimal, format_percent
from cn2an import an2cn
from num2words import num2words

LOCALES = {
    "arabic": ("ar", "ar_EG", "ar_SY", "ar_MA", "ar_DZ", "ar_AE"),
    "persian": ("fa", "fa_AF"),
    "chinese": ("zh", "zh_TW", "zh_HK"),
}
UNITS = {
    "arabic": (" دولار", " ريال", " درهم", " جنيه"),
    "persian": (" تومان", " ریال", " دلار", " یورو"),
    "chinese": ("元", "美元", "欧元", "港元"),
}
SENTENCES = {
    "arabic": {
        "money": ("بلغت القيمة {} حسب التقرير.", "وقال إن المبلغ {} تقريبا", "الإجمالي: {}"),
        "date": ("صدر القرار في {} بعد نقاش طويل.", "التاريخ: {}", "وصل الوفد {} إلى المدينة"),
        "time": ("يبدأ الاجتماع الساعة {} في القاعة.", "الموعد في {}"),
    },
    "persian": {
        "money": ("این رقم به {} رسید.", "او گفت که مبلغ آن {} است", "جمع کل: {}"),
        "date": ("این خبر {} منتشر شد.", "تاریخ: {}", "هیئت {} به شهر رسید"),
        "time": ("جلسه ساعت {} آغاز می‌شود.", "زمان حرکت {} است"),
    },
    "chinese": {
        "money": ("报告显示为{}。", "他说大约是{}左右", "合计：{}"),
        "date": ("该决定于{}公布。", "日期：{}", "代表团{}抵达"),
        "time": ("会议{}开始。", "时间：{}"),
    },
}


class Sample(NamedTuple):
    pack: str
    kind: str
    text: str
    written: str
    expected: dict[str, Any]
    reference_date: str | None = None


def samples(count: int, seed: int = 0) -> Iterator[Sample]:
    chance = random.Random(seed)
    makers = (_in_words, _in_words, _in_digits, _with_scale, _percent, _day, _day, _time, _ago)
    for number in range(count):
        pack = list(LOCALES)[number % len(LOCALES)]
        kind, written, expected = chance.choice(makers)(chance, pack, chance.choice(LOCALES[pack]))
        sentence = chance.choice(SENTENCES[pack].get(kind, SENTENCES[pack]["money"]))
        written = _own_digits(written, pack, chance)
        yield Sample(pack, kind, sentence.format(written), written, expected)


def _own_digits(text: str, pack: str, chance: random.Random) -> str:
    zero = chance.choice(("0", {"arabic": "٠", "persian": "۰", "chinese": "０"}[pack]))
    return text.translate({ord("0") + digit: ord(zero) + digit for digit in range(10)})


def _whole(chance: random.Random) -> int:
    """Up to 12 digits, and as often round as not."""
    digits = chance.randint(1, 12)
    zeros = chance.choice((0, chance.randrange(digits)))
    return chance.randrange(10 ** (digits - zeros - 1), 10 ** (digits - zeros)) * 10**zeros


def _in_words(chance: random.Random, pack: str, _: str) -> tuple[str, str, dict[str, Any]]:
    number: Any = _whole(chance)
    if pack == "chinese" and chance.random() < 0.3:
        number = Decimal(number) / 100 + 1
        return "money", an2cn(str(number), "rmb"), {"amount": float(number)}
    if pack == "chinese":
        written = an2cn(number, chance.choice(("low", "up")))
    else:
        # num2words writes 101,000 in Arabic as "a hundred and a thousand thousand".
        while pack == "arabic" and any(
            number // 1000**power % 100 == 1 < number // 1000**power % 1000 for power in (1, 2, 3)
        ):
            number = _whole(chance)
        written = num2words(number, lang=LOCALES[pack][0])
    return "money", written + chance.choice(UNITS[pack]), {"amount": number}


def _in_digits(chance: random.Random, pack: str, locale: str) -> tuple[str, str, dict[str, Any]]:
    number = Decimal(_whole(chance)) / chance.choice((1, 100))
    if chance.random() < 0.5:
        written = format_currency(number, chance.choice(("USD", "EUR")), locale=locale)
    else:
        written = format_decimal(number, locale=locale, numbering_system="default")
        written += chance.choice(UNITS[pack])
    return "money", written, {"amount": float(number)}


def _with_scale(chance: random.Random, pack: str, locale: str) -> tuple[str, str, dict[str, Any]]:
    number = chance.randint(11, 99) * 10 ** chance.randint(3, 11)
    written = format_compact_decimal(number, format_type="long", locale=locale, fraction_digits=1)
    return "money", written + chance.choice(UNITS[pack]), {"amount": number}


def _percent(chance: random.Random, _: str, locale: str) -> tuple[str, str, dict[str, Any]]:
    number = Decimal(chance.randint(-999, 9999)) / 100
    written = format_percent(
        number / 100, locale=locale, decimal_quantization=False, numbering_system="default"
    )
    return "percent", written, {"amount": float(number)}


def _day(chance: random.Random, pack: str, locale: str) -> tuple[str, str, dict[str, Any]]:
    day = date(1900, 1, 1) + timedelta(chance.randrange(50_000))
    written = format_date(day, chance.choice(("full", "long", "medium")), locale)
    if pack == "chinese" and chance.random() < 0.3:
        written = f"{an2cn(day.year, 'direct')}年{an2cn(day.month)}月{an2cn(day.day)}日"
    return "date", written, {"iso": day.isoformat()}


def _time(chance: random.Random, _: str, locale: str) -> tuple[str, str, dict[str, Any]]:
    clock = time(chance.randrange(24), chance.randrange(60))
    written = format_time(clock, chance.choice(("short", "medium")), locale=locale)
    return "time", written, {"hour": clock.hour, "minute": clock.minute}


def _ago(chance: random.Random, pack: str, locale: str) -> tuple[str, str, dict[str, Any]]:
    # Babel's Arabic future is "within 3 days", and its Hong Kong 3日前 is also "before the 3rd".
    days = chance.choice((-1,) if pack == "arabic" else (-1, 1)) * chance.randint(1, 60)
    locale = locale.replace("HK", "TW")
    written = format_timedelta(
        timedelta(days), "day", threshold=100, add_direction=True, locale=locale
    )
    return "date", written, {"relative": {"unit": "day", "offset": days}}
