"""Plans: for each class of hands, a bit for each move that it may make."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from upcard.classes.offers import Legal
from upcard.classes.table import NO_CLASS, seen_by_strategy
from upcard.engine import Hand, Move
from upcard.solver.arrays.classes import PlayerClasses
from upcard.solver.arrays.hands import Bytes
from upcard.solver.arrays.layout import HIT, MOVES, STAND
from upcard.strategy.policy import Policy
from upcard.strategy.rows import is_free

_BITS = {move: 1 << bit for bit, move in enumerate(MOVES)}


def move_bits(moves: Iterable[Move]) -> int:
    """The moves as a plan's bits. A split has none, and a hand with no bit stands."""
    return sum([_BITS.get(move, 0) for move in moves]) or 1 << STAND


class LegalByClass:
    """Each class's legal moves. It is quick to hash, since it equals only itself."""

    def __init__(self, moves: tuple[Legal, ...]) -> None:
        self.moves = moves


def legal_plan(player: PlayerClasses, offered: LegalByClass) -> Bytes:
    """The plan that allows every legal move but a split."""
    known = {moves: move_bits(moves) for moves in set(offered.moves)}
    return _plan(player, [known[moves] for moves in offered.moves])


def policy_plan(
    player: PlayerClasses, offered: LegalByClass, policy: Policy, dealer: Hand
) -> Bytes:
    """The plan that makes the policy's move. A pair that it splits stands in the plan."""
    decisions, decision_of = _distinct_decisions(player, offered)
    chosen = [
        move_bits([policy.move(hand, dealer, legal)] if legal else []) for hand, legal in decisions
    ]
    return _plan(player, [chosen[place] for place in decision_of])


@lru_cache(16)
def _distinct_decisions(
    player: PlayerClasses, offered: LegalByClass
) -> tuple[list[tuple[Hand, Legal]], list[int]]:
    """The decisions that a policy can tell apart, and which of them each class has to make."""
    places: dict[object, int] = {}
    decisions, decision_of = list[tuple[Hand, Legal]](), []
    for hand, legal in zip(player.examples, offered.moves, strict=True):
        seen = None
        if legal:
            seen = legal, seen_by_strategy(hand, player.classes.depth), hand.doubles, is_free(hand)
        if seen not in places:
            places[seen] = len(decisions)
            decisions.append((hand, legal))
        decision_of.append(places[seen])
    return decisions, decision_of


def _plan(player: PlayerClasses, chosen: list[int]) -> Bytes:
    """The plan with these bits for each class, but a hand of under two cards must draw."""
    plan = np.array(chosen, np.uint8)
    plan[player.must_draw] = 1 << HIT
    plan[NO_CLASS] = 1 << STAND
    return plan
