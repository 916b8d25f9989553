"""Asking the solver about many hands at once: each move's value, and how widely its result varies.

Later decisions follow the chart, so a pair that it keeps, such as tens, is valued as if split only
once. `resplits` gives the chances of the rest. A deal that a peek ends counts as 0.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from upcard.analysis.indices.decisions import INSURANCE, Cards, Floats, Legal, cards_of, moves_for
from upcard.engine import Hand, Move, Rules
from upcard.engine.moves import split
from upcard.solver.arrays.hands import EMPTY_HAND
from upcard.solver.arrays.layout import MOVES, STAND, ClassTable
from upcard.solver.arrays.plans import move_bits
from upcard.solver.arrays.shoe import shoe_without
from upcard.solver.arrays.tabulation import tabulation_of
from upcard.solver.questions import insurance_pays
from upcard.solver.splits.jobs import Splitting, splitting_of
from upcard.solver.splits.values import split_values
from upcard.solver.splits.weights import SecondCard, ways_to_end
from upcard.solver.upcard_values import UpcardValues
from upcard.strategy.chart import Chart

Decision = tuple[Hand, Legal]

_COLUMNS = (*MOVES, Move.SPLIT, *INSURANCE)  # the moves of an array of values


class Risk(NamedTuple):
    """What a move adds to the mean square of a round's result, for a bet of 1."""

    square: float  # the mean square of the hand's own result
    with_other_spot: float  # the mean of its result times that of another spot


