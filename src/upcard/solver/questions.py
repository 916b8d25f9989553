"""Checking what is asked about a hand, whether the solver or its saved answers reply. No NumPy."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import Protocol

from upcard.engine import BadInput, Card, Hand, Move, Rules, card_of, legal_moves
from upcard.engine.cards import VALUES, CardsLike, check_in_shoe, read_cards, spell
from upcard.engine.errors import quoted
from upcard.engine.moves import doubled, is_blackjack
from upcard.engine.payout import HUGE_BET, insurance_net, may_insure
from upcard.solver.results import HandValues, ranked

Upcard = int | Hand  # its value, or the dealer's face-up cards


class HandSource(Protocol):
    """Knows what hands are worth in one shoe."""

    def move_values(self, hand: Hand, upcard: Upcard, legal: Collection[Move]) -> dict[Move, float]:
        """Each of the `legal` moves' expected gain, in bets."""

    def standing_value(self, hand: Hand, upcard: Upcard) -> float:
        """What the hand is worth as it is."""

    def dealer_chances(self, upcard: Upcard, hand: Hand) -> dict[str, float]:
        """The chances of the dealer's endings, after any peek."""


def as_cards(cards: Iterable[Card | int]) -> list[Card]:
    """The cards, with a suitless one for each that is given as a value."""
    listed = list(cards)
    if not all(isinstance(card, Card) or card in VALUES for card in set(listed)):
        raise BadInput("A card's value is 1 (an ace) to 10.")
    meant = {card: card if isinstance(card, Card) else card_of(card) for card in set(listed)}
    return list(map(meant.__getitem__, listed))


def face_up(rules: Rules, upcard: Upcard) -> Hand:
    """The dealer's face-up cards, which must be as many as the table shows."""
    shown = upcard if isinstance(upcard, Hand) else Hand(tuple(as_cards([upcard])))
    if rules.exposes_hole_card and len(shown.cards) != 2:
        raise BadInput('Both of the dealer\'s cards are face up here. Give the two, like "T 6".')
    if not rules.exposes_hole_card and len(shown.cards) != 1:
        raise BadInput(f"The dealer shows one card, not {len(shown.cards)}. Give just the upcard.")
    return shown


def has_cash(rules: Rules, hand: Hand, dealer: Hand, legal: Collection[Move], hands: int) -> bool:
    """Whether the player can pay for any move, as far as the `legal` moves tell.

    Raises `BadInput` if they are not the hand's moves.
    """
    upcard = dealer.cards[0].value
    with_cash = legal_moves(rules, hand, upcard, hands=hands)
    if ends_the_round(rules, dealer):
        with_cash = ()
    if not legal or not set(legal) <= set(with_cash):
        raise BadInput(f"The moves for that hand are: {', '.join(with_cash) or 'none'}.")
    if len(legal) == len(with_cash):
        return True
    return not set(legal) <= set(legal_moves(rules, hand, upcard, can_pay=False))


def ends_the_round(rules: Rules, dealer: Hand) -> bool:
    """Whether these cards of the dealer's are a blackjack that ends the round before play."""
    return rules.blackjack_ends_round and is_blackjack(rules, dealer)


@lru_cache(32)
def insurance_pays(rules: Rules, dealer: Hand) -> tuple[float, ...]:
    """What insurance wins or loses, in bets, for each value of the hole card."""
    nets = [insurance_net(rules, dealer.add(card_of(value)), HUGE_BET) for value in VALUES]
    return tuple(net / HUGE_BET for net in nets)


def insurance_values(rules: Rules, dealer: Hand, gone: Iterable[Card]) -> dict[Move, float]:
    """The values of insuring and declining, the hand aside. `gone` are not the dealer's."""
    unseen = Counter(card.value for card in rules.deck)
    if rules.decks != "infinite":
        unseen = Counter({value: rules.decks * count for value, count in unseen.items()})
        unseen.subtract(card.value for card in (*gone, *dealer.cards))
    if unseen.total() <= 0:
        raise BadInput("The shoe has no card left for the dealer. List fewer cards as seen.")
    pays = insurance_pays(rules, dealer)
    gain = sum(unseen[value] * pays[value - 1] for value in VALUES)
    return {Move.INSURE: gain / unseen.total(), Move.DECLINE: 0.0}


def read_hands(
    rules: Rules, hand: CardsLike, upcard: CardsLike, seen: Sequence[Card] = (), doubles: int = 0
) -> tuple[Hand, Hand]:
    """The player's hand and the dealer's, as typed. One shoe must be able to deal them."""
    held, dealer = Hand(read_cards(hand)), face_up(rules, Hand(read_cards(upcard)))
    if len(held.cards) < 2:
        raise BadInput('A hand has two cards or more. Put them in quotes, like "T 6".')
    cards = quoted(spell(held.cards))
    if held.is_bust:
        raise BadInput(f"{cards} is bust, at {held.total}. Give a hand of 21 or less.")
    if 0 < rules.charlie < len(held.cards):
        raise BadInput(f"{cards} has too many cards: {rules.charlie} win at once at this table.")
    if len(held.cards) > 2 and ends_the_round(rules, dealer):
        raise BadInput(f"{cards} is never dealt: the dealer's blackjack ends the round at once.")
    check_in_shoe([*held.cards, *dealer.cards, *seen], rules.decks, rules.deck)
    return _after_doubles(rules, held, dealer, doubles), dealer


def describe_hand(rules: Rules, hand: Hand, dealer: Hand, source: HandSource) -> HandValues:
    """All that the calculator shows of a hand."""
    upcard, *hole_card = dealer.cards
    legal = () if ends_the_round(rules, dealer) else legal_moves(rules, hand, upcard.value)
    ev = ranked(source.move_values(hand, dealer, legal)) if legal else {}
    best = next(iter(ev), None)
    value = ev[best] if best else source.standing_value(hand, dealer)
    insurance = None
    if may_insure(rules, hand, upcard.value):
        insurance = source.move_values(hand, dealer, (Move.INSURE, Move.DECLINE))[Move.INSURE]
    chances = source.dealer_chances(dealer, hand)
    return HandValues(hand, upcard, best, ev, value, chances, insurance, *hole_card)


def _after_doubles(rules: Rules, hand: Hand, dealer: Hand, doubles: int) -> Hand:
    """The hand, with its last cards drawn by doubling. The table must allow each double."""
    if doubles not in range(len(hand.cards) - 1):
        raise BadInput(
            f"The doubles cannot be {quoted(doubles)} for {spell(hand.cards)}. Give the first two "
            "cards, and a card for each double."
        )
    before = len(hand.cards) - int(doubles)
    played = Hand(hand.cards[:before])
    for card in hand.cards[before:]:
        if Move.DOUBLE not in legal_moves(rules, played, dealer.values[0]):
            again = " again" if played.doubled else ""
            raise BadInput(f"{spell(played.cards)} may not double{again} at this table.")
        played = doubled(rules, played).add(card)
    return played
