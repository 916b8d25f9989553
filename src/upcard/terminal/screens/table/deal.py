"""The frames of a deal: each of the game's events, with its card sliding from the shoe."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from upcard.game.view.model import Event, Felt, View
from upcard.terminal.draw.hands import Flight

_SLIDE = (0.35, 0.7, 0.92)  # how far the card has come
_SHUFFLE_FRAMES = 16


class DealFrame(NamedTuple):
    felt: Felt
    text: str
    pause: float  # seconds until the next frame
    flight: Flight | None = None
    shuffled: float | None = None  # how far the shuffle has got
    is_news: bool = False  # announce it across the felt


def deal_frames(before: Felt, view: View) -> Iterator[DealFrame]:
    """The frames that lead to a View. An event that takes no time, like the result, has none."""
    said = ""
    for event in view.events:
        felt, seconds = event.felt, event.seconds
        if seconds and event.kind == "shuffle":
            for step in range(_SHUFFLE_FRAMES):
                share = step / _SHUFFLE_FRAMES
                yield DealFrame(felt, event.text, seconds / _SHUFFLE_FRAMES, shuffled=share)
        elif seconds:
            if event.kind in ("player_card", "dealer_card"):
                slide, waiting = min(view.beat, seconds) / 2, _before_it_lands(before, event)
                for part in _SLIDE:
                    flight = Flight(event.seat, event.hand, part)
                    yield DealFrame(waiting, said, slide / len(_SLIDE), flight)
                seconds -= slide
            yield DealFrame(felt, event.text, seconds, is_news=event.kind == "side")
        before, said = felt, event.text


def _before_it_lands(before: Felt, event: Event) -> Felt:
    """The felt with the card on it, but with the hand's total as it was."""
    felt = event.felt
    if event.seat is None:
        old = before.dealer
        return replace(felt, dealer=replace(felt.dealer, words=old.words, total=old.total))
    old = next(spot for spot in before.spots if spot.seat == event.seat).hands[event.hand]
    spots = list(felt.spots)
    place = [spot.seat for spot in spots].index(event.seat)
    hands = list(spots[place].hands)
    hands[event.hand] = replace(hands[event.hand], words=old.words, total=old.total)
    spots[place] = replace(spots[place], hands=tuple(hands))
    return replace(felt, spots=tuple(spots))
