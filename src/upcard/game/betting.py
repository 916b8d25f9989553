"""Bets: what may be bet, making one up from chips and typing, and checking it."""

from collections.abc import Sequence

from upcard.engine import BadInput
from upcard.engine.money import DOLLAR, format_money, parse_money
from upcard.game.view.chips import rack, stake_of
from upcard.game.view.model import Amount, Limits, Stake
from upcard.tables import House

Typed = int | str  # cents, or dollars as typed


def read_stake(typed: Typed) -> Stake:
    """Nothing typed is $0."""
    if isinstance(typed, int):
        return stake_of(typed)
    return stake_of(parse_money(typed) if typed.strip() else 0)


def add_chip(typed: Typed, chip: int, most: int) -> Stake:
    """A negative chip is taken away. No chip goes over `most`, and none lowers what was typed."""
    cents = read_stake(typed).cents
    return stake_of(max(min(cents + chip, max(most, cents)), 0))


def nearest_bet(house: House, wanted: int, least: int, most: int) -> int:
    bet = min(max(wanted, least), most)
    return bet - bet % DOLLAR if house.whole_dollar_bets else bet


def bet_limits(house: House, cash: int, last_bets: Sequence[int], spots: int) -> Limits | None:
    """The bets offered again always fit the cash, on fewer spots if they must."""
    span = house.bet_range(cash)
    if not span:
        return None
    least, most = span
    spots = min(spots, cash // least)
    bets: list[int] = []
    for place, last in enumerate(fitted(last_bets or [house.opening_bet], spots), 1):
        spare = cash - sum(bets) - least * (spots - place)
        bets.append(nearest_bet(house, last, least, min(most, spare)))
    stakes = tuple(map(stake_of, bets))
    return Limits(Amount.of(least), Amount.of(most), stakes[0], rack(bets[0], most), stakes)


def fitted(bets: Sequence[int], spots: int) -> tuple[int, ...]:
    """A bet for each spot. A new spot bets as the one before it."""
    return (*bets, *[bets[-1]] * spots)[:spots] if bets else ()


def checked_bet(typed: Typed, house: House, cash: int, limits: Limits) -> int:
    try:
        bet = parse_money(typed) if isinstance(typed, str) else typed
    except BadInput as error:
        raise BadInput(f"{error} Bet {limits.least.text} to {limits.most.text}.") from None
    if bet < limits.least.cents:
        raise BadInput(f"The least you can bet is {limits.least.text}.")
    if bet > limits.most.cents:
        cause = f"You have only {Amount.of(cash).text}" if bet > cash else "That is over the limit"
        raise BadInput(f"{cause}. The most you can bet is {limits.most.text}.")
    if house.whole_dollar_bets and bet % DOLLAR:
        raise BadInput(f"Bets here are whole dollars. Try {format_money(bet - bet % DOLLAR)}.")
    return bet
