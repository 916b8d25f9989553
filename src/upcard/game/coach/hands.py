"""A hand that is asked about away from any table, in the calculator or by `upcard hand`."""

from collections.abc import Sequence

from upcard.engine import VALUES, Card, Hand, Rules, card_of
from upcard.engine.cards import CardsLike
from upcard.engine.moves import is_blackjack
from upcard.engine.payout import exact_bet, pay
from upcard.game.coach.unseen import share_of
from upcard.solver.answers import answers_for
from upcard.solver.questions import describe_hand, read_hands
from upcard.solver.results import TIE, HandValues
from upcard.strategy.player import Observation


def values_of_hand(
    rules: Rules, hand: CardsLike, upcard: CardsLike, seen: Sequence[Card], doubles: int = 0
) -> HandValues:
    """A hand's values: from the table's kept answers for a plain deal, or else solved."""
    held, dealer = read_hands(rules, hand, upcard, seen, doubles)
    if not (seen or doubles):
        answers = answers_for(rules, by_hand=True)
        if answers.knows_suits_of(dealer):
            return describe_hand(rules, held, dealer, answers)

    from upcard.solver.study import hand_values

    return hand_values(rules, hand, upcard, seen, doubles=doubles)


def is_after_a_peek(rules: Rules, values: HandValues) -> bool:
    """Whether the values take it that the dealer has peeked, and found no blackjack."""
    return rules.peeks and values.upcard.value in (1, 10)


def before_the_peek(rules: Rules, values: HandValues, seen: Sequence[Card]) -> HandValues | None:
    """The values of a player's blackjack while the dealer may still have one too.

    Any other hand is played only after the peek, so its values stand, and this gives None.
    """
    hand, dealer = values.hand, Hand((values.upcard,))
    if not (is_blackjack(rules, hand) and is_after_a_peek(rules, values)):
        return None
    hole = next(card for card in map(card_of, VALUES) if is_blackjack(rules, dealer.add(card)))
    shown = Observation(rules, hand, dealer, (), seen=(*hand.cards, *dealer.cards, *seen))
    chance = share_of(shown, lambda card: card.value == hole.value)
    bet = exact_bet(rules)
    if_both = pay(rules, hand, dealer.add(hole), bet).net / bet
    endings = {ending: (1 - chance) * share for ending, share in values.dealer.items()}
    return values._replace(
        value=chance * if_both + (1 - chance) * values.value,
        dealer=endings | {"blackjack": chance},
    )


def insurance_verdict(gain: float) -> str:
    """What to do about insurance that is worth this many bets."""
    return "take it" if gain > TIE else "decline it"


def dealers_endings(values: HandValues) -> dict[str, float]:
    """The chance of each way that the dealer can end, by the name to show for it."""
    names = {"bust": "over 22"} if "22" in values.dealer else {}
    return {
        names.get(ending, ending): chance
        for ending, chance in values.dealer.items()
        if chance or ending != "blackjack"
    }
