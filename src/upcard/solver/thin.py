"""Whether a shoe can run out before the round ends. The solver's sums assume that it cannot."""

from functools import cache

import numpy as np

from upcard.engine import VALUES, BadInput, Rules
from upcard.states.dealer import draws_of
from upcard.states.hands import BUST, EMPTY, SLOTS, Bytes, Floats, all_hands, totals
from upcard.states.play import DOUBLE, HIT, STAND, pays

_PIPS = np.arange(SLOTS)
_HAND_PIPS, _DEALER_PIPS = 21 + max(VALUES), 17  # neither can take more and want another card

Left = tuple[int, ...]


def may_be_thin(rules: Rules, shoe: Floats, most_hands: int) -> bool:
    return bool(rules.shoe_size and shoe @ _PIPS <= most_hands * _HAND_PIPS + _DEALER_PIPS)


def check_thick(
    rules: Rules, upcard: int, shoe: Floats, plan: Bytes, root: int, most_hands: int = 1
) -> None:
    """Refuses a shoe that some deal can empty. With several hands, `root` is the split card."""
    doubtful = may_be_thin(rules, shoe, most_hands)
    if doubtful and _can_run_out(rules, upcard, shoe, plan, root, most_hands):
        raise BadInput(
            "The shoe is too thin: its cards could run out before "
            f"{'the round' if most_hands == 1 else 'a split'} is over, so there is no exact "
            "answer. List fewer cards as seen."
        )


def _can_run_out(
    rules: Rules, upcard: int, shoe: Floats, plan: Bytes, root: int, most_hands: int
) -> bool:
    hands, (examples, after_total) = all_hands(), totals()
    drawing = [hand in draws_of(rules) for hand in examples]
    pips, paid = hands.counts @ _PIPS, pays(rules, split=most_hands > 1)
    awaits = (paid.depth[paid.row] > 0).tolist()
    needs_hole = rules.hole_card != "none" or rules.original_bets_only
    rank = int(pips[root]) if most_hands > 1 else 0
    biggest = int(np.flatnonzero(shoe).max(initial=0))
    most_pips = int(pips[plan & (1 << HIT | 1 << DOUBLE) > 0].max(initial=0)) + biggest
    most_pips = max(most_pips, int(pips[root]))

    def draws(left: Left) -> list[tuple[int, Left]]:
        cards = [card for card in reversed(VALUES) if left[card]]
        return [(card, (*left[:card], left[card] - 1, *left[card + 1 :])) for card in cards]

    def pips_in(left: Left) -> int:
        return sum(card * count for card, count in enumerate(left))

    @cache
    def dealer(left: Left, total: int) -> bool:
        return drawing[total] and (
            not any(left) or any(dealer(rest, after_total[total, c]) for c, rest in draws(left))
        )

    @cache
    def finish(left: Left, waiting: int, held: int, live: bool) -> bool:
        if waiting:
            return play(left, root, waiting - 1, held, live)
        return dealer(left, after_total[EMPTY, upcard]) if live else needs_hole and not any(left)

    @cache
    def play(left: Left, hand: int, waiting: int, held: int, live: bool) -> bool:
        to_come = waiting + min(most_hands - held, left[rank])
        room = (to_come + 1) * most_pips - waiting * rank - pips[hand] + _DEALER_PIPS - upcard
        if pips_in(left) > room:
            return False
        hits, doubles, stands = (plan[hand] >> move & 1 for move in (HIT, DOUBLE, STAND))
        if (hits or doubles) and not any(left):
            return True
        for card, rest in draws(left) if hits or doubles else ():
            longer = int(hands.after[hand, card])
            if hand == root and card == rank and held < most_hands:
                runs_out = play(rest, root, waiting + 1, held + 1, live)
            elif longer == BUST:
                runs_out = finish(rest, waiting, held, live)
            else:
                runs_out = (hits and play(rest, longer, waiting, held, live)) or (
                    doubles and finish(rest, waiting, held, live or awaits[longer])
                )
            if runs_out:
                return True
        return finish(left, waiting, held, live or awaits[hand]) if stands else False

    held = min(most_hands, 2)
    left = tuple((shoe - held * hands.counts[root].astype(int)).astype(int).tolist())
    return play(left, root, held - 1, held, False)
