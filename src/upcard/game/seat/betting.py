"""Bets: what may be bet, the slip that shows all that Deal will stake, and checking a bet."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from msgspec.structs import replace

from upcard.engine import BadInput
from upcard.engine.errors import one_of
from upcard.engine.money import DOLLAR, format_money, parse_money
from upcard.engine.side_bets import odds_in_words, side_bet_name
from upcard.game.view.chips import rack, stake_of, stakes_in_words
from upcard.game.view.felt import betting_felt
from upcard.game.view.model import Amount, Circle, Company, Limits, SideOffer, Slip, Stake
from upcard.store import SeatState
from upcard.tables import House, Table

Typed = int | str  # cents, or dollars as typed
Sides = tuple[tuple[str, int], ...]  # side bets by name, with their stakes in cents


def read_stake(typed: Typed) -> Stake:
    """The stake that was typed. Nothing typed is $0."""
    if isinstance(typed, int):
        return stake_of(typed)
    return stake_of(parse_money(typed) if typed.strip() else 0)


def nearest_bet(house: House, wanted: int, least: int, most: int) -> int:
    """The bet within these limits that is nearest to the one wanted."""
    bet = min(max(wanted, least), most)
    return bet - bet % DOLLAR if house.whole_dollar_bets else bet


def bets_for_spots(bets: Sequence[int], spots: int) -> tuple[int, ...]:
    """These bets, cut or extended to so many spots. A new spot bets as the one before it."""
    if not bets:
        return ()
    return tuple(bets[min(spot, len(bets) - 1)] for spot in range(spots))


def standing_bets(house: House, state: SeatState, spots: int) -> tuple[int, ...]:
    """The last bets, made to fit the limits and the cash, on fewer spots if they must."""
    cash = state.totals.cash
    if not (span := house.bet_range(cash)):
        return ()
    least, most = span
    spots = min(spots, cash // least)
    wanted = bets_for_spots(state.last_bets or [house.opening_bet], spots)
    bets = [nearest_bet(house, bet, least, most) for bet in wanted]
    spare = cash - spots * sum(cents for _, cents in state.last_sides)
    if spare < least * spots:
        spare = cash
    if sum(bets) > spare:
        bets = [nearest_bet(house, bet, least, spare // spots) for bet in bets]
    return tuple(bets)


def bet_limits(house: House, cash: int, first_bet: int) -> Limits | None:
    """What may be bet on a spot, or None if the cash does not cover the least bet."""
    if not (span := house.bet_range(cash)):
        return None
    least, most = span
    return Limits(Amount.of(least), Amount.of(most), rack(first_bet, most))


@lru_cache(maxsize=16)
def side_offers(table: Table) -> tuple[SideOffer, ...]:
    least, most = Amount.of(table.house.min_side_bet), Amount.of(table.house.max_side_bet)
    offers = []
    for bet in table.side_bets:
        pays = tuple((line.label, odds_in_words(line.gain)) for line in bet.pay_table.values())
        offers.append(SideOffer(bet.name, bet.title, bet.kind.about, pays, least, most))
    return tuple(offers)


def standing_slip(
    table: Table, company: Company, limits: Limits | None, bets: Sequence[int], sides: Sides
) -> Slip:
    """The slip with these stakes on it. Without limits, nothing can be bet and it is blank."""
    if not limits:
        return Slip(betting_felt(table, company, [None] * company.spots, ()))
    spots = []
    for number, cents in enumerate(bets, 1):
        title = f"Spot {number}" if len(bets) > 1 else "Bet"
        spots.append(_holding(Circle(f"spot {number}", title, limits.least, limits.most), cents))
    side_circles = [
        _holding(Circle(it.name, it.title, it.least, it.most), dict(sides).get(it.name, 0))
        for it in side_offers(table)
    ]
    return _slip_of(table, company, spots, side_circles)


def edited_slip(
    slip: Slip,
    table: Table,
    company: Company,
    typed: Mapping[str, str],
    chips: Iterable[tuple[str, int]],
) -> Slip:
    """The slip with text typed in some circles, and then chips added. See `Seat.slip`."""
    if not slip.spots:
        return slip
    circles = {circle.name: circle for circle in (*slip.spots, *slip.sides)}
    changed = {name: _holding(circles[name], typed[name]) for name in circles if name in typed}
    for name, chip in chips:
        if name in circles:
            changed[name] = _with_chip(changed.get(name) or _holding(circles[name], 0), chip)
    spots = [changed.get(circle.name, circle) for circle in slip.spots]
    sides = [changed.get(circle.name, circle) for circle in slip.sides]
    edited = _slip_of(table, company, spots, sides)
    return replace(edited, felt=replace(slip.felt, spots=edited.felt.spots))


def _holding(circle: Circle, typed: Typed) -> Circle:
    """The circle with this amount in it. Text that is no amount stays, with no stake."""
    try:
        stake = read_stake(typed)
    except BadInput:
        stake = stake_of(0)
    if isinstance(typed, int):
        typed = stake.typed if stake.cents else ""
    return replace(circle, typed=typed, stake=stake if stake.cents else None)


def _with_chip(circle: Circle, chip: int) -> Circle:
    """Adding stops at the most, and taking away at the least. A short bet is left short."""
    cents = read_stake(circle.typed).cents
    if chip > 0:
        return _holding(circle, max(cents, min(cents + chip, circle.most.cents)))
    return _holding(circle, min(cents, max(cents + chip, circle.least.cents)))


def _slip_of(
    table: Table, company: Company, spots: Sequence[Circle], sides: Sequence[Circle]
) -> Slip:
    bets = [circle.stake.cents if circle.stake else 0 for circle in spots]
    made = [(circle.title, circle.stake.cents) for circle in sides if circle.stake]
    on_sides = len(spots) * sum(cents for _, cents in made)
    total = Amount.of(sum(bets) + on_sides)
    words, summary = stakes_in_words(bets, made), ""
    if len(spots) > 1 or made:
        summary = f"{total.text} in all"
        words = f"{words}: {summary}"
    if made:
        summary = f"Side bets {Amount.of(on_sides).text}: {summary}"
    felt = betting_felt(table, company, [circle.stake for circle in spots], sides)
    return Slip(felt, tuple(spots), tuple(sides), total, words, summary)


def checked_bet(typed: Typed, house: House, cash: int, limits: Limits) -> int:
    """The bet on one spot in cents, or BadInput with the way out."""
    least, most = limits.least, limits.most
    if isinstance(typed, str) and not typed.strip():
        raise BadInput(f"Make a bet first: {least.text} to {most.text}.")
    try:
        bet = parse_money(typed) if isinstance(typed, str) else typed
    except BadInput as error:
        raise BadInput(f"{error} Bet {least.text} to {most.text}.") from None
    if bet < least.cents:
        raise BadInput(f"The least you can bet is {least.text}.")
    if bet > most.cents:
        cause = f"You have only {Amount.of(cash).text}" if bet > cash else "That is over the limit"
        raise BadInput(f"{cause}. The most you can bet is {most.text}.")
    _check_whole_dollars(bet, house)
    return bet


def checked_sides(typed: Mapping[str, Typed], table: Table) -> Sides:
    """The side bets in cents, in the table's order. A stake of $0 is no bet."""
    house, offered = table.house, {bet.name: bet for bet in table.side_bets}
    least, most = format_money(house.min_side_bet), format_money(house.max_side_bet)
    stakes = {}
    for typed_name, amount in typed.items():
        name = side_bet_name(typed_name)
        if name not in offered:
            instead = f"Choose {one_of(offered)}." if offered else "It has no side bets."
            raise BadInput(f"This table does not offer {name}. {instead}")
        span = f"{offered[name].title} takes {least} to {most}."
        try:
            cents = read_stake(amount).cents
        except BadInput as error:
            raise BadInput(f"{error} {span}") from None
        if cents and not house.min_side_bet <= cents <= house.max_side_bet:
            raise BadInput(span)
        _check_whole_dollars(cents, house)
        stakes[name] = cents
    return tuple((name, stakes[name]) for name in offered if stakes.get(name))


def check_cash(bets: Sequence[int], sides: Sides, cash: int) -> None:
    on_sides = len(bets) * sum(cents for _, cents in sides)
    total = sum(bets) + on_sides
    if total > cash:
        which = "With side bets, those come" if on_sides else "Those bets come"
        raise BadInput(
            f"{which} to {Amount.of(total).text}, and you have only {Amount.of(cash).text}."
        )


def _check_whole_dollars(bet: int, house: House) -> None:
    if house.whole_dollar_bets and bet % DOLLAR:
        raise BadInput(f"Bets here are whole dollars. Try {format_money(bet - bet % DOLLAR)}.")
