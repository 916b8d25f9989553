"""How the solver's compiled code sees the player's classes and moves."""

from typing import Annotated, NamedTuple

from upcard.engine import Move
from upcard.solver.arrays.hands import Bytes, Floats, Places

MOVES = (Move.STAND, Move.HIT, Move.DOUBLE, Move.SURRENDER)  # those of a single hand
MOVE_COUNT = len(MOVES)
STAND, HIT, DOUBLE, SURRENDER = range(MOVE_COUNT)


class ClassTable(NamedTuple):
    """What each class leads to, and what it is paid, in bets.

    A node is a hand together with its stakes: `layer[class]` plus the hand's place in the graph.
    """

    after: Annotated[Places, "class", "kind"]
    doubled: Places  # [class]: the class that it becomes, before the double's card
    surrendered: Places
    busted: Places
    layer: Places  # [class]: the first of the nodes that have its stake
    nodes: int  # how many there are
    on_bust: Floats  # [class]: its pay when the dealer busts
    on_blackjack: Floats
    beyond_bust: Annotated[Floats, "class", "ending"]  # what that ending pays, less `on_bust`
    endings_needed: Bytes  # [class]: all the endings after so many pay it as a bust does
    most_won: float  # by any hand
