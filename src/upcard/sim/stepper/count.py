"""A counter at the stepper's table. Each count is given as its place among the game's counts."""

import numpy as np
from numpy import uint64

from upcard.jit.bits import Bytes, Integer
from upcard.jit.compiled import inner
from upcard.sim.game import Game, full_shoe, shoe_kinds
from upcard.sim.kernel.count import miscount_from, points_for_bet, tags_in_points
from upcard.sim.kernel.lanes import CountTable
from upcard.sim.stepper.arrays import SteppedTable, stepped_table
from upcard.sim.stepper.places import HOLE, LEFT, POINTS, SEEN, State
from upcard.sim.stepper.shoe import random_word

_ACES_SEEN = SEEN + 1


def stepped_table_for(game: Game, depth: int, *, by_card: bool = False) -> SteppedTable:
    """The stepper's table for a player who keeps the game's count.

    Its shoe tells apart the cards that the count does, or with `by_card` all those of a deck.
    """
    table = stepped_table(game.rules, depth)
    kinds = shoe_kinds(game.rules, game.count, by_card=by_card)
    plays_as, cards = [kind.plays_as for kind in kinds], [kind.cards[0] for kind in kinds]
    arrays = table.arrays._replace(
        values=table.arrays.values[plays_as],
        tags=tags_in_points(game.count, cards),
        after=np.ascontiguousarray(table.arrays.after[:, plays_as]),
    )
    return table._replace(arrays=arrays, shoe=full_shoe(game.rules, kinds))


@inner
def count_for_play(count: CountTable, state: State, shoe: Bytes) -> Integer:
    """The count that a move goes by; 0 for a player who keeps none."""
    if not len(count.counts):
        return uint64(0)
    unseen = min(len(shoe), state[LEFT] + 1) if state[HOLE] else state[LEFT]
    # Only a void round, finished with any cards, could fall outside the table.
    points = min(max(count.start + state[POINTS], 0), count.counts.shape[1] - 1)
    return uint64(count.counts[uint64(unseen), uint64(points)])


@inner
def count_for_bet(count: CountTable, state: State, shoe: Bytes) -> Integer:
    """The count that a bet goes by, once the table is cleared; 0 for a player who keeps none."""
    if not len(count.counts):
        return uint64(0)
    points = points_for_bet(count, state[LEFT], count.start + state[POINTS], state[_ACES_SEEN])
    return uint64(count.counts[uint64(state[LEFT]), uint64(points)])


@inner
def miscount(count: CountTable, state: State, shoe: Bytes) -> None:
    """Gives the running count its chance to go wrong. It is called once after each round."""
    if count.miscount_chance:
        state[POINTS] += miscount_from(count, random_word(state))
