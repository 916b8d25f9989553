"""What the coach's tests share."""

from upcard import load_table, parse_cards
from upcard.engine import Hand, legal_moves
from upcard.game.coach.coach import Coach
from upcard.game.coach.review import start_review
from upcard.game.seat import Seat
from upcard.game.settings import change_settings
from upcard.strategy.player import Observation

# At downtown: a round of eight low cards, after which the Hi-Lo count is +8, true +4.
LOW_ROUND = "2 3 4 5 6 2 3 4"


def coached(solver, table, cards, *keys, **settings):
    seat = Seat.practice(load_table(table, keys), 1, parse_cards(cards))
    change_settings(seat.store, seat.profile, settings)
    return seat, Coach(seat, solver)


def play(seat, *rounds):
    """Each round is its moves."""
    for moves in rounds:
        seat.bet()
        for move in moves.split():
            seat.play(move)


def said(coach, kind="mistake"):
    if pending := coach.pending():
        pending.result()
    return " ".join(step.text for step in coach.steps() if step.kind == kind)


def reviewed(seat, solver):
    return start_review(seat.store, seat.profile, None, solver).result()


def adds_up(seat, page):
    parts = sum(part.amount.cents for part in page.parts)
    return parts == page.result.amount.cents == seat.totals.winnings


def decision(rules, cards, dealer, others="", **flags):
    hand, shown = Hand(parse_cards(cards), **flags), Hand(parse_cards(dealer))
    seen = (*parse_cards(others), *hand.cards, *shown.cards)
    legal = legal_moves(rules, hand, shown.cards[0].value)
    return Observation(rules, hand, shown, legal, 1, seen if rules.shoe_size else ())
