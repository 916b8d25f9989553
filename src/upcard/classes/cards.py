"""The kinds of card that a table's rules tell apart."""

from collections import defaultdict
from collections.abc import Hashable
from typing import NamedTuple

from upcard.classes.memo import by_keys_read
from upcard.engine import Card, Hand, Rules, card_of, classes


class CardKind(NamedTuple):
    """Cards that no rule tells apart."""

    card: Card  # one of them; suitless where they are all the cards of a value
    cards: tuple[Card, ...]  # those in one deck


@by_keys_read
def card_kinds(rules: Rules) -> tuple[CardKind, ...]:
    """The kinds of card by value, aces first. There are ten, unless suits or ranks matter."""
    alike: dict[Hashable, list[Card]] = defaultdict(list)
    for card in sorted(rules.deck, key=lambda card: card.value):
        alone = Hand((card,))
        key = card.value, classes.player_class(rules, alone), classes.dealer_class(rules, alone)
        alike[key].append(card)
    values = [cards[0].value for cards in alike.values()]
    return tuple(
        CardKind(card_of(value) if values.count(value) == 1 else cards[0], tuple(cards))
        for value, cards in zip(values, alike.values(), strict=True)
    )
