"""Money is whole cents, in Python's exact integers. These read and write it."""

import re
from decimal import Decimal

from upcard.engine.errors import BadInput, quoted

DOLLAR = 100
MAX_DIGITS = 100

_AMOUNT = re.compile(r"\$? ?(\d{1,3}(?:[,_ ]\d{3})+|\d+|(?=\.\d))(?:\.(\d{0,2})0*)? ?\$?", re.ASCII)


def parse_money(text: str) -> int:
    """Read an amount such as `25`, `7.50` or `$1,000`, and return it in cents."""
    if len(text) > 2 * MAX_DIGITS or sum(map(str.isdigit, text)) > MAX_DIGITS:
        raise BadInput(f"That amount is too long: the limit is {MAX_DIGITS} digits.")
    text = " ".join(text.split())
    if re.fullmatch(r"\$? ?[1-9]\d{0,2}\.\d{3} ?\$?", text):
        raise BadInput(
            f"{quoted(text)} could be dollars or thousands. Leave the point out, or write two "
            "digits of cents."
        )
    match = _AMOUNT.fullmatch(text)
    if not match:
        raise BadInput(
            f"{quoted(text)} is not an amount. Write dollars and cents, like 25, 7.50 or $1,000."
        )
    whole, cents = match.groups("")
    return int(re.sub(r"\D", "", whole) or 0) * DOLLAR + int(cents.ljust(2, "0"))


def in_dollars(cents: int) -> Decimal:
    """An amount as exact dollars, for JSON and CSV."""
    return Decimal(format_money(cents, commas=False).replace("$", ""))


def format_money(cents: int, *, signed: bool = False, commas: bool = True, width: int = 0) -> str:
    """Write an amount as `$1,000` or `-$7.50`.

    To fit a `width` it is cut, never rounded up: `$1.23M`, `$4.5e21`.
    """
    sign = "-" if cents < 0 else ""
    if signed and cents > 0:
        sign = "+"
    whole, part = divmod(abs(cents), DOLLAR)
    dollars = f"{sign}${whole:{',' if commas else ''}}"
    text = dollars + (f".{part:02}" if part else "")
    if not width or len(text) <= width:
        return text
    if len(dollars) <= width or whole < 1000:
        return dollars
    return sign + "$" + _shortened(str(whole), width - len(sign) - 1)


def _shortened(digits: str, width: int) -> str:
    thousands = (len(digits) - 1) // 3
    if thousands <= 4:
        point, suffix = len(digits) - 3 * thousands, "KMBT"[thousands - 1]
    else:
        point, suffix = 1, f"e{len(digits) - 1}"
    places = min(2, max(0, width - point - len(suffix) - 1))
    return f"{digits[:point]}.{digits[point : point + places]}".rstrip(".") + suffix
