"""What finished hands win and lose."""

from collections.abc import Sequence
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from upcard.engine.bonus import bonus_for
from upcard.engine.hand import Hand
from upcard.engine.moves import is_blackjack, is_charlie, is_winning_21, rescue_loses
from upcard.engine.rules import Rules, ratio

INSURANCE_PAYS = 2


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


class Payout(NamedTuple):
    outcome: Outcome
    net: int


def insurance_cost(bet: int) -> int:
    return bet // 2


def insurance_net(rules: Rules, dealer: Hand, bet: int) -> int:
    return insurance_cost(bet) * (INSURANCE_PAYS if is_blackjack(rules, dealer) else -1)


def wins_at_once(rules: Rules, hand: Hand) -> bool:
    """A blackjack that is paid before insurance is offered or the dealer peeks."""
    return rules.blackjack_always_wins and is_blackjack(rules, hand)


def may_insure(rules: Rules, hand: Hand, upcard: int, *, can_pay: bool = True) -> bool:
    """`can_pay` is whether there is cash for it."""
    is_first = hand.has_two_cards and not hand.split and not wins_at_once(rules, hand)
    return upcard == 1 and rules.offers_insurance and can_pay and is_first


def awaits_dealer(rules: Rules, hand: Hand) -> bool:
    """The hand's fate hangs on the dealer's total."""
    return not (_decided(rules, hand) or is_blackjack(rules, hand))


def outcome(rules: Rules, hand: Hand, dealer: Hand) -> Outcome:
    if decided := _decided(rules, hand):
        return decided
    if is_blackjack(rules, hand):
        tied = is_blackjack(rules, dealer) and not rules.blackjack_always_wins
        return Outcome.PUSH if tied else Outcome.BLACKJACK
    if beats_every_21(rules, dealer):
        return Outcome.LOSE
    total, dealers = hand.total, dealer.total
    if dealers > 21:
        return Outcome.PUSH if dealers == 22 and rules.dealer_22_pushes else Outcome.WIN
    if total == dealers:
        return Outcome.LOSE if rules.dealer_wins_ties else Outcome.PUSH
    return Outcome.WIN if total > dealers else Outcome.LOSE


def beats_every_21(rules: Rules, dealer: Hand) -> bool:
    return rules.dealer_blackjack_beats_21 and is_blackjack(rules, dealer)


def pay(rules: Rules, hand: Hand, dealer: Hand, bet: int) -> Payout:
    """One hand on its own. A fraction of a cent is dropped from what the player gets."""
    result = outcome(rules, hand, dealer)
    match result:
        case Outcome.WIN:
            net = hand.stakes * bet
        case Outcome.LOSE | Outcome.BUST:
            net = -hand.own_stakes * bet
        case Outcome.PUSH | Outcome.VOID:
            net = 0
        case Outcome.BLACKJACK:
            net = _won(hand, bet, ratio(rules.blackjack_pays))
        case Outcome.CHARLIE:
            net = _won(hand, bet, ratio(rules.charlie_pays))
        case Outcome.BONUS:
            net = _won(hand, bet, _odds_for_21(rules, hand))
        case Outcome.SURRENDER if hand.doubled:
            net = -rescue_loses(hand) * bet
        case Outcome.SURRENDER:
            net = bet // 2 - bet
    return Payout(result, net)


def settle(rules: Rules, hands: Sequence[Hand], dealer: Hand, bet: int) -> tuple[Payout, ...]:
    """All of a spot's hands, insurance aside."""
    payouts = [pay(rules, hand, dealer, bet) for hand in hands]
    if rules.original_bets_only and beats_every_21(rules, dealer):
        owed = bet
        for place, (result, net) in enumerate(payouts):
            if net < 0:
                payouts[place] = Payout(result, max(net, -owed))
                owed += payouts[place].net
    return tuple(payouts)


def exact_bet(rules: Rules) -> int:
    """A bet, in cents, on which no payout drops a fraction of a cent."""
    blackjack = ratio(rules.blackjack_pays).denominator if rules.has_blackjacks else 1
    return 2 * blackjack * ratio(rules.charlie_pays).denominator


def _decided(rules: Rules, hand: Hand) -> Outcome | None:
    """The outcome of a hand that wins or loses whatever the dealer holds."""
    if hand.surrendered:
        return Outcome.SURRENDER
    if hand.is_bust:
        return Outcome.BUST
    charlie = is_charlie(rules, hand)
    if is_winning_21(rules, hand):
        odds = _odds_for_21(rules, hand)
        if not charlie or odds > ratio(rules.charlie_pays):  # a hand that is both gets the better
            return Outcome.BONUS if odds > 1 else Outcome.WIN
    return Outcome.CHARLIE if charlie else None


def _odds_for_21(rules: Rules, hand: Hand) -> Fraction:
    bonus = bonus_for(rules, hand)
    return ratio(bonus.pays if bonus else "1:1")


def _won(hand: Hand, bet: int, odds: Fraction) -> int:
    return hand.stakes * bet * odds.numerator // odds.denominator
