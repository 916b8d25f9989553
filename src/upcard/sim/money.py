"""Dollars, which the simulator and the planner hold as floats, and a table's limits in them."""

from collections.abc import Collection
from fractions import Fraction
from math import ceil, floor, inf, lcm

from upcard.engine.money import DOLLAR, format_money
from upcard.tables.house import House

USUAL_UNIT = 25.0


def money(dollars: float, *, plus: bool = False) -> str:
    """The amount to the cent, like `$7.50`. With `plus`, a gain has a sign too."""
    return format_money(round(dollars * DOLLAR), signed=plus, width=18)


def bet_limits(house: House) -> tuple[float, float]:
    """The least and the greatest bet that a table takes. The greatest may be infinite."""
    if house.max_bet == "none":
        return house.min_bet / DOLLAR, inf
    most = house.max_bet // DOLLAR if house.whole_dollar_bets else house.max_bet / DOLLAR
    return house.min_bet / DOLLAR, most


def limits_in_words(house: House) -> str:
    least, most = bet_limits(house)
    return f"{money(least)} or more" if most == inf else f"{money(least)} to {money(most)}"


def bank_limit(house: House) -> float:
    """The cash that wins the game and ends it, which is infinite at a casino table."""
    return inf if house.bank_breaks_at == "none" else house.bank_breaks_at / DOLLAR


def unit_for(sizes: Collection[float], house: House, asked: float | None) -> float | None:
    """The unit at which the table takes bets of all these numbers of units, or None.

    It is the one `asked` for, or else the nearest to the usual, in whole dollars if it can be.
    """
    bets = [Fraction(size).limit_denominator() for size in sizes if size]
    if not bets or not house.money:
        return asked or USUAL_UNIT
    least = house.min_bet / min(bets)  # in cents
    most = inf if house.max_bet == "none" else house.max_bet / max(bets)
    if asked:
        cents = round(asked * DOLLAR)
        has_cents = any(bet * cents % DOLLAR for bet in bets)
        fits = least <= cents <= most and not (house.whole_dollar_bets and has_cents)
        return asked if fits else None
    whole = DOLLAR * lcm(*(bet.denominator for bet in bets))
    for step in [whole] if house.whole_dollar_bets else [DOLLAR, 1]:
        cents = max(step * ceil(least / step), step * floor(min(USUAL_UNIT * DOLLAR, most) / step))
        if cents <= most:
            return cents / DOLLAR
    return None
