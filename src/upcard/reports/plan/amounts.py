"""A plan's dollars, chances and hours as text."""

from math import ceil, floor, log10

from upcard.engine.errors import counted
from upcard.sim.money import money

_CENTS_BELOW = 10  # dollars: a larger estimate is not known to the cent


def on_spots(dollars: float, spots: int) -> str:
    """A bet, with its spots if it has several: `$50`, or `2 × $50`."""
    return money(dollars) if spots == 1 else f"{spots} × {money(dollars)}"


def rough_places(dollars: float) -> int:
    """The decimal places that an estimate of this size is given to: cents, or three figures."""
    if abs(dollars) < _CENTS_BELOW:
        return 2
    return min(0, 2 - floor(log10(abs(dollars))))


def rough(dollars: float) -> str:
    """An estimate without its sign, and without figures that it is not known to."""
    return money(round(abs(dollars), rough_places(dollars)))


def rounded_up(dollars: float) -> str:
    """A bankroll that is needed, to three figures. It is never less than enough."""
    step = 10 ** -min(0, rough_places(dollars))
    return money(ceil(dollars / step) * step)


def percent(share: float) -> str:
    if share < 1e-4:
        return "under 0.01%"
    to_two_figures = float(f"{100 * share:.2g}")
    return f"{to_two_figures:g}%"


def how_often(chance: float) -> str:
    if chance < 0.005:
        return "almost never"
    return "almost always" if chance > 0.995 else f"{chance:.0%} of the time"


def duration(hours: float) -> str:
    if hours < 1:
        return counted(max(1, round(hours * 60)), "minute")
    return counted(hours, "hour")
