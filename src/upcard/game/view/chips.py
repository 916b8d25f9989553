"""Chips: which there are, how an amount is piled, and which the rack holds."""

from bisect import bisect_right
from functools import lru_cache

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
    pile: list[Chip] = []
    left = cents
    while left > 0 and len(pile) < _IN_A_PILE:
        pile.append(chip_of(left))
        left -= pile[-1].cents
    return Stake(cents, Amount.of(cents).text, format_money(cents).lstrip("$"), tuple(pile))


def rack(last_bet: int, most: int) -> tuple[Chip, ...]:
    """It follows the last bet, with chips both smaller and larger."""
    chips = [chip for chip in CHIPS if chip.cents <= most]
    smallest = bisect_right(chips, last_bet, key=lambda chip: chip.cents) - 1 - _IN_A_RACK // 2
    return tuple(chips[: max(smallest, 0) + _IN_A_RACK][-_IN_A_RACK:])
