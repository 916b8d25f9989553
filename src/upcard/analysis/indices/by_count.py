"""What each move of a cell adds up to at each count, over all the rounds that come to it.

A count does not say which cards are left, only their mean tag. Given that, each value's expected
share of them lies on a straight line (see `Shares`). Those shares say how likely a hand is,
and with the effects of removal they say what its moves are worth.
"""

from collections import defaultdict
from collections.abc import Sequence
from math import floor
from operator import mul
from typing import NamedTuple

import numpy as np

from upcard.analysis.indices.decisions import Floats, full_shoe
from upcard.analysis.indices.rounds import Ints, Shuffles
from upcard.analysis.indices.solved import SolvedCell
from upcard.counting import COUNTS, Count, Ramp, Strategy, System
from upcard.engine import Hand, Move, Rules

PLACES = np.arange(len(COUNTS), dtype=np.int32)  # one for each count

_LEAST_SHARE = 1e-3  # of a value's usual share; the straight line would go below 0


class Shares(NamedTuple):
    """What the mean tag of a random part says about its cards, for each of some sets of cards.

    A value's expected share of the part is its share of the whole set, plus its slope times how
    far the part's mean tag is above the set's.
    """

    mean_tag: Floats  # [set]
    tag_variance: Floats  # [set]
    of_whole: Floats  # [set, card value]
    slopes: Floats  # [set, card value]


class Tags:
    """A system's tags at a table, in points, and what they say about the unseen cards."""

    def __init__(self, rules: Rules, system: System) -> None:
        self.shoe = full_shoe(rules).astype(np.float64)
        self.of_value = np.array([float(tag * system.scale) for tag in system.tags])
        of_cards = np.array([float(system.tag(card) * system.scale) for card in rules.deck])
        self.total = float(self.shoe @ self.of_value)
        # Red 7 tells apart the cards of one value, which adds to the variance of its tags.
        between_values = self.shoe @ (self.of_value - of_cards.mean()) ** 2 / rules.shoe_size
        self._within_values = max(float(of_cards.var() - between_values), 1e-9)

    def shares(self, cards: Floats) -> Shares:
        """The shares for sets of cards, which are given by [set, card value]."""
        of_whole = cards / cards.sum(axis=1, keepdims=True)
        mean = of_whole @ self.of_value
        off_mean = self.of_value - mean[:, None]
        variance = (of_whole * off_mean**2).sum(axis=1) + self._within_values
        return Shares(mean, variance, of_whole, of_whole * off_mean / variance[:, None])


class ByCount(NamedTuple):
    """A cell's sums for one round, by [one of its `deals`, place in `COUNTS`]."""

    cell: SolvedCell
    chance: Floats
    bets: Floats  # the units that are on its hands
    value: Floats  # for each legal move first: what it wins with a flat bet
    worth: Floats  # for each legal move first: what it wins with the ramp, less any cost of risk


def moves_by_count(strategy: Strategy, cell: SolvedCell, hand: Hand, legal: Sequence[Move]) -> Ints:
    """The strategy's move at each count, as a place among the cell's legal moves."""
    moves = np.zeros(len(COUNTS), np.int32)
    for count, move in strategy.plan(hand, cell.dealer, legal):
        moves[COUNTS.index(count) :] = cell.legal.index(move)
    return moves


class _Hands(NamedTuple):
    """A cell's hands, pooled where the count cannot tell them apart."""

    deals: Ints  # which of the cell's `deals` they are among
    size: Ints  # cards, with the dealer's
    points: Ints
    chance: Floats
    cards: Floats  # [pool, card value]: the mean


