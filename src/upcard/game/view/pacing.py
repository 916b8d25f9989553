"""How long each event stays on the screen, and the shoe as it stands at that instant."""

from collections.abc import Sequence

from msgspec.structs import replace

from upcard.game.view.model import Event, EventKind, Felt, Tray, View

# Seconds to take in something that has just appeared. Each front end drops input that comes sooner.
GLANCE = 0.3

# How long each event stays, in beats. The speed setting gives the length of a beat.
_BEATS: dict[EventKind, float] = {
    "shuffle": 3,
    "bet": 0.6,
    "player_card": 1,
    "dealer_card": 1,
    "move": 0.5,
    "peek": 2.5,
    "insurance": 2,
    "reveal": 1.7,
    "side": 3,
    "result": 0,
}
_DEALER_DRAWS = 1.5
_ROUND_THE_TABLE = 0.6  # a card of the opening deal, when there are many to give
_OTHER_THINKS = 2
_OTHER_SPEAKS = 1.2


def paced(events: Sequence[Event], view: View) -> tuple[Event, ...]:
    """The events that lead to this View, each with its seconds and its shoe."""
    following = (*events[1:], None)
    return tuple(
        replace(
            event,
            seconds=round(_beats(event, then) * view.beat, 3),
            felt=replace(event.felt, tray=_tray_at(event.felt, view.felt)),
        )
        for event, then in zip(events, following, strict=False)
    )


def _beats(event: Event, following: Event | None) -> float:
    felt, beats = event.felt, _BEATS[event.kind]
    if event.kind == "dealer_card" and len(felt.dealer.cards) > 2:
        beats = _DEALER_DRAWS
    elif event.kind == "player_card" and len(felt.spots) > 2 and len(felt.dealer.cards) < 2:
        beats = _ROUND_THE_TABLE
    elif _is_others_move(event):
        beats = _OTHER_SPEAKS
    if following and _is_others_move(following):
        beats += _OTHER_THINKS
    return beats


def _is_others_move(event: Event) -> bool:
    """Whether another player makes a move that takes thought, as declining insurance does not."""
    in_play = any(hand.active for spot in event.felt.spots for hand in spot.hands)
    return event.kind == "move" and not event.own and in_play


def _tray_at(felt: Felt, last: Felt) -> Tray | None:
    """The shoe at this instant, when it still holds the cards that are yet to be shown."""
    if not (tray := last.tray):
        return None
    left = min(tray.left + _cards_on(last) - _cards_on(felt), tray.size)
    deck = round(tray.one_deck * tray.size)
    return Tray.of(tray.size, left, tray.discarded, tray.cut, False, deck)


def _cards_on(felt: Felt) -> int:
    hands = (hand for spot in felt.spots for hand in spot.hands)
    return sum(len(hand.cards) for hand in (felt.dealer, *hands))
