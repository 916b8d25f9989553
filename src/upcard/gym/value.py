"""The exact value of a learned policy, and the optimum to compare it with."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from itertools import product

import numpy as np
from numpy.typing import NDArray

from upcard.engine import BadInput, Hand, Move, Rules
from upcard.engine.errors import quoted
from upcard.engine.payout import may_insure
from upcard.gym.observations import MOST_CARDS, hand_fields
from upcard.sim.stepper.arrays import ACTIONS
from upcard.solver.study import edge, move_values
from upcard.strategy.function import Position
from upcard.strategy.rows import BONUSES
from upcard.tables import TableLike, rules_of
from upcard.tabulate.classes import CardKind, card_kinds

AgentPolicy = Callable[[NDArray[np.int64]], int]

_INSURANCE = (Move.INSURE, Move.DECLINE)
_ACE = Hand.of(1)


def policy_value(table: TableLike, policy: AgentPolicy) -> float:
    """The mean reward of an episode from a full shoe, for a function from observation to action.

    The observation is without the cards seen. An illegal action counts as in the environment.
    """
    rules = rules_of(table)

    def move(at: Position) -> Move:
        size, bonus = min(at.size, MOST_CARDS), BONUSES.index(at.bonus)
        hand = at.total, at.soft, at.pair or 0, size, at.free, bonus
        chosen = _ask(policy, [*hand, at.upcard, at.dealer_total, at.dealer_soft], at.legal_moves)
        return chosen if chosen in at.legal_moves else Move.STAND

    return edge(rules, move) + _insurance(rules, policy)


def optimal_value(table: TableLike = "vegas") -> float:
    """Of perfect play from a full shoe. It sees a hand's very cards, as an observation does not."""
    return edge(table)


def _ask(policy: AgentPolicy, cards: Sequence[int], legal: Collection[Move]) -> Move:
    action = policy(np.array([*cards, *(move in legal for move in ACTIONS)], np.int64))
    if action not in range(len(ACTIONS)):
        raise BadInput(f"{quoted(action)} is not an action. Use 0 to {len(ACTIONS) - 1}.")
    return ACTIONS[int(action)]


def _insurance(rules: Rules, policy: AgentPolicy) -> float:
    """It is a bet of its own, and no later observation recalls it, so its gain is simply added."""
    kinds, gain = card_kinds(rules), 0.0
    for first, second in product(kinds, kinds):
        hand, chance = Hand((first.card, second.card)), _chance(rules, kinds[0], first, second)
        if chance and may_insure(rules, hand, 1):
            cards = [*hand_fields(rules, hand), 1, _ACE.total, _ACE.is_soft]
            if _ask(policy, cards, _INSURANCE) is Move.INSURE:
                gain += chance * move_values(rules, hand, 1, _INSURANCE)[Move.INSURE]
    return gain


def _chance(rules: Rules, *dealt: CardKind) -> float:
    size, chance, gone = rules.shoe_size or len(rules.deck), 1.0, Counter[CardKind]()
    for kind in dealt:
        chance *= (len(kind.cards) * size // len(rules.deck) - gone[kind]) / (size - gone.total())
        gone[kind] += rules.shoe_size > 0
    return chance
