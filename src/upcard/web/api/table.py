"""Sitting down, betting, moving and leaving. Every action names the step that it answers.

The page is sent a View at a casino table, and pictures at a vintage machine.
"""

from base64 import b64encode
from collections.abc import Callable
from typing import Annotated

from msgspec import Meta, Struct, field

from upcard.engine import BadInput, Move
from upcard.game.seat import Seat
from upcard.game.view.chips import CHIPS
from upcard.game.view.model import View
from upcard.vintage import Frame, Scene, Screen, machine_for
from upcard.vintage.layout import zones
from upcard.vintage.pixels import png
from upcard.web.api.open_seats import Sitting
from upcard.web.api.visitor import Visitor


class AtStep(Struct, forbid_unknown_fields=True):
    step: int


class ChipAdded(Struct):
    circles: list[str]
    cents: Annotated[int, Meta(gt=0, le=CHIPS[-1].cents)]


class SlipEdited(Struct):
    typed: dict[str, str]  # by circle
    chips: tuple[ChipAdded, ...] = ()


class BetsAsked(AtStep):
    """The amounts that were on the screen, in dollars as typed. Nothing else is staked."""

    bets: tuple[str, ...] = ()  # one for each of the player's spots
    sides: dict[str, str] = field(default_factory=dict)


class MoveAsked(AtStep):
    move: Move


class KeyPressed(AtStep):
    key: str


class CompanyAsked(AtStep):
    """With nothing named, the other players come or go."""

    others: str | None = None
    spots: str | None = None
    seat: str | None = None


def sit(visitor: Visitor) -> object:
    sitting = visitor.open_seats.sit(visitor.profile, visitor.table_name)
    seat = sitting.seat
    if seat.screen == "casino":
        drawn = _casino_json(sitting, seat.view())
    else:
        drawn = _vintage_json(sitting, machine_for(seat).look())
    return {"table": {"title": seat.table.title, "screen": seat.screen}, **drawn}


def slip(visitor: Visitor, asked: SlipEdited) -> object:
    """The bet slip as the player has changed it. It stakes nothing, so it can be sent again."""
    chips = [(circle, chip.cents) for chip in asked.chips for circle in chip.circles]
    return visitor.sitting.seat.slip(asked.typed, chips)


def bet(visitor: Visitor, asked: BetsAsked) -> object:
    return _act(visitor, asked, lambda seat: seat.deal(asked.bets, asked.sides))


def play(visitor: Visitor, asked: MoveAsked) -> object:
    return _act(visitor, asked, lambda seat: seat.play(asked.move))


def watch(visitor: Visitor, asked: AtStep) -> object:
    return _act(visitor, asked, Seat.watch)


def buy_in(visitor: Visitor, asked: AtStep) -> object:
    return _act(visitor, asked, Seat.buy_in)


def company_choices(visitor: Visitor) -> object:
    return visitor.sitting.seat.company_choices()


def change_company(visitor: Visitor, asked: CompanyAsked) -> object:
    wanted = (asked.others, asked.spots, asked.seat)
    if wanted == (None, None, None):
        return _act(visitor, asked, Seat.toggle_company)
    return _act(visitor, asked, lambda seat: seat.set_company(*wanted))


def press(visitor: Visitor, asked: KeyPressed) -> object:
    sitting = visitor.sitting_at(asked.step)
    if sitting.seat.screen == "casino":
        raise BadInput("This table is now played on the casino screen.")
    scene = machine_for(sitting.seat).press(asked.key)
    return _vintage_json(sitting, scene)


def leave(visitor: Visitor, asked: AtStep) -> object:
    visitor.sitting_at(asked.step).seat.leave()
    return {}


def _act(visitor: Visitor, asked: AtStep, action: Callable[[Seat], View]) -> object:
    sitting = visitor.sitting_at(asked.step)
    return _casino_json(sitting, action(sitting.seat))


def _casino_json(sitting: Sitting, view: View) -> dict[str, object]:
    return {"view": view, "coach": sitting.coaching()}


def _vintage_json(sitting: Sitting, scene: Scene) -> dict[str, object]:
    view = scene.view
    wanted = ("step", "stage", "leaving_forfeits", "rules")
    return {
        "view": {name: getattr(view, name) for name in wanted},
        "moved": bool(view.events),
        "is_new": scene.is_new,
        "frames": [_frame(frame) for frame in scene.frames],
        "timer": scene.timer,
        "left": scene.left,
        "coach": sitting.coaching(),
    }


def picture(screen: Screen) -> str:
    return f"data:image/png;base64,{b64encode(png(screen)).decode()}"


def _frame(frame: Frame) -> dict[str, object]:
    screen = frame.screen
    return {
        "src": picture(screen),
        "spoken": screen.spoken,
        "legend": screen.legend,
        "harmless_keys": screen.harmless_keys,
        "zones": zones(screen),
        "pause": frame.pause,
    }
