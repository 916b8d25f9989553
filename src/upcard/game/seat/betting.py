"""Bets: what may be bet, making one up from chips and typing, and checking it."""

from collections.abc import Mapping, Sequence

from upcard.engine import BadInput
from upcard.engine.errors import one_of
from upcard.engine.money import DOLLAR, format_money, parse_money
from upcard.engine.side_bets import odds_in_words, side_bet_name
from upcard.game.view.chips import rack, stake_of
from upcard.game.view.model import Amount, Limits, SideOffer, Stake
from upcard.store import SeatState
from upcard.tables import House, Table

Typed = int | str  # cents, or dollars as typed
Sides = tuple[tuple[str, int], ...]  # side bets by name, with their stakes


def read_stake(typed: Typed) -> Stake:
    """Nothing typed is $0."""
    if isinstance(typed, int):
        return stake_of(typed)
    return stake_of(parse_money(typed) if typed.strip() else 0)


def cents_if_any(typed: Typed) -> int:
    """0 while what is typed is no amount."""
    try:
        return max(read_stake(typed).cents, 0)
    except BadInput:
        return 0


def add_chip(typed: Typed, chip: int, most: int) -> Stake:
    """A negative chip is taken away. No chip goes over `most`, and none lowers what was typed."""
    cents = read_stake(typed).cents
    return stake_of(max(min(cents + chip, max(most, cents)), 0))


def nearest_bet(house: House, wanted: int, least: int, most: int) -> int:
    bet = min(max(wanted, least), most)
    return bet - bet % DOLLAR if house.whole_dollar_bets else bet


def bet_limits(house: House, state: SeatState, spots: int) -> Limits | None:
    """The bets offered again fit the cash, on fewer spots if they must."""
    cash = state.totals.cash
    if not (span := house.bet_range(cash)):
        return None
    least, most = span
    spots = min(spots, cash // least)
    wanted = fitted(state.last_bets or [house.opening_bet], spots)
    on_sides = spots * sum(cents for _, cents in state.last_sides)
    spare = cash - on_sides if cash - on_sides >= least * spots else cash
    bets = [nearest_bet(house, bet, least, most) for bet in wanted]
    if sum(bets) > spare:
        bets = [nearest_bet(house, bet, least, spare // spots) for bet in bets]
    stakes = tuple(map(stake_of, bets))
    return Limits(Amount.of(least), Amount.of(most), stakes[0], rack(bets[0], most), stakes)


def fitted(bets: Sequence[int], spots: int) -> tuple[int, ...]:
    """A bet for each spot. A new spot bets as the one before it."""
    return (*bets, *[bets[-1]] * spots)[:spots] if bets else ()


def checked_bets(
    amounts: Typed | Sequence[Typed] | None, house: House, state: SeatState, limits: Limits
) -> tuple[int, ...]:
    """A bet for each spot."""
    cash, spots = state.totals.cash, len(limits.bets)
    if amounts is None:
        again = bet_limits(house, state, len(state.last_bets) or spots) or limits
        return tuple(bet.cents for bet in again.bets)
    typed = [amounts] * spots if isinstance(amounts, int | str) else amounts
    if not typed:
        raise BadInput(f"Bet {limits.least.text} to {limits.most.text}.")
    return tuple(checked_bet(amount, house, cash, limits) for amount in typed)


def checked_bet(typed: Typed, house: House, cash: int, limits: Limits) -> int:
    if isinstance(typed, str) and not typed.strip():
        raise BadInput(f"Make a bet first: {limits.least.text} to {limits.most.text}.")
    try:
        bet = parse_money(typed) if isinstance(typed, str) else typed
    except BadInput as error:
        raise BadInput(f"{error} Bet {limits.least.text} to {limits.most.text}.") from None
    if bet < limits.least.cents:
        raise BadInput(f"The least you can bet is {limits.least.text}.")
    if bet > limits.most.cents:
        cause = f"You have only {Amount.of(cash).text}" if bet > cash else "That is over the limit"
        raise BadInput(f"{cause}. The most you can bet is {limits.most.text}.")
    return _in_whole_dollars(bet, house)


def side_offers(table: Table, last: Sides) -> tuple[SideOffer, ...]:
    least, most, stakes = table.house.min_side_bet, table.house.max_side_bet, dict(last)
    return tuple(
        SideOffer(
            *(bet.name, bet.title, bet.kind.about),
            tuple((line.label, odds_in_words(line.gain)) for line in bet.pay_table.values()),
            *(Amount.of(least), Amount.of(most)),
            stake_of(stakes[bet.name]) if bet.name in stakes else None,
        )
        for bet in table.side_bets
    )


def checked_sides(typed: Mapping[str, Typed], table: Table, kept: Sides) -> Sides:
    """With those `kept` that the table still offers, in its order. A stake of $0 is no bet."""
    house, offered = table.house, {bet.name: bet for bet in table.side_bets}
    least, most = format_money(house.min_side_bet), format_money(house.max_side_bet)
    stakes = {}
    for typed_name, amount in (*(side for side in kept if side[0] in offered), *typed.items()):
        name = side_bet_name(typed_name)
        if name not in offered:
            instead = f"Choose {one_of(offered)}." if offered else "It has no side bets."
            raise BadInput(f"This table does not offer {name}. {instead}")
        span = f"{offered[name].title} takes {least} to {most}."
        try:
            stakes[name] = cents = read_stake(amount).cents
        except BadInput as error:
            raise BadInput(f"{error} {span}") from None
        if cents and not house.min_side_bet <= cents <= house.max_side_bet:
            raise BadInput(span)
    return tuple(
        (name, _in_whole_dollars(stakes[name], house)) for name in offered if stakes.get(name)
    )


def check_cash(bets: Sequence[int], sides: Sides, cash: int) -> None:
    on_sides = len(bets) * sum(cents for _, cents in sides)
    if (total := sum(bets) + on_sides) > cash:
        which = "With side bets, those come" if on_sides else "Those bets come"
        raise BadInput(
            f"{which} to {Amount.of(total).text}, and you have only {Amount.of(cash).text}."
        )


def _in_whole_dollars(bet: int, house: House) -> int:
    if house.whole_dollar_bets and bet % DOLLAR:
        raise BadInput(f"Bets here are whole dollars. Try {format_money(bet - bet % DOLLAR)}.")
    return bet
