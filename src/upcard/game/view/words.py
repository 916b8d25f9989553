"""Totals, the peek and results, in words."""

from collections import Counter

from upcard.engine import Card, Hand, Move, Outcome, Payout, Phase, Round, Rules
from upcard.engine.moves import is_blackjack
from upcard.engine.payout import beats_every_21, insurance_cost, stake
from upcard.game.view.model import Amount, Offer, Result, Verdict

_OFFERS = {
    Move.HIT: ("h", "Hit"),
    Move.STAND: ("s", "Stand"),
    Move.DOUBLE: ("d", "Double"),
    Move.SPLIT: ("p", "Split"),
    Move.SURRENDER: ("r", "Surrender"),
    Move.INSURE: ("i", "Insure"),
    Move.DECLINE: ("n", "No insurance"),
}
_RANK_NAMES = {"A": "ace", "J": "jack", "Q": "queen", "K": "king", "T": "10"}
_SUIT_NAMES = {"♠": "spades", "♥": "hearts", "♦": "diamonds", "♣": "clubs"}
_PAST: dict[Verdict, str] = {"win": "won", "push": "pushed", "lose": "lost"}


def offer(move: Move) -> Offer:
    return Offer(move, *_OFFERS[move])


def card_name(card: Card) -> str:
    """For screen readers, which stumble over suit symbols."""
    rank = _RANK_NAMES.get(card.rank, card.rank)
    return f"{rank} of {_SUIT_NAMES[card.suit]}" if card.suit else rank


def an_upcard(value: int) -> str:
    return {1: "an ace", 8: "an 8"}.get(value, f"a {value}")


def total_words(rules: Rules, hand: Hand) -> str:
    if not hand.cards:
        return ""
    if hand.values == [1]:
        return "ace"
    if is_blackjack(rules, hand):
        return "blackjack"
    if hand.is_bust:
        return f"{hand.total}, bust"
    return f"soft {hand.total}" if hand.is_soft else str(hand.total)


def dealer_words(rules: Rules, dealer: Hand) -> str:
    is_just_21 = dealer.is_natural and not rules.dealer_blackjack_beats_21
    return "21" if is_just_21 else total_words(rules, dealer)


def verdict(net: int) -> Verdict:
    return "win" if net > 0 else "lose" if net < 0 else "push"


def hand_result(payout: Payout, *, money: bool) -> str:
    label = payout.outcome.capitalize()
    return f"{label} {Amount.of(payout.net, signed=True).text}" if money and payout.net else label


def prompt(round: Round) -> str:
    if round.phase is Phase.INSURANCE:
        cost = f" for {_dollars(insurance_cost(round.bet))}" if round.cash is not None else ""
        return f"Insurance{cost}? It pays 2:1 if the dealer has blackjack."
    which = f"Hand {round.active + 1} of {len(round.hands)}: you" if round.hand.split else "You"
    against = an_upcard(round.upcard.value)
    return f"{which} have {total_words(round.rules, round.hand)} against {against}."


def peek(round: Round) -> str:
    found = "blackjack" if is_blackjack(round.rules, round.dealer_shown) else "no blackjack"
    return f"The dealer peeked under the {card_name(Card(round.upcard.rank))}: {found}."


def insurance(round: Round) -> str:
    """How it was settled, once that is known."""
    is_known = round.is_over or round.peek_is_due
    if not (round.insured and is_known):
        return ""
    net = round.insurance_net
    amount = f" {_dollars(net)}" if round.cash is not None else ""
    return f"Insurance {'wins' if net > 0 else 'loses'}{amount}."


def lines(round: Round) -> tuple[str, ...]:
    """What has happened that the cards alone do not tell."""
    peeked = round.peek_is_due and round.phase is not Phase.INSURANCE
    split_aces = round.hand.is_split_ace and not round.rules.hit_split_aces
    said = (peek(round) * peeked, insurance(round), "Split aces take one card each." * split_aces)
    return tuple(filter(None, said))


def result(round: Round) -> Result:
    net = round.net
    amount = f" {_dollars(net)}" if round.cash is not None else ""
    pushed = all(payout.outcome is Outcome.PUSH for payout in round.payouts)
    even = "Push" if pushed else "You break even"
    headline = f"You {verdict(net)}{amount}" if net else even
    return Result(verdict(net), Amount.of(net, signed=True), headline, _reason(round))


def forfeit(round: Round) -> Result:
    amount = f" {_dollars(round.staked)}" if round.cash is not None else ""
    reason = "You left in the middle of the round, which forfeits the bet."
    return Result("lose", Amount.of(-round.staked), f"You lose{amount}", reason, forfeited=True)


def _reason(round: Round) -> str:
    rules, dealer, payouts = round.rules, round.dealer, round.payouts
    if rules.original_bets_only and beats_every_21(rules, dealer):
        at_risk = sum(stake(rules, hand, round.bet) for hand in round.hands)
        if at_risk > round.bet and any(payout.net < 0 for payout in payouts):
            return "The dealer has blackjack, which takes only your original bet."
    if len(payouts) == 1:
        return _one_hand(round, payouts[0].outcome)
    counts = Counter(verdict(payout.net) for payout in payouts)
    tally = ", ".join(f"{counts[kind]} {past}" for kind, past in _PAST.items() if counts[kind])
    if all(hand.is_bust for hand in round.hands):
        return "Every hand went over 21."
    has = f"busts with {dealer.total}" if dealer.is_bust else f"has {_best(rules, dealer)}"
    return f"The dealer {has}. Your hands: {tally}."


def _one_hand(round: Round, outcome: Outcome) -> str:
    rules, hand, dealer = round.rules, round.hand, round.dealer
    free = " The double was free." if hand.doubled and rules.free_double else ""
    yours = f"{'doubled ' * hand.doubled}{hand.total}"
    match outcome:
        case Outcome.BLACKJACK:
            return f"Blackjack pays {rules.blackjack_pays}."
        case Outcome.CHARLIE:
            return (
                f"{rules.charlie} cards without busting win at once, and pay {rules.charlie_pays}."
            )
        case Outcome.SURRENDER:
            return "You surrendered, and half your bet comes back."
        case Outcome.BUST:
            too = ", which loses though the dealer busts too" if dealer.is_bust else ""
            return f"You bust with {hand.total}{too}.{free}"
        case Outcome.PUSH:
            return f"You and the dealer both have {_best(rules, hand)}, so nobody wins."
        case Outcome.WIN if dealer.is_bust:
            return f"The dealer busts with {dealer.total}, so your {yours} wins."
        case Outcome.WIN:
            return f"Your {yours} beats the dealer's {dealer.total}."
        case Outcome.LOSE:
            return f"The dealer's {_best(rules, dealer)} beats your {yours}.{free}"


def _best(rules: Rules, hand: Hand) -> str:
    return "blackjack" if beats_every_21(rules, hand) else str(hand.total)


def _dollars(cents: int) -> str:
    return Amount.of(abs(cents)).text
