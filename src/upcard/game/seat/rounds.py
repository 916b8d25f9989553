"""Playing a saved round again, from its bets, cards and moves."""

from functools import lru_cache

from upcard.engine import Card, Move, Round, Spot, parse_cards, parse_moves
from upcard.engine.script import steps
from upcard.store import SavedRound


def seats_of(saved: SavedRound) -> list[int]:
    """The seat of each spot in play."""
    return sorted((*saved.seats, *saved.others))


def start(saved: SavedRound) -> Round:
    """The round before its first card. The others bet the least, and no money of theirs is kept."""
    house = saved.table.house
    sides = tuple((house.side_bet(name), cents) for name, cents in saved.sides)
    own = {seat: Spot(bet, sides) for seat, bet in zip(saved.seats, saved.bets, strict=True)}
    other = Spot(house.min_bet, own=False)
    return Round.at(
        saved.table.rules, (own.get(seat, other) for seat in seats_of(saved)), saved.cash
    )


@lru_cache(maxsize=4)
def walk(saved: SavedRound) -> tuple[tuple[Round, Card | Move, Round], ...]:
    """Each card and move, anyone's, between the round before it and the round after."""
    before, walked = start(saved), []
    for step, after in steps(before, parse_cards(saved.cards), parse_moves(saved.moves)):
        walked.append((before, step, after))
        before = after
    return tuple(walked)


def retrace(saved: SavedRound) -> Round:
    """The round as it stands."""
    *_, (_, _, round) = walk(saved)
    return round
