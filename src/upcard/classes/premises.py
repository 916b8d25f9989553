"""What the solver and the simulator take for granted about a round, besides the classes of hands.

Each check returns what it found broken, in words, or nothing.
"""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from upcard.classes.memo import by_keys_read
from upcard.classes.watching import for_each, outlines
from upcard.engine import VALUES, Hand, Move, Round, Rules, Spot, card_of, moves, payout
from upcard.engine.cards import spell
from upcard.engine.classes import dealer_class

HUGE_BET = 2**64  # on this, a dropped fraction of a cent is far below a float's last digit
SPLIT_BUST = Hand.of(10, 9, 8, split=True)

_STANDING = tuple(Hand.of(8, value, split=True) for value in (4, 9, 10, 1))
_STANDING += Hand.of(10, 10, split=True), Hand.of(10, 1, split=True)
_FINISHED = (*_STANDING, replace(Hand.of(8, 3, 10, split=True), doubled=True), SPLIT_BUST)


class Offers(NamedTuple):
    """All that a hand may be offered."""

    legal: tuple[tuple[tuple[Move, ...], ...], ...] = ()  # [upcard, with cash or not][hands held]
    insurance: tuple[bool, ...] = ()  # [upcard]
    free: tuple[bool, ...] = ()  # a double, a split

    @property
    def ever(self) -> set[Move]:
        return {move for by_hands in set(self.legal) for legal in by_hands for move in legal}


def offers_to(rules: Rules, hand: Hand) -> Offers:
    if hand.is_bust:
        return Offers()
    held = range(2, rules.max_hands + 1) if hand.split else range(1, 2)

    def by_hands(can_pay: bool, upcard: int) -> tuple[tuple[Move, ...], ...]:
        return for_each(
            held, lambda hands: moves.legal_moves(rules, hand, upcard, hands=hands, can_pay=can_pay)
        )

    return Offers(
        for_each(VALUES, partial(by_hands, True)) + for_each(VALUES, partial(by_hands, False)),
        for_each(VALUES, partial(payout.may_insure, rules, hand)),
        (moves.doubles_free(rules, hand), hand.is_pair and moves.splits_free(rules, hand)),
    )


def check_offers(found: Iterable[tuple[Sequence[Hand], Offers]]) -> str:
    """For hands with the same stakes and marks."""
    splits_of: dict[int, object] = {}
    for (hand, *_), offers in found:
        if any(offers.insurance[1:]):
            return "insurance is offered against more than an ace"
        for by_hands in set(offers.legal):
            if len({frozenset(legal) - {Move.STAND, Move.SPLIT} for legal in by_hands}) > 1:
                return "the number of split hands changes more than whether they may split"
        if hand.is_pair:
            splits = [Move.SPLIT in legal for by_hands in offers.legal for legal in by_hands]
            if splits_of.setdefault(hand.values[0], (splits, offers.free)) != (splits, offers.free):
                return f"{spell(hand.cards)} does not split as other pairs of its value do"
        elif Move.SPLIT in offers.ever:
            return f"{spell(hand.cards)} is no pair, and may be split"
    return ""


def check_round(rules: Rules) -> str:
    checks = _check_peek, _check_insurance, _check_dealer_plays, _check_spots
    return next(filter(None, (check(rules) for check in checks)), "")


def first_decision(rules: Rules, upcard: int, hole: int) -> Round:
    """A round where a plain hand has its first move to make, unless the dealer has ended it."""
    round = Round(rules)
    for value in (9, upcard, 7, hole):
        round = round.deal(card_of(value)) if round.needs_card else round
    return round.play(Move.DECLINE) if Move.DECLINE in round.legal_moves else round


@by_keys_read
def _check_peek(rules: Rules) -> str:
    for cards in ((value, 10)[::order] for value in VALUES for order in (1, -1)):
        round = first_decision(rules, *cards)
        if round.is_over != (rules.blackjack_ends_round and round.dealer.is_natural):
            return f"blackjack_ends_round is wrong about a dealer's {spell(round.dealer.cards)}"
    return ""


@by_keys_read
def _check_insurance(rules: Rules) -> str:
    def paid(dealer: Hand) -> tuple[bool, int]:
        return moves.is_blackjack(rules, dealer), payout.insurance_net(rules, dealer, HUGE_BET)

    dealers = outlines(Hand(), rules.deck, whose="dealer")
    nets = {net for each in dealers for _, net in each.answers(paid, partial(dealer_class, rules))}
    return "insurance hangs on more than a blackjack" if len(nets) > len(dict(nets)) else ""


@by_keys_read
def _check_dealer_plays(rules: Rules) -> str:
    waiting = [hand for hand in _STANDING if payout.awaits_dealer(rules, hand)]
    for dealer in _dealers(rules):
        needs = {Spot(hands=(hand,)).needs_dealer_card(rules, dealer) for hand in waiting}
        if needs - {moves.dealer_draws(rules, dealer)}:
            return "the dealer's draws hang on the player's hand"
    return ""


@by_keys_read
def _check_spots(rules: Rules) -> str:
    """Each hand is paid on its own, but a dealer's blackjack may take just one bet from all."""
    if rules.max_hands == 1:
        return ""
    spots = [(hand,) * held for hand in _FINISHED for held in {2, rules.max_hands}]
    spots += [(hand, SPLIT_BUST) for hand in _FINISHED] + [_FINISHED]

    def net(dealer: Hand, hands: tuple[Hand, ...]) -> int:
        return Spot(HUGE_BET, hands=hands).settle(rules, dealer).net

    for dealer in (each for each in _dealers(rules) if 17 <= each.total <= 23):
        alone = {hand: payout.settle(rules, (hand,), dealer, HUGE_BET)[0].net for hand in _FINISHED}
        is_shared = dealer.is_natural and net(dealer, (SPLIT_BUST,) * 2) == alone[SPLIT_BUST]
        for hands in spots:
            nets = [alone[hand] for hand in hands]
            lost = sum(each for each in nets if each < 0)
            spared = max(0, alone[SPLIT_BUST] - lost) if is_shared else 0
            if net(dealer, hands) != sum(nets) + spared:
                return "a spot's hands are not settled one by one"
    return ""


def _dealers(rules: Rules) -> Iterable[Hand]:
    """The shortest hand of each total, hard and soft."""
    hands = [each.sizes[0] for each in outlines(Hand(), rules.deck, whose="dealer")]
    return {(hand.total, hand.is_soft): hand for hand in reversed(hands)}.values()
