"""The exact value of a learned policy, and the optimum to compare it with."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import product

import numpy as np
from numpy.typing import NDArray

from upcard.classes.cards import CardKind, card_kinds
from upcard.engine import Hand, Move, Rules, legal_moves
from upcard.engine.payout import may_insure
from upcard.gym.observations import MOST_CARDS, hand_fields
from upcard.gym.tables import not_an_action
from upcard.sim.stepper.arrays import ACTIONS
from upcard.solver.study import dealer_chances, edge, move_values
from upcard.strategy.function import Position, Tabulated
from upcard.strategy.policy import Policy
from upcard.strategy.rows import BONUSES
from upcard.tables import TableLike, rules_of

AgentPolicy = Callable[[NDArray[np.int64]], int]

_INSURANCE = (Move.INSURE, Move.DECLINE)
_ACE = Hand.of(1)


def policy_value(table: TableLike, policy: AgentPolicy, **keys: object) -> float:
    """The mean reward of an episode from a full shoe, for a function from observation to action.

    The observation is without the cards seen. An illegal action counts as in the environment.
    """
    rules = rules_of(table, **keys)
    plain, insured_hands = _tabulated(rules, policy, insured=False), [*_insured(rules, policy)]
    value = edge(rules, plain)
    if insured_hands:
        insured = _tabulated(rules, policy, insured=True)
        value += sum(odds * _insuring(rules, hand, plain, insured) for hand, odds in insured_hands)
    return value


def optimal_value(table: TableLike = "vegas", **keys: object) -> float:
    """The mean reward of perfect play from a full shoe.

    Perfect play sees a hand's very cards, which an observation does not show.
    """
    return edge(rules_of(table, **keys))


def _ask(policy: AgentPolicy, cards: Sequence[int], legal: Collection[Move]) -> Move:
    action = policy(np.array([*cards, *(move in legal for move in ACTIONS)], np.int64))
    if action not in range(len(ACTIONS)):
        raise not_an_action(action)
    return ACTIONS[int(action)]


def _tabulated(rules: Rules, policy: AgentPolicy, *, insured: bool) -> Policy:
    def move(at: Position) -> Move:
        size, bonus = min(at.size, MOST_CARDS), BONUSES.index(at.bonus)
        hand = at.total, at.soft, at.pair or 0, size, at.free, bonus
        dealer = at.upcard, at.dealer_total, at.dealer_soft
        chosen = _ask(policy, [*hand, *dealer, insured and at.upcard == 1], at.legal_moves)
        return chosen if chosen in at.legal_moves else Move.STAND

    return Tabulated(move, rules)


def _insured(rules: Rules, policy: AgentPolicy) -> Iterator[tuple[Hand, float]]:
    """The first hands that the policy insures, each with its chance against an ace."""
    kinds = card_kinds(rules)
    for first, second in product(kinds, kinds):
        hand, chance = Hand((first.card, second.card)), _chance(rules, kinds[0], first, second)
        if chance and may_insure(rules, hand, 1):
            cards = [*hand_fields(rules, hand), 1, _ACE.total, _ACE.is_soft, False]
            if _ask(policy, cards, _INSURANCE) is Move.INSURE:
                yield hand, chance


def _insuring(rules: Rules, hand: Hand, plain: Policy, insured: Policy) -> float:
    """What insuring a hand gains: the bet itself, and whatever is then played differently."""
    gain, legal = move_values(rules, hand, 1, _INSURANCE)[Move.INSURE], legal_moves(rules, hand, 1)
    if not legal or insured == plain:
        return gain
    without, with_it = (
        move_values(rules, hand, 1, legal, chart=each)[each.move(hand, 1, legal)]
        for each in (plain, insured)
    )
    ended = dealer_chances(rules, 1, hand.values)["blackjack"] if rules.peeks else 0
    return gain + (1 - ended) * (with_it - without)


def _chance(rules: Rules, *dealt: CardKind) -> float:
    """The chance that a full shoe's first cards are of these kinds, in this order."""
    size, chance, gone = rules.shoe_size or len(rules.deck), 1.0, Counter[CardKind]()
    for kind in dealt:
        chance *= (len(kind.cards) * size // len(rules.deck) - gone[kind]) / (size - gone.total())
        if rules.shoe_size:
            gone[kind] += 1
    return chance
