"""A seat's totals: what a new stake and a finished round do to them."""

from msgspec.structs import replace

from upcard.engine import Move, Outcome, Round, Spot
from upcard.engine.cards import spell
from upcard.game.seat.rounds import retrace, seats_of, walk
from upcard.game.view import words
from upcard.store import Finished, PastSpot, SavedRound, Totals
from upcard.store.verdicts_saved import Valuation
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


def close(
    totals: Totals, saved: SavedRound, valuation: Valuation | None
) -> tuple[Totals, Finished]:
    """Enter a finished or forfeited round that the player took part in."""
    round = retrace(saved)
    own = [turn for turn, spot in enumerate(round.spots) if spot.own]
    side_bet = sum(cents for _, cents in saved.sides) * len(own)
    if saved.forfeited:
        net, side_net, result, payouts = -round.staked, -side_bet, "forfeit", []
    else:
        settled = [round.settlements[turn] for turn in own]
        hands = (hand for turn in own for hand in round.spots[turn].hands)
        payouts = [*zip(hands, (paid for spot in settled for paid in spot.hands), strict=True)]
        net, side_net = round.net, sum(paid.net for spot in settled for paid in spot.sides)
        result = " / ".join(" | ".join(paid.outcome for paid in spot.hands) for spot in settled)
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
        stands = not round.is_void
        blackjack = sum(paid.net for _, paid in payouts if paid.outcome is Outcome.BLACKJACK)
        charlie = sum(paid.net for _, paid in payouts if paid.outcome is Outcome.CHARLIE)
        double = sum(paid.net for hand, paid in payouts if hand.doubled and paid.net > 0)
        totals = replace(
            totals,
            cash=round.cash + net,
            top_score=max(totals.top_score, round.cash + net),
            money_bet=totals.money_bet + round.staked * stands,
            money_won=totals.money_won + max(net, 0),
            money_lost=totals.money_lost + max(-net, 0),
            won_by_blackjack=totals.won_by_blackjack + blackjack,
            won_by_double=totals.won_by_double + double,
            won_by_charlie=totals.won_by_charlie + charlie,
            side_bet=totals.side_bet + side_bet * stands,
            side_net=totals.side_net + side_net,
        )
    moves: list[list[Move]] = [[] for _ in round.spots]
    for before, step, _ in walk(saved):
        if isinstance(step, Move):
            moves[before.turn].append(step)
    spots = tuple(
        PastSpot(
            seat,
            spot.bet if spot.own else None,
            _spelt(spot),
            " ".join(moves[turn]),
            _side_nets(round, turn),
        )
        for turn, (seat, spot) in enumerate(zip(seats_of(saved), round.spots, strict=True))
    )
    player, dealer = " / ".join(spots[turn].hands for turn in own), spell(round.dealer.cards)
    with_company = spots if len(spots) > 1 or saved.sides else ()
    return totals, Finished(saved, player, dealer, result, net, valuation, with_company, side_net)


def _side_nets(round: Round, turn: int) -> tuple[int, ...]:
    spot = round.spots[turn]
    if not round.is_over:  # it was forfeited
        return tuple(-cents for _, cents in spot.sides)
    return tuple(paid.net for paid in round.settlements[turn].sides) if spot.sides else ()


def _spelt(spot: Spot) -> str:
    return " | ".join(spell(hand.cards) for hand in spot.hands)
