"""How the solver's compiled code sees the player's classes and moves."""

from typing import Annotated, NamedTuple

from upcard.engine import Move
from upcard.solver.arrays.hands import Bytes, Floats, Places

MOVES = (Move.STAND, Move.HIT, Move.DOUBLE, Move.SURRENDER)  # those of a single hand
STAND, HIT, DOUBLE, SURRENDER = range(len(MOVES))


class ClassTable(NamedTuple):
    """What each class leads to, and what it is paid, in bets.

    A node is a hand together with its stakes: `layer[class]` plus the hand's place in the graph.
    """

    after: Annotated[Places, "class", "kind"]
    doubled: Places  # [class]
    surrendered: Places
    busted: Places
    layer: Places
    nodes: int
    on_bust: Floats  # [class]: its pay when the dealer busts
    on_blackjack: Floats
    beyond_bust: Annotated[Floats, "class", "ending"]  # what that ending pays, less `on_bust`
    depth: Bytes  # [class]: how many endings it takes to cover all that pay unlike a bust
    most_won: float  # by any hand
