"""The values of a tree of hands, as the kernel leaves them."""

from typing import NamedTuple

from upcard.solver.arrays.hands import Bytes, Floats, Places


class Played(NamedTuple):
    nodes: Places  # those that were reached, shortest first; the others' numbers mean nothing
    class_of: Places  # [node]; 0 if it was not reached
    moves: Bytes  # [node]
    values: Floats  # [node, column]; deals that a peek ends count as 0, and a move not made as -inf
