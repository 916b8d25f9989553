"""What finished hands win and lose, and why."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from msgspec.structs import replace

from upcard.engine.bonus import bonus_for
from upcard.engine.hand import Hand
from upcard.engine.moves import is_blackjack, is_charlie, is_winning_21, rescue_loses
from upcard.engine.rules import Rules, ratio

INSURANCE_PAYS = 2
EVEN_MONEY = "1:1"
HUGE_BET = 2**64  # on this, a dropped fraction of a cent is far below a float's last digit


class Outcome(StrEnum):
    BLACKJACK = "blackjack"
    BONUS = "bonus"
    CHARLIE = "charlie"
    WIN = "win"
    PUSH = "push"
    LOSE = "lose"
    BUST = "bust"
    SURRENDER = "surrender"  # a rescue, if the hand was doubled
    VOID = "void"  # the table used up every card


class Ruling(NamedTuple):
    """What becomes of a hand, the sentence that tells the player why, and what a win pays.

    The sentence may hold {odds}, {total}, {cards} (how many), {yours} ("doubled 20") and
    {dealers} ("19" or "blackjack"), which are filled in when it is shown.
    """

    outcome: Outcome
    reason: str
    odds: str = EVEN_MONEY
    is_obvious: bool = False  # the totals show it, so it goes unsaid when there are several hands


class Payout(NamedTuple):
    ruling: Ruling
    net: int

    @property
    def outcome(self) -> Outcome:
        return self.ruling.outcome


_BUST = Ruling(Outcome.BUST, "You bust with {total}.", is_obvious=True)
_HIGHER = Ruling(Outcome.WIN, "Your {yours} beats the dealer's {dealers}.", is_obvious=True)
_LOWER = Ruling(Outcome.LOSE, "The dealer's {dealers} beats your {yours}.", is_obvious=True)
_TIE = Ruling(
    Outcome.PUSH, "You and the dealer both have {total}, so nobody wins.", is_obvious=True
)
_DEALER_BUSTS = Ruling(
    Outcome.WIN, "The dealer busts with {dealers}, so your {yours} wins.", is_obvious=True
)
_PUSHED_BY_22 = Ruling(
    Outcome.PUSH, "The dealer has 22, which pushes your {yours}.", is_obvious=True
)
_SURRENDER = Ruling(
    Outcome.SURRENDER, "You surrendered, and half your bet comes back.", is_obvious=True
)
_RESCUE = Ruling(Outcome.SURRENDER, "You took a rescue: that double comes back, the rest is lost.")
_LOST_TIE = Ruling(Outcome.LOSE, "You and the dealer both have {total}, and the dealer wins ties.")
_TWO_BLACKJACKS = Ruling(Outcome.PUSH, "You and the dealer both have blackjack, so nobody wins.")
_ORIGINAL_BET_ONLY = "Only your original bet is lost to the dealer's blackjack."
VOID = Ruling(Outcome.VOID, "The cards ran out, so every stake goes back.")


def insurance_cost(bet: int) -> int:
    return bet // 2


def insurance_net(rules: Rules, dealer: Hand, bet: int) -> int:
    cost = insurance_cost(bet)
    return cost * INSURANCE_PAYS if is_blackjack(rules, dealer) else -cost


def wins_at_once(rules: Rules, hand: Hand) -> bool:
    """Whether the hand is a blackjack that is paid before insurance or the dealer's peek."""
    return rules.blackjack_always_wins and is_blackjack(rules, hand)


def may_insure(rules: Rules, hand: Hand, upcard: int, *, can_pay: bool = True) -> bool:
    """Whether insurance is offered to this hand. `can_pay` is whether there is cash for it."""
    is_first = hand.has_two_cards and not hand.split and not wins_at_once(rules, hand)
    return upcard == 1 and rules.offers_insurance and can_pay and is_first


def awaits_dealer(rules: Rules, hand: Hand) -> bool:
    """Whether the hand's fate hangs on the dealer's total."""
    return not (_decided(rules, hand) or is_blackjack(rules, hand))


