"""Shoes, rounds and hands for the drills to show."""

from random import Random

from msgspec.structs import replace

from upcard.engine import Card, Hand, Round, Rules, Shoe, Spot
from upcard.engine.spot import MAX_SPOTS
from upcard.game.view.felt import felt_of
from upcard.game.view.model import Felt
from upcard.strategy.player import Observation, Player, observe

MOST_ON_A_TABLE = 40  # cards; a round of seven spots takes about 22


def dealt_into(rules: Rules, random: Random, depth: int | None = None) -> Shoe:
    """A shoe with so many cards in the discards, or any number short of the cut card."""
    shoe = Shoe(rules, random)
    shoe.clear_table()
    for _ in range(random.randrange(rules.cut) if depth is None else depth):
        shoe.discards.append(shoe.cards.pop())
    return shoe


def full_table(shoe: Shoe) -> Round:
    """A round of seven spots, just dealt. The last is the player's."""
    others = [Spot(own=False)] * (MAX_SPOTS - 1)
    return shoe.deal(Round.at(shoe.rules, [*others, Spot()]))


def full_round(shoe: Shoe, player: Player) -> Round | None:
    """A round of seven spots, played out. None if the shoe ran out, which spoils the count."""
    round = full_table(shoe)
    while not round.is_over:
        round = shoe.deal(round.play(player.choose(observe(round))))
    return None if shoe.ran_out else round


def felt_for(observation: Observation, random: Random) -> Felt:
    """The decision in real cards, no two alike unless the hand names their suits."""
    rules, hand, dealer = observation.rules, observation.hand, observation.dealer
    deck = [card for card in random.sample(rules.deck, len(rules.deck)) if card not in hand.cards]
    deck *= len(hand.cards)

    def real(card: Card) -> Card:
        if card.suit:
            return card
        return deck.pop(next(place for place, held in enumerate(deck) if held.value == card.value))

    hand = replace(hand, cards=tuple(map(real, hand.cards)))
    dealer = Hand(tuple(map(real, dealer.cards)))
    if len(dealer.cards) == 1 and rules.hole_card != "none":
        dealer = dealer.add(dealer.cards[0])  # it lies face down, so any card will do
    round = Round(rules, spots=(Spot(hands=(hand,)),), dealer=dealer)
    return felt_of(round, active=0)
