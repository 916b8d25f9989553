"""A seat's totals: what a new stake and a finished round do to them."""

from msgspec.structs import replace

from upcard.engine import Outcome
from upcard.engine.cards import spell
from upcard.game.rounds import retrace
from upcard.game.view import words
from upcard.store import Finished, SavedRound, Situation, Totals
from upcard.tables import House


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
