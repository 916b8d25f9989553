"""Chips: which there are, how an amount is piled, and which the rack holds."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache

from upcard.engine.errors import all_of
from upcard.engine.money import DOLLAR, format_money
from upcard.game.view.model import Amount, Chip, Stake

_COLOURS = {
    1: "white",
    5: "red",
    25: "green",
    100: "black",
    500: "purple",
    1000: "gold",
    5000: "brown",
    25_000: "teal",
    100_000: "pink",
}
_IN_A_RACK = 5
_IN_A_PILE = 6

CHIPS = tuple(
    Chip(
        dollars * DOLLAR,
        format_money(dollars * DOLLAR),
        str(dollars) if dollars < 1000 else f"{dollars // 1000}K",
        colour,
    )
    for dollars, colour in _COLOURS.items()
)


def chip_of(cents: int) -> Chip:
    """The largest chip in this amount, or else the smallest there is."""
    return next((chip for chip in reversed(CHIPS) if chip.cents <= cents), CHIPS[0])


@lru_cache(maxsize=256)
def stake_of(cents: int) -> Stake:
    """An amount with its pile of chips, which is cut off if it would be too tall."""
    pile: list[Chip] = []
    left = cents
    while left > 0 and len(pile) < _IN_A_PILE:
        pile.append(chip_of(left))
        left -= pile[-1].cents
    return Stake(cents, Amount.of(cents).text, format_money(cents).lstrip("$"), tuple(pile))


def rack(last_bet: int, most: int) -> tuple[Chip, ...]:
    """The chips on offer: the last bet's largest, with some smaller and some larger."""
    chips = [chip for chip in CHIPS if chip.cents <= most]
    middle = bisect_right(chips, last_bet, key=lambda chip: chip.cents) - 1
    end = max(middle - _IN_A_RACK // 2, 0) + _IN_A_RACK
    return tuple(chips[:end][-_IN_A_RACK:])


def stakes_in_words(bets: Sequence[int], sides: Sequence[tuple[str, int]]) -> str:
    """Each spot's bet, and the side bets by title: `$10, with $5 on 21+3`."""
    on_spots = all_of(Amount.of(bet).text for bet in bets)
    if not sides:
        return on_spots
    on_sides = all_of(f"{Amount.of(cents).text} on {title}" for title, cents in sides)
    where = " at each spot" if len(bets) > 1 else ""
    return f"{on_spots}, with {on_sides}{where}"
