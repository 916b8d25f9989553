"""Every move that the engine offers one hand, against any upcard, with cash or without."""

from functools import cache

from upcard.classes.hand_groups import answers_by_number
from upcard.engine import VALUES, Hand, Move, Rules, moves
from upcard.engine.rules import MAX_HANDS

Legal = tuple[Move, ...]
_ByHeld = tuple[Legal, ...]  # for each number of hands that the spot can hold
_ByUpcard = tuple[_ByHeld, ...]

# How many hands a spot can hold: one before a split, and two or more after it.
_HELD_UNSPLIT, _HELD_SPLIT = range(1, 2), range(2, MAX_HANDS + 1)


class Offers:
    """A hand's legal moves. Hands with the same moves share one object, which is quick to hash."""

    def __init__(self, with_cash: _ByUpcard, without_cash: _ByUpcard, fewest_held: int) -> None:
        self.with_cash, self.without_cash = with_cash, without_cash
        self._fewest_held = fewest_held
        self.ever = {  # the moves that are legal in at least one case
            move for by_held in with_cash + without_cash for legal in by_held for move in legal
        }

    def moves(self, upcard: int, held: int = 1, can_pay: bool = True) -> Legal:
        """The legal moves when the hand's spot holds `held` hands."""
        by_held = (self.with_cash if can_pay else self.without_cash)[upcard - 1]
        return by_held[min(max(held - self._fewest_held, 0), len(by_held) - 1)]


_shared_offers = cache(Offers)
_NO_MOVES = (((),),) * len(VALUES)
NO_OFFERS = _shared_offers(_NO_MOVES, _NO_MOVES, 1)


def offers_to(rules: Rules, hand: Hand) -> Offers:
    """Asks the engine for the moves of a hand that has two cards or more."""
    held = _HELD_SPLIT if hand.split else _HELD_UNSPLIT

    def by_upcard(can_pay: bool) -> _ByUpcard:
        def by_held(upcard: int) -> _ByHeld:
            return answers_by_number(
                held, lambda n: moves.legal_moves(rules, hand, upcard, hands=n, can_pay=can_pay)
            )

        return answers_by_number(VALUES, by_held)

    return _shared_offers(by_upcard(True), by_upcard(False), held.start)
