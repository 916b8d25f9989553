"""What finished hands win and lose."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from upcard.engine.hand import Hand
from upcard.engine.moves import is_blackjack, is_charlie
from upcard.engine.rules import Rules, ratio

INSURANCE_PAYS = 2


class Outcome(StrEnum):
    BLACKJACK = "blackjack"
    CHARLIE = "charlie"
    WIN = "win"
    PUSH = "push"
    LOSE = "lose"
    BUST = "bust"
    SURRENDER = "surrender"


class Payout(NamedTuple):
    outcome: Outcome
    net: int


def stake(rules: Rules, hand: Hand, bet: int) -> int:
    """The player's own money on a hand."""
    return 2 * bet if hand.doubled and not rules.free_double else bet


def insurance_cost(bet: int) -> int:
    return bet // 2


def insurance_net(rules: Rules, dealer: Hand, bet: int) -> int:
    return insurance_cost(bet) * (INSURANCE_PAYS if is_blackjack(rules, dealer) else -1)


def awaits_dealer(rules: Rules, hand: Hand) -> bool:
    """The hand's fate hangs on the dealer's total."""
    return not (
        hand.surrendered or hand.is_bust or is_charlie(rules, hand) or is_blackjack(rules, hand)
    )


def outcome(rules: Rules, hand: Hand, dealer: Hand) -> Outcome:
    if hand.surrendered:
        return Outcome.SURRENDER
    if hand.is_bust:
        return Outcome.BUST
    if is_charlie(rules, hand):
        return Outcome.CHARLIE
    if is_blackjack(rules, hand):
        tied = is_blackjack(rules, dealer) and not rules.blackjack_always_wins
        return Outcome.PUSH if tied else Outcome.BLACKJACK
    if beats_every_21(rules, dealer):
        return Outcome.LOSE
    if dealer.is_bust or hand.total > dealer.total:
        return Outcome.WIN
    return Outcome.PUSH if hand.total == dealer.total else Outcome.LOSE


def beats_every_21(rules: Rules, dealer: Hand) -> bool:
    return rules.dealer_blackjack_beats_21 and is_blackjack(rules, dealer)


def pay(rules: Rules, hand: Hand, dealer: Hand, bet: int) -> Payout:
    """One hand on its own. A fraction of a cent is dropped from what the player gets."""
    result = outcome(rules, hand, dealer)
    riding = 2 * bet if hand.doubled else bet
    match result:
        case Outcome.BLACKJACK:
            net = riding * ratio(rules.blackjack_pays) // 1
        case Outcome.CHARLIE:
            net = riding * ratio(rules.charlie_pays) // 1
        case Outcome.WIN:
            net = riding
        case Outcome.PUSH:
            net = 0
        case Outcome.SURRENDER:
            net = bet // 2 - bet
        case Outcome.LOSE | Outcome.BUST:
            net = -stake(rules, hand, bet)
    return Payout(result, net)


def settle(rules: Rules, hands: Sequence[Hand], dealer: Hand, bet: int) -> tuple[Payout, ...]:
    """All of a player's hands, insurance aside."""
    payouts = [pay(rules, hand, dealer, bet) for hand in hands]
    if rules.original_bets_only and beats_every_21(rules, dealer):
        owed = bet
        for place, (result, net) in enumerate(payouts):
            if net < 0:
                payouts[place] = Payout(result, max(net, -owed))
                owed = 0
    return tuple(payouts)
