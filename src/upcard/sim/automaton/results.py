"""The dealer's hands, and what the engine pays a finished hand against each."""

from collections.abc import Hashable, Iterable
from functools import cache, partial

import numpy as np
from numpy.typing import NDArray

from upcard.classes.premises import SPLIT_BUST
from upcard.classes.refusal import refusal
from upcard.classes.table import HandClasses
from upcard.engine import VALUES, Hand, Spot
from upcard.sim.automaton.layout import ALONE, DRAW_BITS, DRAWS_FOR, MOST_LOST, WITH_ANOTHER

_NO_LIMIT = -(2**62)

unsimulable = partial(refusal, lacking="simulation")


class Results:
    """Finished hands that are paid alike, and need the same of the dealer, are one *result*.

    A result's `pays` are by the dealer's class. Its two `draws_needed` have a bit for each class
    that the dealer must draw to: for the hand alone, and for two such hands at one spot.
    """

    def __init__(self, classes: HandClasses) -> None:
        self.classes, self.rules, self.bet = classes, classes.rules, classes.exact_bet
        self.of_class = cache(self._of_class)
        self.dealers, self._drawing = classes.dealer.examples, classes.dealer.drawing
        self.after, self.row_of = classes.dealer.after, classes.dealer_number
        self.pays: list[list[int]] = []
        self.draws_needed: list[tuple[int, int]] = []
        self._results: dict[Hashable, int] = {}
        self._most_lost = [self._loss_limit(dealer) for dealer in self.dealers]
        self.insurance = self._add(Spot(self.bet, hands=(), insured=True))
        self._bust = self._add(self._spot(SPLIT_BUST))

    def _of_class(self, number: int) -> int:
        """The number of the result that a finished hand of this class has."""
        hand = self.classes.examples[number]
        spot = self._spot(hand)
        # Two of the dealer's hands tell apart those that wait for a total, a blackjack, or nothing.
        ace_and_longest = self.dealers[0], self.dealers[self._drawing - 1]
        alike = *self.classes.final_pays(number), self._draws_for(spot, ace_and_longest)
        if alike not in self._results:
            self._results[alike] = result = self._add(spot)
            is_alone = hand.surrendered and not hand.doubled  # a split hand can only be rescued
            if not is_alone:
                for other, beside in (hand, result), (SPLIT_BUST, self._bust):
                    self._check_together(self._spot(hand, other), result, beside)
        return self._results[alike]

    def arrays(self) -> tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.int64]]:
        """The automaton's `dealers` (with no hole cards), `pays` and `draws_needed` so far."""
        masks = [mask for both in self.draws_needed for mask in both]
        needs = [[mask >> row & 1 for mask in masks] for row in range(self._drawing)]
        patterns, bit_of_row = np.unique(needs, axis=0, return_inverse=True)
        if len(patterns) > DRAW_BITS:
            raise unsimulable(
                self.rules, "the dealer's draws depend too much on the players' hands"
            )
        bits = 1 << np.arange(len(patterns), dtype=np.int64)
        dealers = np.zeros((len(self.dealers), DRAWS_FOR + 1), np.int64)
        dealers[:, VALUES], dealers[:, MOST_LOST] = self.after, self._most_lost
        dealers[: self._drawing, DRAWS_FOR] = bits[bit_of_row.ravel()]
        return dealers, np.array(self.pays, np.int64), (bits @ patterns).reshape(-1, 2)

    def _add(self, spot: Spot) -> int:
        """Adds the result of the spot's one hand, or of its insurance. Returns its number."""
        drawing = self.dealers[: self._drawing]
        self.pays.append(self._nets(spot, self.dealers))
        twice = self._spot(*spot.hands * 2)
        self.draws_needed.append((self._draws_for(spot, drawing), self._draws_for(twice, drawing)))
        return len(self.pays) - 1

    def _loss_limit(self, dealer: Hand) -> int:
        """What a spot's hands lose at the most, where that is less than the sum of their losses."""
        hands = [SPLIT_BUST] * self.rules.max_hands
        one = self._spot(SPLIT_BUST).settle(self.rules, dealer).net
        together = self._spot(*hands).settle(self.rules, dealer).net
        return _NO_LIMIT if together == one * len(hands) else together

    def _check_together(self, spot: Spot, *results: int) -> None:
        """Refuses a spot that the kernel could not settle from each hand's own result."""
        if self.rules.max_hands < len(results):
            return
        pays = np.array([self.pays[result] for result in results], np.int64)
        won, lost = pays.clip(min=0).sum(axis=0), pays.clip(max=0).sum(axis=0)
        nets = won + np.maximum(lost, np.array(self._most_lost, np.int64))
        first, second = (self.draws_needed[each] for each in results)
        needed = first[ALONE] | second[ALONE] | (first[WITH_ANOTHER] & second[WITH_ANOTHER])
        endings, upcards = self.dealers[self._drawing :], self.dealers[: len(VALUES)]
        paid_so = nets[self._drawing :].tolist() == self._nets(spot, endings)
        if not paid_so or needed % 2 ** len(upcards) != self._draws_for(spot, upcards):
            raise unsimulable(self.rules, "a spot's hands are not settled one by one")

    def _spot(self, *hands: Hand) -> Spot:
        return Spot(self.bet, hands=hands)

    def _nets(self, spot: Spot, dealers: Iterable[Hand]) -> list[int]:
        return [spot.settle(self.rules, dealer).net for dealer in dealers]

    def _draws_for(self, spot: Spot, dealers: Iterable[Hand]) -> int:
        """A bit for each of these `dealers` that must take a card for the spot."""
        needs = (spot.needs_dealer_card(self.rules, dealer) for dealer in dealers)
        return sum(need << row for row, need in enumerate(needs))
