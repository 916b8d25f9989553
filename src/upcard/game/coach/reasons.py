"""Why a move is right, in one plain sentence."""

from collections.abc import Mapping

from upcard.engine import Move, card_of
from upcard.game.coach.decision import Decision
from upcard.game.view.words import an_upcard, total_words

_OFTEN_BUSTS = 0.33


def why(decision: Decision, move: Move, values: Mapping[Move, float], dealer_busts: float) -> str:
    up = an_upcard(decision.upcard)
    dealer = f"the dealer busts {dealer_busts:.0%} of the time with {up} up"
    total = total_words(decision.rules, decision.hand)
    match move:
        case Move.INSURE | Move.DECLINE:
            tens = decision.next_card[10]
            return (
                f"Insurance pays only when over 33.3% of the unseen cards are tens; {tens:.1%} are."
            )
        case Move.SURRENDER:
            played_out = max(value for other, value in values.items() if other is not move)
            return f"Played out, {total} against {up} loses {-played_out:.0%} of the bet, not half."
        case Move.SPLIT:
            return _split(
                decision, values[move], total, dealer if dealer_busts > _OFTEN_BUSTS else ""
            )
        case Move.HIT | Move.DOUBLE if _cards_to_charlie(decision) == 1:
            pays = decision.rules.charlie_pays + " on both bets" * (move is Move.DOUBLE)
            safe = 1 - decision.bust_chance
            return f"{safe:.0%} of cards make a Charlie, which pays {pays} at once."
        case Move.DOUBLE if decision.rules.free_double:
            return "The double is free: it can win two bets, and risks only one."
        case Move.DOUBLE if dealer_busts > _OFTEN_BUSTS:
            return f"One card can make {total} a good hand, and {dealer}."
        case Move.DOUBLE:
            return f"One card on {total} makes you the favourite against {up}, so bet more."
        case Move.HIT:
            return _hit(decision, total, up, dealer)
        case Move.STAND:
            return _stand(decision, values[move], total, up, dealer)


def _split(decision: Decision, value: float, total: str, weak_dealer: str) -> str:
    card = decision.hand.values[0]
    if card == 1:
        return "Each ace starts a hand at 11, which is far better than one soft 12."
    if value < 0:
        return f"Two hands that start from {card} lose less than one hand of {total}."
    if weak_dealer:
        return f"Splitting puts more money out while {weak_dealer}."
    return f"Two hands that start from {card} win more than one hand of {total}."


def _hit(decision: Decision, total: str, up: str, dealer: str) -> str:
    rules, hand, risk = decision.rules, decision.hand, decision.bust_chance
    is_made = hand.total >= (19 if hand.is_soft else 17)
    if (more := _cards_to_charlie(decision)) == 2 or (more and is_made):
        return f"{more} more cards without busting make a Charlie, which pays {rules.charlie_pays}."
    if hand.is_soft:
        return f"One card cannot bust a soft hand, and {total} is worth improving against {up}."
    if not hand.add(card_of(10)).is_bust:
        if Move.DOUBLE in decision.legal and hand.total >= 9:
            return f"No card can bust {total}, but against {up} it is not worth doubling."
        return f"No card can bust {total}, so take one."
    if is_made:
        return f"{total} is weak against {up}, and only {risk:.0%} of the cards left would bust it."
    return f"Standing on {total} mostly loses, since {dealer}; the {risk:.0%} risk is worth it."


def _cards_to_charlie(decision: Decision) -> int:
    """0 at a table without one."""
    return max(0, decision.rules.charlie - len(decision.hand.cards))


def _stand(decision: Decision, value: float, total: str, up: str, dealer: str) -> str:
    risk = decision.bust_chance
    if value > 0:
        return f"{total.capitalize()} is already the favourite against {up}."
    if decision.hand.is_soft:
        return f"Another card would spoil {total} more often than it would help."
    if decision.hand.total >= 17:
        return f"{total} is weak against {up}, but {risk:.0%} of cards would bust it."
    return f"A card would bust you {risk:.0%} of the time; {dealer}, so wait for that."
