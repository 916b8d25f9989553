"""How a round ended, in words."""

from collections import Counter

from upcard.engine import Hand, Outcome, Payout, Round, Rules
from upcard.engine.bonus import bonus_for
from upcard.engine.moves import is_winning_21
from upcard.engine.payout import beats_every_21
from upcard.game.view.model import Amount, Result, Verdict
from upcard.game.view.words import dollars, is_pushing_22, side_wins, verdict

_PAST: dict[Verdict, str] = {"win": "won", "push": "pushed", "lose": "lost"}
_VOID = "The cards ran out, so every stake goes back."


def hand_result(rules: Rules, hand: Hand, payout: Payout, *, money: bool) -> str:
    label = payout.outcome.capitalize()
    if payout.outcome is Outcome.BONUS and (bonus := bonus_for(rules, hand)):
        label = f"Bonus {bonus.pays}"
    elif payout.outcome is Outcome.SURRENDER and hand.doubled:
        label = "Rescued"
    return f"{label} {Amount.of(payout.net, signed=True).text}" if money and payout.net else label


def hand_verdict(payout: Payout) -> Verdict:
    """A free hand that is beaten has lost, though it cost nothing."""
    is_beaten = payout.outcome in (Outcome.LOSE, Outcome.BUST, Outcome.SURRENDER)
    return "lose" if is_beaten else verdict(payout.net)


def result(round: Round) -> Result:
    paid = [
        pair
        for spot, settled in zip(round.spots, round.settlements, strict=True)
        for pair in zip(spot.hands, settled.hands, strict=True)
        if spot.own
    ]
    net, signed = round.net, Amount.of(round.net, signed=True)
    if round.is_void:
        return Result("push", signed, "The round is void", _VOID, watched=not paid)
    if not paid:
        return Result("push", signed, "You sat that one out", _dealer(round), watched=True)
    amount = f" {dollars(net)}" if round.cash is not None else ""
    pushed = all(payout.outcome is Outcome.PUSH for _, payout in paid)
    headline = f"You {verdict(net)}{amount}" if net else "Push" if pushed else "You break even"
    sides = tuple(side_wins(round))
    return Result(verdict(net), signed, headline, _reason(round, paid), sides=sides)


def forfeit(round: Round) -> Result:
    amount = f" {dollars(round.staked)}" if round.cash is not None else ""
    reason = "You left in the middle of the round, which forfeits the bet."
    return Result("lose", Amount.of(-round.staked), f"You lose{amount}", reason, forfeited=True)


def _reason(round: Round, paid: list[tuple[Hand, Payout]]) -> str:
    rules = round.rules
    if rules.original_bets_only and beats_every_21(rules, round.dealer):
        own = [spot for spot in round.spots if spot.own]
        at_risk = sum(hand.own_stakes for hand, _ in paid)
        if at_risk > len(own) and any(payout.net < 0 for _, payout in paid):
            bets = "bets" if len(own) > 1 else "bet"
            return f"The dealer has blackjack, which takes only your original {bets}."
    if len(paid) == 1:
        return _one_hand(rules, paid[0][0], round.dealer, paid[0][1].outcome)
    if all(hand.is_bust for hand, _ in paid):
        return "Every hand went over 21."
    counts = Counter(hand_verdict(payout) for _, payout in paid)
    tally = ", ".join(f"{counts[kind]} {past}" for kind, past in _PAST.items() if counts[kind])
    bonuses = (_bonus(rules, hand) for hand, payout in paid if payout.outcome is Outcome.BONUS)
    return " ".join([_dealer(round), f"Your hands: {tally}.", *bonuses])


def _dealer(round: Round) -> str:
    rules, dealer = round.rules, round.dealer
    if is_pushing_22(rules, dealer):
        return "The dealer has 22, which pushes."
    has = f"busts with {dealer.total}" if dealer.is_bust else f"has {_best(rules, dealer)}"
    return f"The dealer {has}."


def _one_hand(rules: Rules, hand: Hand, dealer: Hand, outcome: Outcome) -> str:
    free = " The double was free." if hand.free_double else ""
    yours = f"{'doubled ' * hand.doubled}{hand.total}"
    match outcome:
        case Outcome.BLACKJACK:
            return f"Blackjack pays {rules.blackjack_pays}."
        case Outcome.BONUS:
            return _bonus(rules, hand)
        case Outcome.CHARLIE:
            return (
                f"{rules.charlie} cards without busting win at once, and pay {rules.charlie_pays}."
            )
        case Outcome.SURRENDER if hand.doubled:
            return "You took a rescue: the double comes back, and the first bet is lost."
        case Outcome.SURRENDER:
            return "You surrendered, and half your bet comes back."
        case Outcome.BUST:
            too = ", which loses though the dealer busts too" if dealer.is_bust else ""
            return f"You bust with {hand.total}{too}.{free}"
        case Outcome.PUSH if dealer.is_bust:
            return f"The dealer has 22, which pushes your {yours}."
        case Outcome.PUSH:
            return f"You and the dealer both have {_best(rules, hand)}, so nobody wins."
        case Outcome.WIN if is_winning_21(rules, hand):
            return f"Your {yours} wins at once."
        case Outcome.WIN if dealer.is_bust:
            return f"The dealer busts with {dealer.total}, so your {yours} wins."
        case Outcome.WIN:
            return f"Your {yours} beats the dealer's {dealer.total}."
        case Outcome.LOSE if hand.total == dealer.total and not beats_every_21(rules, dealer):
            return f"You and the dealer both have {hand.total}, and the dealer wins ties.{free}"
        case Outcome.LOSE:
            return f"The dealer's {_best(rules, dealer)} beats your {yours}.{free}"
        case Outcome.VOID:
            return _VOID


def _bonus(rules: Rules, hand: Hand) -> str:
    bonus = bonus_for(rules, hand)
    return f"Your {bonus.name} wins a bonus: it pays {bonus.pays}." if bonus else ""


def _best(rules: Rules, hand: Hand) -> str:
    return "blackjack" if beats_every_21(rules, hand) else str(hand.total)
