"""The frames of a deal: each of the game's events, with its card sliding from the shoe."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from upcard.game.view.model import Event, Felt, HandView
from upcard.terminal.draw.felt import DEALER

_SLIDE = (0.35, 0.7, 0.92)  # how far the card has come
_SHUFFLE_FRAMES = 16
# How many beats each kind of event stays. A card spends half as long again on its way.
_HOLD = {"player_card": 0.6, "dealer_card": 0.6, "peek": 2.0, "reveal": 1.5, "move": 0.4}


class Frame(NamedTuple):
    felt: Felt
    text: str
    beats: float
    flying_to: int | None = None
    shuffling: bool = False
    progress: float = 1


def frames(before: Felt, events: Sequence[Event]) -> Iterator[Frame]:
    """The result is left out: the View that follows shows it."""
    said = ""
    for event in events:
        felt = event.felt
        if event.kind == "shuffle":
            for step in range(_SHUFFLE_FRAMES):
                yield Frame(felt, event.text, 0.2, shuffling=True, progress=step / _SHUFFLE_FRAMES)
        elif event.kind in ("player_card", "dealer_card"):
            place, waiting = _waiting_for_card(before, felt)
            yield from (Frame(waiting, said, 0.13, place, progress=part) for part in _SLIDE)
        is_split = len(felt.hands) > len(before.hands)
        if event.kind in _HOLD and (event.kind != "move" or is_split):
            is_drawing = event.kind == "dealer_card" and None not in felt.dealer.cards[1:2]
            slow = 2 if is_drawing and len(felt.dealer.cards) > 1 else 1
            yield Frame(felt, event.text, _HOLD[event.kind] * slow)
        before, said = felt, event.text


def cards_on(felt: Felt) -> int:
    return sum(len(hand.cards) for hand in (felt.dealer, *felt.hands))


def _waiting_for_card(before: Felt, felt: Felt) -> tuple[int, Felt]:
    """Which hand the card goes to, and the felt with that hand's total as it was."""

    def untotalled(hand: HandView, old: HandView) -> HandView:
        return replace(hand, words=old.words)

    for place, (hand, old) in enumerate(zip(felt.hands, before.hands, strict=True)):
        if len(hand.cards) > len(old.cards):
            hands = (*felt.hands[:place], untotalled(hand, old), *felt.hands[place + 1 :])
            return place, replace(felt, hands=hands)
    return DEALER, replace(felt, dealer=untotalled(felt.dealer, before.dealer))
