"""How the solver's compiled code sees the player's classes and moves."""

from typing import Annotated, NamedTuple

from upcard.engine import Move
from upcard.solver.arrays.hands import Bytes, Floats, Places

MOVES = (Move.STAND, Move.HIT, Move.DOUBLE, Move.SURRENDER)  # those of a single hand
MOVE_COUNT = len(MOVES)
STAND, HIT, DOUBLE, SURRENDER = range(MOVE_COUNT)
DRAWING = 1 << HIT | 1 << DOUBLE  # as a plan's bits
STOPPING = 1 << STAND | 1 << SURRENDER


class ClassTable(NamedTuple):
    """What each class leads to, and what it is paid, in bets.

    A node is a hand together with its stakes: `layer[class]` plus the hand's place in the graph.
    """

    after: Annotated[Places, "class", "kind"]
    after_move: Annotated[Places, "class", "move"]  # before any card that the move calls for
    busted: Places  # [class]: that of a bust with the same stakes, or NO_CLASS if there is none
    layer: Places  # [class]: the first of the nodes that have its stake
    nodes: int  # how many there are
    on_bust: Floats  # [class]: its pay when the dealer busts
    on_blackjack: Floats
    beyond_bust: Annotated[Floats, "class", "ending"]  # what that ending pays, less `on_bust`
    endings_needed: Bytes  # [class]: all the endings after so many pay it as a bust does
    most_won: Floats  # [class]: by any hand that it can lead to
