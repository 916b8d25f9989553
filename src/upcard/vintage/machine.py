"""What the three machines share: finding the page, taking a key, and timing the deal.

A machine keeps nothing. Its page comes from the seat's View and memo, so any program that
opens the seat finds the player in the same place.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar, NamedTuple

from msgspec import Struct, json
from msgspec.structs import replace

from upcard.engine import Move, legal_moves
from upcard.game.seat import Seat
from upcard.game.view.model import Event, View
from upcard.vintage.screen import Display, LegendKey, Screen, Shape, SoftKeys, soft_key

_HINT_AND_HELP = ("/", "?")  # these are for whoever shows the machine
# A calculator's "any key" takes these too. The Timex asks for a character.
_CURSOR_KEYS = ("up", "down", "left", "right", "backspace", "delete")
_CARD_EVENTS = ("player_card", "dealer_card", "reveal")

Action = Callable[[], View]


class Frame(Struct, frozen=True):
    screen: Screen
    pause: float = 0.0  # seconds until the next frame


class Timer(Struct, frozen=True):
    """Unless another key comes first, press `key` this long after the last frame appears."""

    seconds: float
    key: str


class Scene(Struct, frozen=True):
    """What a machine shows in answer to a key: a frame for each card dealt, and then its page."""

    frames: tuple[Frame, ...]  # the last one stays
    view: View
    timer: Timer | None = None
    left: bool = False  # the player wants to get up: warn if the View says so, and leave
    is_new: bool = False  # it must be seen before any key but a harmless one is taken

    @property
    def screen(self) -> Screen:
        return self.frames[-1].screen


class Memo(Struct, frozen=True, omit_defaults=True):
    """Where the player has gone since the last round."""

    page: str = ""
    played: int = 0  # a round played since, by any interface, makes it void
    number: int = 0
    text: str = ""


class KeyAction(NamedTuple):
    """What some keys do on one page."""

    keys: Sequence[str]  # the first is the one that the legend shows
    label: str  # "" keeps it out of the legend
    action: Action
    tab: str = ""  # its label on the screen, if it has a soft key
    soft: str = ""  # the machine's own key: "F1" to "F6", or "on"
    leaves: bool = False
    is_harmless: bool = False  # it only changes the bet, or turns a page of text


class MachinePage(NamedTuple):
    """What a machine shows between deals, and what each key does there."""

    shapes: Sequence[Shape]
    spoken: str
    choices: Sequence[KeyAction] = ()
    otherwise: Action | None = None  # for any other key
    timer: Timer | None = None


class Machine(ABC):
    """A vintage game, played at a seat."""

    display: ClassVar[Display]

    def __init__(self, seat: Seat) -> None:
        self.seat = seat

    def look(self) -> Scene:
        """The screen as it stands."""
        return self._scene(self.seat.view())

    def press(self, key: str) -> Scene:
        """Take one key, and save at most once. It raises only Stale or SaveError."""
        view = self.seat.view()
        page = self.page(view)
        key = key.lower() if len(key) == 1 else key
        choice = next((it for it in page.choices if key and key in (*it.keys, it.soft)), None)
        if not choice and page.otherwise and self.is_any_key(key):
            choice = KeyAction([key], "", page.otherwise)
        if not choice:
            return self._scene(view)
        scene = self._scene(choice.action())
        return replace(scene, left=choice.leaves, is_new=not choice.is_harmless)

    @abstractmethod
    def page(self, view: View) -> MachinePage:
        """What is shown, and what each key does."""

    @abstractmethod
    def dealing(self, event: Event) -> Sequence[Shape]:
        """The screen just after a card."""

    def pause(self, beat: float) -> float:
        """The seconds for which each card is shown."""
        return beat

    def is_any_key(self, key: str) -> bool:
        """Whether this key counts where the machine asks for any key."""
        if len(key) == 1:
            return key.isprintable() and key not in _HINT_AND_HELP
        if key in _CURSOR_KEYS:
            return self.display.is_calculator
        return key == "enter" or key in map(soft_key, range(len(self.display.soft_keys)))

    def memo(self, view: View) -> Memo:
        memo = json.decode(self.seat.memo or "{}", type=Memo)
        return memo if memo.played == view.played else Memo()

    def memo_for(self, page: str, number: int = 0, text: str = "") -> str:
        """The memo that puts the player on this page, as the seat saves it."""
        return json.encode(Memo(page, self.seat.totals.played, number, text)).decode()

    def go_to(self, page: str, number: int = 0, text: str = "") -> View:
        memo = self.memo_for(page, number, text)
        return self.seat.view() if memo == self.seat.memo else self.seat.remember(memo)

    def going_to(self, page: str, number: int = 0, text: str = "") -> Action:
        """The action of a key that leads to this page."""
        return partial(self.go_to, page, number, text)

    def moves(self, view: View, tabs: dict[Move, str]) -> list[KeyAction]:
        """The moves on offer, each always under the same soft key."""
        offers = {offer.move: offer for offer in view.offers}
        return [
            KeyAction([offer.key], offer.label, partial(self.seat.play, move), tab, soft_key(place))
            for place, (move, tab) in enumerate(tabs.items())
            if (offer := offers.get(move))
        ]

    def why_no_double(self, view: View) -> str:
        """Why DBL is not on offer. It is empty when DBL is, or if the table never has it."""
        table, hand = self.seat.table, view.felt.hands[0]
        if Move.DOUBLE not in table.moves or Move.DOUBLE in (it.move for it in view.offers):
            return ""
        if len(hand.cards) > 2 and not table.rules.double_any_cards:
            return "DBL: two cards only"
        round = self.seat.position.round
        assert round
        with_cash = legal_moves(round.rules, round.hand, round.dealer.values[0])
        return "DBL needs more cash" if Move.DOUBLE in with_cash else "No DBL on this total"

    def _scene(self, view: View) -> Scene:
        pause = self.pause(view.beat)
        frames = [
            Frame(Screen(self.display, tuple(self.dealing(event)), event.text), pause)
            for event in view.events
            if pause and event.kind in _CARD_EVENTS
        ]
        page = self.page(view)
        return Scene((*frames, Frame(self._screen(page))), view, page.timer)

    def _screen(self, page: MachinePage) -> Screen:
        shapes = tuple(page.shapes)
        if tabs := {choice.soft: choice.tab for choice in page.choices if choice.tab}:
            places = range(len(self.display.soft_keys))
            shapes += (SoftKeys(tuple(tabs.get(soft_key(place), "") for place in places)),)
        legend = tuple(LegendKey(it.keys[0], it.label, it.soft) for it in page.choices if it.label)
        # A stray click may turn a page, but must never take a card.
        any_key = "enter" if page.otherwise and len(legend) < 2 else ""
        harmless = tuple(
            key for it in page.choices if it.is_harmless for key in (*it.keys, it.soft) if key
        )
        return Screen(self.display, shapes, page.spoken, legend, any_key, harmless)


def last_bet(view: View) -> int:
    """The cents that the slip has on a machine's one spot."""
    stake = view.slip.spots[0].stake
    assert stake
    return stake.cents