def beats_every_21(rules: Rules, dealer: Hand) -> bool:
    return rules.dealer_blackjack_beats_21 and is_blackjack(rules, dealer)


def ruling_on(rules: Rules, hand: Hand, dealer: Hand) -> Ruling:
    """What becomes of a finished hand against the dealer's."""
    if decided := _decided(rules, hand):
        return decided
    if is_blackjack(rules, hand):
        if is_blackjack(rules, dealer) and not rules.blackjack_always_wins:
            return _TWO_BLACKJACKS
        return Ruling(Outcome.BLACKJACK, "Blackjack pays {odds}.", rules.blackjack_pays)
    if beats_every_21(rules, dealer):
        return _LOWER
    total, dealers = hand.total, dealer.total
    if dealers > 21:
        return _PUSHED_BY_22 if dealers == 22 and rules.dealer_22_pushes else _DEALER_BUSTS
    if total == dealers:
        return _LOST_TIE if rules.dealer_wins_ties else _TIE
    return _HIGHER if total > dealers else _LOWER


def pay(rules: Rules, hand: Hand, dealer: Hand, bet: int) -> Payout:
    """Settle one hand on its own. A fraction of a cent is dropped from what the player gets."""
    ruling = ruling_on(rules, hand, dealer)
    match ruling.outcome:
        case Outcome.LOSE | Outcome.BUST:
            net = -hand.own_stakes * bet
        case Outcome.PUSH | Outcome.VOID:
            net = 0
        case Outcome.SURRENDER if hand.doubled:
            net = -rescue_loses(hand) * bet
        case Outcome.SURRENDER:
            net = bet // 2 - bet
        case _:
            odds = ratio(ruling.odds)
            net = hand.stakes * bet * odds.numerator // odds.denominator
    return Payout(ruling, net)


def settle(rules: Rules, hands: Sequence[Hand], dealer: Hand, bet: int) -> tuple[Payout, ...]:
    """Settle all of a spot's hands, insurance aside."""
    payouts = [pay(rules, hand, dealer, bet) for hand in hands]
    if rules.original_bets_only and beats_every_21(rules, dealer):
        owed = bet  # what the spot can still lose
        for place, (ruling, net) in enumerate(payouts):
            lost = max(-net, 0)
            if lost > owed:
                payouts[place] = Payout(Ruling(ruling.outcome, _ORIGINAL_BET_ONLY), -owed)
            owed = max(owed - lost, 0)
    return tuple(payouts)


def exact_bet(rules: Rules) -> int:
    """A bet, in cents, on which no payout drops a fraction of a cent."""
    blackjack = ratio(rules.blackjack_pays).denominator if rules.has_blackjacks else 1
    return 2 * blackjack * ratio(rules.charlie_pays).denominator


def _decided(rules: Rules, hand: Hand) -> Ruling | None:
    """The ruling on a hand that wins or loses whatever the dealer holds."""
    if hand.surrendered:
        return _RESCUE if hand.doubled else _SURRENDER
    if hand.is_bust:
        return _BUST
    for_21 = _ruling_on_21(rules, hand) if is_winning_21(rules, hand) else None
    if not is_charlie(rules, hand):
        return for_21
    if for_21 and ratio(for_21.odds) > ratio(rules.charlie_pays):  # it is both, and gets the better
        return for_21
    reason = "{cards} cards without busting win at once, and pay {odds}."
    return Ruling(Outcome.CHARLIE, reason, rules.charlie_pays)


def _ruling_on_21(rules: Rules, hand: Hand) -> Ruling:
    if bonus := bonus_for(rules, hand):
        reason = f"Your {bonus.name} wins a bonus: it pays {{odds}}."
        return Ruling(Outcome.BONUS, reason, bonus.pays)
    if hand.doubled and bonus_for(rules, replace(hand, doubled=False)):
        return Ruling(Outcome.WIN, "Your 21 wins at once, but a doubled hand gets no bonus.")
    return Ruling(Outcome.WIN, "Your {yours} wins at once.")
