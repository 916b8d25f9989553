"""Facts about the unseen cards, which take no solver. A face-down hole card is one of them."""

from collections import Counter
from collections.abc import Callable

from upcard.engine import Card, Hand, Move
from upcard.engine.money import DOLLAR
from upcard.engine.payout import insurance_net
from upcard.strategy.player import Observation


def share_of(observation: Observation, is_wanted: Callable[[Card], bool]) -> float:
    """The share of the unseen cards that are wanted."""
    rules = observation.rules
    decks = rules.decks_in_shoe or 1  # one deck has the shares of infinite ones
    unseen = Counter(rules.deck * decks)
    if rules.shoe_size:
        for card in observation.seen or (*observation.hand.cards, *observation.dealer.cards):
            if not card.suit:  # it stands for any card of its value that is left
                card = next(real for real in unseen if unseen[real] > 0 and card.could_be(real))
            unseen[card] -= 1
    return sum(left for card, left in unseen.items() if is_wanted(card)) / max(unseen.total(), 1)


def share_of_tens(observation: Observation) -> float:
    return share_of(observation, lambda card: card.value == 10)


def share_making(observation: Observation, is_wanted: Callable[[Hand], bool]) -> float:
    """The share of the unseen cards that, drawn to the hand, would make a wanted one."""
    return share_of(observation, lambda card: is_wanted(observation.hand.add(card)))


def insurance_values(observation: Observation) -> dict[Move, float]:
    """What taking and declining insurance are worth, in bets, for the cards seen."""

    def net(hole: int) -> float:
        dealer = Hand.of(observation.upcard, hole)
        return insurance_net(observation.rules, dealer, DOLLAR) / DOLLAR

    tens = share_of_tens(observation)
    return {Move.INSURE: tens * net(10) + (1 - tens) * net(9), Move.DECLINE: 0.0}
