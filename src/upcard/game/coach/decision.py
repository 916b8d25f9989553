"""A choice in front of the player, with all that they may know. The coach works from this."""

from collections import Counter

from msgspec import Struct

from upcard.engine import VALUES, Hand, Move, Round, Rules, Shoe, card_of
from upcard.engine.cards import IN_A_DECK


class Decision(Struct, frozen=True):
    rules: Rules
    hand: Hand
    upcard: int
    legal: tuple[Move, ...]
    hands: int = 1
    bet: int | None = None  # None at a table without money
    seen: tuple[int, ...] = ()  # values shown since the shuffle, besides the hand and the upcard

    @property
    def next_card(self) -> dict[int, float]:
        """The share of each value among the unseen cards."""
        unseen = IN_A_DECK
        if isinstance(decks := self.rules.decks, int):
            unseen = Counter({value: count * decks for value, count in IN_A_DECK.items()})
            unseen.subtract((*self.seen, *self.hand.values, self.upcard))
        return {value: unseen[value] / max(unseen.total(), 1) for value in VALUES}

    @property
    def bust_chance(self) -> float:
        shares = self.next_card.items()
        return sum(share for value, share in shares if self.hand.add(card_of(value)).is_bust)


def decision_in(round: Round, shoe: Shoe) -> Decision:
    seen = Counter(card.value for card in shoe.seen(round))
    seen -= Counter([*round.hand.values, round.upcard.value])
    return Decision(
        round.rules,
        round.hand,
        round.upcard.value,
        round.legal_moves,
        len(round.hands),
        None if round.cash is None else round.bet,
        tuple(sorted(seen.elements())),
    )
