"""Plans: for each class of hands, a bit for each move that it may make."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from upcard.engine import Hand, Move
from upcard.solver.arrays.classes import Legal, PlayerClasses, legal_for, shape_of
from upcard.solver.arrays.hands import Bytes
from upcard.solver.arrays.layout import HIT, MOVES, NO_CLASS, STAND
from upcard.strategy.policy import Policy
from upcard.strategy.rows import is_free

_BITS = {move: 1 << bit for bit, move in enumerate(MOVES)}


def bits(moves: Iterable[Move]) -> int:
    """A hand with none of these moves stands."""
    return sum([_BITS.get(move, 0) for move in moves]) or 1 << STAND


class Offered:
    """Each class's legal moves. It is quick to hash, since it equals only itself."""

    def __init__(self, legal: tuple[Legal, ...]) -> None:
        self.legal = legal


def legal_at(classes: PlayerClasses, upcard: int, can_pay: bool) -> tuple[Legal, ...]:
    with_cash = tuple([legal[upcard - 1] for legal in classes.legal])
    if can_pay:
        return with_cash
    return tuple(
        legal and legal_for(classes.rules, hand, upcard, can_pay=False)
        for hand, legal in zip(classes.examples, with_cash, strict=True)
    )


def legal_plan(classes: PlayerClasses, offered: Offered) -> Bytes:
    """Every legal move but a split."""
    known = {moves: bits(moves) for moves in set(offered.legal)}
    return _plan(classes, [known[moves] for moves in offered.legal])


def policy_plan(classes: PlayerClasses, offered: Offered, policy: Policy, dealer: Hand) -> Bytes:
    """A pair that the policy splits stands in the plan."""
    asked, same_as = _distinct(classes, offered)
    chosen = [bits([policy.move(hand, dealer, legal)] if legal else []) for hand, legal in asked]
    return _plan(classes, [chosen[place] for place in same_as])


@lru_cache(16)
def _distinct(
    classes: PlayerClasses, offered: Offered
) -> tuple[list[tuple[Hand, Legal]], list[int]]:
    """The decisions that a policy can tell apart, and which of them each class is."""
    places: dict[object, int] = {}
    asked, same_as = list[tuple[Hand, Legal]](), []
    for hand, legal in zip(classes.examples, offered.legal, strict=True):
        seen = legal and (legal, shape_of(hand, classes.depth), hand.doubled, is_free(hand))
        same_as.append(places.setdefault(seen, len(places)))
        asked += [(hand, legal)] * (len(places) > len(asked))
    return asked, same_as


def _plan(classes: PlayerClasses, chosen: list[int]) -> Bytes:
    plan = np.array(chosen, np.uint8)
    plan[classes.is_unfinished] = 1 << HIT
    plan[NO_CLASS] = 1 << STAND
    return plan
