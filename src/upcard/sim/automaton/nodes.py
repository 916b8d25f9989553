"""Numbering an automaton's nodes. Equal ones are kept once, which leaves the smallest there is."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from upcard.sim.automaton import layout
from upcard.sim.automaton.layout import EVENT, FINISHED, IDLE, NO_CARD, OVER

ByHole = tuple[int, ...]  # a node for each hole card that the dealer may hold

# The bits that let the kernel tell the commonest events at once.
_MARKS = {layout.CHOICE: OVER, layout.INSURANCE: OVER, layout.HAND_OVER: FINISHED}


class Nodes:
    """The nodes made so far. Each method that makes one returns its number.

    `values` are those of the kinds of card that the rules tell apart. `plays_as` says which of
    those each kind in the shoe is: a count may tell more apart.
    """

    def __init__(self, values: Sequence[int], plays_as: Sequence[int]) -> None:
        self.values, self.plays_as = values, plays_as
        self._states = {(IDLE,) * len(values): IDLE}
        self._events: dict[tuple[tuple[int, int], ...], int] = {}
        self._nets = {0: layout.EVEN}

    def state(self, after_each_kind: Iterable[int]) -> int:
        """The state from which each kind of card leads to these nodes."""
        row = tuple(after_each_kind)
        return self._states.setdefault(row, len(self._states) * len(self.plays_as))

    def state_by_value(self, after: Mapping[int, int]) -> int:
        """The state from which each value leads to its node. One that is left out cannot come."""
        return self.state([after.get(value, IDLE) for value in self.values])

    def event(self, kind: int, columns: Mapping[int, int]) -> int:
        row = (layout.KIND, kind), *columns.items()
        return self._events.setdefault(row, EVENT + _MARKS.get(kind, 0) + len(self._events))

    def over(self, net: int) -> int:
        """The node that ends the round with this win or loss."""
        return self._nets.setdefault(net, OVER + len(self._nets))

    def choice(
        self, kind: int, holes: Sequence[int], index: int, below: ByHole, above: ByHole
    ) -> ByHole:
        """The events that go `above` at a count of `index` or more, and otherwise `below`."""
        if below == above:
            return below
        shared = {layout.INDEX: index}
        if NO_CARD not in holes:
            shared[layout.NOT_HOLE] = min({*self.values} - {*holes}, default=NO_CARD)
            for column, nodes in (layout.BELOW_BY_HOLE, below), (layout.ABOVE_BY_HOLE, above):
                shared[column] = self.state_by_value(dict(zip(holes, nodes, strict=True)))
        return tuple(
            self.event(kind, shared | {layout.HOLE: hole, layout.BELOW: low, layout.ABOVE: high})
            for hole, low, high in zip(holes, below, above, strict=True)
        )

    def arrays(self) -> tuple[NDArray[np.uint32], NDArray[np.uint32], NDArray[np.int64]]:
        """The automaton's `after`, `events` and `nets`."""
        after = np.array(list(self._states), np.uint32)[:, self.plays_as].ravel()
        last_column = max(layout.NOT_HOLE, *(max(row)[0] for row in self._events))
        events = [[0] * (last_column + 1) for _ in self._events]
        for event, row in zip(events, self._events, strict=True):
            for column, number in row:
                event[column] = number
        return after, np.array(events, np.uint32), np.array(list(self._nets), np.int64)
