"""The moves of a game's players, laid out for the stepper's decisions."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Annotated, NamedTuple

import numpy as np
from numpy import int64, uint64
from numpy.typing import NDArray

from upcard.counting import Strategy
from upcard.engine import VALUES, Hand, Move, Rules
from upcard.engine.moves import is_blackjack
from upcard.jit.bits import Bytes, Integer
from upcard.jit.compiled import inner
from upcard.sim.game import Game
from upcard.sim.kernel.lanes import CountTable
from upcard.sim.stepper.arrays import ACTIONS, SteppedTable, moves_in
from upcard.sim.stepper.count import count_for_play, stepped_table_for
from upcard.sim.stepper.places import OTHERS, SHOWN, TURN, State
from upcard.sim.stepper.round import hand_in_play


class Choices(NamedTuple):
    """Each decision leads to a row, which holds the action at each count."""

    rows: Annotated[NDArray[np.uint16], "is other player", "hand", "dealer", "legal moves"]
    actions: Annotated[NDArray[np.uint8], "row", "count"]  # the first rows never vary by count


class Decision(NamedTuple):
    hand: int  # a place among the table's hands
    dealer: int  # and among its dealers
    mask: int
    legal: tuple[Move, ...]


@lru_cache(8)
def table_and_choices(game: Game, *, by_card: bool) -> tuple[SteppedTable, Choices]:
    """The stepper's table for a game, and each player's action at every decision and count."""
    strategies = [game.strategy]
    if game.their_chart:
        strategies.append(Strategy(game.their_chart))
    table = stepped_table_for(game, max(each.depth for each in strategies), by_card=by_card)
    lowest, dealers = game.counts[0], max(_dealers_played_against(table, game.rules)) + 1
    rows = np.zeros((len(strategies), len(table.hands), dealers, 1 << len(ACTIONS)), np.uint16)
    # Each row of actions is known by its plan: the counts at which the move changes.
    plans: dict[tuple[tuple[int, Move], ...], int] = {
        ((lowest, move),): row for row, move in enumerate(ACTIONS)
    }

    def row_of(strategy: Strategy, hand: Hand, dealer: Hand, legal: tuple[Move, ...]) -> int:
        if not strategy.indices and not strategy.chart.goes_by_count:
            return ACTIONS.index(strategy.chart.move(hand, dealer, legal))
        moves = strategy.plan(hand, dealer, legal)
        return plans.setdefault(tuple((max(at, lowest), move) for at, move in moves), len(plans))

    for hand, dealer, mask, legal in decisions_at(table, game.rules):
        for player, strategy in enumerate(strategies):
            row = row_of(strategy, table.hands[hand], table.dealers[dealer], legal)
            rows[player, hand, dealer, mask] = row
    actions = np.zeros((len(plans), len(game.counts)), np.uint8)
    for plan, row in plans.items():
        for count, move in plan:
            actions[row, count - lowest :] = ACTIONS.index(move)
    return table, Choices(rows, actions)


def decisions_at(table: SteppedTable, rules: Rules) -> Iterator[Decision]:
    """Each hand, dealer's hand and set of legal moves that can meet."""
    moves = [moves_in(mask) for mask in range(1 << len(ACTIONS))]
    for dealer in _dealers_played_against(table, rules):
        upcards = VALUES if rules.exposes_hole_card else table.dealers[dealer].values
        by_hand = table.arrays.legal[:, upcards].reshape(len(table.hands), -1)
        for hand, masks in enumerate(by_hand.tolist()):
            for mask in sorted(set(masks) - {0}):
                yield Decision(hand, dealer, mask, moves[mask])


def _dealers_played_against(table: SteppedTable, rules: Rules) -> list[int]:
    """The places of the dealer's face-up hands that a player can have to decide against."""
    face_up = 2 if rules.exposes_hole_card else 1
    return [
        place
        for place, dealer in enumerate(table.dealers)
        if len(dealer.cards) == face_up and not is_blackjack(rules, dealer)
    ]


@inner
def choose(
    choices: Choices, count: CountTable, state: State, shoe: Bytes, legal: Integer
) -> Integer:
    """The action of the player whose turn it is, from this mask of moves."""
    is_other, hand = state[TURN] < state[OTHERS], state[hand_in_play(state)]
    row = choices.rows[uint64(is_other), uint64(hand), uint64(state[SHOWN]), uint64(legal)]
    place = count_for_play(count, state, shoe) if row >= len(ACTIONS) else uint64(0)
    return int64(choices.actions[row, place])
