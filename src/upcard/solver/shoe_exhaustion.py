"""Whether a shoe can run out before the round ends. The solver's sums assume that it cannot."""

from functools import cache
from operator import mul

import numpy as np

from upcard.engine import VALUES, BadInput, Rules
from upcard.tabulate.dealer import draws_of
from upcard.tabulate.hands import BUST, EMPTY, SLOTS, Bytes, Floats, all_hands, totals
from upcard.tabulate.play import DOUBLE, HIT, STAND, pays

_PIPS = np.arange(SLOTS)
_HAND_PIPS, _DEALER_PIPS = (
    21 + max(VALUES),
    16,
)  # the most that a hand takes, and a dealer who draws on

Left = tuple[int, ...]


def may_be_thin(rules: Rules, shoe: Floats, most_hands: int) -> bool:
    return bool(rules.shoe_size and shoe @ _PIPS <= most_hands * _HAND_PIPS + _DEALER_PIPS)


def check_thick(
    rules: Rules, upcard: int, shoe: Floats, plan: Bytes, root: int, most_hands: int = 1
) -> None:
    """Refuses a shoe that some deal can empty. With several hands, `root` is the split card."""
    doubtful = may_be_thin(rules, shoe, most_hands)
    if doubtful and _Search(rules, upcard, shoe, plan, root, most_hands).can_run_out():
        raise BadInput(
            "The shoe is too thin: its cards could run out before "
            f"{'the round' if most_hands == 1 else 'a split'} is over, so there is no exact "
            "answer. List fewer cards as seen."
        )


class _Search:
    """Looks for a deal that uses every card. `live` says that some hand awaits the dealer."""

    def __init__(
        self, rules: Rules, upcard: int, shoe: Floats, plan: Bytes, root: int, most_hands: int
    ) -> None:
        self.hands, self.upcard, self.root, self.most_hands = all_hands(), upcard, root, most_hands
        self.plan, self.draws = plan.tolist(), draws_of(rules)
        self.pips = (self.hands.counts @ _PIPS).tolist()
        self.rank = self.pips[root] if most_hands > 1 else 0
        self.shoe: Left = tuple(shoe.astype(int).tolist())
        paid = pays(rules, split=most_hands > 1)
        self.awaits = (paid.awaits[paid.row] > 0).tolist()
        self.needs_hole = rules.hole_card != "none" or rules.original_bets_only
        self.play, self.most_pips = cache(self._play), cache(self._most_pips)

    def can_run_out(self) -> bool:
        held = min(self.most_hands, 2)
        left = np.subtract(self.shoe, held * self.hands.counts[self.root])
        return self.play(tuple(left.tolist()), self.root, held - 1, held, False)

    def _play(self, left: Left, hand: int, waiting: int, held: int, live: bool) -> bool:
        hits, doubles, stands = (self.plan[hand] >> move & 1 for move in (HIT, DOUBLE, STAND))
        if (hits or doubles) and not any(left):
            return True
        if sum(map(mul, left, range(SLOTS))) > self._room(left, hand, waiting, held, live):
            return False
        for card, rest in _draws(left) if hits or doubles else ():
            longer = int(self.hands.after[hand, card])
            if hand == self.root and card == self.rank and held < self.most_hands:
                runs_out = self.play(rest, hand, waiting + 1, held + 1, live)
            elif longer == BUST:
                runs_out = self._finish(rest, waiting, held, live)
            else:
                runs_out = (hits and self.play(rest, longer, waiting, held, live)) or (
                    doubles and self._finish(rest, waiting, held, live or self.awaits[longer])
                )
            if runs_out:
                return True
        return bool(stands) and self._finish(left, waiting, held, live or self.awaits[hand])

    def _finish(self, left: Left, waiting: int, held: int, live: bool) -> bool:
        if waiting:
            return self.play(left, self.root, waiting - 1, held, live)
        if live:
            return self._dealer(left, totals()[1][EMPTY, self.upcard])
        return self.needs_hole and not any(left)

    def _dealer(self, left: Left, total: int) -> bool:
        examples, after = totals()
        return examples[total] in self.draws and (
            not any(left) or any(self._dealer(rest, after[total, c]) for c, rest in _draws(left))
        )

    def _room(self, left: Left, hand: int, waiting: int, held: int, live: bool) -> int:
        """No more pips than this can be drawn before the last card is wanted."""
        to_come = waiting + min(self.most_hands - held, left[self.rank])
        this, each = self.most_pips(hand), self.most_pips(self.root)
        room: int = this - self.pips[hand] + to_come * each - waiting * self.rank
        # The dealer draws only if a hand stops short of a bust.
        short = 0 if live else max(0, min(this, each) - 21)
        return room + max(0, _DEALER_PIPS - self.upcard - short)

    def _most_pips(self, hand: int) -> int:
        """That the plan can end this hand on."""
        most: int = self.pips[hand]
        hits, doubles = (self.plan[hand] >> move & 1 for move in (HIT, DOUBLE))
        if hits or doubles:
            counts, after = self.hands.counts[hand].tolist(), self.hands.after[hand].tolist()
            for card in (card for card in VALUES if counts[card] < self.shoe[card]):
                goes_on = hits and after[card] != BUST
                most = max(most, self.most_pips(after[card]) if goes_on else self.pips[hand] + card)
        return most


def _draws(left: Left) -> list[tuple[int, Left]]:
    cards = [card for card in reversed(VALUES) if left[card]]
    return [(card, (*left[:card], left[card] - 1, *left[card + 1 :])) for card in cards]
