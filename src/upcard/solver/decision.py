"""What each move is worth at one decision of a round, and how the dealer will end."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from msgspec.structs import replace

from upcard.engine import BadInput, Card, Hand, Move, Rules
from upcard.solver.arrays.hands import EMPTY_HAND
from upcard.solver.arrays.layout import MOVES, STAND
from upcard.solver.arrays.plans import move_bits
from upcard.solver.arrays.shoe import shoe_without
from upcard.solver.arrays.tabulation import tabulation_of
from upcard.solver.kernel.valuing import ValuedTree
from upcard.solver.questions import Upcard, as_cards, face_up, has_cash, insurance_values
from upcard.solver.results import TIE, name_endings
from upcard.solver.shoe_exhaustion import check_cannot_run_out
from upcard.solver.splits.jobs import splitting_of
from upcard.solver.splits.values import split_values
from upcard.solver.upcard_values import UpcardValues
from upcard.strategy.policy import Policy
from upcard.tables import TableLike, rules_of

Seen = Iterable[Card | int]  # cards, or just their values


def move_values(
    table: TableLike,
    hand: Hand,
    upcard: Upcard,
    legal: Collection[Move],
    *,
    hands: int = 1,
    seen: Seen = (),
    chart: Policy | None = None,
    **keys: object,
) -> dict[Move, float]:
    """The expected gain of each `legal` move, in bets, given that any peek found no blackjack.

    `seen` are the cards gone besides this hand and the dealer's, and `hands` is how many the
    player holds. Later decisions follow `chart`, or are perfect without one.

    A split hand is valued on its own. Insurance is too: declining it is worth 0.
    Raises `BadInput` if the cards are impossible, or the shoe could run out.
    """
    rules, gone = rules_of(table, **keys), as_cards(seen)
    against, hand = _against(rules, hand, upcard, gone, chart)
    if Move.INSURE in legal:
        return insurance_values(rules, against.dealer, [*gone, *hand.cards])
    can_pay = has_cash(rules, hand, against.dealer, legal, hands)
    tree = against.play_from(hand, against.plan(can_pay), move_bits(legal))
    past_peek = _past_peek(against, tree)
    values = dict(zip(MOVES, tree.values[tree.nodes[0]].tolist(), strict=False))
    if Move.SPLIT in legal:
        values[Move.SPLIT] = _split_value(against, hand, hands, can_pay)
    return {move: values[move] / past_peek for move in legal}


def standing_value(rules: Rules, hand: Hand, upcard: Upcard, seen: Seen = ()) -> float:
    """What a hand that is not bust is worth as it is, such as one with no move left."""
    against, hand = _against(rules, hand, upcard, as_cards(seen))
    tree = against.play_from(hand, against.plan(), 1 << STAND)
    return float(tree.values[tree.nodes[0], STAND]) / _past_peek(against, tree)


def dealer_chances(
    table: TableLike, upcard: Upcard, seen: Seen = (), *, after_peek: bool = False, **keys: object
) -> dict[str, float]:
    """The chances of "17" to "21", "blackjack" and "bust", if the dealer plays the hand out.

    Where 22 is paid unlike other busts, it is listed apart. `seen` are all the cards gone but the
    dealer's. With `after_peek`, they are the chances once any peek has found no blackjack.
    """
    rules = rules_of(table, **keys)
    against, _ = _against(rules, Hand(), upcard, as_cards(seen))
    tree, chances = against.ending_chances(1 << STAND)
    if against.may_run_out(0):
        check_cannot_run_out(against.tabulation, against.dealer, against.shoe, [tree])
    if after_peek:
        _past_peek(against, tree)
    totals = against.tabulation.pays.totals
    of_no_cards = chances[EMPTY_HAND].tolist()
    return name_endings(rules, against.dealer, totals, of_no_cards, after_peek=after_peek)


class LiveShoe(NamedTuple):
    """A `HandSource` for a shoe that lacks the `seen` cards."""

    rules: Rules
    seen: tuple[Card, ...]

    def move_values(self, hand: Hand, upcard: Upcard, legal: Collection[Move]) -> dict[Move, float]:
        return move_values(self.rules, hand, upcard, legal, seen=self.seen)

    def standing_value(self, hand: Hand, upcard: Upcard) -> float:
        return standing_value(self.rules, hand, upcard, self.seen)

    def dealer_chances(self, upcard: Upcard, hand: Hand) -> dict[str, float]:
        return dealer_chances(self.rules, upcard, [*hand.cards, *self.seen], after_peek=True)


def _against(
    rules: Rules, hand: Hand, upcard: Upcard, seen: list[Card], policy: Policy | None = None
) -> tuple[UpcardValues, Hand]:
    """The values against the dealer's cards, and the hand with any suits that it needs."""
    tabulation, dealer = tabulation_of(rules, policy), face_up(rules, upcard)
    gone = [*dealer.cards, *seen]
    hand = tabulation.kinds.in_mixed_suits(hand, gone)
    shoe = shoe_without(rules, gone, hand.cards)
    return UpcardValues(tabulation, tabulation.kinds.in_standard_suits(dealer), shoe, policy), hand


def _split_value(against: UpcardValues, pair: Hand, held: int, can_pay: bool) -> float:
    """What splitting this pair is worth, where deals that the peek ends count as 0."""
    tabulation, policy, card = against.tabulation, against.policy, pair.cards[0]
    alike = tabulation.kinds.in_standard_suits(pair)
    splitting = splitting_of(tabulation, against.dealer, policy, (alike,), held, can_pay)
    guides = {}
    if not policy:
        for start in splitting.by_stake:
            roots = against.in_each_suit(replace(start, cards=(card,)))
            guides[start] = against.play(roots, against.plan(can_pay))
    suits = tabulation.kinds.of_value[card.value]
    first, second = (suits.index(tabulation.kinds.of(each)) for each in pair.cards)
    return float(split_values(against, splitting, guides)[card.value, first, second])


def _past_peek(against: UpcardValues, tree: ValuedTree) -> float:
    """The chance that the tree's root is played at all, which must not be nil."""
    if (chance := float(against.past_peek(tree, tree.nodes[0]))) <= TIE:
        raise BadInput(
            "Every card left would give the dealer blackjack, so the hand is never played. "
            "List fewer cards as seen."
        )
    return chance
