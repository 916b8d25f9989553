"""The values of a tree of hands, as the kernel leaves them."""

from typing import NamedTuple

from upcard.solver.dealer_odds import Endings
from upcard.solver.tree import HandTree
from upcard.tabulate.hands import Floats, Places


class Played(NamedTuple):
    nodes: Places  # those that were reached; the others' values mean nothing
    tree: HandTree
    endings: Endings
    values: Floats  # [node, column]; deals that a peek ends count as 0, and a move not made as -inf
