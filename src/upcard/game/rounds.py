"""Playing a saved round again, from its bets, cards and moves."""

from collections.abc import Iterator
from functools import lru_cache

from upcard.engine import Card, Move, Round, parse_cards, parse_moves
from upcard.engine.script import steps
from upcard.store import SavedRound


def start(saved: SavedRound) -> Round:
    """The round before its first card."""
    return Round(saved.table.rules, saved.bet, saved.cash)


def walk(saved: SavedRound) -> Iterator[tuple[Round, Card | Move, Round]]:
    """Each card and move, anyone's, between the round before it and the round after."""
    before = start(saved)
    for step, after in steps(before, parse_cards(saved.cards), parse_moves(saved.moves)):
        yield before, step, after
        before = after


@lru_cache(maxsize=8)
def retrace(saved: SavedRound) -> Round:
    """The round as it stands."""
    *_, (_, _, round) = walk(saved)
    return round
