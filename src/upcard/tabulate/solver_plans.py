"""Plans: for each class of hands, a bit for each move that it may make."""

from collections.abc import Collection, Iterable

import numpy as np

from upcard.engine import Hand, Move, legal_moves
from upcard.strategy.policy import Policy
from upcard.tabulate.hands import Bytes
from upcard.tabulate.solver_classes import NO_CLASS, PlayerClasses

MOVES = (Move.STAND, Move.HIT, Move.DOUBLE, Move.SURRENDER)  # those of a single hand
STAND, HIT, DOUBLE, SURRENDER = range(len(MOVES))

_BITS = {move: 1 << bit for bit, move in enumerate(MOVES)}


def bits(moves: Iterable[Move]) -> int:
    """A hand with none of these moves stands."""
    return sum([_BITS.get(move, 0) for move in moves]) or 1 << STAND


def legal_at(classes: PlayerClasses, upcard: int, can_pay: bool) -> list[tuple[Move, ...]]:
    """Each class's legal moves."""
    with_cash = [legal[upcard - 1] for legal in classes.legal]
    if can_pay:
        return with_cash
    return [
        legal and legal_moves(classes.rules, hand, upcard, hands=classes.held(hand), can_pay=False)
        for hand, legal in zip(classes.examples, with_cash, strict=True)
    ]


def legal_plan(classes: PlayerClasses, legal: list[tuple[Move, ...]]) -> Bytes:
    """Every legal move but a split."""
    known = {moves: bits(moves) for moves in set(legal)}
    return _plan(classes, [known[moves] for moves in legal])


def policy_plan(
    classes: PlayerClasses, legal: list[tuple[Move, ...]], policy: Policy, dealer: Hand
) -> Bytes:
    """A pair that the policy splits stands in the plan."""

    def choose(hand: Hand, moves: Collection[Move]) -> int:
        return _BITS.get(policy.move(hand, dealer, moves), 1 << STAND) if moves else 1 << STAND

    return _plan(classes, list(map(choose, classes.examples, legal)))


def _plan(classes: PlayerClasses, chosen: list[int]) -> Bytes:
    plan = np.array(chosen, np.uint8)
    plan[classes.is_unfinished] = 1 << HIT
    plan[NO_CLASS] = 1 << STAND
    return plan
