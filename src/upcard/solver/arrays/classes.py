"""The table of hand classes, fitted to a solver that knows a hand by its cards in no order."""

from itertools import product

import numpy as np
from msgspec.structs import replace

from upcard.classes.offers import Legal, Offers
from upcard.classes.refusal import Obstacle
from upcard.classes.table import EMPTY_CLASS, HandClasses
from upcard.engine import VALUES, Hand, Move
from upcard.solver.arrays.hands import MOST_PIPS, Multiset, Places, multisets
from upcard.solver.arrays.kinds import kinds_at

_MOST_SUITED = 20  # sets of values whose suits matter; Spanish 21 has eleven


class PlayerClasses:
    """The player's classes, with the solver's own numbers for cards, and its graph of hands."""

    def __init__(self, classes: HandClasses) -> None:
        self.classes, self.rules, self.examples = classes, classes.rules, classes.examples
        self.kinds = kinds_at(self.rules)
        self.after = self._after_each_card()
        self.hands = multisets(self.kinds.values, self._suited())
        # By class, whether its hands have yet to get their second card.
        self.must_draw = np.array([len(hand.cards) < 2 for hand in self.examples], np.bool)
        self._check_split_hands()

    def find(self, hand: Hand) -> int:
        """The number of the hand's class. A pair has the same one in either order."""
        hand = self.kinds.in_standard_suits(hand)
        if hand.is_pair:
            hand = replace(hand, cards=tuple(sorted(hand.cards)))
        return self.classes.number_of(hand)

    def legal(self, upcard: int, can_pay: bool) -> tuple[Legal, ...]:
        """Each class's moves. A split hand is at the limit: splitting again is worked out apart."""
        offers, held = self.classes.offers, self.rules.max_hands
        moves = {each: each.moves(upcard, held, can_pay) for each in set(offers)}
        return tuple([moves[each] for each in offers])

    def _after_each_card(self) -> Places:
        """The class by [class, kind of card]. A value leads somewhere if all of its suits agree."""
        kinds, dealt = self.kinds, self.classes.after
        in_either_order = np.array(
            [self.find(hand) if hand.is_pair else n for n, hand in enumerate(self.examples)],
            np.uint16,
        )
        columns = [kinds.of(kind.card) for kind in self.classes.kinds]
        after = np.zeros((len(self.examples), len(kinds.cards)), np.uint16)
        after[np.ix_(list(dealt), columns)] = in_either_order[np.array([*dealt.values()], np.int64)]
        for value, suits in enumerate(kinds.of_value):
            if len(suits) > 1:
                agree = (after[:, suits] == after[:, suits[:1]]).all(axis=1)
                after[agree, value] = after[agree, suits[0]]
        return after

    def _suited(self) -> frozenset[Multiset]:
        """The sets of values whose class hangs on their suits."""
        classes_of: dict[Multiset, set[int]] = {(): {EMPTY_CLASS}}
        waiting: list[Multiset] = [()]
        for values in waiting:  # the list grows as sets are met
            for value in VALUES[: MOST_PIPS - sum(values)]:
                longer, kinds = tuple(sorted((*values, value))), self.kinds.of_value[value]
                classes = {int(self.after[each]) for each in product(classes_of[values], kinds)}
                if len(classes) > 1 and longer not in classes_of:
                    classes_of[longer] = classes
                    waiting.append(longer)
            if len(waiting) > _MOST_SUITED:
                raise Obstacle("the suits of too many hands matter")
        return frozenset(waiting[1:])

    def _check_split_hands(self) -> None:
        """A split hand chooses by what its moves are worth unsplit, so it must have them then."""
        classes, held = self.classes, self.rules.max_hands
        cases: set[tuple[Offers, Offers]] = set()
        for hand, offers in zip(self.examples, classes.offers, strict=True):
            if hand.split and offers.ever - {Move.STAND, Move.SPLIT}:
                cases.add((offers, classes.offers[classes.number_of(replace(hand, split=False))]))
        for (split, unsplit), upcard in product(cases, VALUES):
            more = {*split.moves(upcard, held)} - {*unsplit.moves(upcard)}
            if more and unsplit.ever:  # what would be a blackjack has no moves, and stands
                raise Obstacle("a split hand has a move that the same cards lack unsplit")