class CountedTable:
    """A table, a count and a way of betting."""

    def __init__(self, rules: Rules, count: Count, ramp: Ramp, spots: int, others: int) -> None:
        tags, shuffles = Tags(rules, count.system), Shuffles(rules, count)
        rounds = shuffles.rounds(ramp, spots, others)
        self._tags, self._counts, self._rounds = tags, shuffles.counts, rounds
        shares = tags.shares(tags.shoe[None])
        above_mean = (tags.total - rounds.seen_points) / rounds.unseen - shares.mean_tag
        # How much likelier than usual a card is, by [card value, pool of rounds].
        times_as_likely = 1 + (shares.slopes / shares.of_whole).T * above_mean
        self._log_likelihoods = np.log(times_as_likely.clip(min=_LEAST_SHARE))

    def by_count(self, cell: SolvedCell, risk_cost: float = 0) -> ByCount:
        """The cell's sums. `risk_cost` is the units that 1 more of mean square is said to cost."""
        rounds, hands = self._rounds, self._pool_hands(cell)
        # The arrays below are by [pool of hands, pool of rounds]. They use einsum, because a
        # matrix product would start threads that cost more than they save.
        chances = np.exp(np.einsum("hv,vr", hands.cards, self._log_likelihoods))
        chances *= (hands.chance / np.einsum("hr,r", chances, rounds.frequency))[:, None]
        unseen = (rounds.unseen - hands.size[:, None]).clip(min=1)
        seen_points = rounds.seen_points + hands.points[:, None]
        values = self._values(cell, hands, unseen, seen_points)
        places = self._counts.places(unseen, seen_points) + hands.deals[:, None] * len(COUNTS)

        def add_up(terms: Floats) -> Floats:
            sums = np.bincount(places.ravel(), terms.ravel(), len(cell.deals) * len(COUNTS))
            return sums.astype(np.float64).reshape(len(cell.deals), len(COUNTS))

        flat, bets = chances * rounds.frequency, chances * rounds.bets
        worth = bets * values
        if risk_cost:
            squared, paired = chances * rounds.squared_bets, chances * rounds.paired_bets
            for of_move, (square, with_other_spot) in zip(worth, cell.risks, strict=True):
                of_move -= risk_cost * (squared * square + 2 * paired * with_other_spot)
        if cell.resplits:
            _add_resplits(worth, cell, bets / unseen)
        flat_values = np.array([add_up(flat * value) for value in values])
        worths = np.array([add_up(of_move) for of_move in worth])
        return ByCount(cell, add_up(flat), add_up(bets), flat_values, worths)

    def _pool_hands(self, cell: SolvedCell) -> _Hands:
        tags = self._tags.of_value.tolist()
        pools: dict[tuple[int, int, int], list[tuple[float, ...]]] = defaultdict(list)
        for place, deals in enumerate(cell.deals):
            for cards, chance in zip(deals.cards, deals.chances, strict=True):
                points = sum(map(mul, tags, cards))
                whole, part = floor(points), points % 1
                pools[place, sum(cards), whole].append((chance * (1 - part), *cards))
                if part:  # a seven is half a point in Red 7, so it goes half to each side
                    pools[place, sum(cards), whole + 1].append((chance * part, *cards))
        chances, means = [], []
        for members in map(np.array, pools.values()):
            chances.append(members[:, 0].sum())
            means.append(members[:, 0] @ members[:, 1:] / chances[-1])
        deals_of, size, points_of = np.array(list(pools), np.int32).T
        return _Hands(deals_of, size, points_of, np.array(chances), np.array(means))

    def _values(self, cell: SolvedCell, hands: _Hands, unseen: Ints, seen_points: Ints) -> Floats:
        """Each move's value, by [legal move, pool of hands, pool of rounds].

        It is a parabola in how far the unseen cards' mean tag is above its usual one.
        """
        rest = self._tags.shoe - hands.cards  # the full shoe without the hand
        shares, size = self._tags.shares(rest), rest.sum(axis=1)
        effects, joint = np.array(cell.effects), np.array(cell.joint_effects)
        # For a card of each value, its mean joint effect with the others: [move, hands, value].
        with_itself = joint.diagonal(axis1=1, axis2=2)[:, None]
        with_others = (rest @ joint - with_itself) / (size - 1)[:, None]
        usual = ((effects[:, None] + with_others) * shares.of_whole).sum(axis=2)
        usual += np.array(cell.values)[:, None]
        slope = ((effects[:, None] + 2 * with_others) * shares.slopes).sum(axis=2)
        bend = (shares.slopes @ joint * shares.slopes).sum(axis=2)

        above = (self._tags.total - seen_points) / unseen - shares.mean_tag[:, None]
        # At any depth the values average to the usual one, so the square counts less its mean.
        mean_square = (shares.tag_variance / (size - 1))[:, None] * (size[:, None] / unseen - 1)
        square = above**2 - mean_square
        values: Floats = usual[..., None] + slope[..., None] * above + bend[..., None] * square
        return values


def _add_resplits(worth: Floats, cell: SolvedCell, bets_by_card: Floats) -> None:
    """Adds to a split's worth what splitting again gains, where the chart would keep the pair.

    A counter decides afresh with each new pair, for which one more of its cards has left the shoe.
    `bets_by_card` is the units bet, divided by the unseen cards.
    """
    split, card = cell.legal.index(Move.SPLIT), cell.example.values[0] - 1
    others = [move for move in range(len(cell.legal)) if move != split]
    usual = max(others, key=cell.values.__getitem__)
    gain = worth[split] - worth[others].max(axis=0)
    lost_by_card = (cell.effects[split][card] - cell.effects[usual][card]) * bets_by_card
    for cards_gone, chance in enumerate(cell.resplits, 1):
        worth[split] += np.where(gain > 0, chance * (gain - cards_gone * lost_by_card).clip(0), 0)
