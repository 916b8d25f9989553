"""Playing efficiency, by the normal approximation in Peter Griffin's The Theory of Blackjack."""

from collections.abc import Iterator
from itertools import combinations_with_replacement
from math import erfc, perm, pi, prod, sqrt
from typing import Any, NamedTuple

import numpy as np

from upcard.analysis.indices.decisions import Cards, Floats, cards_of, dealers_of, full_shoe
from upcard.engine import VALUES, Hand, Move, Rules, legal_moves
from upcard.engine.payout import may_insure
from upcard.sim.options import OnProgress
from upcard.solver.study import move_values

CARDS_LEFT = 20


class Departures(NamedTuple):
    """For each first decision, the other move that perfect play gains most from."""

    chance: Floats
    cost: Floats  # of that move, from the full shoe
    effects: Floats  # [decision, card value]: what removing one card adds to it
    unseen: Floats  # [decision, card value]


def departures(rules: Rules, progress: OnProgress) -> Departures:
    """Solves each first decision from a full shoe, and again with each card value removed."""
    full = full_shoe(rules)
    deals, found = list(_deals(rules, full)), []
    for done, (chance, hand, dealer, legal) in enumerate(deals, 1):
        unseen = full.astype(np.float64) - cards_of(hand, dealer)
        removed = [(value,) if left else () for value, left in zip(VALUES, unseen, strict=True)]
        by_shoe = [move_values(rules, hand, dealer, legal, seen=seen) for seen in [(), *removed]]
        values = np.array([list(of_moves.values()) for of_moves in by_shoe])
        best = values[0].argmax()
        gains = np.delete(values - values[:, [best]], best, axis=1).T
        costs, effects = -gains[:, 0], gains[:, 1:] - gains[:, :1]
        other = _gain(costs, _deviation(effects, unseen)).argmax()
        found.append((chance, costs[other], effects[other], unseen))
        progress(done, len(deals))
    return Departures(*map(np.array, zip(*found, strict=True)))


def playing_efficiency(tags: Floats, found: Departures, fidelity: float = 1) -> float:
    """The share of perfect play's gain over the full shoe's moves that the count gets.

    `fidelity` is how closely the tags that are really counted correlate with `tags`.
    """
    deviation = _deviation(found.effects, found.unseen)
    seen_by_count = fidelity * np.abs(correlation(tags, found.effects, found.unseen)) * deviation
    counted, perfect = (found.chance @ _gain(found.cost, sd) for sd in (seen_by_count, deviation))
    return float(counted / perfect)


def correlation(tags: Floats, effects: Floats, cards: Floats) -> Any:
    """The correlation of the tags with the effects, over so many `cards` of each value."""
    tags, effects = _centred(tags, cards), _centred(effects, cards)
    sizes = (cards * tags**2).sum(axis=-1) * (cards * effects**2).sum(axis=-1)
    return (cards * tags * effects).sum(axis=-1) / np.sqrt(np.where(sizes > 0, sizes, 1))


def _deals(rules: Rules, full: Cards) -> Iterator[tuple[float, Hand, Hand, tuple[Move, ...]]]:
    """Each first decision: its chance, the player's hand, the dealer's, and the legal moves."""
    for dealer, dealt in dealers_of(rules).items():
        left = (full - cards_of(dealer)).tolist()
        ends_round = _peek_finds(rules, dealer, left)
        for two in combinations_with_replacement(VALUES, 2):
            hand, orders = Hand.of(*two), len(set(two))
            chance = dealt * orders * prod(map(perm, left, cards_of(hand))) / perm(sum(left), 2)
            if chance and may_insure(rules, hand, dealer.values[0]):
                yield chance, hand, dealer, (Move.INSURE, Move.DECLINE)
            if chance and (legal := legal_moves(rules, hand, dealer.values[0])):
                yield chance * (1 - ends_round), hand, dealer, legal


def _peek_finds(rules: Rules, dealer: Hand, left: list[int]) -> float:
    """The chance that the dealer's peek ends the round."""
    needed = {1: 10, 10: 1}.get(dealer.values[0])
    return left[needed - 1] / sum(left) if rules.peeks and needed else 0


def _centred(values: Floats, cards: Floats) -> Any:
    """The values, less their mean over so many `cards` of each."""
    return values - (values * cards).sum(axis=-1, keepdims=True) / cards.sum(axis=-1, keepdims=True)


def _deviation(effects: Floats, cards: Floats) -> Any:
    """The standard deviation of a move's gain, when `CARDS_LEFT` of these cards remain."""
    size, squares = cards.sum(axis=-1), (cards * _centred(effects, cards) ** 2).sum(axis=-1)
    return np.sqrt(squares * (size - 1) * (size - CARDS_LEFT) / (size * CARDS_LEFT))


def _gain(cost: Floats, deviation: Floats) -> Any:
    """The mean gain from making a move whenever it is better, if its gain is normal."""
    z = cost / np.maximum(deviation, 1e-12)
    tail = np.vectorize(erfc)(z / sqrt(2)) / 2
    return deviation * (np.exp(-(z**2) / 2) / sqrt(2 * pi) - z * tail)
