"""21, from the Timex Sinclair Public Domain Library."""

from collections.abc import Iterator, Sequence
from functools import partial

from upcard.engine import Move
from upcard.game.settings import BEATS
from upcard.game.view.model import Event, Felt, View
from upcard.vintage.machine import KeyAction, Machine, MachinePage, Timer
from upcard.vintage.screen import TS2068_DISPLAY, CardFan, Shape, Text
from upcard.vintage.wording import spoken_cards

_PLAYER, _DEALER = 0, 1
_CARD_PAUSE = 1.0
# Not a key that can be typed, so that a timer that fires late never takes a card.
_NEXT = "next"
_NEXT_ROUND = Timer(10.0, _NEXT)
_LOADED = Timer(2.0, _NEXT)
_QUESTION = "Hit or Stop?"


class TS2068(Machine):
    display = TS2068_DISPLAY

    def page(self, view: View) -> MachinePage:
        if view.stage == "elsewhere":
            return MachinePage(
                [*_hands(view.felt), _printed(21, "In play in another window")], view.prompt
            )
        if view.stage == "playing":
            hit, stop = partial(self.seat.play, Move.HIT), partial(self.seat.play, Move.STAND)
            return MachinePage(
                [*_hands(view.felt), _printed(21, _QUESTION, ("Hit", "h"), ("Stop", "s"))],
                f"{spoken_cards(view)} {_QUESTION}",
                [KeyAction(["h"], "Hit (or any other key)", hit), KeyAction(["s"], "Stop", stop)],
                otherwise=hit,
            )
        deal = [KeyAction(["enter", _NEXT], "Deal now (or any other key)", self.seat.bet)]
        if not view.result:
            return MachinePage(
                [_printed(1, "Program: 21")], "Program: 21.", deal, self.seat.bet, _LOADED
            )
        shapes = list(_hands(view.felt))
        spoken = f"{spoken_cards(view)} The next round starts in ten seconds."
        if view.result.forfeited:
            shapes.append(_printed(21, "You left, and lost that round"))
            spoken = f"{view.result.reason} {spoken}"
        return MachinePage(shapes, spoken, deal, self.seat.bet, _NEXT_ROUND)

    def dealing(self, event: Event) -> Sequence[Shape]:
        return list(_hands(event.felt, _PLAYER if event.kind == "player_card" else _DEALER))

    def pause(self, beat: float) -> float:
        return _CARD_PAUSE * beat / BEATS["normal"]


def _hands(felt: Felt, just_dealt: int | None = None) -> Iterator[Shape]:
    """Both hands. One that has just been dealt a card shows its total, even if it is bust."""
    for side, hand in ((_PLAYER, felt.hands[0]), (_DEALER, felt.dealer)):
        if hand.cards:
            yield CardFan(3, 80 * side + 7, 253, hand.cards, pitch=48)
            busted = hand.total > 21 and side != just_dealt
            yield _printed(10 * side + 8, "##BUSTED##" if busted else f"TOTAL={hand.total}")


def _printed(row: int, text: str, *links: tuple[str, str]) -> Text:
    return Text(0, 8 * row, text, "timex", links=links)
