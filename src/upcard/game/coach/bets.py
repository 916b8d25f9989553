"""The coach between rounds: the ramp's bet, and what side bets cost."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from upcard.counting import signed
from upcard.engine import BadInput
from upcard.engine.money import DOLLAR, parse_money
from upcard.engine.side_bets import SideBet
from upcard.game.coach.advice import Advice, CoachStep, Worth, worth
from upcard.game.coach.lookup import CARDS_SEEN, full_shoe_basis
from upcard.game.counter import count_of, ramp_of
from upcard.game.seat.betting import nearest_bet
from upcard.game.seat.position import SeatPosition
from upcard.game.settings import Settings
from upcard.game.view.model import Amount
from upcard.solver.side_bets import side_bet_odds
from upcard.tables import Table


class _RampBet(NamedTuple):
    cents: int  # on each spot, as near as the table and the cash allow
    sits_out: bool
    why: str


def advise_bet(table: Table, position: SeatPosition, settings: Settings) -> Advice:
    headline, why = "No move to make yet", "Ask again once the cards are dealt."
    if bet := _ramp_bet(table, position, settings):
        each = " on each spot" * (len(position.bets) > 1)
        headline = "Sit this one out" if bet.sits_out else f"Bet {Amount.of(bet.cents).text}{each}"
        why = bet.why
    if not (position.limits and table.side_bets):
        return Advice(None, headline, why)
    gains, basis = _returns(table.side_bets, position)
    returns = {side.title: gain for side, gain in gains.items()}
    if not bet:
        good = " and ".join(title for title, gain in returns.items() if gain > 0)
        headline = f"{good} would gain" if good else "Skip the side bets"
        why = "Each figure is what the bet wins on average, as a share of its stake."
    values = tuple(Worth(None, title, f"{gain:+.2%}") for title, gain in returns.items())
    return Advice(None, headline, why, values, basis)


def criticise_bet(
    table: Table,
    position: SeatPosition,
    settings: Settings,
    bets: Sequence[int],
    sides: Sequence[tuple[SideBet, int]],
) -> list[CoachStep]:
    steps, ramp = [], _ramp_bet(table, position, settings)
    if ramp and (wrong := [bet for bet in bets if ramp.sits_out or bet != ramp.cents]):
        right = "sat out" if ramp.sits_out else f"bet {Amount.of(ramp.cents).text}"
        said = f"Mistake: you bet {Amount.of(wrong[0]).text}, and should have {right}. {ramp.why}"
        steps.append(CoachStep("mistake", said))
    prices, (gains, basis) = [], _returns([side for side, _ in sides], position)
    for side, cents in sides:
        gain, stake = gains[side], cents * len(bets)
        price = f"{'gains' if gain > 0 else 'costs'} {worth(abs(gain), stake)} ({abs(gain):.2%})"
        prices.append(f"{Amount.of(stake).text} on {side.title} {price}")
    if prices:
        lead = f"On average {basis}".strip()
        steps.append(CoachStep("note", f"{lead}, {', and '.join(prices)}."))
    return steps


def _ramp_bet(table: Table, position: SeatPosition, settings: Settings) -> _RampBet | None:
    rules, limits = table.rules, position.limits
    if not (limits and settings.judge == "count" and rules.shoe_size):
        return None
    count, unit = count_of(settings.system, rules), parse_money(settings.unit)
    true = count.read(position.shoe).true
    units = ramp_of(settings, rules).units(true)
    most = min(limits.most.cents, position.cash // len(limits.bets))
    cents = nearest_bet(table.house, int(units * unit), limits.least.cents, most)
    at = f"At a {count.noun} of {signed(true)} your ramp"
    if not units:
        can_watch = position.company.others > 0
        alone = "" if can_watch else ", but with nobody to watch, bet the least"
        return _RampBet(cents, can_watch, f"{at} sits out{alone}.")
    stake = f"{float(units):g} × {Amount.of(unit).text}"
    if unit == DOLLAR:
        stake = Amount.of(int(units * unit)).text
    limited = "" if cents == units * unit else ", kept within the limits"
    return _RampBet(cents, False, f"{at} bets {stake}{limited}.")


def _returns(sides: Sequence[SideBet], position: SeatPosition) -> tuple[dict[SideBet, float], str]:
    """Each one's exact return in the next round, and its basis."""
    rules = position.shoe.rules
    if seen := position.shoe.seen():
        with suppress(BadInput):  # too few cards are left
            return {side: side_bet_odds(rules, side, seen).ev for side in sides}, CARDS_SEEN
    return {side: side_bet_odds(rules, side).ev for side in sides}, full_shoe_basis(rules)
