"""The books of a seat: new stakes, bets, and what a round adds to the statistics."""

from bisect import bisect_right

from msgspec.structs import replace

from upcard.engine import BadInput, Outcome, Round, parse_cards, parse_moves
from upcard.engine.cards import spell
from upcard.engine.money import DOLLAR, format_money, parse_money
from upcard.engine.script import steps
from upcard.game.view import words
from upcard.game.view.model import Amount, Limits
from upcard.store import Finished, SavedRound, Situation, Totals
from upcard.tables import House

_CHIPS = (1, 5, 25, 100, 500, 1000, 5000, 25_000, 100_000)
_CHIPS_IN_RACK = 5


def restaked(totals: Totals, house: House) -> Totals:
    """Cash goes to the starting amount. That is a deposit, never winnings."""
    if not house.money:
        return totals
    cash = house.starting_cash
    return replace(
        totals,
        cash=cash,
        top_score=max(totals.top_score, cash),
        deposits=totals.deposits + cash - totals.cash,
    )


def nearest_bet(house: House, wanted: int, least: int, most: int) -> int:
    bet = min(max(wanted, least), most)
    return bet - bet % DOLLAR if house.whole_dollar_bets else bet


def bet_limits(house: House, cash: int, last_bet: int) -> Limits | None:
    span = house.bet_range(cash)
    if not span:
        return None
    least, most = span
    again = nearest_bet(house, last_bet or house.opening_bet, least, most)
    chips = [chip * DOLLAR for chip in _CHIPS if chip * DOLLAR <= most]
    # The rack follows the last bet, with chips both smaller and larger.
    smallest = max(0, bisect_right(chips, again) - 1 - _CHIPS_IN_RACK // 2)
    chips = chips[: smallest + _CHIPS_IN_RACK][-_CHIPS_IN_RACK:]
    return Limits(Amount.of(least), Amount.of(most), Amount.of(again), tuple(map(Amount.of, chips)))


def checked_bet(typed: int | str, house: House, cash: int, limits: Limits) -> int:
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


def retrace(saved: SavedRound) -> Round:
    """The round as it stands."""
    round = Round(saved.table.rules, saved.bet, saved.cash)
    *_, (_, round) = steps(round, parse_cards(saved.cards), parse_moves(saved.moves))
    return round


def close(totals: Totals, saved: SavedRound, made: list[Situation]) -> tuple[Totals, Finished]:
    """Enter a finished or forfeited round."""
    round = retrace(saved)
    if saved.forfeited:
        net, result, payouts = -round.staked, "forfeit", []
    else:
        net, payouts = round.net, list(zip(round.hands, round.payouts, strict=True))
        result = " | ".join(paid.outcome for paid in round.payouts)
    verdict = words.verdict(net)
    totals = replace(
        totals,
        played=totals.played + 1,
        won=totals.won + (verdict == "win"),
        drawn=totals.drawn + (verdict == "push"),
        lost=totals.lost + (verdict == "lose"),
        units=totals.units + (net if round.cash is None else 0),
    )
    if round.cash is not None:
        blackjack = sum(paid.net for _, paid in payouts if paid.outcome is Outcome.BLACKJACK)
        charlie = sum(paid.net for _, paid in payouts if paid.outcome is Outcome.CHARLIE)
        double = sum(paid.net for hand, paid in payouts if hand.doubled and paid.net > 0)
        totals = replace(
            totals,
            cash=round.cash + net,
            top_score=max(totals.top_score, round.cash + net),
            money_bet=totals.money_bet + round.staked,
            money_won=totals.money_won + max(net, 0),
            money_lost=totals.money_lost + max(-net, 0),
            won_by_blackjack=totals.won_by_blackjack + blackjack,
            won_by_double=totals.won_by_double + double,
            won_by_charlie=totals.won_by_charlie + charlie,
        )
    player = " | ".join(spell(hand.cards) for hand in round.hands)
    return totals, Finished(saved, player, spell(round.dealer.cards), result, net, made)
