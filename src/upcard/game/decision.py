"""A choice in front of the player, with all that they may know. The coach works from this."""

from msgspec import Struct

from upcard.engine import Hand, Move, Round, Rules, Shoe


class Decision(Struct, frozen=True):
    rules: Rules
    hand: Hand
    upcard: int
    legal: tuple[Move, ...]
    hands: int = 1
    bet: int | None = None  # None at a table without money
    seen: tuple[int, ...] = ()  # values shown since the shuffle, besides the hand and the upcard


def decision_in(round: Round, shoe: Shoe) -> Decision:
    others = [hand for place, hand in enumerate(round.hands) if place != round.active]
    gone = shoe.discards + [card for hand in others for card in hand.cards]
    return Decision(
        round.rules,
        round.hand,
        round.upcard.value,
        round.legal_moves,
        len(round.hands),
        None if round.cash is None else round.bet,
        tuple(sorted(card.value for card in gone)) if round.rules.shoe_size else (),
    )


def seen_between_rounds(shoe: Shoe) -> tuple[int, ...]:
    """The values that the next round will be dealt without. Every hole card has been shown."""
    if shoe.needs_shuffle or not shoe.rules.shoe_size:
        return ()
    return tuple(card.value for card in shoe.discards + shoe.on_table)
