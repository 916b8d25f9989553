"""How a round ended, in words. The engine's rulings give the reasons, and no rule is restated."""

from collections import Counter

from upcard.engine import Hand, Outcome, Payout, Round
from upcard.engine.payout import VOID, beats_every_21
from upcard.game.view.model import Amount, Result, Verdict
from upcard.game.view.words import (
    dollars,
    is_even_money,
    is_pushing_22,
    side_wins,
    verdict,
)

_PAST: dict[Verdict, str] = {"win": "won", "push": "pushed", "lose": "lost"}


def hand_result(hand: Hand, payout: Payout, *, money: bool) -> str:
    """The label under a hand that is paid: `Win +$10`, `Bonus 2:1 +$20`, `Push`."""
    label = payout.outcome.capitalize()
    if payout.outcome is Outcome.BONUS:
        label = f"Bonus {payout.ruling.odds}"
    elif payout.outcome is Outcome.SURRENDER and hand.doubled:
        label = "Rescued"
    return f"{label} {Amount.of(payout.net, signed=True).text}" if money and payout.net else label


def hand_verdict(payout: Payout) -> Verdict:
    """Whether a hand won, pushed or lost. A free hand that is beaten has lost, at no cost."""
    is_beaten = payout.outcome in (Outcome.LOSE, Outcome.BUST, Outcome.SURRENDER)
    return "lose" if is_beaten else verdict(payout.net)


def result(round: Round) -> Result:
    paid: list[tuple[Hand, Payout]] = []
    for spot, settled in zip(round.spots, round.settlements, strict=True):
        if spot.own:
            paid += zip(spot.hands, settled.hands, strict=True)
    net, signed = round.net, Amount.of(round.net, signed=True)
    if round.is_void:
        return Result("push", signed, "The round is void", VOID.reason)
    if not paid:
        return Result("push", signed, "You sat that one out", _dealer(round))
    if net:
        headline = f"You {verdict(net)}{_if_money(round, net)}"
    elif all(payout.outcome is Outcome.PUSH for _, payout in paid):
        headline = "Push"
    else:
        headline = "You break even"
    reason = _one_hand(round, *paid[0]) if len(paid) == 1 else _several_hands(round, paid)
    return Result(verdict(net), signed, headline, reason, sides=tuple(side_wins(round)))


def forfeit(round: Round) -> Result:
    headline = f"You lose{_if_money(round, round.staked)}"
    reason = "You left in the middle of the round, which forfeits the bet."
    return Result("lose", Amount.of(-round.staked), headline, reason, forfeited=True)


def _if_money(round: Round, cents: int) -> str:
    return "" if round.cash is None else f" {dollars(cents)}"


def _one_hand(round: Round, hand: Hand, payout: Payout) -> str:
    if any(spot.own and spot.insured for spot in round.spots) and is_even_money(round.rules, hand):
        return "Even money: an insured blackjack wins one bet, whatever the dealer holds."
    sentences = [_reason(round, hand, payout)]
    if hand.is_bust and round.dealer.is_bust:
        sentences.append("That loses though the dealer busts too.")
    if hand.free_double and payout.outcome in (Outcome.LOSE, Outcome.BUST):
        sentences.append("The first double was free." if hand.redoubles else "The double was free.")
    return " ".join(sentences)


def _several_hands(round: Round, paid: list[tuple[Hand, Payout]]) -> str:
    """The tally, and then whatever the totals alone do not explain."""
    if all(hand.is_bust for hand, _ in paid):
        sentences = ["Every hand went over 21."]
    else:
        counts = Counter(hand_verdict(payout) for _, payout in paid)
        tally = ", ".join(f"{counts[kind]} {past}" for kind, past in _PAST.items() if counts[kind])
        sentences = [_dealer(round), f"Your hands: {tally}."]
    for hand, payout in paid:
        if not payout.ruling.is_obvious:
            sentences.append(_reason(round, hand, payout))
        if hand.free_split and hand_verdict(payout) == "lose":
            sentences.append("The free split cost you nothing.")
        if hand.free_double and hand_verdict(payout) == "lose":
            sentences.append("The free double cost you nothing.")
    return " ".join(dict.fromkeys(sentences))


def _reason(round: Round, hand: Hand, payout: Payout) -> str:
    return payout.ruling.reason.format(
        odds=payout.ruling.odds,
        total=hand.total,
        cards=len(hand.cards),
        yours=f"doubled {hand.total}" if hand.doubled else hand.total,
        dealers=_dealers_total(round),
    )


def _dealer(round: Round) -> str:
    if is_pushing_22(round.rules, round.dealer):
        return "The dealer has 22, which pushes."
    return f"The dealer {'busts with' if round.dealer.is_bust else 'has'} {_dealers_total(round)}."


def _dealers_total(round: Round) -> str:
    return "blackjack" if beats_every_21(round.rules, round.dealer) else str(round.dealer.total)