class DealerSolver:
    """Values hands against one hand of the dealer's."""

    def __init__(self, rules: Rules, chart: Chart, dealer: Hand) -> None:
        self.rules, self.dealer, self._chart = rules, dealer, chart
        self._tabulation = tabulation_of(rules, chart)
        self._plan = self._tabulation.plan(dealer, chart, can_pay=True)
        self._full = shoe_without(rules, dealer.cards)

    def values(self, decisions: Sequence[Decision], shoes: Cards) -> list[Floats]:
        """For each decision, its values by [shoe, legal move]; NaN in a shoe that cannot deal it.

        The shoes hold the hand's cards, but not the dealer's.
        """
        if not decisions:
            return []
        hands = np.array([cards_of(hand) for hand, _ in decisions], np.int16)
        together, splits = self._together(decisions), self._splits(decisions)
        values = np.full((len(shoes), len(decisions), len(_COLUMNS)), np.nan)
        for shoe, in_shoe in zip(shoes, values, strict=True):
            against, is_held = self._against(shoe), (hands <= shoe).all(axis=1)
            if not is_held.any():
                continue
            for moves, roots in together:
                if held := {place: root for place, root in roots.items() if is_held[place]}:
                    in_shoe[list(held), : len(MOVES)] = self._play(against, held.values(), moves)
            for splitting, cases in splits:
                of_pairs = split_values(against, splitting, guides={})
                for place, case in cases.items():
                    in_shoe[place, _COLUMNS.index(Move.SPLIT)] = of_pairs[case]
            in_shoe[~is_held] = np.nan
        found = []
        for place, (_, legal) in enumerate(decisions):
            if legal == INSURANCE:
                found.append(self._insurance_values(shoes - hands[place]))
            else:
                found.append(values[:, place, [_COLUMNS.index(move) for move in legal]])
        return found

    def risks(self, decisions: Sequence[Decision]) -> list[list[Risk]]:
        """For each decision, each legal move's risk. It hardly varies, so it is a full shoe's.

        Hands at a table are linked only by how the dealer ends, so each ending is taken in turn.
        """
        chances, pays = self._endings()
        past_peek = chances.copy()
        if self.rules.blackjack_ends_round:
            past_peek[-1] = 0
        halves = [
            half
            for hand, legal in decisions
            if Move.SPLIT in legal
            for half in split(self.rules, self._in_suits(hand))
        ]
        # A hand of no cards, which stands for another spot, and a split's halves can only draw.
        drawing = [(hand, (Move.HIT,)) for hand in dict.fromkeys([Hand(), *halves])]
        asked = [*decisions, *drawing]
        means, squares = self._by_ending(asked, pays), self._by_ending(asked, pays**2)

        def moments(decision: Decision, move: Move) -> tuple[Floats, Floats]:
            """The mean and the mean square of the hand's result, by the dealer's ending."""
            hand, _ = decision
            if move is not Move.SPLIT:
                at = asked.index(decision), MOVES.index(move)
                return means[at], squares[at]
            first, later = split(self.rules, self._in_suits(hand))
            of_first, of_later = (moments((half, (Move.HIT,)), Move.HIT) for half in (first, later))
            most_hands = self._splitting([self._in_suits(hand)]).pairs[0].limits[0]
            return _split_moments(of_first, of_later, self._hands_from(hand, most_hands))

        other_spot, _ = moments(drawing[0], Move.HIT)
        found = []
        for hand, legal in decisions:
            if legal == INSURANCE:
                found.append([self._insurance_risk(chances, other_spot), Risk(0, 0)])
                continue
            by_move = [moments((hand, legal), move) for move in legal]
            found.append(
                [
                    Risk(float(past_peek @ square), float(past_peek @ (mean * other_spot)))
                    for mean, square in by_move
                ]
            )
        return found

    def resplits(self, hand: Hand, legal: Legal) -> list[float]:
        """The chances of a second split and of a third, if the hand's values leave those out."""
        if Move.SPLIT not in legal or self._chart.move(hand, self.dealer, legal) is Move.SPLIT:
            return []
        paired_again = replace(hand, split=True)
        if Move.SPLIT not in moves_for(self.rules, paired_again, self.dealer):
            return []
        chances = self._hands_from(hand, self.rules.max_hands)
        return [
            sum(chance for hands, chance in chances.items() if hands >= fewest)
            for fewest in range(3, self.rules.max_hands + 1)
        ]

    def _against(self, shoe: Cards | None = None) -> UpcardValues:
        counts = self._full
        if shoe is not None:  # the suits of the cards that are gone stay unknown
            counts = counts._replace(values=np.array([0, *shoe.tolist()], np.float64))
        return UpcardValues(self._tabulation, self.dealer, counts, self._chart)

    def _in_suits(self, hand: Hand) -> Hand:
        return self._tabulation.kinds.in_mixed_suits(hand, self.dealer.cards)

    def _together(self, decisions: Sequence[Decision]) -> list[tuple[int, dict[int, Hand]]]:
        """The groups of hands that can share one of the solver's trees, each by its place.

        Such hands have the same number of cards, stakes and moves. The moves come as plan bits.
        """
        groups: dict[tuple[int, object], dict[int, Hand]] = defaultdict(dict)
        for place, (hand, legal) in enumerate(decisions):
            if legal != INSURANCE:
                is_split_ace = hand.split and hand.values[0] == 1
                shape = len(hand.cards), replace(hand, cards=()), is_split_ace
                groups[move_bits(legal), shape][place] = self._in_suits(hand)
        return [(moves, hands) for (moves, _), hands in groups.items()]

    def _play(
        self,
        against: UpcardValues,
        hands: Iterable[Hand],
        moves: int,
        table: ClassTable | None = None,
    ) -> Floats:
        """The values of a group of hands, by [hand, one of `MOVES`]."""
        tree = against.play(hands, self._plan, first_moves=moves, table=table)
        return tree.values[tree.roots, : len(MOVES)]

    def _splits(
        self, decisions: Sequence[Decision]
    ) -> list[tuple[Splitting, dict[int, tuple[int, ...]]]]:
        """The solver's jobs for the pairs of each stake, and where it leaves each pair's value."""
        kinds = self._tabulation.kinds
        by_stake: dict[Hand, dict[int, Hand]] = defaultdict(dict)
        for place, (hand, legal) in enumerate(decisions):
            if Move.SPLIT in legal:
                by_stake[replace(hand, cards=())][place] = self._in_suits(hand)

        def case_of(pair: Hand) -> tuple[int, ...]:
            rank = pair.values[0]
            return rank, *(kinds.of_value[rank].index(kinds.of(card)) for card in pair.cards)

        return [
            (self._splitting(pairs.values()), {at: case_of(pair) for at, pair in pairs.items()})
            for pairs in by_stake.values()
        ]

    def _splitting(self, pairs: Iterable[Hand]) -> Splitting:
        alike = tuple(map(self._tabulation.kinds.in_standard_suits, pairs))
        held = 2 if alike[0].split else 1
        return splitting_of(self._tabulation, self.dealer, self._chart, alike, held)

    def _hands_from(self, pair: Hand, most_hands: int) -> dict[int, float]:
        """The chance that splitting this pair ends in each number of hands."""
        shoe = self._full.values
        pairs_again = float((shoe[pair.values[0]] - 2) / (shoe.sum() - 2))
        chances: dict[int, float] = defaultdict(float)
        for hands in ways_to_end(most_hands, (True, True, True)):
            unpaired = [second for _, second in hands].count(SecondCard.UNPAIRED)
            chances[len(hands)] += pairs_again ** (len(hands) - 2) * (1 - pairs_again) ** unpaired
        return chances

    def _endings(self) -> tuple[Floats, Floats]:
        """The chance of each of the dealer's endings, and its pay by [ending, class of hand].

        The first ending is a bust, and the last is a blackjack.
        """
        against = self._against()
        chances = against.ending_chances(1 << STAND)[1][EMPTY_HAND]
        on_bust, on_totals = against.table.on_bust, against.table.beyond_bust.T
        pays = [on_bust, *(on_bust + on_totals), self._tabulation.pays.table.on_blackjack]
        return np.array([1 - chances.sum(), *chances]), np.array(pays)

    def _by_ending(self, decisions: Sequence[Decision], pays: Floats) -> Floats:
        """The mean pay by [decision, one of `MOVES`, ending], were that ending certain."""
        against, together = self._against(), self._together(decisions)
        means = np.zeros((len(decisions), len(MOVES), len(pays)))
        no_endings = np.zeros_like(against.table.endings_needed)
        for ending, pay in enumerate(pays):
            table = against.table._replace(on_bust=pay, on_blackjack=pay, endings_needed=no_endings)
            for moves, roots in together:
                means[list(roots), :, ending] = self._play(against, roots.values(), moves, table)
        return means

    def _insurance_values(self, unseen: Cards) -> Floats:
        pays = np.array(insurance_pays(self.rules, self.dealer))
        gains = (unseen * pays).sum(axis=1) / unseen.sum(axis=1, dtype=np.int64)
        gains[(unseen < 0).any(axis=1)] = np.nan
        return np.column_stack([gains, np.zeros_like(gains)])

    def _insurance_risk(self, chances: Floats, of_hand: Floats) -> Risk:
        """Insurance wins when the hand loses, so it may lessen the risk."""
        pays = insurance_pays(self.rules, self.dealer)
        by_ending = np.full_like(chances, min(pays))
        by_ending[-1] = max(pays)
        added = float(chances @ (by_ending**2 + 2 * by_ending * of_hand))
        return Risk(added, added / 2)  # the other spot is insured too, and has the other half


def _split_moments(
    first: tuple[Floats, Floats], later: tuple[Floats, Floats], hands: dict[int, float]
) -> tuple[Floats, Floats]:
    """The mean and the mean square of a split, from those of its first hand and of a later one."""
    (first_mean, first_square), (later_mean, later_square) = first, later
    laters = sum(chance * (count - 1) for count, chance in hands.items())
    pairs_of_laters = sum(chance * (count - 1) * (count - 2) for count, chance in hands.items())
    products = 2 * laters * first_mean * later_mean + pairs_of_laters * later_mean**2
    return first_mean + laters * later_mean, first_square + laters * later_square + products
