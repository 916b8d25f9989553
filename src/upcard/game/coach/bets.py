"""The coach between rounds: the counter's bet, and what side bets cost."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from upcard.counting import signed
from upcard.engine import BadInput
from upcard.engine.errors import counted
from upcard.engine.side_bets import SideBet
from upcard.engine.spot import MAX_OWN_SPOTS
from upcard.game.coach.advice import Advice, CoachStep, Worth, price_text
from upcard.game.coach.lookup import Basis, full_shoe_basis
from upcard.game.counter import RampBet, betting_of, count_of, with_added
from upcard.game.seat import SeatPosition
from upcard.game.seat.betting import nearest_bet
from upcard.game.settings import Settings
from upcard.game.view.model import Amount
from upcard.solver.side_bets import side_bet_odds
from upcard.tables import Table


class _AdvisedBet(NamedTuple):
    bet: RampBet  # as near to the ramp's as the table and the cash allow
    why: str


def advise_bet(table: Table, position: SeatPosition, settings: Settings) -> Advice:
    """A hint between rounds: the ramp's bet for a counter, and each side bet's return."""
    advised = _advised_bet(table, position, settings, len(position.bets))
    sides = table.side_bets if position.limits else ()
    returns, basis = _side_bet_returns(sides, position)
    values = tuple(
        Worth(None, side.title, gain, f"{gain:+.2%}", side.name) for side, gain in returns.items()
    )
    if advised:
        headline, why = _headline(advised.bet, len(position.bets)), advised.why
    elif values:
        good = " and ".join(worth.label for worth in values if worth.value > 0)
        headline = f"{good} would gain" if good else "Skip the side bets"
        why = "Each figure is what the bet wins on average, as a share of its stake."
    else:
        headline, why = "No move to make yet", "Ask again once the cards are dealt."
    return Advice(None, headline, why, values, basis if values else Basis.ANY_SHOE)


def criticise_bet(
    table: Table,
    position: SeatPosition,
    settings: Settings,
    bets: Sequence[int],
    sides: Sequence[tuple[SideBet, int]],
) -> list[CoachStep]:
    """What the coach says of the bets just made: any that left the ramp, and side bets' prices."""
    steps = []
    if advised := _advised_bet(table, position, settings, len(bets)):
        bet = advised.bet
        if list(bets) != [bet.cents] * bet.spots:
            made = " and ".join(Amount.of(cents).text for cents in bets)
            right = "left" if bet.leaves else "sat out"
            if bet.cents:
                right = f"bet {_on_spots(bet, len(bets))}"
            said = f"Mistake: you bet {made}, and should have {right}. {advised.why}"
            steps.append(CoachStep("mistake", said))
    returns, basis = _side_bet_returns([side for side, _ in sides], position)
    prices = []
    for side, cents in sides:
        gain, stake = returns[side], cents * len(bets)
        verb = "gains" if gain > 0 else "costs"
        price = f"{price_text(abs(gain), stake)} ({abs(gain):.2%})"
        prices.append(f"{Amount.of(stake).text} on {side.title} {verb} {price}")
    if prices:
        lead = f"On average {basis}".strip()
        steps.append(CoachStep("note", f"{lead}, {', and '.join(prices)}."))
    return steps


def _advised_bet(
    table: Table, position: SeatPosition, settings: Settings, spots_now: int
) -> _AdvisedBet | None:
    """The ramp's bet. None unless the player is judged by the count, and bets from a shoe."""
    rules, limits = table.rules, position.limits
    if not (limits and settings.judge == "count" and rules.shoe_size):
        return None
    count, betting = count_of(settings, rules), betting_of(settings, rules)
    reading, least = count.read(position.shoe), limits.least.cents
    wanted = betting.at(reading.for_bet, spots_now)
    at = f"a {count.noun} of {with_added(count, reading.for_bet)}"
    if reading.for_bet != reading.true:
        at += f" with the aces ({signed(reading.true)} without)"

    if not wanted.cents:
        pause = "you leave for a fresh shoe" if wanted.leaves else "your ramp sits out"
        plan = f"At {at} {pause}"
        if not position.company.others:
            bet = RampBet(least, wanted.spots, wanted.leaves)
            return _AdvisedBet(bet, f"{plan}. With nobody to watch here, bet the least.")
        return _AdvisedBet(wanted, f"{plan}. Here, watch instead." if wanted.leaves else f"{plan}.")

    most_spots = MAX_OWN_SPOTS if table.screen == "casino" else 1
    spots = min(wanted.spots, most_spots, position.cash // least)
    most = min(limits.most.cents, position.cash // spots)
    bet = RampBet(nearest_bet(table.house, wanted.cents, least, most), spots, leaves=False)
    if bet == wanted:
        return _AdvisedBet(bet, f"That is your ramp's bet at {at}.")
    why = f"At {at} your ramp bets {_on_spots(wanted, 1)}, which the limits or your cash rule out."
    return _AdvisedBet(bet, why)


def _headline(bet: RampBet, spots_now: int) -> str:
    if bet.leaves:
        return "Leave this shoe"
    return f"Bet {_on_spots(bet, spots_now)}" if bet.cents else "Sit this one out"


def _on_spots(bet: RampBet, spots_now: int) -> str:
    """The bet in words. One spot goes without saying, to a player who has one."""
    amount = Amount.of(bet.cents).text
    if bet.spots > 1:
        return f"{amount} on each of {counted(bet.spots, 'spot')}"
    return amount if spots_now == 1 else f"{amount} on one spot"


def _side_bet_returns(
    sides: Sequence[SideBet], position: SeatPosition
) -> tuple[dict[SideBet, float], Basis]:
    """Each side bet's exact return in the next round, and what those are based on."""
    rules = position.shoe.rules
    if seen := position.shoe.seen():
        with suppress(BadInput):  # too few cards are left
            return {side: side_bet_odds(rules, side, seen).ev for side in sides}, Basis.CARDS_SEEN
    return {side: side_bet_odds(rules, side).ev for side in sides}, full_shoe_basis(rules)
