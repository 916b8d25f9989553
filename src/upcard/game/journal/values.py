"""A visit's date, result and words, as people type them or keep them in a spreadsheet."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, timedelta
from typing import Literal

from upcard.engine import BadInput
from upcard.engine.errors import quoted
from upcard.engine.money import DOLLAR, format_money, parse_money

DateOrder = Literal["day first", "month first"]

MAX_RESULT = 10**9 * DOLLAR
YEARS = range(1900, 2200)

_TIME_OF_DAY = re.compile(r"(?:,? |t)\d\d?:\d\d.*")
_WEEKDAY = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\W+")
_THREE_NUMBERS = re.compile(r"(\d{1,4})([-/.]) ?(\d{1,2})\2 ?(\d{1,4})", re.ASCII)
_WITH_MONTH_NAMED = ("%d %b %Y", "%b %d %Y", "%Y %b %d", "%d %b %y", "%b %d %y")
_LOSS = re.compile(r"\((.+)\)|- ?(.+)|\$ ?-(.+)|\$ ?\((.+)\)|(.+?) ?-")
_WORD_FIRST = re.compile(r"(?:(?P<lost>lost|loss|down)|won|win|up)\b ?(?P<amount>.*)")


def read_date(typed: str, order: DateOrder | None = None) -> date:
    """Reads `2026-03-14`, `14 March 2026`, `today`, or `3/14/26` if it can mean only one day."""
    text = _plain_date(typed)
    if text in ("today", "yesterday"):
        return date.today() - timedelta(days=1 if text == "yesterday" else 0)
    readings = _readings(text)
    if order in readings:
        return readings[order]
    days = set(readings.values())
    if len(days) > 1:
        either = " or ".join(f"{day.day} {day:%B}" for day in sorted(days))
        raise BadInput(f"{quoted(typed)} could be {either}. Write it like {min(days)}.")
    if not days:
        raise BadInput(f"{quoted(typed)} is not a date. Write it with its year, like 2026-03-14.")
    return days.pop()


def order_of_dates(column: Iterable[str]) -> DateOrder | None:
    """Which way round a column writes its dates, if those such as `3/14/26` all say the same."""
    orders = set()
    for typed in column:
        readings = _readings(_plain_date(typed))
        if len(readings) == 1:
            orders |= readings.keys() - {None}
    return orders.pop() if len(orders) == 1 else None


def read_result(typed: str) -> int:
    """Reads a win or a loss, in cents: `85`, `+$85`, `-120`, `($120)`, `lost 120` or `even`."""
    text = " ".join(typed.lower().replace("−", "-").replace("–", "-").split())
    if text in ("even", "broke even", "push", "-", "$ -", "$-"):  # accountants write 0 as a dash
        return 0
    worded = _WORD_FIRST.fullmatch(text)
    text = worded["amount"] if worded else text
    if not text:
        raise BadInput("Say how much you won or lost. For breaking even, write 0.")
    negative = _LOSS.fullmatch(text)
    if worded and (text.startswith("+") if worded["lost"] else negative):
        raise BadInput(f"{quoted(typed)} says both a win and a loss. Leave out the sign.")
    cents = read_amount("".join(negative.groups("")) if negative else text.replace("+", "", 1))
    return -cents if negative or (worded and worded["lost"]) else cents


def read_amount(typed: str) -> int:
    """Reads dollars with no sign, in cents. A comma may stand for the point: `1.234,50`."""
    text = re.sub(r"(?i) ?(usd|dollars?) ?|us(?=\$)", "", typed).strip()
    if decimal_comma := re.fullmatch(r"(\$? ?\d[\d. ]*),(\d\d?)( ?\$?)", text):
        text = f"{decimal_comma[1].replace('.', '')}.{decimal_comma[2]}"
    cents = parse_money(text)
    if cents > MAX_RESULT:
        raise BadInput(f"{quoted(typed)} is too much: the limit is {format_money(MAX_RESULT)}.")
    return cents


def read_words(typed: str, what: str, limit: int) -> str:
    """Reads a place or a note, as one line."""
    text = " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", " ", typed).split())
    if len(text) > limit:
        raise BadInput(f"The {what} has {len(text):,} characters, and the limit is {limit}.")
    return text


def _plain_date(typed: str) -> str:
    return _WEEKDAY.sub("", _TIME_OF_DAY.sub("", " ".join(typed.lower().split())))


def _readings(text: str) -> dict[DateOrder | None, date]:
    """The days that the text could mean, by the order that each assumes, if it assumes one."""
    formats: list[tuple[DateOrder | None, str]]
    if numbers := _THREE_NUMBERS.fullmatch(text):
        first, separator, second, third = numbers.groups()
        text, year = f"{first} {second} {third}", "%Y" if len(third) == 4 else "%y"
        if len(first) == 4:
            formats = [(None, "%Y %m %d")]
        elif separator == ".":  # the countries that write points put the day first
            formats = [(None, f"%d %m {year}")]
        else:
            formats = [("day first", f"%d %m {year}"), ("month first", f"%m %d {year}")]
    else:
        without_ordinal = re.sub(r"(?<=\d)(st|nd|rd|th)\b|\bof\b", "", text)
        text = " ".join(re.findall(r"\d+|\b[a-z]{3}", without_ordinal))
        formats = [(None, format) for format in _WITH_MONTH_NAMED]
    readings: dict[DateOrder | None, date] = {}
    for order, format in formats:
        with suppress(ValueError):
            if (day := datetime.strptime(text, format).date()).year in YEARS:
                readings.setdefault(order, day)
    return readings
