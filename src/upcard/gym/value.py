"""The exact value of a learned policy, and the optimum to compare it with."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from upcard.classes.cards import CardKind, card_kinds
from upcard.engine import BadInput, Hand, Move, Rules, legal_moves
from upcard.engine.payout import may_insure
from upcard.gym.observations import observation_at
from upcard.gym.tables import not_an_action
from upcard.sim.stepper.arrays import ACTIONS
from upcard.solver.study import dealer_chances, edge, move_values
from upcard.strategy.function import Tabulated
from upcard.strategy.policy import Policy
from upcard.strategy.position import Position, dealers_shown, position_of, positions_against
from upcard.tables import TableLike, rules_of

AgentPolicy = Callable[[NDArray[np.int64]], Any]
_Agent = Callable[[Position, bool], Any]  # the action, given whether an ace was insured against

_INSURANCE = (Move.INSURE, Move.DECLINE)
_ACE = Hand.of(1)
_ASKED_TWICE = 10  # one observation of a batch in so many, to catch a policy that samples


def policy_value(
    table: TableLike, policy: AgentPolicy, *, batch: bool = False, **keys: object
) -> float:
    """The mean reward of an episode from a full shoe, for a function from observation to action.

    With `batch`, the function is called once, with a row for each observation, and returns an
    action for each row. An observation is without the cards seen. An illegal action counts as in
    the environment.
    """
    rules = rules_of(table, **keys)
    agent = _asked_at_once(rules, policy) if batch else _asked_one_by_one(rules, policy)
    plain = _tabulated(rules, agent, insured=False)
    value = edge(rules, plain)
    insured_hands = [
        (hand, chance)
        for hand, chance in _insurable_hands(rules)
        if _move(agent, _offer_of_insurance(rules, hand), insured=False) is Move.INSURE
    ]
    if insured_hands:
        insured = _tabulated(rules, agent, insured=True)
        for hand, chance in insured_hands:
            value += chance * _gain_by_insuring(rules, hand, plain, insured)
    return value


def optimal_value(table: TableLike = "vegas", **keys: object) -> float:
    """The mean reward of perfect play from a full shoe.

    Perfect play sees a hand's very cards, which an observation does not show.
    """
    return edge(rules_of(table, **keys))


def _asked_one_by_one(rules: Rules, policy: AgentPolicy) -> _Agent:
    def agent(position: Position, insured: bool) -> Any:
        return policy(np.array(observation_at(rules, position, insured=insured), np.int64))

    return agent


def _asked_at_once(rules: Rules, policy: AgentPolicy) -> _Agent:
    """Asks a policy about every observation in one call, and answers from that."""
    positions = [
        each for dealer in dealers_shown(rules) for each in positions_against(rules, dealer)
    ]
    positions += [_offer_of_insurance(rules, hand) for hand, _ in _insurable_hands(rules)]
    answers = (False, True) if rules.offers_insurance else (False,)
    seen = {
        (position, insured): observation_at(rules, position, insured=insured)
        for position, insured in product(positions, answers)
    }
    asked = sorted(set(seen.values()))
    asked += asked[::_ASKED_TWICE]
    answer = policy(np.array(asked, np.int64))
    actions = answer.tolist() if hasattr(answer, "tolist") else answer
    if not isinstance(actions, list | tuple) or len(actions) != len(asked):
        raise BadInput(
            f"With batch=True, a policy returns one action for each of the {len(asked):,} rows "
            "that it is given. For a model of Stable-Baselines3, that is predict(...)[0]."
        )
    action_for: dict[tuple[int, ...], Any] = {}
    for observation, action in zip(asked, actions, strict=True):
        if action_for.setdefault(observation, action) != action:
            raise BadInput(
                "The policy answers one observation in two ways, so it has no exact value. Ask "
                "the model for its best action, as with deterministic=True."
            )
    return lambda position, insured: action_for[seen[position, insured]]


def _move(agent: _Agent, position: Position, *, insured: bool) -> Move:
    """The move that an agent's action names, legal or not."""
    action = agent(position, insured)
    if action not in range(len(ACTIONS)):
        raise not_an_action(action)
    return ACTIONS[int(action)]


def _tabulated(rules: Rules, agent: _Agent, *, insured: bool) -> Policy:
    """How an agent plays its hands, with or without having insured against an ace."""

    def legal_move(position: Position) -> Move:
        move = _move(agent, position, insured=insured)
        return move if move in position.legal_moves else Move.STAND

    return Tabulated(legal_move, rules)


def _offer_of_insurance(rules: Rules, hand: Hand) -> Position:
    return position_of(rules, hand, _ACE, _INSURANCE)


def _insurable_hands(rules: Rules) -> Iterator[tuple[Hand, float]]:
    """The first hands that may be insured, each with the chance of it and the dealer's ace."""
    kinds = card_kinds(rules)
    ace = kinds[0]
    for first, second in product(kinds, kinds):
        hand, chance = Hand((first.card, second.card)), _chance(rules, ace, first, second)
        if chance and may_insure(rules, hand, 1):
            yield hand, chance


def _gain_by_insuring(rules: Rules, hand: Hand, plain: Policy, insured: Policy) -> float:
    """What insuring a hand gains: the bet itself, and whatever is then played differently."""
    gain, legal = move_values(rules, hand, 1, _INSURANCE)[Move.INSURE], legal_moves(rules, hand, 1)
    if not legal or insured == plain:
        return gain
    without, with_it = (
        move_values(rules, hand, 1, legal, chart=each)[each.move(hand, 1, legal)]
        for each in (plain, insured)
    )
    ends_at_peek = dealer_chances(rules, 1, hand.values)["blackjack"] if rules.peeks else 0
    return gain + (1 - ends_at_peek) * (with_it - without)


def _chance(rules: Rules, *dealt: CardKind) -> float:
    """The chance that a full shoe's first cards are of these kinds, in this order."""
    size, chance, gone = rules.shoe_size or len(rules.deck), 1.0, Counter[CardKind]()
    for kind in dealt:
        left = len(kind.cards) * (rules.decks_in_shoe or 1) - gone[kind]
        chance *= left / (size - gone.total())
        if rules.shoe_size:
            gone[kind] += 1
    return chance
